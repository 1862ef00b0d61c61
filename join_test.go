package percent_test

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/percent/percent"
)

func TestJoinCases(t *testing.T) {
	const rejected = "refused"
	segment := func(base, s string) (string, error) { return percent.JoinPath(base, s) }
	none := func(base, _ string) (string, error) { return percent.JoinPath(base) }
	subpath := percent.JoinSubpath
	for rule, rows := range map[string][]struct {
		f                 func(string, string) (string, error)
		base, added, want string
	}{
		"one slash joins the paths": {
			{segment, "/v1", "x", "/v1/x"}, {segment, "/v1/", "x", "/v1/x"}, {segment, "/v1?q#f", "x", "/v1/x?q#f"}, {segment, "https://h", "x", "https://h/x"},
			{segment, "", "x", "x"}, {segment, "", "js:x", "js%3Ax"}, {none, "https://", "", "https://"},
		},
		"a segment is escaped whole": {
			{segment, "/i", "wool 80%", "/i/wool%2080%25"}, {segment, "/i", "x%2Fy", "/i/x%252Fy"}, {segment, "/i", "d/a.md", "/i/d%2Fa.md"},
			{segment, "/files", "%2e%2e", "/files/%252e%252e"},
		},
		"the base is repaired": {
			{segment, "/My Files", "a/b", "/My%20Files/a%2Fb"}, {segment, "https://h/café\n", "a/b", "https://h/caf%C3%A9/a%2Fb"},
			{segment, "https://h\\v1\\", "x", "https://h/v1/x"}, {none, " /a b", "", "/a%20b"}, {subpath, "/a b", "c", "/a%20b/c"},
		},
		"a special scheme waits for a host": {
			{segment, "https://", "x", rejected}, {segment, "https:", "x", rejected}, {segment, " HTTP:\t///", "x", rejected}, {segment, "blob:https:", "x", rejected},
			{segment, "ws:", "x", rejected}, {segment, "wss:", "x", rejected}, {segment, "ftp:", "x", rejected}, {subpath, "https://", "/x", rejected},
		},
		"so do two slashes": {
			{segment, "//", "x", rejected}, {segment, "/\\", "x", rejected}, {segment, "/\n/?q", "x", rejected}, {segment, "s3://", "x", rejected}, {segment, "file://", "x", rejected},
			{segment, "jdbc:mysql://", "x", rejected}, {segment, "mongodb+srv://", "x", rejected}, {segment, "z-A.09Za://", "x", rejected}, {subpath, "s3://", "x", rejected},
		},
		"other bases do not": {
			{segment, "\\", "x", "/x"}, {segment, "file:///", "x", "file:///x"}, {segment, "http", "x", "http/x"}, {segment, "a//", "x", "a//x"}, {segment, "3://", "x", "3://x"},
			{segment, "://", "x", "://x"}, {segment, "a_b://", "x", "a_b://x"}, {segment, "h:80", "x", "h:80/x"}, {segment, "/web/https://", "x", "/web/https://x"},
			{subpath, "file:////server", "share", "file:////server/share"}, {segment, "s3:////", "x", "s3:////x"}, {segment, "file:////", "x", "file:////x"},
		},
		"dots are refused": {
			{segment, "/i", "..", rejected}, {segment, "/i", ".", rejected}, {segment, "/files", "../admin", rejected}, {segment, "/files", "a\\.", rejected},
			{subpath, "/b", "a/./b", rejected}, {subpath, "/b", "a/..\\b", rejected}, {segment, "/i", "...", "/i/..."}, {segment, "/files", "a./..b", "/files/a.%2F..b"},
		},
		"a semicolon ends the name": {{segment, "/u", "..;x", rejected}, {segment, "/u", ";x", rejected}, {segment, "/u", "a;x", "/u/a%3Bx"}},
		"a name is needed":          {{segment, "/i", "", rejected}, {segment, "/files", "/", rejected}, {subpath, "/b", "", rejected}, {subpath, "", "/", rejected}},
		"a subpath keeps single slashes": {
			{subpath, "/b#f", "a b/..a\\/", "/b/a%20b/..a%5C/#f"}, {subpath, "/b", "a/", "/b/a/"}, {subpath, "/b", "a//b", rejected}, {subpath, "", "//x", rejected},
		},
		"a leading slash needs an empty path and no host": {
			{subpath, "", "/x", "/x"}, {subpath, "file://", "/x", "file:///x"}, {subpath, "unix://", "/x", "unix:///x"},
			{subpath, "https://h/b", "/x", rejected}, {subpath, "https://h", "/x", rejected}, {subpath, "/", "/x", rejected}, {subpath, "a", "/x", rejected},
			{subpath, "s3:", "/x", rejected}, {subpath, "file:///", "/server/share", rejected},
		},
	} {
		for _, c := range rows {
			got, err := c.f(c.base, c.added)
			if got == "" && failureOf(t, err).Err == percent.ErrBadSegment {
				got = rejected
			}
			if got != c.want {
				t.Errorf("%s: joining %q to %q = %q, %v, want %q", rule, c.added, c.base, got, err, c.want)
			}
		}
	}
	const doubled = "it would put two slashes in a row; trim it, or give FormatURL a slice of segments"
	checkMessages(t, map[string]error{
		`unsafe path segment at offset 7 in segment 2: a . or .. would be resolved away`: errorOf(percent.JoinSubpath("/", "secret/..//x")),
		`unsafe path segment at offset 7 in segment 2: ` + doubled:                       errorOf(percent.JoinSubpath("/", "secret//../x")),
		`unsafe path segment at offset 7 in segment 1: a . or .. would be resolved away`: errorOf(percent.JoinPath("/", "secret/..")),
		`unsafe path segment in segment 2: it is empty or only slashes, up to any ;`:     errorOf(percent.JoinPath("/", "secret", "")),
		`unsafe path segment: it is empty or only slashes, up to any ;`:                  errorOf(percent.JoinSubpath("/", "/")),
		`unsafe path segment in segment 1: it would become the host`:                     errorOf(percent.JoinPath("//", "secret")),
		`unsafe path segment: it would become the host`:                                  errorOf(percent.JoinSubpath("//", "secret")),
	})
}

var (
	emptyName  = regexp.MustCompile(`^/*($|;)`)
	dotSegment = regexp.MustCompile(`(^|[/\\])\.\.?($|[/\\;])`)
)

// isUnsafeName states the path rules for a string that is added to a path.
func isUnsafeName(s string) bool { return emptyName.MatchString(s) || dotSegment.MatchString(s) }

// isUnsafeSubpath states them for one whose slashes stay, after a slash.
func isUnsafeSubpath(s string) bool { return isUnsafeName(s) || strings.Contains("/"+s, "//") }

// Every short string of the characters that matter, through all three builders.
func TestPathRules(t *testing.T) {
	for _, name := range allStrings(5, strings.Split(`.;/\a`, "")...) {
		for builder, c := range map[string]struct {
			err    error
			unsafe bool
		}{
			"JoinPath":    {errorOf(percent.JoinPath("/f", name)), isUnsafeName(name)},
			"JoinSubpath": {errorOf(percent.JoinSubpath("/f", name)), isUnsafeSubpath(name)},
			"{x}":         {errorOf(percent.FormatURL("/f/{x}", name)), isUnsafeName(name)},
			"{x...}":      {errorOf(percent.FormatURL("/f/{x...}", name)), isUnsafeSubpath(name)},
		} {
			if (failureOf(t, c.err).Err == percent.ErrBadSegment) != c.unsafe {
				t.Errorf("%s with %q: %v", builder, name, c.err)
			}
		}
	}
}

// hasNoPath matches a link with no host and no path. A join adds no slash to it.
var hasNoPath = regexp.MustCompile(`^([^/?#]*://)?($|[?#])`)

// checkBuilders sends what is built on base through net/url, as http.Client
// does, and reads the request as a server would.
func checkBuilders(t testing.TB, base, a, b string) {
	t.Helper()
	repaired := slowRepair(base)
	old, ok := arrive(repaired)
	if !ok {
		return
	}
	check := func(rawURL string, want arrival) {
		t.Helper()
		if got, ok := arrive(rawURL); !ok || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q, from %q, %q and %q, arrives as\n%+v, want\n%+v", rawURL, base, a, b, got, want)
		}
	}
	joined := func(segments ...string) arrival {
		want := old
		if last := len(old.Segments) - 1; old.Segments[last] == "" {
			want.Segments = old.Segments[:last]
		}
		if hasNoPath.MatchString(repaired) && segments[0] == "" {
			segments = segments[1:] // the path's own slash is the first
		}
		want.Segments = slices.Concat(want.Segments, segments)
		return want
	}
	rawURL, err := percent.JoinPath(base, a, b)
	if err == nil {
		check(rawURL, joined(a, b))
	}
	if (isUnsafeName(a) || isUnsafeName(b)) && err == nil || !isUnsafeName(a) && !isUnsafeName(b) && old.Host != "" && err != nil {
		t.Fatalf("JoinPath(%q, %q, %q) = %q, %v", base, a, b, rawURL, err)
	}
	if rawURL, err = percent.JoinSubpath(base, a); err == nil {
		check(rawURL, joined(strings.Split(a, "/")...))
	}
	if isUnsafeName(a) && err == nil || !isUnsafeSubpath(a) && old.Host != "" && err != nil || isUnsafeSubpath(a) && old.Host != "" && err == nil {
		t.Fatalf("JoinSubpath(%q, %q) = %q, %v", base, a, rawURL, err)
	}
	want := old
	want.Pairs = maps.Clone(old.Pairs)
	want.Pairs[a] = append(slices.Clone(want.Pairs[a]), b)
	check(percent.AddURLParams(repaired, percent.NewParams(a, b)), want)
	want.Pairs.Set(a, a)
	check(percent.SetURLParams(repaired, percent.NewParams(a, a)), want)
	want.Pairs.Del(a)
	check(percent.DeleteURLParams(repaired, a), want)
}

func TestBuilders(t *testing.T) {
	for seed := range trials(10000) {
		r := newRand(seed)
		checkBuilders(t, r.base(), r.segment(), r.escaped(r.IntN(6), true))
	}
}

// A browser must find in a joined and edited link the origin, segments, pairs and
// fragment of the base, and what was added, and nothing else.
func TestNodeBuilders(t *testing.T) {
	type build struct {
		base, rawURL string
		segments     []string
		p            percent.Params
	}
	var builds []build
	var rawURLs []string
	for seed := range trials(20000) {
		r := newRand(seed)
		path := r.segment()
		b := build{base: r.base(), segments: strings.Split(path, "/"), p: r.params(r.IntN(3))}
		rawURL, err := percent.JoinSubpath(b.base, path)
		if seed%2 == 0 {
			rawURL, err = percent.JoinPath(b.base, path)
			b.segments = []string{path}
		}
		if err == nil {
			b.rawURL = percent.DeleteURLParams(percent.AddURLParams(percent.SetURLParams(rawURL, percent.NewParams("gone", "&")), b.p), "gone")
			builds, rawURLs = append(builds, b), append(rawURLs, b.base, b.rawURL)
		}
	}
	readings := browse(t, rawURLs)
	for i, b := range builds {
		want, got := readings[2*i], readings[2*i+1]
		if want.Invalid || got.Invalid {
			if want.Invalid != got.Invalid && !strings.Contains(b.base, "s3:") && !strings.Contains(b.base, "x-y.z:") {
				t.Fatalf("of %q and %q, only one is valid", b.base, b.rawURL)
			}
			continue
		}
		want.Pairs = append(want.Pairs, toArrays(b.p)...)
		if last := len(want.Segments) - 1; want.Segments[last] == "" {
			want.Segments = want.Segments[:last]
		}
		if hasNoPath.MatchString(slowClean(b.base)) && b.segments[0] == "" {
			b.segments = b.segments[1:]
		}
		want.Segments = append(want.Segments, b.segments...)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%q from %q (-want +Node):\n%s", b.rawURL, b.base, diff)
		}
	}
}
