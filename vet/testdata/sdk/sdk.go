// Package sdk has the plumbing of a client, whose callers are checked in its place.
package sdk

import (
	"net/http"
	"net/url"
	"strings"
)

type Client struct{ url string }

func (c *Client) Get(rest string) error { return c.do("GET", rest) } // want Get:"linkParams"

func (c *Client) do(method, rest string) error {
	_, err := http.NewRequest(method, c.url+"/api"+strings.TrimSuffix(rest, "/"), nil)
	return err
}

func (c *Client) Search(query string) { http.Get(c.url + "/search?" + query) } // want Search:"linkParams"

func AddOptions(link string) (string, error) { // want AddOptions:"linkParams"
	u, err := url.Parse(link)
	return u.String(), err
}

// Raw escapes what it is given, so that is no link.
func (c *Client) Raw(path string) {
	path = (&url.URL{Path: path}).EscapedPath()
	path = escape(path)
	http.Get(c.url + path)
}

func escape(s string) string { return url.PathEscape(s) }
