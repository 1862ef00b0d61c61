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
	for rawURL, want := range map[string]bool{
		"/": true, "/cart?id=7#top": true, "/a//b": true, "/a/%2F": true, "/?a=\\": true, "/é x": true, "/%5Ch": true, "/?//h": true,
		"": false, "cart": false, "?a": false, "https://h/": false, " /a": false, "//h": false, "///h": false, "/%2Fh/|": false, "/%2fh": false,
		"/\\h": false, "/./\\h": false, "/a#/../\\h": false, "/\t/h": false, "/a?\n": false, "/a\x7f": false, "/\u0085": false,
	} {
		if percent.IsLocalURL(rawURL) != want {
			t.Errorf("IsLocalURL(%q) = %v", rawURL, !want)
		}
	}
}

var notLocal = regexp.MustCompile(`^($|[^/]|//|/%2[Ff]|[^?]*\\)|\p{Cc}`)

func checkLocal(t testing.TB, rawURL string) {
	t.Helper()
	if got := percent.IsLocalURL(rawURL); got == notLocal.MatchString(rawURL) {
		t.Fatalf("IsLocalURL(%q) = %v", rawURL, got)
	}
}

// A local link keeps a browser on the site: as it is, after http.Redirect, and after url.Parse and String.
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
	for _, rest := range allStrings(length, "/", "\\", ".", "..", "h", "?", "#", "%2F", "%5C", "|", "\t", " ", ":") {
		for _, rawURL := range []string{rest, "/" + rest} {
			checkLocal(t, rawURL)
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
