package percent_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent"
)

func TestSplitPathCases(t *testing.T) {
	for path, want := range map[string][]string{
		"/f/a%2Fb/": {"f", "a/b", ""}, "": nil, "/": {""}, "//a": {"", "a"}, "a+b/%C3%A9": {"a+b", "é"},
	} {
		if got, err := percent.SplitPath(path); !slices.Equal(got, want) || err != nil {
			t.Errorf("SplitPath(%q) = %q, %v, want %q", path, got, err, want)
		}
	}
	checkMessages(t, map[string]error{
		`bad escape "%z" at offset 8 in segment 2: a % needs two hex digits`: errorOf(percent.SplitPath("/secret/%z/")),
	})
}

func checkSplitPath(t testing.TB, path string) {
	t.Helper()
	var want []string
	var wantFailure failure
	rest := strings.TrimPrefix(path, "/")
	offset := len(path) - len(rest)
	for _, escaped := range strings.Split(rest, "/") {
		segment, f := model{strict: true}.decode(escaped)
		if f.Err != nil {
			wantFailure = wantFailure.or(f.Err, offset+int(f.Offset))
		}
		want, offset = append(want, segment), offset+len(escaped)+1
	}
	if path == "" || wantFailure.Err != nil {
		want = nil
	}
	if got, err := percent.SplitPath(path); !slices.Equal(got, want) || failureOf(t, err) != wantFailure {
		t.Fatalf("SplitPath(%q) = %q, %v, want %q, %v", path, got, err, want, wantFailure)
	}
}

func TestSplitPath(t *testing.T) {
	for seed := range trials(3000) {
		r := newRand(seed)
		checkSplitPath(t, r.join(r.IntN(6), func() string { return r.pick("/", "/", "") + r.escaped(r.size()%30, true) }))
	}
}
