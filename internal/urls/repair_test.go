package urls_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/codec"
	. "github.com/percent/percent/internal/testkit"
	"github.com/percent/percent/internal/urls"
)

func TestRepairCases(t *testing.T) {
	CheckRewrites(t, percent.RepairURI, map[string]string{
		" https://h\\a b\n":             "https://h/a%20b",
		" https://h/p/7\n":              "https://h/p/7",
		"https://[u]:p]@[::1]/[@]":      "https://%5Bu%5D:p%5D@[::1]/[@]",
		"/a%2Fb/c\\d":                   "/a%2Fb/c/d",
		"bin%2F4/10% less":              "bin%2F4/10%25%20less",
		" http://[::1]\\@é/%c3%%4^\n":   "http://[::1]/@%C3%A9/%c3%25%254%5E",
		"/a\\?b\\#c\\":                  "/a/?b%5C#c%5C",
		"FILE:\\\\h\\a":                 "FILE://h/a",
		"jdbc:sqlserver://h\\instance":  "jdbc:sqlserver://h%5Cinstance",
		"blob:https://h\\a":             "blob:https://h/a",
		"http:h:\\a":                    "http:h:/a",
		"/%4\t1 \x00z":                  "/%41%20%00z",
		"http://[fe80::1%25en0]:8/?a[]": "http://[fe80::1%25en0]:8/?a[]",
	})
}

func checkRepair(t testing.TB, rawURL string) {
	t.Helper()
	want := SlowRepair(rawURL)
	EachLevel(func(level codec.Level) {
		if got := percent.RepairURI(rawURL); got != want || percent.RepairURI(got) != got {
			t.Fatalf("%s: RepairURI(%q) = %q and then %q, want %q", level, rawURL, got, percent.RepairURI(got), want)
		}
		if got := urls.ReadBase(rawURL); got != urls.Cut(want) {
			t.Fatalf("%s: ReadBase(%q) = %q, want the parts of %q", level, rawURL, got, want)
		}
	})
	// To net/url a path that is only an asterisk, even if it is escaped, is the target of OPTIONS *.
	if u, err := url.Parse(want); err == nil && u.Path != "" && u.Path != "*" {
		if target, _, _ := strings.Cut(want, "#"); !strings.HasSuffix(target, u.RequestURI()) {
			t.Fatalf("net/url sends %q for %q", u.RequestURI(), want)
		}
	}
}

func TestRepairURI(t *testing.T) {
	for seed := range Trials(4000) {
		r := NewRand(seed)
		checkRepair(t, r.URL())
		checkRepair(t, r.URL()+r.Escaped(r.Size()%200, true))
	}
}

func FuzzRepair(f *testing.F) {
	f.Add("http://[::1]\\a b/%2f%%4é%41%")
	f.Add(" //[u]@h/%E2%80%AE%c3%a9[#a#\n")
	f.Fuzz(func(t *testing.T, rawURL string) { checkRepair(t, rawURL) })
}
