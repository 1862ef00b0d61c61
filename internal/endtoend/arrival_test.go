package endtoend_test

// This file judges URLs where they arrive: in net/http and in a browser's parser.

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

	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
)

func fetch(rawURL string) string {
	resp := Must(http.Get(rawURL))
	defer resp.Body.Close()
	return string(Must(io.ReadAll(resp.Body)))
}

// awkwardDirs are typed into a base as they are. The value is what the server should see.
var awkwardDirs = map[string]string{
	"files": "files", "café": "café", "My Files": "My Files", "a|b": "a|b", "5%": "5%", "a%2Fb": "a/b", "t\tab": "tab", "[x]^": "[x]^",
}

// buildAll returns the URLs that each builder and editor makes for one name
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
		for seed := range Trials(100) {
			r := NewRand(seed)
			name, p := r.Pick("a/b", "../admin", r.Segment(), r.Segment(), r.Text(5)), r.Params(r.IntN(3))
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
		t.Error("every name was rejected")
	}
}
