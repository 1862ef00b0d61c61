package percent_test

import (
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/codec"
)

func checkRewrites(t *testing.T, rewrite func(string) string, cases map[string]string) {
	t.Helper()
	for in, want := range cases {
		if got := rewrite(in); got != want {
			t.Errorf("%q gives %q, want %q", in, got, want)
		}
	}
}

func TestRepairCases(t *testing.T) {
	checkRewrites(t, percent.RepairURI, map[string]string{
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

var (
	escapeOrByte = regexp.MustCompile(`(?s)%[[:xdigit:]]{2}|.`)
	anyScheme    = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)
	knownScheme  = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*:)*([hH][tT][tT][pP][sS]?|[wW][sS][sS]?|[fF][tT][pP]|[fF][iI][lL][eE]):`)
)

var (
	afterSpecial = regexp.MustCompile(`^((?:[A-Za-z][A-Za-z0-9+.-]*:)*?(?:[hH][tT][tT][pP][sS]?|[wW][sS][sS]?|[fF][tT][pP]):/*|//+)([^/]*@)`)
	afterOther   = regexp.MustCompile(`^((?:[A-Za-z][A-Za-z0-9+.-]*:)+//)([^/]*@)`)
)

// userinfoIn matches what is before the userinfo of a head with forward slashes, and the userinfo.
func userinfoIn(head string) []string {
	if m := afterSpecial.FindStringSubmatch(head); m != nil && !strings.Contains(":"+strings.ToLower(m[1]), ":file:") {
		return m
	}
	return afterOther.FindStringSubmatch(head)
}

func slowRepair(rawURL string) string {
	parts := urlParts.FindStringSubmatch(slowClean(rawURL))
	if knownScheme.MatchString(parts[1]) || !anyScheme.MatchString(parts[1]) {
		parts[1] = strings.ReplaceAll(parts[1], `\`, "/")
	}
	if m := userinfoIn(parts[1]); m != nil {
		parts[1] = m[1] + strings.NewReplacer("[", "%5B", "]", "%5D").Replace(m[2]) + parts[1][len(m[0]):]
	}
	return escapeOrByte.ReplaceAllStringFunc(strings.Join(parts[1:], ""), func(token string) string {
		if len(token) == 3 && token[0] == '%' {
			return token
		}
		return model{keep: alnum + "-._~:/?#[]@!$&'()*+,;="}.encode(token)
	})
}

func checkRepair(t testing.TB, rawURL string) {
	t.Helper()
	want := slowRepair(rawURL)
	eachLevel(func(level codec.Level) {
		if got := percent.RepairURI(rawURL); got != want || percent.RepairURI(got) != got {
			t.Fatalf("%s: RepairURI(%q) = %q and then %q, want %q", level, rawURL, got, percent.RepairURI(got), want)
		}
	})
	// To net/url a path that is only an asterisk, however spelled, is the target of OPTIONS *.
	if u, err := url.Parse(want); err == nil && u.Path != "" && u.Path != "*" {
		if target, _, _ := strings.Cut(want, "#"); !strings.HasSuffix(target, u.RequestURI()) {
			t.Fatalf("net/url sends %q for %q", u.RequestURI(), want)
		}
	}
}

func TestRepairURI(t *testing.T) {
	for seed := range trials(4000) {
		r := newRand(seed)
		checkRepair(t, r.rawURL()+r.escaped(r.size()%200, true))
	}
}

func TestNodeRepairURI(t *testing.T) { checkSameInBrowser(t, percent.RepairURI) }

func TestRepairAllocs(t *testing.T) {
	checkAllocs(t, "a sound link", 0, func() { sink = percent.RepairURI("https://h/a%20b?c=d#e") })
}
