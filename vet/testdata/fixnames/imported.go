package fixnames

import (
	"net/http"

	pct "github.com/percent/percent"
)

var _ = pct.Form

func Renamed(name string) (resp *http.Response, err error) {
	rawURL := "/u/" + name // want `FormatURL$`
	return http.Get(rawURL)
}
