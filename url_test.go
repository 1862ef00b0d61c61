package percent_test

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/workload"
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

func TestURLAllocs(t *testing.T) {
	const rawURL = "HTTPS://h:443/a?b=c&page=2#d"
	checkAllocs(t, "RedactURL", 1, func() { sink = percent.RedactURL(rawURL, "page") })
	checkAllocs(t, "NormalizeURI", 1, func() { sink = percent.NormalizeURI(rawURL) })
	checkAllocs(t, "NormalizeURI of a normal URL", 0, func() { sink = percent.NormalizeURI("https://h/a?b") })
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

func TestRepairAllocs(t *testing.T) {
	checkAllocs(t, "a valid URL", 0, func() { sink = percent.RepairURI("https://h/a%20b?c=d#e") })
}

func BenchmarkRepairURI(b *testing.B) {
	b.Run("input=valid", func(b *testing.B) {
		versus(b, longURLs(), percent.RepairURI, func(s string) string { return parsed(s).String() })
	})
	// net/url cannot parse these, so the peer only escapes them.
	for _, size := range []int{16, 32, 120} {
		b.Run(fmt.Sprintf("input=broken%d", size), func(b *testing.B) {
			versus(b, workload.Make(func(s workload.Source) string { return s.Fill(size, workload.Broken) }), percent.RepairURI, url.QueryEscape)
		})
	}
}

func BenchmarkIsLocalURL(b *testing.B) {
	targets := workload.Map(longURLs(), func(s string) string { return parsed(s).RequestURI() })
	versus(b, targets, percent.IsLocalURL, func(s string) bool { return parsed(s).Host == "" })
}
