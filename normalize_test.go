package percent_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/percent/percent"
)

func TestNormalizeCases(t *testing.T) {
	checkRewrites(t, percent.NormalizeURI, map[string]string{
		"/%7eann/caf%c3%a9%2f[1]#a#b":       "/~ann/caf%C3%A9%2F%5B1%5D#a%23b",
		"%6Aavascript:alert(1)/a:b":         "javascript%3Aalert(1)/a:b",
		"HTTP://Shop.Example:80":            "http://shop.example/",
		"https://h/a/%2E%2E/b/.?x=/../":     "https://h/b/?x=/../",
		"HTTP://U:P@%45x.ÉX:/./A:b//?c[]=%": "http://U:P@ex.%C3%89x/A:b//?c%5B%5D=%25",
		"wss://[FE80::A%25En0]:443#f":       "wss://[fe80::a%25En0]/#f",
		"S3://Bucket:80/a/../b":             "s3://Bucket:80/a/../b",
		"URN:Example:Name":                  "urn:Example:Name",
		"//Host:80/./a":                     "//Host:80/./a",
		"https:Host/./a":                    "https:Host/./a",
		"http://:80/a":                      "http://:80/a",
		"http://H:80:80/":                   "http://H:80:80/",
		"http://H:0x/":                      "http://h:0x/",
		"http://":                           "http://",
		"//[::1]/%%34%31":                   "//[::1]/%2541",
		"mailto:a@b:c":                      "mailto:a@b:c",
		" /é\\ \n":                          "/%C3%A9/",
	})
}

// The grammar of RFC 3986, section 4.1, for a reference without a scheme or host.
var (
	pchar    = `([-\w.~!$&'()*+,;=@]|%[0-9A-F]{2})`
	relative = regexp.MustCompile(`^` + pchar + `*(/(` + pchar + `|[:/])*)?(\?(` + pchar + `|[:/?])*)?(#(` + pchar + `|[:/?])*)?$`)
)

// Node judges what happens to the host, port and path of such a link.
var hasDefaultPort = regexp.MustCompile(`^(?i:https?|wss?|ftp)://`)

func checkNormalize(t testing.TB, rawURL string) {
	t.Helper()
	got, repaired := percent.NormalizeURI(rawURL), slowRepair(rawURL)
	decode := model{binary: true}.decode
	before, _ := decode(repaired)
	after, _ := decode(got)
	isRelative := !anyScheme.MatchString(repaired) && !strings.HasPrefix(repaired, "//")
	keepsText := hasDefaultPort.MatchString(repaired) || before == after || !isRelative && strings.EqualFold(before, after)
	if percent.NormalizeURI(got) != got || !keepsText || isRelative && !relative.MatchString(got) {
		t.Fatalf("NormalizeURI(%q) = %q and then %q", rawURL, got, percent.NormalizeURI(got))
	}
	for _, token := range escapeOrByte.FindAllString(got, -1) {
		if c, _ := decode(token); token[0] == '%' && token != rfc3986.encode(c) {
			t.Fatalf("NormalizeURI(%q) = %q, which holds %s", rawURL, got, token)
		}
	}
}

func TestNormalizeURI(t *testing.T) {
	for seed := range trials(5000) {
		checkNormalize(t, newRand(seed).rawURL())
	}
}

func TestNodeNormalizeURI(t *testing.T) { checkSameInBrowser(t, percent.NormalizeURI) }

func TestNodeNormalizeSteps(t *testing.T) {
	var rawURLs []string
	for seed := range trials(10000) {
		r := newRand(seed)
		rawURLs = append(rawURLs, r.pick("http", "HTTPS", "Ws", "wss", "ftp")+"://"+r.pick("", "U:P@")+r.pick("h", "AZ.Example", "%41b", "[::A]", "10.0.0.1")+
			r.pick("", ":", ":80", ":443", ":21", ":0", ":00", ":080", ":0081")+
			r.join(r.IntN(7), func() string {
				return r.pick("/", "/", "\\") + r.pick("", "A", "b..", "..c", ".", "..", "%2e", ".%2E", "...")
			})+r.pick("", "?A/../", "#/./"))
	}
	for i, want := range askNode[string](t, `link => new URL(link).href`, rawURLs) {
		if got := percent.NormalizeURI(rawURLs[i]); got != want {
			t.Fatalf("NormalizeURI(%q) = %q; Node gives %q", rawURLs[i], got, want)
		}
	}
}
