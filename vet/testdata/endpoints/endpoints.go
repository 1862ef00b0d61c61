// Package endpoints builds paths, and does not use them itself.
package endpoints

import "net/url"

var Teams = "/api/" + "teams/"

func User(id string) string { return "/users/" + id }

func SafeUser(id string) string { return "/users/" + url.PathEscape(id) }
