package fixnames

import (
	"net/http"

	pct "github.com/percent/percent"
)

var _ = pct.Form

func renamed(name string) (resp *http.Response, err error) {
	link := "/u/" + name // want `FormatURL$`
	return http.Get(link)
}
