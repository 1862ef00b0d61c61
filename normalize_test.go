package percent_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/percent/percent"
)

func TestNormalizeCases(t *testing.T) {
	checkSpellings(t, percent.NormalizeURI, map[string]string{
		"/%7eann/caf%c3%a9%2f[1]#a#b":      "/~ann/caf%C3%A9%2F%5B1%5D#a%23b",
		"%6Aavascript:alert(1)/a:b":        "javascript%3Aalert(1)/a:b",
		"HTTP://%45x.[::1]:80/./a:b?c[]=%": "HTTP://Ex.[::1]:80/./a:b?c%5B%5D=%25",
		"//[::1]/%%34%31":                  "//[::1]/%2541",
		"mailto:a@b:c":                     "mailto:a@b:c",
		" /é\\ \n":                         "/%C3%A9/",
	})
}

// The grammar of RFC 3986, section 4.1, for a reference without a scheme or host.
var (
	pchar    = `([-\w.~!$&'()*+,;=@]|%[0-9A-F]{2})`
	relative = regexp.MustCompile(`^` + pchar + `*(/(` + pchar + `|[:/])*)?(\?(` + pchar + `|[:/?])*)?(#(` + pchar + `|[:/?])*)?$`)
)

func checkNormalize(t testing.TB, link string) {
	t.Helper()
	got, repaired := percent.NormalizeURI(link), slowRepair(link)
	decode := model{binary: true}.decode
	before, _ := decode(repaired)
	after, _ := decode(got)
	isRelative := !anyScheme.MatchString(repaired) && !strings.HasPrefix(repaired, "//")
	if percent.NormalizeURI(got) != got || before != after || isRelative && !relative.MatchString(got) {
		t.Fatalf("NormalizeURI(%q) = %q and then %q", link, got, percent.NormalizeURI(got))
	}
	for _, token := range escapeOrByte.FindAllString(got, -1) {
		if c, _ := decode(token); token[0] == '%' && token != rfc3986.encode(c) {
			t.Fatalf("NormalizeURI(%q) = %q, which holds %s", link, got, token)
		}
	}
}

func TestNormalizeURI(t *testing.T) {
	for seed := range trials(5000) {
		checkNormalize(t, newRand(seed).link())
	}
}

func TestNodeNormalizeURI(t *testing.T) { checkSameInBrowser(t, percent.NormalizeURI) }
