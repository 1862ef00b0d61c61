package percent_test

import (
	"net/url"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
)

func TestNormalizeCases(t *testing.T) {
	CheckRewrites(t, percent.NormalizeURI, map[string]string{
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

// Node judges what happens to the host, port and path of such a URL.
var hasDefaultPort = regexp.MustCompile(`^(?i:https?|wss?|ftp)://`)

func checkNormalize(t testing.TB, rawURL string) {
	t.Helper()
	got, repaired := percent.NormalizeURI(rawURL), SlowRepair(rawURL)
	decode := Model{Binary: true}.Decode
	before, _ := decode(repaired)
	after, _ := decode(got)
	isRelative := !AnyScheme.MatchString(repaired) && !strings.HasPrefix(repaired, "//")
	keepsText := hasDefaultPort.MatchString(repaired) || before == after || !isRelative && strings.EqualFold(before, after)
	if percent.NormalizeURI(got) != got || !keepsText || isRelative && !relative.MatchString(got) {
		t.Fatalf("NormalizeURI(%q) = %q and then %q", rawURL, got, percent.NormalizeURI(got))
	}
	for _, token := range EscapeOrByte.FindAllString(got, -1) {
		if c, _ := decode(token); token[0] == '%' && token != RFC3986.Encode(c) {
			t.Fatalf("NormalizeURI(%q) = %q, which contains %s", rawURL, got, token)
		}
	}
}

func TestNormalizeURI(t *testing.T) {
	for seed := range Trials(5000) {
		checkNormalize(t, NewRand(seed).URL())
	}
}

func TestDisplayCases(t *testing.T) {
	CheckRewrites(t, percent.DisplayURI, map[string]string{
		"/%C5%BElu%C5%A5%20%2541%E2%80%AE%E9":         "/žluť%20%2541%E2%80%AE%E9",
		"https://%D0%B0pple.é/%d0%b0?%F0%9F%8D%B5#é":  "https://%D0%B0pple.é/а?🍵#é",
		"https://a\u202eb\xff 5%\\x":                  "https://a%E2%80%AEb%FF%205%25/x",
		"/\u00a0\u3000\u200b\u3164\u2800\ufe0f\u0085": "/%C2%A0%E3%80%80%E2%80%8B%E3%85%A4%E2%A0%80%EF%B8%8F%C2%85",
		"//[u]@\ufffd/%EF%BF%BC\ufffd":                "//%5Bu%5D@%EF%BF%BD/%EF%BF%BC%EF%BF%BD",
		"/%E2%82%C3%A9%A9%41%ED%A0%80%EE%80%80":       "/%E2%82é%A9%41%ED%A0%80%EE%80%80",
	})
}

// hasHidden reports whether s has invalid UTF-8, a control, a format character or a space other than U+0020.
func hasHidden(s string) bool {
	return !utf8.ValidString(s) || strings.ContainsFunc(s, func(r rune) bool { return r != ' ' && unicode.In(r, unicode.C, unicode.Z) })
}

func checkDisplay(t testing.TB, rawURL string) {
	t.Helper()
	got := percent.DisplayURI(rawURL)
	if percent.DisplayURI(got) != got || percent.NormalizeURI(got) != percent.NormalizeURI(rawURL) || hasHidden(got) || strings.Contains(got, " ") {
		t.Fatalf("DisplayURI(%q) = %q and then %q", rawURL, got, percent.DisplayURI(got))
	}
	// Whatever comes before it, a letter after the host is shown.
	if got := percent.DisplayURI(rawURL + "?%C5%BE"); !strings.HasSuffix(got, "?ž") {
		t.Fatalf("DisplayURI leaves a letter escaped in %q", got)
	}
}

func TestDisplayURI(t *testing.T) {
	for seed := range Trials(10000) {
		checkDisplay(t, NewRand(seed).URL())
	}
}

func BenchmarkNormalizeURI(b *testing.B) {
	versus(b, longURLs(), percent.NormalizeURI, func(s string) string {
		u := parsed(s)
		u.RawPath, u.RawQuery = "", u.Query().Encode()
		return u.String()
	})
}

func BenchmarkDisplayURI(b *testing.B) {
	versus(b, longURLs(), percent.DisplayURI, func(s string) string { return Must(url.PathUnescape(parsed(s).String())) })
}
