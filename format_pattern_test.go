package percent_test

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/percent/percent"
)

// The ^ in each pattern marks where its fault is.
func TestBadPatterns(t *testing.T) {
	for why, patterns := range map[string][]string{
		"a brace has no partner":       {"/a/^{id", "/a/id^}", "/a/^{{id}}", "/{a}/^{", "?a={a?}^}", "/^}a}"},
		"a placeholder is {name}":      {"/^{a b}", "/^{a?,}", "/^{a?...}", "/^{a,...}", "/^{a.b}", `?q=^{"k":1}`},
		"it may only end the path":     {"/^{$}/{x}", "/a?^{$}", "^{$}/a", "/a/^{$}b"},
		"only {base} may start":        {"^{x}/a", " ^{}", "^{scheme}://h", "^{base?}/a", "^{x}/a/{"},
		"only a /, ? or # may follow":  {"^{base}.json", "^{base}:8080"},
		"it could extend the host;":    {"{base}^{path}"},
		"part of the scheme":           {"ht^{x}://h", "jdbc:^{x}://h", "a^{x}:"},
		"needs a literal scheme":       {"//^{host}/a", "//h:^{port}/a", "https:^{host}", "https:/^{host}", "https:///^{host}"},
		"write {hosts,} for the whole": {"mongodb://a.example^{x},b.example/", "mongodb://a^{x}1,b.example", "mongodb://a,^{b}.example", "mongodb://a:1,b:^{port}"},
		"it could extend the host or port": {
			"https://example.com^{path}", "https://{host}.example:80^{path}", "https://example.^{tld}/", "https://^{host}{path}", "https://[^{ip}]/",
			"https://[::^{x}.1.1.1]/", "https://h^{x}:1", "https://h:^{port}0", "https://^{x}y", "https://h^{x}:{port}",
		},
		"with a comma": {"https://^{u,}@h", "https://^{a,}.example", "https://h:^{p,}", "#^{a,}", "?a#^{a,}"},
		"with ...":     {"https://^{h...}/", "/x^{a...}", "/^{a...}{b}", "?a=^{a...}", "?^{a...}=", "?x^{a...}", "?{a}^{b...}", "#^{a...}", "?a=^{a...?}"},
		"with ?": {
			"/^{a?}/", "/x^{a?}", "/^{a?}x", "/^{a,?}", "/^{a...?}/b", "/^{a...?}.json", "https://^{h?}",
			"?^{a?}", "?a=x^{a?}", "?a=^{a?}x", "?a=b=^{a?}", "?^{a...?}", "#/r?t=^{t?}",
		},
	} {
		for _, marked := range patterns {
			pattern := strings.Replace(marked, "^", "", 1)
			_, err := percent.FormatURL(pattern, argsFor(pattern, "a", "a")...)
			if want := (failure{percent.ErrBadPattern, int64(strings.Index(marked, "^"))}); failureOf(t, err) != want || !strings.Contains(err.Error(), why) {
				t.Errorf("%q gives %v, want %q", marked, err, why)
			}
		}
	}
}

var placeholders = regexp.MustCompile(`\{[^{}]*\}`)

// argsFor returns arguments of the right kinds for pattern, made of a and b by turns.
func argsFor(pattern, a, b string) (args []any) {
	pattern = slowClean(pattern)
	for _, at := range placeholders.FindAllStringIndex(pattern, -1) {
		inQuery := strings.Contains(placeholders.ReplaceAllString(pattern[:at[0]], ""), "?")
		switch p := pattern[at[0]:at[1]]; {
		case p == "{$}":
			continue
		case p == "{base}" && len(args) == 0:
			args = append(args, "https://base.example/v1?k")
		case strings.Contains(p, ","):
			args = append(args, []string{a, b})
		case strings.Contains(p, "...") && inQuery:
			args = append(args, percent.NewParams(a, b))
		case strings.Contains(p, "..."):
			args = append(args, []string{a})
		default:
			args = append(args, a)
		}
		a, b = b, a
	}
	return args
}

var notStructure = regexp.MustCompile(`[^/?#@&=;,\\]+`)

// checkAnyPattern checks that a pattern has the same delimiters with any values
// as with harmless ones, and that no message holds a value.
func checkAnyPattern(t testing.TB, pattern, a, b string) {
	t.Helper()
	const marker = "S3CR3T"
	if _, err := percent.FormatURL(pattern, argsFor(pattern, a+marker, marker+b)...); err != nil {
		if failureOf(t, err).Offset > int64(len(pattern)) || strings.Contains(err.Error(), marker) && !strings.Contains(slowClean(pattern), marker) {
			t.Fatalf("%q gives %v", pattern, err)
		}
	}
	rawURL, err := percent.FormatURL(pattern, argsFor(pattern, a, b)...)
	if err != nil || a == "" || b == "" {
		return
	}
	harmless, err := percent.FormatURL(pattern, argsFor(pattern, "1", "2")...)
	if err != nil || notStructure.ReplaceAllString(rawURL, "") != notStructure.ReplaceAllString(harmless, "") ||
		anyScheme.FindString(rawURL) != anyScheme.FindString(harmless) || slowRepair(rawURL) != rawURL {
		t.Fatalf("%q with %q and %q is %q, but otherwise %q, %v", pattern, a, b, rawURL, harmless, err)
	}
}

func TestAnyPattern(t *testing.T) {
	for seed := range trials(20000) {
		r := newRand(seed)
		pattern := r.pick("", "/", "https://", "https://h/", "{base}", "s3:") + r.join(r.IntN(8), func() string {
			return r.pick("{x}", "{x}", "{x,}", "{x?}", "{x...}", "{x...?}", "{$}", ",", "[", "/", "/", "?", "&", "=", "#", ".", ":", "@", "a", "%", "\\", "\t", r.char())
		})
		checkAnyPattern(t, pattern, r.value(), r.pick("1", r.value()))
	}
}

// There are more patterns here than are remembered, so they take each other's slots.
func TestManyPatternsAtOnce(t *testing.T) {
	var wg sync.WaitGroup
	for range 4 {
		wg.Add(1)
		go func() {
			defer wg.Done()
			for i := range 3000 {
				if got, err := percent.FormatURL(fmt.Sprint("/", i, "/{x}"), i); got != fmt.Sprint("/", i, "/", i) {
					t.Errorf("pattern %d gives %q, %v", i, got, err)
				}
			}
		}()
	}
	wg.Wait()
}
