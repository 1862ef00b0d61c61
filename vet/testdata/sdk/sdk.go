// Package sdk has the helpers of a client. Their callers are checked in their place.
package sdk

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
)

type Client struct{ url string }

func (c *Client) Get(rest string) error { return c.do("GET", rest) }

func (c *Client) do(method, rest string) error {
	_, err := http.NewRequest(method, c.url+"/api"+strings.TrimSuffix(rest, "/"), nil)
	return err
}

func (c *Client) Search(query string) { http.Get(c.url + "/search?" + query) }

func AddOptions(rawURL string) (string, error) {
	u, err := url.Parse(rawURL)
	return u.String(), err
}

// Raw escapes its argument, so that is not a URL.
func (c *Client) Raw(path string) {
	path = (&url.URL{Path: path}).EscapedPath()
	path = Escape(path)
	http.Get(c.url + path)
}

func Escape(s string) string { return url.PathEscape(s) }

func FormEscape(s string) string { return url.QueryEscape(s) }

// InPath takes decoded text.
func (c *Client) InPath(path string) *url.URL { return &url.URL{Host: "h", Path: "/v1" + path} }

// A Request keeps its URL in a field, and sends it later.
type Request struct{ URL, Name string }

func (r *Request) Post(rawURL string) error {
	r.URL = pick(rawURL)
	return r.Send()
}

func pick(rawURL string) string { return rawURL }

func (r *Request) Send() error {
	_, err := http.Post(r.URL, r.Name, nil)
	return err
}

var Fetch = func(rawURL string) { http.Get(rawURL) }

var Replaced = func(rawURL string) { http.Get(rawURL) }

func init() { Replaced = func(string) {} }

func Marshal(body any) { json.Marshal(body) }

func Clean(s *string) { *s = Escape(*s) }
