package percent_test

// This file judges links where they arrive: in net/http and in a browser's parser.

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/percent/percent"
)

// An arrival is what a Go client and server make of a link, all decoded.
type arrival struct {
	Scheme, User, Password, Host, Fragment string
	Segments                               []string
	Pairs                                  url.Values
}

// arrive reads link through RequestURI, which is what http.Client sends.
func arrive(rawURL string) (a arrival, ok bool) {
	u, err := url.Parse(rawURL)
	if err != nil || u.Opaque != "" {
		return a, false
	}
	a = arrival{Scheme: u.Scheme, User: u.User.Username(), Host: u.Host, Fragment: u.Fragment}
	a.Password, _ = u.User.Password()
	sentPath, sentQuery, _ := strings.Cut(u.RequestURI(), "?")
	for s := range strings.SplitSeq(strings.TrimPrefix(sentPath, "/"), "/") {
		a.Segments = append(a.Segments, must(url.PathUnescape(s)))
	}
	a.Pairs, err = url.ParseQuery(sentQuery)
	return a, err == nil
}

// A browsed link is what Node's URL makes of it on an https page, all decoded.
type browsed struct {
	Invalid                                bool
	Scheme, User, Password, Host, Fragment string
	Segments                               []string
	Pairs                                  [][2]string
}

func browse(t *testing.T, rawURLs []string) []browsed {
	t.Helper()
	return askNode[browsed](t, `link => {
		const decode = s => parse("k=" + s.replace(/[&+]/g, encodeURIComponent)).get("k");
		let u;
		try { u = new URL(link, "https://page.example/") } catch { return {Invalid: true} }
		return {Scheme: u.protocol.slice(0, -1), User: decode(u.username), Password: decode(u.password), Host: decode(u.host),
			Fragment: decode(u.hash.slice(1)), Segments: u.pathname.replace(/^\//, "").split("/").map(decode), Pairs: [...parse(u.search.slice(1))]} }`, rawURLs)
}

// checkSameInBrowser checks that respelling a link does not change where it leads.
func checkSameInBrowser(t *testing.T, rewrite func(string) string) {
	var rawURLs []string
	for seed := range trials(10000) {
		rawURL := strings.ToValidUTF8(newRand(seed).rawURL(), "")
		rawURLs = append(rawURLs, rawURL, rewrite(rawURL))
	}
	readings := browse(t, rawURLs)
	for i := 0; i < len(rawURLs); i += 2 {
		if want := readings[i]; want.Scheme == "http" || want.Scheme == "https" {
			if diff := cmp.Diff(want, readings[i+1]); diff != "" {
				t.Fatalf("%q is respelled %q (-before +after):\n%s", rawURLs[i], rawURLs[i+1], diff)
			}
		}
	}
}

func fetch(rawURL string) string {
	resp := must(http.Get(rawURL))
	defer resp.Body.Close()
	return string(must(io.ReadAll(resp.Body)))
}

// awkwardDirs are typed into a base as they are. The value is what the server should see.
var awkwardDirs = map[string]string{
	"files": "files", "café": "café", "My Files": "My Files", "a|b": "a|b", "5%": "5%", "a%2Fb": "a/b", "t\tab": "tab", "[x]^": "[x]^",
}

// buildAll returns the links that each builder and editor makes for one name
// under dir. A key starts with "one" if the name is one segment, or else "many".
func buildAll(dir, name string, p percent.Params) (rawURLs map[string]string) {
	rawURLs = make(map[string]string)
	add := func(builder, rawURL string, err error) {
		if err == nil {
			rawURLs[builder] = rawURL
		}
	}
	old := percent.NewParams("old", "1&2")
	rawURL, err := percent.JoinPath(dir+"\n", name)
	add("one: JoinPath, AddURLParams", percent.AddURLParams(rawURL, p), err)
	rawURL, err = percent.JoinPath(" "+dir+"/?o\tld=1", name)
	add("one: JoinPath, Set, Delete", percent.DeleteURLParams(percent.SetURLParams(rawURL, p), "old"), err)
	rawURL, err = percent.FormatURL("{base}/{name}?{p...}", dir, name, p)
	add("one: FormatURL", rawURL, err)
	rawURL, err = percent.JoinSubpath(dir, name)
	add("many: JoinSubpath, Rewrite", percent.RewriteURLParams(percent.AddURLParams(rawURL, slices.Concat(old, p)),
		func(pair percent.Param) (string, bool) { return pair.Value, pair.Name != "old" }), err)
	rawURL, err = percent.FormatURL("{base}/{name...}?{p...}#top", dir, name, p)
	add("many: FormatURL", rawURL, err)
	return rawURLs
}

func TestArrivalAtServeMux(t *testing.T) {
	type received struct {
		Dir, Name string
		Pairs     url.Values
	}
	echo := func(w http.ResponseWriter, r *http.Request) {
		json.NewEncoder(w).Encode(received{r.PathValue("dir"), r.PathValue("name"), r.URL.Query()})
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/one/{dir}/{name}", echo)
	mux.HandleFunc("/many/{dir}/{name...}", echo)
	server := httptest.NewServer(mux)
	defer server.Close()

	sent := 0
	for typed, dir := range awkwardDirs {
		for seed := range trials(100) {
			r := newRand(seed)
			name, p := r.pick("a/b", "../admin", r.segment(), r.segment(), r.text(5)), r.params(r.IntN(3))
			for _, route := range []string{"one", "many"} {
				for builder, rawURL := range buildAll(server.URL+"/"+route+"/"+typed, name, p) {
					if !strings.HasPrefix(builder, route) {
						continue
					}
					var got received
					body := fetch(rawURL)
					if err := json.Unmarshal([]byte(body), &got); err != nil || !reflect.DeepEqual(got, received{dir, name, p.Values()}) {
						t.Fatalf("%s: %q with %q is %s, which arrives as %s", builder, name, p, rawURL, body)
					}
					sent++
				}
			}
		}
	}
	if sent == 0 {
		t.Error("every name was refused")
	}
}
