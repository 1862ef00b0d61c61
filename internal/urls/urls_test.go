package urls_test

import (
	"strings"
	"testing"

	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
	"github.com/percent/percent/internal/urls"
)

// Spaces around a URL, and tabs and newlines in it, change no function's result.
func TestEveryFunctionReadsURLsAlike(t *testing.T) {
	p := percent.NewParams("a", "1")
	for name, f := range map[string]Call{
		"JoinPath":        func(s string) (string, error) { return percent.JoinPath(s, "x") },
		"JoinSubpath":     func(s string) (string, error) { return percent.JoinSubpath(s, "/x") },
		"FormatURL":       func(s string) (string, error) { return percent.FormatURL(s) },
		"{base}":          func(s string) (string, error) { return percent.FormatURL("{base}/x?y", s) },
		"AddURLParams":    Infallible(func(s string) string { return percent.AddURLParams(s, p) }),
		"SetURLParams":    Infallible(func(s string) string { return percent.SetURLParams(s, p) }),
		"DeleteURLParams": Infallible(func(s string) string { return percent.DeleteURLParams(s, "a") }),
		"RewriteURLParams": Infallible(func(s string) string {
			return percent.RewriteURLParams(s, func(p percent.Param) (string, bool) { return p.Name, true })
		}),
		"QueryOf":      Infallible(percent.QueryOf),
		"RepairURI":    Infallible(percent.RepairURI),
		"NormalizeURI": Infallible(percent.NormalizeURI),
		"DisplayURI":   Infallible(percent.DisplayURI),
		"RedactURL":    Infallible(func(s string) string { return percent.RedactURL(s, "a") }),
	} {
		for seed := range Trials(500) {
			r := NewRand(seed)
			clean := SlowClean(r.URL())
			at := r.IntN(len(clean) + 1)
			typed := r.Pick("", " ", "\x00\n") + clean[:at] + r.Pick("\t", "\r\n") + clean[at:] + r.Pick("", " ", "\r\n")
			want, wantErr := f(clean)
			if got, err := f(typed); got != want || FailureOf(t, err).Err != FailureOf(t, wantErr).Err {
				t.Fatalf("%s gives %q, %v for %q, but %q, %v for %q", name, got, err, typed, want, wantErr, clean)
			}
		}
	}
}

// The parts are those of the basic URL parser (WHATWG URL, section 4.4), with a | between them.
func TestCut(t *testing.T) {
	for _, want := range []string{
		"https:|//|u:p@h:1|/a|?q=?|#f?#", "|||a/b||", "|//|h|/a||", "|||/a|?|", "|/\\|h|\\a||", "http:||h:80|||#", "http:|///|h|||",
		"file:|//||/etc||", "file:|||/etc||", "s3:|//|b\\c|/k||", "mailto:|||a@b|?s|", "jdbc:mysql:|//|h|/db||", "blob:https:|//|h|/id||",
	} {
		u := urls.Read(" " + strings.ReplaceAll(want, "|", "\t") + "\n")
		h := urls.CutHead(u.Head)
		if got := strings.Join([]string{h.Scheme, h.Slashes, h.Authority, h.Path, u.Query, u.Fragment}, "|"); got != want {
			t.Errorf("got the parts %s, want %s", got, want)
		}
	}
}
