package percent_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"testing"

	"github.com/percent/percent"
)

func TestIsLocalURLCases(t *testing.T) {
	for link, want := range map[string]bool{
		"/": true, "/cart?id=7#top": true, "/a//b": true, "/a/%2F": true, "/?a=\\": true, "/é x": true, "/%5Ch": true, "/?//h": true,
		"": false, "cart": false, "?a": false, "https://h/": false, " /a": false, "//h": false, "///h": false, "/%2Fh/|": false, "/%2fh": false,
		"/\\h": false, "/./\\h": false, "/a#/../\\h": false, "/\t/h": false, "/a?\n": false, "/a\x7f": false, "/\u0085": false,
	} {
		if percent.IsLocalURL(link) != want {
			t.Errorf("IsLocalURL(%q) = %v", link, !want)
		}
	}
}

var notLocal = regexp.MustCompile(`^($|[^/]|//|/%2[Ff]|[^?]*\\)|\p{Cc}`)

func checkLocal(t testing.TB, link string) {
	t.Helper()
	if got := percent.IsLocalURL(link); got == notLocal.MatchString(link) {
		t.Fatalf("IsLocalURL(%q) = %v", link, got)
	}
}

// A local link keeps a browser on the site: as it is, after http.Redirect, and after url.Parse and String.
func TestNodeIsLocalURL(t *testing.T) {
	length := 5
	if testing.Short() {
		length = 3
	}
	request := httptest.NewRequest("POST", "/login", nil)
	redirected := func(link string) string {
		w := httptest.NewRecorder()
		http.Redirect(w, request, link, http.StatusSeeOther)
		return w.Header().Get("Location")
	}
	givenAs := make(map[string]string)
	for _, rest := range allStrings(length, "/", "\\", ".", "..", "h", "?", "#", "%2F", "%5C", "|", "\t", " ", ":") {
		for _, link := range []string{rest, "/" + rest} {
			if checkLocal(t, link); !percent.IsLocalURL(link) {
				continue
			}
			givenAs[link], givenAs[redirected(link)] = link, link
			if u, err := url.Parse(link); err == nil {
				givenAs[u.String()], givenAs[redirected(u.String())] = link, link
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
