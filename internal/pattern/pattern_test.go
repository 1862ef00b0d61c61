package pattern_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
)

// The ^ in each pattern marks where its error is.
func TestBadPatterns(t *testing.T) {
	for why, patterns := range map[string][]string{
		"unmatched brace":              {"/a/^{id", "/a/id^}", "/a/^{{id}}", "/{a}/^{", "?a={a?}^}", "/^}a}"},
		"invalid placeholder":          {"/^{a b}", "/^{a?,}", "/^{a?...}", "/^{a,...}", "/^{a.b}", `?q=^{"k":1}`},
		"only at the end of the path":  {"/^{$}/{x}", "/a?^{$}", "^{$}/a", "/a/^{$}b"},
		"only {base} can start":        {"^{x}/a", " ^{}", "^{scheme}://h", "^{base?}/a", "^{x}/a/{"},
		"the text after {base}":        {"^{base}.json", "^{base}:8080"},
		"write a slash after {base}":   {"{base}^{path}"},
		"part of the scheme":           {"ht^{x}://h", "jdbc:^{x}://h", "a^{x}:"},
		"needs a scheme":               {"//^{host}/a", "//h:^{port}/a", "https:^{host}", "https:/^{host}", "https:///^{host}"},
		"write {hosts,} for the whole": {"mongodb://a.example^{x},b.example/", "mongodb://a^{x}1,b.example", "mongodb://a,^{b}.example", "mongodb://a:1,b:^{port}"},
		"part of the host or port": {
			"https://example.com^{path}", "https://{host}.example:80^{path}", "https://example.^{tld}/", "https://^{host}{path}", "https://[^{ip}]/",
			"https://[::^{x}.1.1.1]/", "https://h^{x}:1", "https://h:^{port}0", "https://^{x}y", "https://h^{x}:{port}",
		},
		"a comma is not allowed": {"https://^{u,}@h", "https://^{a,}.example", "https://h:^{p,}", "#^{a,}", "?a#^{a,}"},
		"... is not allowed":     {"https://^{h...}/", "/x^{a...}", "/^{a...}{b}", "?a=^{a...}", "?^{a...}=", "?x^{a...}", "?{a}^{b...}", "#^{a...}", "?a=^{a...?}"},
		"? is not allowed": {
			"/^{a?}/", "/x^{a?}", "/^{a?}x", "/^{a,?}", "/^{a...?}/b", "/^{a...?}.json", "https://^{h?}",
			"?^{a?}", "?a=x^{a?}", "?a=^{a?}x", "?a=b=^{a?}", "?^{a...?}", "#/r?t=^{t?}",
		},
	} {
		for _, marked := range patterns {
			pattern := strings.Replace(marked, "^", "", 1)
			_, err := percent.FormatURL(pattern, argsFor(pattern, "a", "a")...)
			if want := (Failure{Err: percent.ErrBadPattern, Offset: int64(strings.Index(marked, "^"))}); FailureOf(t, err) != want || !strings.Contains(err.Error(), why) {
				t.Errorf("%q gives %v, want %q", marked, err, why)
			}
		}
	}
}

var placeholders = regexp.MustCompile(`\{[^{}]*\}`)

// argsFor returns arguments of the right kinds for pattern, made of a and b by turns.
func argsFor(pattern, a, b string) (args []any) {
	pattern = SlowClean(pattern)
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
// as with harmless ones, and that no message contains a value.
func checkAnyPattern(t testing.TB, pattern, a, b string) {
	t.Helper()
	const marker = "S3CR3T"
	if _, err := percent.FormatURL(pattern, argsFor(pattern, a+marker, marker+b)...); err != nil {
		if FailureOf(t, err).Offset > int64(len(pattern)) || strings.Contains(err.Error(), marker) && !strings.Contains(SlowClean(pattern), marker) {
			t.Fatalf("%q gives %v", pattern, err)
		}
	}
	rawURL, err := percent.FormatURL(pattern, argsFor(pattern, a, b)...)
	if err != nil || a == "" || b == "" {
		return
	}
	harmless, err := percent.FormatURL(pattern, argsFor(pattern, "1", "2")...)
	if errors.Is(err, percent.ErrDuplicateParam) {
		return // the pattern itself has a parameter called 1 or 2, or takes both names twice
	}
	if err != nil || notStructure.ReplaceAllString(rawURL, "") != notStructure.ReplaceAllString(harmless, "") ||
		AnyScheme.FindString(rawURL) != AnyScheme.FindString(harmless) || SlowRepair(rawURL) != rawURL {
		t.Fatalf("%q with %q and %q is %q, but otherwise %q, %v", pattern, a, b, rawURL, harmless, err)
	}
}

func TestAnyPattern(t *testing.T) {
	for seed := range Trials(20000) {
		r := NewRand(seed)
		pattern := r.Pick("", "/", "https://", "https://h/", "{base}", "s3:") + r.Join(r.IntN(8), func() string {
			return r.Pick("{x}", "{x}", "{x,}", "{x?}", "{x...}", "{x...?}", "{$}", ",", "[", "/", "/", "?", "&", "=", "#", ".", ":", "@", "a", "%", "\\", "\t", r.Char())
		})
		checkAnyPattern(t, pattern, r.Value(), r.Pick("1", r.Value()))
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

// FuzzPattern takes any text as the pattern.
func FuzzPattern(f *testing.F) {
	f.Add("https://{u}:{p}@{sub}.example:{port}/{a}:x/{b,}/{c...}?{k}={v?}&l={l,?}#{f}", "a/b", "7")
	f.Add("{base}/{$}{x...}?{more...}", "/", "/h")
	f.Fuzz(func(t *testing.T, pattern, a, b string) { checkAnyPattern(t, pattern, a, b) })
}
