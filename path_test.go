package percent_test

import (
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
	"github.com/percent/percent/internal/workload"
)

func TestJoinCases(t *testing.T) {
	const rejected = "rejected"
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
		"dots are rejected": {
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
			if got == "" && FailureOf(t, err).Err == percent.ErrBadSegment {
				got = rejected
			}
			if got != c.want {
				t.Errorf("%s: joining %q to %q = %q, %v, want %q", rule, c.added, c.base, got, err, c.want)
			}
		}
	}
	const (
		dots     = `could be read as "." or ".."; reject it, or send it in the query`
		doubled  = "would put two slashes in a row; remove the extra slash, or use {x...} with a slice of segments"
		needHost = "would become the host; start the URL with a scheme and a host"
	)
	checkMessages(t, map[string]error{
		`unsafe path segment at offset 7: segment 2 ` + dots:   ErrorOf(percent.JoinSubpath("/", "secret/..//x")),
		`unsafe path segment at offset 7: the path ` + doubled: ErrorOf(percent.JoinSubpath("/", "secret//../x")),
		`unsafe path segment at offset 7: segment 1 ` + dots:   ErrorOf(percent.JoinPath("/", "secret/..")),
		`unsafe path segment: segment 2 is empty`:              ErrorOf(percent.JoinPath("/", "secret", "")),
		`unsafe path segment: segment 1 ` + needHost:           ErrorOf(percent.JoinPath("//", "secret")),
		`unsafe path segment: the path ` + needHost:            ErrorOf(percent.JoinSubpath("//", "secret")),

		`unsafe path segment: the path contains only slashes; reject it, or send it in the query`:             ErrorOf(percent.JoinSubpath("/", "/")),
		`unsafe path segment: segment 1 has no name before its semicolon; reject it, or send it in the query`: ErrorOf(percent.JoinPath("/", ";secret")),
	})
}

// Every short string of the characters that matter, through all three builders.
func TestPathRules(t *testing.T) {
	for _, name := range AllStrings(5, strings.Split(`.;/\a`, "")...) {
		for builder, c := range map[string]struct {
			err    error
			unsafe bool
		}{
			"JoinPath":    {ErrorOf(percent.JoinPath("/f", name)), IsUnsafeName(name)},
			"JoinSubpath": {ErrorOf(percent.JoinSubpath("/f", name)), IsUnsafeSubpath(name)},
			"{x}":         {ErrorOf(percent.FormatURL("/f/{x}", name)), IsUnsafeName(name)},
			"{x...}":      {ErrorOf(percent.FormatURL("/f/{x...}", name)), IsUnsafeSubpath(name)},
		} {
			if (FailureOf(t, c.err).Err == percent.ErrBadSegment) != c.unsafe {
				t.Errorf("%s with %q: %v", builder, name, c.err)
			}
		}
	}
}

// checkBuilders sends what is built on base through net/url, as http.Client
// does, and reads the request as a server would.
func checkBuilders(t testing.TB, base, a, b string) {
	t.Helper()
	repaired := SlowRepair(base)
	old, ok := Arrive(repaired)
	if !ok {
		return
	}
	check := func(rawURL string, want Arrival) {
		t.Helper()
		if got, ok := Arrive(rawURL); !ok || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q, from %q, %q and %q, arrives as\n%+v, want\n%+v", rawURL, base, a, b, got, want)
		}
	}
	joined := func(segments ...string) Arrival {
		want := old
		if last := len(old.Segments) - 1; old.Segments[last] == "" {
			want.Segments = old.Segments[:last]
		}
		if HasNoPath.MatchString(repaired) && segments[0] == "" {
			segments = segments[1:] // the path's own slash is the first
		}
		want.Segments = slices.Concat(want.Segments, segments)
		return want
	}
	rawURL, err := percent.JoinPath(base, a, b)
	if err == nil {
		check(rawURL, joined(a, b))
	}
	if (IsUnsafeName(a) || IsUnsafeName(b)) && err == nil || !IsUnsafeName(a) && !IsUnsafeName(b) && old.Host != "" && err != nil {
		t.Fatalf("JoinPath(%q, %q, %q) = %q, %v", base, a, b, rawURL, err)
	}
	if rawURL, err = percent.JoinSubpath(base, a); err == nil {
		check(rawURL, joined(strings.Split(a, "/")...))
	}
	if IsUnsafeName(a) && err == nil || !IsUnsafeSubpath(a) && old.Host != "" && err != nil || IsUnsafeSubpath(a) && old.Host != "" && err == nil {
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
	for seed := range Trials(10000) {
		r := NewRand(seed)
		checkBuilders(t, r.Base(), r.Segment(), r.Escaped(r.IntN(6), true))
	}
}

func TestSplitPathCases(t *testing.T) {
	for path, want := range map[string][]string{
		"/f/a%2Fb/": {"f", "a/b", ""}, "": nil, "/": {""}, "//a": {"", "a"}, "a+b/%C3%A9": {"a+b", "é"},
	} {
		if got, err := percent.SplitPath(path); !slices.Equal(got, want) || err != nil {
			t.Errorf("SplitPath(%q) = %q, %v, want %q", path, got, err, want)
		}
	}
	checkMessages(t, map[string]error{
		`bad escape "%z" at offset 8 in segment 2: % must be followed by two hex digits; write a percent sign as %25`: ErrorOf(percent.SplitPath("/secret/%z/")),
	})
}

func checkSplitPath(t testing.TB, path string) {
	t.Helper()
	var want []string
	var wantFailure Failure
	rest := strings.TrimPrefix(path, "/")
	offset := len(path) - len(rest)
	for _, escaped := range strings.Split(rest, "/") {
		segment, f := Model{Strict: true}.Decode(escaped)
		if f.Err != nil {
			wantFailure = wantFailure.Or(f.Err, offset+int(f.Offset))
		}
		want, offset = append(want, segment), offset+len(escaped)+1
	}
	if path == "" || wantFailure.Err != nil {
		want = nil
	}
	if got, err := percent.SplitPath(path); !slices.Equal(got, want) || FailureOf(t, err) != wantFailure {
		t.Fatalf("SplitPath(%q) = %q, %v, want %q, %v", path, got, err, want, wantFailure)
	}
}

func TestSplitPath(t *testing.T) {
	for seed := range Trials(3000) {
		r := NewRand(seed)
		checkSplitPath(t, r.Join(r.IntN(6), func() string { return r.Pick("/", "/", "") + r.Escaped(r.Size()%30, true) }))
	}
}

func BenchmarkJoinPath(b *testing.B) {
	versus(b, longURLs(),
		func(s string) string { return Must(percent.JoinPath(s, "items", "thé vert/2")) },
		func(s string) string { return Must(url.JoinPath(s, "items", url.PathEscape("thé vert/2"))) })
}

func BenchmarkJoinSubpath(b *testing.B) {
	versus(b, longURLs(),
		func(s string) string { return Must(percent.JoinSubpath(s, "thé vert/2")) },
		func(s string) string {
			u := parsed(s)
			u.Path += "/thé vert/2"
			return u.String()
		})
}

func BenchmarkSplitPath(b *testing.B) {
	paths := workload.Make(func(s workload.Source) string {
		return Must(percent.JoinPath("/", workload.Map(make([]int, s.Between(1, 6)), func(int) string { return s.Name() })...))
	})
	versus(b, paths,
		func(path string) []string { return Must(percent.SplitPath(path)) },
		func(path string) []string {
			segments := strings.Split(path[1:], "/")
			for i, segment := range segments {
				segments[i] = Must(url.PathUnescape(segment))
			}
			return segments
		})
}
