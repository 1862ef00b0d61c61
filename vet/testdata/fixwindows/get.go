package fixwindows

import "net/http"

func Get(name string) (*http.Response, error) {
	return http.Get("/u/" + name) // want `FormatURL$`
}
