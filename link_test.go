package percent_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/percent/percent"
)

var (
	rfc3986       = model{keep: alnum + "-._~"}
	formBinary    = model{readsPlus: true, binary: true}
	urlParts      = regexp.MustCompile(`(?s)^([^?#]*)(\?[^#]*)?(#.*)?$`)
	trailingSpace = regexp.MustCompile(`[\x00- ]+$`)
	ignoredInURL  = regexp.MustCompile(`^[\x00- ]+|[\x00- ]+$|[\t\n\r]`)
)

// slowClean is the first steps of the basic URL parser (WHATWG URL, section 4.4).
func slowClean(rawURL string) string { return ignoredInURL.ReplaceAllString(rawURL, "") }

// base returns a link, often one that ends where a host could start.
func (r random) base() string {
	if r.IntN(2) == 0 {
		return r.pick("https://h", "https://u:p@h:8/", "/v1", "/a%2Fb/", "rel/a", "//h/a", "s3://b", "") +
			r.pick("", "", "", "/café", "/My Files/", "/a|b", "/5%", "\\d", "/t\tab", " \n") + r.pick("", "?", "?a=1&b", "#f?", "?a=+#f")
	}
	return r.pick("", "", " ", "\x01") + r.pick("", "", "https:", "HT\tTP:", "ws:", "wss:", "ftp:", "s3:", "x-y.z:") +
		r.join(r.IntN(4), func() string { return r.pick("/", "/", "\\", "\n", "h") }) + r.pick("", "", "?q#f")
}

func (r random) segment() string {
	return r.join(r.IntN(4), func() string {
		return r.pick("/", "/", "\\", ".", "..", "%2e", "evil.example", "@", ":", ";", "?", "#", r.char())
	})
}

// link returns a link with oddities in every part.
func (r random) rawURL() string {
	return r.pick(r.base(), r.base(), "https://h/", "http://u@é.example:80", "jdbc:mysql://[::1]", "file:", "") + r.join(r.IntN(12), func() string {
		return r.pick("/", "\\", "?", "#", "[", "]", ":", "@", " ", "\t", "%2f", "%2E", "%7e", "%6A", "%25", "%c3%a9", "\u202e",
			"%E2%80%AE", "%C2%A0", r.escaped(1, true), r.escaped(2, true))
	})
}

// Spaces around a link, and tabs and newlines in it, change no function's result.
func TestEveryFunctionReadsURLsAlike(t *testing.T) {
	p := percent.NewParams("a", "1")
	for name, f := range map[string]call{
		"JoinPath":        func(s string) (string, error) { return percent.JoinPath(s, "x") },
		"JoinSubpath":     func(s string) (string, error) { return percent.JoinSubpath(s, "/x") },
		"FormatURL":       func(s string) (string, error) { return percent.FormatURL(s) },
		"{base}":          func(s string) (string, error) { return percent.FormatURL("{base}/x?y", s) },
		"AddURLParams":    infallible(func(s string) string { return percent.AddURLParams(s, p) }),
		"SetURLParams":    infallible(func(s string) string { return percent.SetURLParams(s, p) }),
		"DeleteURLParams": infallible(func(s string) string { return percent.DeleteURLParams(s, "a") }),
		"RewriteURLParams": infallible(func(s string) string {
			return percent.RewriteURLParams(s, func(p percent.Param) (string, bool) { return p.Name, true })
		}),
		"QueryOf":      infallible(percent.QueryOf),
		"RepairURI":    infallible(percent.RepairURI),
		"NormalizeURI": infallible(percent.NormalizeURI),
		"DisplayURI":   infallible(percent.DisplayURI),
		"RedactURL":    infallible(func(s string) string { return percent.RedactURL(s, "a") }),
	} {
		for seed := range trials(500) {
			r := newRand(seed)
			clean := slowClean(r.rawURL())
			at := r.IntN(len(clean) + 1)
			typed := r.pick("", " ", "\x00\n") + clean[:at] + r.pick("\t", "\r\n") + clean[at:] + r.pick("", " ", "\r\n")
			want, wantErr := f(clean)
			if got, err := f(typed); got != want || failureOf(t, err).Err != failureOf(t, wantErr).Err {
				t.Fatalf("%s gives %q, %v for %q, but %q, %v for %q", name, got, err, typed, want, wantErr, clean)
			}
		}
	}
}

func TestURLAllocs(t *testing.T) {
	const rawURL = "HTTPS://h:443/a?b=c&page=2#d"
	checkAllocs(t, "RedactURL", 1, func() { sink = percent.RedactURL(rawURL, "page") })
	checkAllocs(t, "NormalizeURI", 1, func() { sink = percent.NormalizeURI(rawURL) })
	checkAllocs(t, "NormalizeURI of a normal link", 0, func() { sink = percent.NormalizeURI("https://h/a?b") })
}

func TestURLMemoryIsLinear(t *testing.T) {
	for _, unit := range []string{"%zz", "%FF", "\xff", "\\", "/", "a:", "k&", "[", "%C3%A9", "\t\x01", "/..", `"/`, "a://"} {
		for _, start := range []string{"", "https://h/?"} {
			rawURL := start + strings.Repeat(unit, 1<<16) + "x"
			for name, f := range map[string]func(){
				"RepairURI":    func() { percent.RepairURI(rawURL) },
				"NormalizeURI": func() { percent.NormalizeURI(rawURL) },
				"DisplayURI":   func() { percent.DisplayURI(rawURL) },
				"RedactURL":    func() { percent.RedactURL(rawURL) },
				"RedactError":  func() { percent.RedactError(errors.New(rawURL)) },
				"JoinPath":     func() { percent.JoinPath(rawURL, rawURL) },
				"SplitPath":    func() { percent.SplitPath(rawURL) },
			} {
				if n := allocated(f); n > 80*uint64(len(rawURL)) {
					t.Errorf("%s allocated %d bytes for %d of %q", name, n, len(rawURL), unit)
				}
			}
		}
	}
}
