package fixnames

import "net/http" // the one import

func Discount(name string, percent int) (*http.Response, error) {
	return http.Get("/u/" + name) // want `FormatURL$`
}
