// Package unfixed has URLs that are reported without a fix.
package unfixed

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"reflect"
	"strings"
	"time"
)

func send(rawURL string) error {
	_, err := url.Parse(rawURL)
	return err
}

type marshaled string

func (marshaled) MarshalText() ([]byte, error) { return nil, nil }

func Values(name string, f float64, m marshaled, open any, r reflect.Value, zone *time.Location, b *strings.Builder, v url.Values) {
	send(fmt.Sprintf("u/%q", name)) // want `no fix: the function has no error to return`
	_ = func() error {
		send(fmt.Sprintf("u/%q", name))               // want `no fix: name is printed with %q`
		send(fmt.Sprintf("u/%s/%v", name, f))         // want `no fix: f is not a string`
		send(fmt.Sprintf("u/%s/%v", name, open))      // want `no fix: it is not certain how open is printed`
		send(fmt.Sprintf("u/%s/%v", name, r))         // want `no fix: it is not certain how r is printed`
		send(fmt.Sprintf("u/%s?z=%v", name, zone))    // want `no fix: zone may be nil`
		send(fmt.Sprintf("u/%s/%s", name, b))         // want `no fix: b may be escaped already`
		send(fmt.Sprintf("u/%s", m))                  // want `no fix: m has a MarshalText`
		send("https://" + name + ".example/a")        // want `no fix: a value is outside the path`
		send("u/a#" + name)                           // want `no fix: a value is outside the path`
		send("u/a?" + name + "=1")                    // want `no fix: a value in the query does not follow`
		send("https://h.example." + name)             // want `no fix: FormatURL would reject`
		send("u/a?tags[]=" + name)                    // want `no fix: FormatURL would write the URL's own text differently`
		send("u/{a}/" + name)                         // want `no fix: FormatURL would write`
		send("&a=/" + name)                           // want `no fix: it is not certain where`
		send("u/" + name + "/" + os.Getenv("X"))      // want `no fix: os.Getenv\("X"\) may be escaped already`
		send("https://h/v1" + name)                   // want `no fix: name follows no delimiter`
		send("u/" + name + "?a=1&" + v.Encode())      // want `no fix: a name in v that the URL also contains`
		send("u/" + name + "?" + v.Encode() + "&a=1") // want `no fix: a name in v that the URL also contains`
		return send("u/" + /* the user's */ name)     // want `no fix: a comment`
	}
}

func Slashes(r *http.Request, a, b, c, d, e, objectKey, filename, branchName, ref string) error {
	rest, id := strings.TrimPrefix(r.URL.Path, "/proxy"), r.PathValue("id")
	_, _, _ = strings.Contains(a, "/"), strings.Split(b, "/"), strings.IndexByte(d, '/')
	copied := e
	_ = copied[0] == '/'
	send("u/" + rest)                     // want `no fix: rest may contain slashes`
	send("u/" + id)                       // want `no fix: id may contain slashes`
	send("u/" + a)                        // want `no fix: a may contain slashes`
	send("u/" + b)                        // want `no fix: b may contain slashes`
	send("u/" + strings.TrimLeft(c, "/")) // want `may contain slashes`
	send("u/" + d)                        // want `no fix: d may contain slashes`
	send("u/" + e)                        // want `no fix: e may contain slashes`
	send("u/" + objectKey)                // want `no fix: objectKey may contain slashes`
	send("u/" + filename)                 // want `no fix: filename may contain slashes`
	send("u/" + branchName)               // want `no fix: branchName may contain slashes`
	return send("u/" + ref + ".zip")      // want `no fix: ref may contain slashes`
}

func Empty(a, b, c, d string) error {
	if a == "" {
		return nil
	}
	switch c {
	case "":
	}
	_ = len(b) > 0 && d != ""
	send("u/" + a)                                    // want `no fix: a may be empty`
	send("u/" + b)                                    // want `no fix: b may be empty`
	send("u/" + c)                                    // want `no fix: c may be empty`
	return send("u/" + url.PathEscape(d) + "?a=" + a) // want `no fix: d may be empty`
}

func Bases(name string) error {
	route, root := "https://h/#/repos", "https://h/"
	send(route + "/r/" + name)       // want `no fix: route may have a query or a fragment`
	return send(root + "/r/" + name) // want `no fix: root may end in a slash`
}

type (
	repo struct{ owner, name string }
	kind string
)

const (
	issues   kind = "issues"
	comments kind = "pulls/comments"
)

func (r repo) String() string { return r.owner + "/" + r.name }

func ValuesThatAreNotReported(r repo, k kind, id string) error {
	send(fmt.Sprintf("repos/%s/issues/%s", r, id)) // want `no fix: r may contain slashes`
	return send(fmt.Sprintf("repos/%s/%s", k, id)) // want `unescaped id can.*no fix: k is also given a constant`
}

func MoreSigns(a, b, c string, all bool) error {
	for _, char := range a {
		_ = char == '/'
	}
	switch b {
	case "pulls/comments":
	}
	if !all {
		if c == "" {
			return fmt.Errorf("no c")
		}
	}
	send("u/" + a)        // want `no fix: a may contain slashes`
	send("u/" + b)        // want `no fix: b may contain slashes`
	return send("u/" + c) // want `no fix: c may be empty`
}
