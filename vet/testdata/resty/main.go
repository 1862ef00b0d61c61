// This client is for vet/sdks, which fetches resty. No rule in the analyzer mentions resty.
package main

import "github.com/go-resty/resty/v2"

var client = resty.New().SetBaseURL("https://api.example")

// User puts a raw value in a URL.
func User(id string) (*resty.Response, error) {
	return client.R().Get("/users/" + id)
}

// SafeUser lets resty escape the value.
func SafeUser(id string) (*resty.Response, error) {
	return client.R().SetPathParam("id", id).SetHeader("X-User", "/users/"+id).Get("/users/{id}")
}

func main() {}
