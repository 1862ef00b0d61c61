package percent_test

// This file judges links where they arrive: in net/http, in a browser's parser
// and behind nginx.

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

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
func arrive(link string) (a arrival, ok bool) {
	u, err := url.Parse(link)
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

func browse(t *testing.T, links []string) []browsed {
	t.Helper()
	return askNode[browsed](t, `link => {
		const decode = s => parse("k=" + s.replace(/[&+]/g, encodeURIComponent)).get("k");
		let u;
		try { u = new URL(link, "https://page.example/") } catch { return {Invalid: true} }
		return {Scheme: u.protocol.slice(0, -1), User: decode(u.username), Password: decode(u.password), Host: decode(u.host),
			Fragment: decode(u.hash.slice(1)), Segments: u.pathname.replace(/^\//, "").split("/").map(decode), Pairs: [...parse(u.search.slice(1))]} }`, links)
}

// checkSameInBrowser checks that respelling a link does not change where it leads.
func checkSameInBrowser(t *testing.T, respell func(string) string) {
	var links []string
	for seed := range trials(10000) {
		link := strings.ToValidUTF8(newRand(seed).link(), "")
		links = append(links, link, respell(link))
	}
	readings := browse(t, links)
	for i := 0; i < len(links); i += 2 {
		if want := readings[i]; want.Scheme == "http" || want.Scheme == "https" {
			if diff := cmp.Diff(want, readings[i+1]); diff != "" {
				t.Fatalf("%q is respelled %q (-before +after):\n%s", links[i], links[i+1], diff)
			}
		}
	}
}

func fetch(link string) string {
	resp := must(http.Get(link))
	defer resp.Body.Close()
	return string(must(io.ReadAll(resp.Body)))
}

// awkwardDirs are typed into a base as they are. The value is what the server should see.
var awkwardDirs = map[string]string{
	"files": "files", "café": "café", "My Files": "My Files", "a|b": "a|b", "5%": "5%", "a%2Fb": "a/b", "t\tab": "tab", "[x]^": "[x]^",
}

// buildAll returns the links that each builder and editor makes for one name
// under dir. A key starts with "one" if the name is one segment, or else "many".
func buildAll(dir, name string, p percent.Params) (links map[string]string) {
	links = make(map[string]string)
	add := func(builder, link string, err error) {
		if err == nil {
			links[builder] = link
		}
	}
	old := percent.NewParams("old", "1&2")
	link, err := percent.JoinPath(dir+"\n", name)
	add("one: JoinPath, AddURLParams", percent.AddURLParams(link, p), err)
	link, err = percent.JoinPath(" "+dir+"/?o\tld=1", name)
	add("one: JoinPath, Set, Delete", percent.DeleteURLParams(percent.SetURLParams(link, p), "old"), err)
	link, err = percent.FormatURL("{base}/{name}?{p...}", dir, name, p)
	add("one: FormatURL", link, err)
	link, err = percent.JoinSubpath(dir, name)
	add("many: JoinSubpath, Rewrite", percent.RewriteURLParams(percent.AddURLParams(link, slices.Concat(old, p)),
		func(pair percent.Param) (string, bool) { return pair.Value, pair.Name != "old" }), err)
	link, err = percent.FormatURL("{base}/{name...}?{p...}#top", dir, name, p)
	add("many: FormatURL", link, err)
	return links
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
				if route == "many" && strings.Contains("/"+name, "//") {
					continue // ServeMux cleans empty segments away
				}
				for builder, link := range buildAll(server.URL+"/"+route+"/"+typed, name, p) {
					if !strings.HasPrefix(builder, route) {
						continue
					}
					var got received
					body := fetch(link)
					if err := json.Unmarshal([]byte(body), &got); err != nil || !reflect.DeepEqual(got, received{dir, name, p.Values()}) {
						t.Fatalf("%s: %q with %q is %s, which arrives as %s", builder, name, p, link, body)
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

// startNginx starts a server that answers with the path that it routed by.
func startNginx(t *testing.T) (origin string) {
	needProgram(t, "nginx")
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	address := listener.Addr().String()
	listener.Close()

	dir := t.TempDir()
	config := fmt.Sprintf(`daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
		http { access_log off; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
			server { listen %s; location / { return 200 "$args $uri"; } } }`, address)
	if err := os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("nginx", "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	cmd.Stderr = os.Stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { cmd.Process.Kill(); cmd.Wait() })
	for range 600 {
		if conn, err := net.Dial("tcp", address); err == nil {
			conn.Close()
			return "http://" + address
		}
		time.Sleep(50 * time.Millisecond)
	}
	t.Fatal("nginx did not start")
	return ""
}

// nginx decodes %2F before it routes, so a name's slashes add segments there.
// But the name must stay below its directory, and must not be the directory.
func TestArrivalAtNginx(t *testing.T) {
	origin := startNginx(t)
	if got := fetch(origin + "/files/..%2Fadmin"); got != " /admin" {
		t.Fatalf("this nginx does not resolve escaped dots, so the test proves nothing: %q", got)
	}
	for typed, dir := range awkwardDirs {
		for seed := range trials(100) {
			r := newRand(seed)
			// nginx refuses a NUL in a path.
			name := strings.ReplaceAll(r.pick("../admin", "/", "a/../..", r.segment(), r.segment(), r.segment()), "\x00", "")
			p := r.params(r.IntN(3))
			for builder, link := range buildAll(origin+"/"+typed, name, p) {
				query, routed, _ := strings.Cut(fetch(link), " ")
				if !strings.HasPrefix(path.Clean(routed), "/"+dir+"/") || !reflect.DeepEqual(must(url.ParseQuery(query)), p.Values()) {
					t.Fatalf("%s: %q with %q is %s, which nginx reads as %q and %q", builder, name, p, link, routed, query)
				}
			}
		}
	}
}
