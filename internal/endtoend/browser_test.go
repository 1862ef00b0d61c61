package endtoend_test

import (
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
)

// A browsed URL is what Node's URL makes of it on an https page, all decoded.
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

// checkSameInBrowser checks that rewriting a URL does not change where it leads.
func checkSameInBrowser(t *testing.T, rewrite func(string) string) {
	var rawURLs []string
	for seed := range Trials(10000) {
		rawURL := strings.ToValidUTF8(NewRand(seed).URL(), "")
		rawURLs = append(rawURLs, rawURL, rewrite(rawURL))
	}
	readings := browse(t, rawURLs)
	for i := 0; i < len(rawURLs); i += 2 {
		if want := readings[i]; want.Scheme == "http" || want.Scheme == "https" {
			if diff := cmp.Diff(want, readings[i+1]); diff != "" {
				t.Fatalf("%q becomes %q (-before +after):\n%s", rawURLs[i], rawURLs[i+1], diff)
			}
		}
	}
}

func TestNodeDisplayURI(t *testing.T) { checkSameInBrowser(t, percent.DisplayURI) }

// Node's Unicode tables say which characters are ignorable, and so must stay escaped.
func TestNodeInvisibleCharacters(t *testing.T) {
	inputs := allScalars()
	if testing.Short() {
		inputs = inputs[:300]
	}
	for _, hidden := range askNode[string](t, `s => s.replace(/[^\p{Default_Ignorable_Code_Point}\p{White_Space}\p{Bidi_Control}]/gu, "")`, inputs) {
		if rawURL := "/" + RFC3986.Encode(hidden); percent.DisplayURI(rawURL) != rawURL {
			t.Errorf("%s is shown as %+q", rawURL, percent.DisplayURI(rawURL))
		}
	}
}

func TestNodeFloats(t *testing.T) {
	var floats []float64
	for seed := range Trials(3000) {
		r := NewRand(seed)
		floats = append(floats, float64(r.IntN(2000)-1000)*math.Pow10(r.IntN(40)-15), math.Float64frombits(r.Uint64()&^(1<<52)))
	}
	for i, want := range askNode[string](t, `f => "#" + encodeURIComponent(f)`, floats) {
		if got, err := percent.FormatURL("#{f}", floats[i]); got != want {
			t.Fatalf("%s gives %q, %v; Node gives %q", fmt.Sprint(floats[i]), got, err, want)
		}
	}
}

func TestNodeFormatURL(t *testing.T) {
	var rawURLs []string
	var wants []browsed
	for seed := range Trials(10000) {
		r := NewRand(seed)
		c := r.FormatCase(r.Value)
		if rawURL := CheckFormatted(t, c); rawURL != "" {
			w := c.Want
			rawURLs = append(rawURLs, rawURL)
			wants = append(wants, browsed{false, w.Scheme, w.User, w.Password, strings.ToLower(w.Host), w.Fragment, w.Segments, ToArrays(c.Pairs)})
		}
	}
	for i, got := range browse(t, rawURLs) {
		if diff := cmp.Diff(wants[i], got); diff != "" {
			t.Fatalf("%s (-want +Node):\n%s", rawURLs[i], diff)
		}
	}
}

// A browser must find in a joined and edited URL the origin, segments, pairs and
// fragment of the base, and what was added, and nothing else.
func TestNodeBuilders(t *testing.T) {
	type build struct {
		base, rawURL string
		segments     []string
		p            percent.Params
	}
	var builds []build
	var rawURLs []string
	for seed := range Trials(20000) {
		r := NewRand(seed)
		path := r.Segment()
		b := build{base: r.Base(), segments: strings.Split(path, "/"), p: r.Params(r.IntN(3))}
		rawURL, err := percent.JoinSubpath(b.base, path)
		if seed%2 == 0 {
			rawURL, err = percent.JoinPath(b.base, path)
			b.segments = []string{path}
		}
		if err == nil {
			b.rawURL = percent.DeleteURLParams(percent.AddURLParams(percent.SetURLParams(rawURL, percent.NewParams("gone", "&")), b.p), "gone")
			builds, rawURLs = append(builds, b), append(rawURLs, b.base, b.rawURL)
		}
	}
	readings := browse(t, rawURLs)
	for i, b := range builds {
		want, got := readings[2*i], readings[2*i+1]
		if want.Invalid || got.Invalid {
			if want.Invalid != got.Invalid && !strings.Contains(b.base, "s3:") && !strings.Contains(b.base, "x-y.z:") {
				t.Fatalf("of %q and %q, only one is valid", b.base, b.rawURL)
			}
			continue
		}
		want.Pairs = append(want.Pairs, ToArrays(b.p)...)
		if last := len(want.Segments) - 1; want.Segments[last] == "" {
			want.Segments = want.Segments[:last]
		}
		if HasNoPath.MatchString(SlowClean(b.base)) && b.segments[0] == "" {
			b.segments = b.segments[1:]
		}
		want.Segments = append(want.Segments, b.segments...)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%q from %q (-want +Node):\n%s", b.rawURL, b.base, diff)
		}
	}
}

// A local URL keeps a browser on the site: as it is, after http.Redirect, and after url.Parse and String.
func TestNodeIsLocalURL(t *testing.T) {
	length := 5
	if testing.Short() {
		length = 3
	}
	request := httptest.NewRequest("POST", "/login", nil)
	redirected := func(rawURL string) string {
		w := httptest.NewRecorder()
		http.Redirect(w, request, rawURL, http.StatusSeeOther)
		return w.Header().Get("Location")
	}
	givenAs := make(map[string]string)
	for _, rest := range AllStrings(length, "/", "\\", ".", "..", "h", "?", "#", "%2F", "%5C", "|", "\t", " ", ":") {
		for _, rawURL := range []string{rest, "/" + rest} {
			CheckLocal(t, rawURL)
			if !percent.IsLocalURL(rawURL) {
				continue
			}
			givenAs[rawURL], givenAs[redirected(rawURL)] = rawURL, rawURL
			if u, err := url.Parse(rawURL); err == nil {
				givenAs[u.String()], givenAs[redirected(u.String())] = rawURL, rawURL
			}
		}
	}
	targets := []string{"///h"} // to show that the judge can say no
	for target := range givenAs {
		targets = append(targets, target)
	}
	for i, stays := range askNode[bool](t, `link => attempt(link => new URL(link, "https://site.example/login").origin, link) == "https://site.example"`, targets) {
		if stays != (i > 0) {
			t.Fatalf("%q is sent as %q, and Node says that it is local: %v", givenAs[targets[i]], targets[i], stays)
		}
	}
}

// The recipes for file: URLs and for relative URLs give what Node does.
func TestNodeRecipes(t *testing.T) {
	const path, page, href = "/home/ann/My Files/#1?%.txt", "https://example.com/docs/intro", " ..\\a%2Fb/c d?q=é\n"
	want := askNode[[2]string](t, `([path, page, href]) => [require("url").pathToFileURL(path).href, new URL(href, page).href]`, [][3]string{{path, page, href}})[0]
	if got := [2]string{Must(percent.JoinSubpath("file://", path)), percent.NormalizeURI(Must(Must(url.Parse(page)).Parse(percent.NormalizeURI(href))).String())}; got != want {
		t.Errorf("the recipes give %q; Node gives %q", got, want)
	}
}

func TestNodeNormalizeURI(t *testing.T) { checkSameInBrowser(t, percent.NormalizeURI) }

func TestNodeNormalizeSteps(t *testing.T) {
	var rawURLs []string
	for seed := range Trials(10000) {
		r := NewRand(seed)
		rawURLs = append(rawURLs, r.Pick("http", "HTTPS", "Ws", "wss", "ftp")+"://"+r.Pick("", "U:P@")+r.Pick("h", "AZ.Example", "%41b", "[::A]", "10.0.0.1")+
			r.Pick("", ":", ":80", ":443", ":21", ":0", ":00", ":080", ":0081")+
			r.Join(r.IntN(7), func() string {
				return r.Pick("/", "/", "\\") + r.Pick("", "A", "b..", "..c", ".", "..", "%2e", ".%2E", "...")
			})+r.Pick("", "?A/../", "#/./"))
	}
	for i, want := range askNode[string](t, `link => new URL(link).href`, rawURLs) {
		if got := percent.NormalizeURI(rawURLs[i]); got != want {
			t.Fatalf("NormalizeURI(%q) = %q; Node gives %q", rawURLs[i], got, want)
		}
	}
}

func TestNodeRepairURI(t *testing.T) { checkSameInBrowser(t, percent.RepairURI) }
