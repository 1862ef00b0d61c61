package misescaped

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path"
	"strconv"
	"strings"

	"example.test/sdk"
	"github.com/percent/percent"
)

func formEncodingInAPath(c *sdk.Client, u *url.URL, base, dir, name string, n int, b []byte) {
	http.Get(base + "/subjects/" + url.QueryEscape(name))      // want `url.QueryEscape\(name\) is used in a path, where "a b" arrives as "a\+b"; use url.PathEscape`
	c.Get(fmt.Sprintf("/a/%s/b", percent.FormEncode(name)))    // want `in a path`
	c.Get("/a/" + percent.Form.Encode(name))                   // want `in a path`
	c.Get("/a/" + sdk.FormEscape(name))                        // want `sdk.FormEscape\(name\) is used in a path`
	u.JoinPath("a", url.QueryEscape(name))                     // want `in a path`
	_ = "https://h/a/" + url.QueryEscape(name)                 // want `in a path`
	_ = "pg://u:" + url.QueryEscape(name) + "@h/db"            // want `in a user name or password, where`
	getSubject(url.QueryEscape(name))                          // want `in a path`
	c.Get("/a/" + url.QueryEscape("constant with a space"))    // want `in a path`
	c.Get("/a/" + url.QueryEscape(name) + "?q=" + local(name)) // want `in a path`

	c.Get("/a/" + url.PathEscape(name) + "/" + percent.RFC3986.Encode(name))
	c.Get("/a?q=" + url.QueryEscape(name) + "&p=/" + url.QueryEscape(name) + "#/" + url.QueryEscape(name))
	c.Get("/a/" + url.QueryEscape("a/b") + "/" + url.QueryEscape(strconv.Itoa(n)) + "/" + url.QueryEscape(base64.StdEncoding.EncodeToString(b)))
	c.Search("q=" + url.QueryEscape(name))
	os.Open(dir + "/" + url.QueryEscape(name))
	_ = "s3://bucket/" + url.QueryEscape(name)
	http.Get(base + url.QueryEscape(name)) // the base may end in ?q=
}

func getSubject(id string) { http.Get("/subjects/" + id) }

func local(s string) string { return url.QueryEscape(s) }

func oneReportForTwoUses(name string) {
	name = url.QueryEscape(name) // want `in a path`
	http.Get("/a/" + name)
	http.Get("/b/" + name)
}

func escapedAfterItsUse(u *url.URL, name string) {
	u.Path = name
	name = url.PathEscape(name)
	u.RawPath = name
}

func trimmedOnTheWay(u *url.URL, p string) {
	p = strings.TrimPrefix(p, "/")
	u.Path = p
}

func callsIt(u *url.URL, id string) {
	trimmedOnTheWay(u, "/a/"+url.PathEscape(id)) // want `Path`
}

func appendedToAQuery(c *sdk.Client, name string) {
	p := "/s?"
	p += "q=" + url.QueryEscape(name)
	p += "/" + url.QueryEscape(name)
	c.Get(p)
}

func corrected(name string) string {
	http.Get("/a/" + strings.ReplaceAll(url.QueryEscape(name), "+", "%20"))
	return strings.Replace("https://h/a/"+url.QueryEscape(name), "+", "%20", -1)
}

func otherReplacement(name, text string) string {
	return "https://h/a/" + url.QueryEscape(name) + strings.ReplaceAll(text, "\n", "%0A") // want `in a path`
}

func pathEncodingInAQuery(c *sdk.Client, u *url.URL, q string, b []byte) {
	c.Get("/s?q=" + url.PathEscape(q))         // want `url.PathEscape\(q\) is used in a query value, where "a&b" becomes two parameters; use url.QueryEscape`
	c.Get("/s?a=1&q=" + percent.EncodeURI(q))  // want `in a query value`
	c.Search("q=" + sdk.Escape(q))             // want `in a query value`
	u.RawQuery = "q=" + url.PathEscape(q)      // want `in a query value`
	_ = "a=1&password=" + url.PathEscape(q)    // want `in a query value`
	_ = "pg://u:" + url.PathEscape(q) + "@h"   // want `does not escape @ and :; use url.UserPassword`
	_ = "pg://" + percent.EncodeURI(q) + ":@h" // want `does not escape @`

	c.Get("/s/" + url.PathEscape(q) + "?q=" + percent.EncodeURIComponent(q))
	c.Get("/s?" + percent.EncodeURI(q))
	c.Get("/s?q=" + url.PathEscape(hex.EncodeToString(b)))
	_ = "pg://u:" + percent.RFC3986.Encode(q) + "@h/" + url.PathEscape(q)
	_ = "name=" + url.PathEscape(q)
}

func escapedTextInAPath(c *sdk.Client, u *url.URL, id string, v url.Values) {
	u.Path = "/v1/" + url.PathEscape(id)            // want `url.PathEscape\(id\) ends up in a URL's Path, which is escaped again`
	u.Path += "/" + percent.EncodeURIComponent(id)  // want `Path`
	u.Path = path.Join(u.Path, url.QueryEscape(id)) // want `Path`
	_ = url.URL{Path: percent.Path.Encode(id)}      // want `Path`
	c.InPath("/acl/" + url.QueryEscape(id))         // want `Path`
	u.Fragment = v.Encode()                         // want `ends up in a URL's Fragment`
	built, _ := percent.FormatURL("/u/{id}", id)    // want `percent.FormatURL\(.*\) ends up in a URL's Path`
	u.Path = built

	c.InPath("/acl/" + id)
	u.RawPath = "/v1/" + url.PathEscape(id)
	u.RawFragment = v.Encode()
	u.Path, _ = url.PathUnescape("/v1/" + url.PathEscape(id))
	unescapesOnTheWay("/v1/" + url.PathEscape(id))
	setsOpaque("/v1/" + url.PathEscape(id))
}

func unescapesOnTheWay(p string) *url.URL {
	p, _ = url.PathUnescape(p)
	return &url.URL{Path: p}
}

func setsOpaque(p string) *url.URL { return &url.URL{Path: p, Opaque: "//h" + p} }

func queryInAPath(c *sdk.Client, u *url.URL, q string) {
	u.Path = "/s?q=" + q                   // want `this query ends up in a URL's Path, so its \? is sent as %3F`
	c.InPath("/s?q=" + url.QueryEscape(q)) // want `this query ends up`
	c.InPath("/s?stale=true")              // want `this query ends up`

	u.Path = "/why?"
	c.Get("/s?stale=true")
	splitsTheQuery("/s?q=" + url.QueryEscape(q))
	parsesFirst("https://h/s?q=" + url.QueryEscape(q))
}

func parsesFirst(s string) *url.URL {
	u, _ := url.Parse(s)
	if u.Host == "" {
		u.Path = s
	}
	return u
}

func sameTextInBothPaths(id string) *url.URL {
	p := "/v1/" + url.PathEscape(id) // want `Path`
	return &url.URL{Path: p, RawPath: p}
}

func splitsTheQuery(p string) *url.URL {
	if before, query, found := strings.Cut(p, "?"); found {
		return &url.URL{Path: before, RawQuery: query}
	}
	return &url.URL{Path: p}
}

func escapedTwice(u *url.URL, v, state url.Values, p percent.Params, q, r string) {
	v.Set("q", url.QueryEscape(q))            // want `url.QueryEscape\(q\) is passed to v.Set, and is escaped again`
	v.Add(url.PathEscape(q), "1")             // want `passed to v.Add`
	url.UserPassword("u", url.QueryEscape(q)) // want `passed to url.UserPassword`
	p.Add("q", percent.EncodeURIComponent(q)) // want `passed to p.Add`
	_ = url.Values{"q": {url.QueryEscape(q)}} // want `passed to url.Values`
	r = url.QueryEscape(r)                    // want `passed to v.Set`
	v.Set("r", r)

	v.Set("q", q)
	v.Set("next", u.String())
	v.Set("state", state.Encode())
	v.Set("next", "/u/"+url.PathEscape(q))
	setElsewhere(v, url.QueryEscape(q))
}

func setElsewhere(v url.Values, q string) { v.Set("q", q) }

func decodedTwice(r *http.Request) {
	url.QueryUnescape(r.FormValue("q"))      // want `r.FormValue\("q"\) is already decoded, so url.QueryUnescape fails for "5%"`
	url.PathUnescape(r.URL.Path)             // want `r.URL.Path is already decoded`
	percent.FormDecode(r.PostFormValue("q")) // want `already decoded`
	q := r.URL.Query().Get("q")
	url.QueryUnescape(q) // want `already decoded`

	url.QueryUnescape(r.Header.Get("X-Name"))
	url.PathUnescape(r.PathValue("id"))
	url.PathUnescape(r.URL.EscapedPath())
	url.QueryUnescape(r.URL.RawQuery)
	url.QueryUnescape(strings.Split(q, ",")[0])
	decodeElsewhere(r.FormValue("q"))
}

func decodeElsewhere(q string) { url.QueryUnescape(q) }

func argumentsOfFormatURL(id string) {
	percent.FormatURL("/u/{id}", url.QueryEscape(id)) // formaturl reports this
}

func ignored(u *url.URL, id string) {
	u.Path = url.PathEscape(id) //percentvet:ignore the server decodes twice
}
