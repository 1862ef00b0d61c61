package percent_test

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent"
)

var (
	rfc3986    = model{keep: alnum + "-._~"}
	formBinary = model{readsPlus: true, binary: true}
	linkParts  = regexp.MustCompile(`(?s)^([^?#]*)(\?[^#]*)?(#.*)?$`)
)

// base returns a link, often one that ends where a host could start.
func (r random) base() string {
	if r.IntN(2) == 0 {
		return r.pick("https://h", "https://u:p@h:8/", "/v1", "/a%2Fb/", "rel/a", "//h/a", "s3://b", "") + r.pick("", "?", "?a=1&b", "#f?", "?a=+#f")
	}
	return r.pick("", "", " ", "\x01") + r.pick("", "", "https:", "HT\tTP:", "ws:", "wss:", "ftp:", "s3:", "x-y.z:") +
		r.join(r.IntN(4), func() string { return r.pick("/", "/", "\\", "\n", "h") }) + r.pick("", "", "?q#f")
}

func (r random) segment() string {
	return r.join(r.IntN(4), func() string {
		return r.pick("/", "/", "\\", ".", "..", "%2e", "evil.example", "@", ":", "?", "#", r.char())
	})
}

func TestEditorCases(t *testing.T) {
	add := func(link string) string { return percent.AddURLParams(link, percent.NewParams("a", "1")) }
	set := func(link string) string { return percent.SetURLParams(link, percent.NewParams("a", "9")) }
	setTwo := func(link string) string { return percent.SetURLParams(link, percent.NewParams("a", "8", "a", "9")) }
	remove := func(link string) string { return percent.DeleteURLParams(link, "a") }
	nothing := func(link string) string {
		return percent.DeleteURLParams(percent.SetURLParams(percent.AddURLParams(link, nil), nil))
	}
	redact := func(query string) string {
		return percent.RewriteQuery(query, func(p percent.Param) (string, bool) {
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
		{redact, "utm_a=1&k&&x=%zz+#&%74=s+t&utm%5Fb", "k&&x=%zz+#&%74=%2A%20%2A"}, {redact, "", ""},
		{percent.QueryOf, "https://h/p?a=?#b?c", "a=?"}, {percent.QueryOf, "?a", "a"}, {percent.QueryOf, "a=1", ""}, {percent.QueryOf, "#?a", ""},
		{percent.RepairURI, "bin%2F4/10% less", "bin%2F4/10%25%20less"},
		{percent.RepairURI, " http://[::1]\\@é/%c3%%4^\n", "%20http://[::1]\\@%C3%A9/%c3%25%254%5E%0A"},
	} {
		if got := c.f(c.in); got != c.want {
			t.Errorf("case %d: %q gives %q, want %q", i, c.in, got, c.want)
		}
	}
}

// checkEditors compares the editors with slow ones that work on lists of pieces.
func checkEditors(t testing.TB, link string, p percent.Params) {
	t.Helper()
	parts := linkParts.FindStringSubmatch(link)
	head, query, fragment := parts[1], strings.TrimPrefix(parts[2], "?"), parts[3]
	pieces := strings.Split(query, "&")
	pairOf := func(piece string) percent.Param { return formBinary.pairs(piece)[0].Pair }
	inP := func(piece string) bool {
		return piece != "" && slices.ContainsFunc(p, func(pair percent.Param) bool { return pair.Name == pairOf(piece).Name })
	}
	build := func(pieces []string, added percent.Params) string {
		q := strings.Join(pieces, "&")
		if len(added) > 0 && q != "" && !strings.HasSuffix(q, "&") {
			q += "&"
		}
		return head + "?" + q + rfc3986.write(added) + fragment
	}
	check := func(call, got, want string) {
		t.Helper()
		if got != want {
			t.Fatalf("%s(%q, %q) = %q, want %q", call, link, p, got, want)
		}
	}
	check("QueryOf", percent.QueryOf(link), query)
	check("AddURLParams", percent.AddURLParams(link, p), build(pieces, p))

	var set []string
	missing := slices.Clone(p)
	for _, piece := range pieces {
		if !inP(piece) {
			set = append(set, piece)
			continue
		}
		spelling, _, _ := strings.Cut(piece, "=")
		missing = slices.DeleteFunc(missing, func(pair percent.Param) bool {
			if pair.Name == pairOf(piece).Name {
				set, spelling = append(set, spelling+"="+rfc3986.encode(pair.Value)), rfc3986.encode(pair.Name)
			}
			return pair.Name == pairOf(piece).Name
		})
	}
	check("SetURLParams", percent.SetURLParams(link, p), build(set, missing))

	var names []string
	for _, pair := range p {
		names = append(names, pair.Name)
	}
	left := slices.DeleteFunc(slices.Clone(pieces), inP)
	want := build(left, nil)
	if parts[2] == "" || len(left) == 0 && head != "" {
		want = head + fragment
	}
	check("DeleteURLParams", percent.DeleteURLParams(link, names...), want)

	var rewritten []string
	for _, piece := range pieces {
		if spelling, _, _ := strings.Cut(piece, "="); !inP(piece) {
			rewritten = append(rewritten, piece)
		} else if pair := pairOf(piece); pair.Name == p[0].Name {
			rewritten = append(rewritten, spelling+"="+rfc3986.encode(pair.Value+"&"))
		}
	}
	check("RewriteQuery", percent.RewriteQuery(query, func(pair percent.Param) (string, bool) {
		if pair.Name == p[0].Name {
			return pair.Value + "&", true
		}
		return pair.Value, !slices.Contains(names, pair.Name)
	}), strings.Join(rewritten, "&"))
}

func TestEditors(t *testing.T) {
	for seed := range trials(4000) {
		r := newRand(seed)
		checkEditors(t, r.base()+r.pick("?", "?", "")+r.query(r.IntN(8), true), r.params(1+r.IntN(4)))
	}
}

func TestJoinCases(t *testing.T) {
	const refused = "refused"
	segment := func(base, s string) (string, error) { return percent.JoinPath(base, s) }
	none := func(base, _ string) (string, error) { return percent.JoinPath(base) }
	subpath := percent.JoinSubpath
	for _, c := range []struct {
		f                 func(string, string) (string, error)
		base, added, want string
	}{
		{segment, "/v1", "x", "/v1/x"}, {segment, "/v1/", "x", "/v1/x"}, {segment, "/v1?q#f", "x", "/v1/x?q#f"},
		{segment, "", "x", "x"}, {segment, "https://h", "x", "https://h/x"}, {segment, "", "js:x", "js%3Ax"},
		{segment, "https://", "x", refused}, {segment, "https:", "x", refused}, {segment, "//", "x", refused},
		{segment, " HTTP:\t///", "x", refused}, {segment, "\\", "x", refused}, {segment, "/\n/?q", "x", refused},
		{segment, "ws:", "x", refused}, {segment, "wss:", "x", refused}, {segment, "ftp:", "x", refused},
		{segment, "s3://", "x", refused}, {segment, "file://", "x", refused}, {segment, "file:///", "x", "file:///x"},
		{segment, "http", "x", "http/x"}, {segment, "a//", "x", "a//x"}, {segment, "3:/", "x", "3:/x"}, {segment, ":/", "x", ":/x"},
		{segment, "/i", "wool 80%", "/i/wool%2080%25"}, {segment, "/i", "x%2Fy", "/i/x%252Fy"}, {segment, "/i", "d/a.md", "/i/d%2Fa.md"},
		{segment, "/i", "..", refused}, {segment, "/i", ".", refused}, {segment, "/i", "", refused}, {segment, "/i", "...", "/i/..."},
		{segment, "jdbc:mysql://", "x", refused}, {segment, "blob:https:", "x", refused}, {segment, "h:80", "x", "h:80/x"}, {segment, "/web/https://", "x", "/web/https://x"},
		{none, "https://", "", "https://"},
		{subpath, "https://h/b", "/x", "https://h/b//x"}, {subpath, "/", "/x", refused}, {subpath, "", "/x", "/x"},
		{subpath, "", "//x", refused}, {subpath, "a", "/x", "a//x"}, {subpath, "s3:", "/x", refused}, {subpath, "s3:/", "//x", refused}, {subpath, "file://", "/etc", "file:///etc"},
		{subpath, "/b#f", "a b//..\\/", "/b/a%20b//..%5C/#f"}, {subpath, "/b", "a/./b", refused}, {subpath, "/b", "", "/b/"},
	} {
		got, err := c.f(c.base, c.added)
		if got == "" && faultOf(t, err).Err == percent.ErrBadSegment {
			got = refused
		}
		if got != c.want {
			t.Errorf("joining %q to %q = %q, %v, want %q", c.added, c.base, got, err, c.want)
		}
	}
	checkMessages(t, map[string]error{
		`unsafe path segment ".." at offset 8 in segment 3: it would be resolved away`: errorOf(percent.JoinSubpath("/", "secret//../x")),
		`unsafe path segment at offset 0 in segment 2: it is empty`:                    errorOf(percent.JoinPath("/", "secret", "")),
		`unsafe path segment at offset 0 in segment 1: it would become the host`:       errorOf(percent.JoinPath("//", "secret")),
	})
}

// checkBuilders has net/url read back what was built on base.
func checkBuilders(t testing.TB, base, a, b string) {
	t.Helper()
	old, err := url.Parse(base)
	if err != nil || old.Opaque != "" {
		return
	}
	oldPairs, err := url.ParseQuery(old.RawQuery)
	if err != nil {
		return
	}
	// net/url drops its RawPath if that needs more escaping, so read it first.
	segmentsOf := func(u *url.URL) (segments []string) {
		raw := u.RawPath
		if raw == "" {
			raw = u.EscapedPath()
		}
		for s := range strings.SplitSeq(raw, "/") {
			segments = append(segments, must(url.PathUnescape(s)))
		}
		return segments
	}
	check := func(link string, added []string, pairs url.Values) {
		t.Helper()
		u, err := url.Parse(link)
		if err != nil {
			t.Fatalf("%q from %q: %v", link, base, err)
		}
		want := segmentsOf(old)
		if head := linkParts.FindStringSubmatch(base)[1]; added != nil && (head == "" || want[len(want)-1] == "" && strings.HasSuffix(head, "/")) {
			want = want[:len(want)-1]
		}
		if u.Scheme != old.Scheme || u.Host != old.Host || u.User.String() != old.User.String() || u.Fragment != old.Fragment ||
			!slices.Equal(segmentsOf(u), append(want, added...)) || must(url.ParseQuery(u.RawQuery)).Encode() != pairs.Encode() {
			t.Fatalf("%q, from %q, %q and %q, reads as %#v", link, base, a, b, u)
		}
	}
	if link, err := percent.JoinPath(base, a, b); err == nil {
		check(link, []string{a, b}, oldPairs)
	}
	if link, err := percent.JoinSubpath(base, a); err == nil {
		check(link, strings.Split(a, "/"), oldPairs)
	}
	oldPairs.Add(a, b)
	check(percent.AddURLParams(base, percent.NewParams(a, b)), nil, oldPairs)
	oldPairs.Set(a, a)
	check(percent.SetURLParams(base, percent.NewParams(a, a)), nil, oldPairs)
	oldPairs.Del(a)
	check(percent.DeleteURLParams(base, a), nil, oldPairs)
}

func TestBuilders(t *testing.T) {
	for seed := range trials(10000) {
		r := newRand(seed)
		checkBuilders(t, r.base(), r.segment(), r.escaped(r.IntN(6), true))
	}
}

var escapeOrByte = regexp.MustCompile(`(?s)%[[:xdigit:]]{2}|.`)

func checkRepair(t testing.TB, link string) {
	t.Helper()
	want := escapeOrByte.ReplaceAllStringFunc(link, func(token string) string {
		if len(token) == 3 && token[0] == '%' {
			return token
		}
		return model{keep: alnum + "-._~:/?#[]@!$&'()*+,;=\\"}.encode(token)
	})
	if got := percent.RepairURI(link); got != want || percent.RepairURI(got) != got {
		t.Fatalf("RepairURI(%q) = %q and then %q, want %q", link, got, percent.RepairURI(got), want)
	}
}

func TestRepairURI(t *testing.T) {
	for seed := range trials(2000) {
		r := newRand(seed)
		checkRepair(t, r.base()+r.escaped(r.size()%200, true))
	}
}
