package percent_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
)

func TestEditorCases(t *testing.T) {
	add := func(rawURL string) string { return percent.AddURLParams(rawURL, percent.NewParams("a", "1")) }
	set := func(rawURL string) string { return percent.SetURLParams(rawURL, percent.NewParams("a", "9")) }
	setTwo := func(rawURL string) string { return percent.SetURLParams(rawURL, percent.NewParams("a", "8", "a", "9")) }
	remove := func(rawURL string) string { return percent.DeleteURLParams(rawURL, "a") }
	nothing := func(rawURL string) string {
		return percent.DeleteURLParams(percent.SetURLParams(percent.AddURLParams(rawURL, nil), nil))
	}
	redact := func(rawURL string) string {
		return percent.RewriteURLParams(rawURL, func(p percent.Param) (string, bool) {
			return strings.ReplaceAll(p.Value, "s t", "* *"), !strings.HasPrefix(p.Name, "utm_")
		})
	}
	for i, c := range []struct {
		f        func(string) string
		in, want string
	}{
		{add, "", "?a=1"}, {add, "#f", "?a=1#f"}, {add, "/p#x?y", "/p?a=1#x?y"},
		{add, "/p?", "/p?a=1"}, {add, "/p?b&", "/p?b&a=1"}, {add, "/p?b=?", "/p?b=?&a=1"},
		{set, "?%61=1&b&a=2", "?%61=9&b"}, {set, "/p?b", "/p?b&a=9"}, {setTwo, "?a&b", "?a=8&a=9&b"},
		{remove, "/p?a=1#f", "/p#f"}, {remove, "/p?", "/p?"}, {remove, "?a&&b&", "?&b&"}, {remove, "?a=1", "?"},
		{remove, "?a=1#f", "?#f"}, {remove, "/p?a&", "/p?"}, {remove, "/p#?a", "/p#?a"},
		{nothing, "/p", "/p"}, {nothing, "/p?&#", "/p?&#"},
		{redact, "?utm_a=1&k&&x=%zz+&%74=s+t&utm%5Fb", "?k&&x=%zz+&%74=%2A%20%2A"}, {redact, "", ""},
		{redact, "https://h/p?utm_token=s#top", "https://h/p#top"},
		{remove, "/p?\ta\r\n=s", "/p"}, {remove, "/p ?a", "/p%20"}, {remove, "/p?b= \x01&a", "/p?b=%20%01"}, {remove, "/p ?a#f", "/p #f"},
		{add, " /p\n", "/p?a=1"}, {nothing, " /p\n", "/p"}, {percent.QueryOf, "/p?a\t=1 \r\n", "a=1"},
		{percent.QueryOf, "https://h/p?a=?#b?c", "a=?"}, {percent.QueryOf, "?a", "a"}, {percent.QueryOf, "a=1", ""}, {percent.QueryOf, "#?a", ""},
	} {
		if got := c.f(c.in); got != c.want {
			t.Errorf("case %d: %q gives %q, want %q", i, c.in, got, c.want)
		}
	}
}

// checkEditors compares the editors with slow ones that work on lists of parameters.
func checkEditors(t testing.TB, rawURL string, p percent.Params) {
	t.Helper()
	parts := URLParts.FindStringSubmatch(SlowClean(rawURL))
	head, query, fragment := parts[1], strings.TrimPrefix(parts[2], "?"), parts[3]
	pieces := strings.Split(query, "&")
	pairOf := func(piece string) percent.Param { return FormBinary.Pairs(piece)[0].Param }
	inP := func(piece string) bool {
		return piece != "" && slices.ContainsFunc(p, func(pair percent.Param) bool { return pair.Name == pairOf(piece).Name })
	}
	if got := percent.QueryOf(rawURL); got != query {
		t.Fatalf("QueryOf(%q) = %q, want %q", rawURL, got, query)
	}
	raw := percent.RawQuery(query)
	// check compares a URL editor and its twin on the raw query with the parameters that should be left.
	check := func(edit, gotURL string, gotRaw percent.RawQuery, pieces []string, added percent.Params) {
		t.Helper()
		wantRaw := strings.Join(pieces, "&")
		if len(added) > 0 && wantRaw != "" && !strings.HasSuffix(wantRaw, "&") {
			wantRaw += "&"
		}
		wantRaw += RFC3986.Write(added)
		want := head + "?" + wantRaw + fragment
		if wantRaw == "" && (parts[2] == "" || len(pieces) == 0 && head != "") {
			want = head + fragment
		}
		want = TrailingSpace.ReplaceAllStringFunc(want, RFC3986.Encode)
		if gotURL != want || string(gotRaw) != wantRaw {
			t.Fatalf("%s %q in %q gives %q and %q, want %q and %q", edit, p, rawURL, gotURL, gotRaw, want, wantRaw)
		}
	}
	check("adding", percent.AddURLParams(rawURL, p), raw.Adding(p), pieces, p)

	var set []string
	missing := slices.Clone(p)
	for _, piece := range pieces {
		if !inP(piece) {
			set = append(set, piece)
			continue
		}
		encoded, _, _ := strings.Cut(piece, "=")
		missing = slices.DeleteFunc(missing, func(pair percent.Param) bool {
			if pair.Name == pairOf(piece).Name {
				set, encoded = append(set, encoded+"="+RFC3986.Encode(pair.Value)), RFC3986.Encode(pair.Name)
			}
			return pair.Name == pairOf(piece).Name
		})
	}
	check("setting", percent.SetURLParams(rawURL, p), raw.Setting(p), set, missing)

	var names []string
	for _, pair := range p {
		names = append(names, pair.Name)
	}
	left := slices.DeleteFunc(slices.Clone(pieces), inP)
	check("deleting", percent.DeleteURLParams(rawURL, names...), raw.Deleting(names...), left, nil)

	var rewritten []string
	for _, piece := range pieces {
		if encoded, _, _ := strings.Cut(piece, "="); !inP(piece) {
			rewritten = append(rewritten, piece)
		} else if pair := pairOf(piece); pair.Name == p[0].Name {
			rewritten = append(rewritten, encoded+"="+RFC3986.Encode(pair.Value+"&"))
		}
	}
	rewrite := func(pair percent.Param) (string, bool) {
		if pair.Name == p[0].Name {
			return pair.Value + "&", true
		}
		return pair.Value, !slices.Contains(names, pair.Name)
	}
	check("rewriting", percent.RewriteURLParams(rawURL, rewrite), raw.Rewriting(rewrite), rewritten, nil)
}

func TestEditors(t *testing.T) {
	for seed := range Trials(4000) {
		r := NewRand(seed)
		checkEditors(t, r.Base()+r.Pick("?", "?", "")+r.Query(r.IntN(8), true), r.Params(1+r.IntN(4)))
	}
}

// Few names are compared one by one, and many go in a map.
func TestFewAndManyNames(t *testing.T) {
	const rawURL = "/?a+b=1&%61%20b=2&a%2Bb=3&%FF=4&%=5&a=6&a+bc=7"
	names := []string{"a b", "\xff", "%"}
	for i := range 20 {
		if got := percent.DeleteURLParams(rawURL, names...); got != "/?a%2Bb=3&a=6&a+bc=7" {
			t.Errorf("deleting %d names gives %s", len(names), got)
		}
		if got := percent.RedactURL(rawURL, names...); got != "/?a+b=1&%61%20b=2&a%2Bb=xxxxx&%FF=4&%=5&a=xxxxx&a+bc=xxxxx" {
			t.Errorf("keeping %d names gives %s", len(names), got)
		}
		names = append(names, fmt.Sprint("other", i))
	}
}

// benchmarkEditor compares a function that edits a query with the same change to a url.Values.
func benchmarkEditor(b *testing.B, ours func(string) string, edit func(url.Values)) {
	versus(b, longURLs(), ours, func(rawURL string) string {
		u := parsed(rawURL)
		v := u.Query()
		edit(v)
		u.RawQuery = v.Encode()
		return u.String()
	})
}

func BenchmarkAddURLParams(b *testing.B) {
	p := percent.NewParams("page", "thé vert/2")
	benchmarkEditor(b, func(s string) string { return percent.AddURLParams(s, p) }, func(v url.Values) { v.Add(p[0].Name, p[0].Value) })
}

func BenchmarkSetURLParams(b *testing.B) {
	p := percent.NewParams("page", "thé vert/2")
	benchmarkEditor(b, func(s string) string { return percent.SetURLParams(s, p) }, func(v url.Values) { v.Set(p[0].Name, p[0].Value) })
}

func BenchmarkDeleteURLParams(b *testing.B) {
	benchmarkEditor(b, func(s string) string { return percent.DeleteURLParams(s, "page") }, func(v url.Values) { v.Del("page") })
}

func BenchmarkRewriteURLParams(b *testing.B) {
	dropPage := func(p percent.Param) (string, bool) { return p.Value, p.Name != "page" }
	benchmarkEditor(b, func(s string) string { return percent.RewriteURLParams(s, dropPage) }, func(v url.Values) { v.Del("page") })
}

func BenchmarkQueryOf(b *testing.B) {
	versus(b, longURLs(), percent.QueryOf, func(s string) string { return parsed(s).RawQuery })
}
