//go:build go1.27

package promoted

import "net/http"

type inner struct{ A, B string }

type outer struct{ inner }

// Since Go 1.27, a promoted field can be a key.
func get(id string) {
	t := outer{A: "a", B: "/u/" + id} // want `unescaped id`
	http.Get(t.B)
}
