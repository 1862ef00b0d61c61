package percent_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
	"github.com/percent/percent/internal/workload"
)

// A formatRow is a call of FormatURL. It should give a URL, or an error with a cause.
type formatRow struct {
	pattern string
	args    []any
	rawURL  string
	cause   error
}

func gives(rawURL, pattern string, args ...any) formatRow {
	return formatRow{pattern, args, rawURL, nil}
}
func fails(cause error, pattern string, args ...any) formatRow {
	return formatRow{pattern, args, "", cause}
}

func checkFormatRows(t *testing.T, rows ...formatRow) {
	t.Helper()
	for _, row := range rows {
		for range 2 { // the second time, the pattern is remembered
			if got, err := percent.FormatURL(row.pattern, row.args...); got != row.rawURL || FailureOf(t, err).Err != row.cause {
				t.Errorf("FormatURL(%q, %v) = %q, %v, want %q, %v", row.pattern, row.args, got, err, row.rawURL, row.cause)
				break
			}
		}
	}
}

// formatRules names each rule, and gives the calls that show it.
type formatRules map[string][]formatRow

func (rules formatRules) check(t *testing.T) {
	for name, rows := range rules {
		t.Run(name, func(t *testing.T) { checkFormatRows(t, rows...) })
	}
}

func TestFormatPaths(t *testing.T) {
	bad, missing := percent.ErrBadSegment, percent.ErrMissingValue
	formatRules{
		"each part escapes its values": {gives("https://api.example/repos/a%2Fb/c%3F/contents/d/e%20f?ref=g%26h",
			"https://api.example/repos/{owner}/{repo}/contents/{path...}?ref={ref}", "a/b", "c?", "d/e f", "g&h")},
		"a name has letters, digits, _ and -": {gives("/u/x/y/z/w", "/u/{název}/{user_id}/{a-1}/{}", "x", "y", "z", "w")},
		"text may stand beside a value":       {gives("/jobs/42:cancel", "/jobs/{id}:cancel", 42), gives("/../a/x..", "/../a/{x}..", "x")},
		"a list has commas": {
			gives("/ids/1,2/x/a%2Cb,c.json", "/ids/{ids,}/x/{more,}.json", []int{1, 2}, [2]string{"a,b", "c"}),
			fails(bad, "/a/{x,}", []string{"b", ""}), fails(bad, "/a/{x,}", []string{".."}), gives("/a/..,b", "/a/{x,}", []string{"..", "b"}),
		},
		"{$} writes nothing":             {gives("/a/", "/a/{$}"), gives("/a/?q=1#f", "/a/{$}?q={q}#f", 1)},
		"the pattern's text is repaired": {gives("/caf%C3%A9/5%25/a%2Fb/%25x", " /café\\5%/a%2Fb/%{}\n", "x")},
		"only the host keeps brackets": {
			gives("https://%5Bu%5D:p@[::1]/%5B%5D?%5B%5D#%5B%5D", "https://[u]:{p}@[::1]/[]?[]#[]", "p"),
			gives("https://%5Bu%5D@[::1]", "https://[u]@[::1]"), gives("//[::1]/%5B", "{base}/[", "//[::1]"),
		},
		"a URL may have no host": {
			gives("mailto:a%40b?subject=c%20d", "mailto:{to}?subject={s}", "a@b", "c d"), gives("repos/a", "repos/{x}", "a"),
			gives("file:///C:/My%20Files/a", "file:///{drive}:/{path...}", "C", "My Files/a"),
		},
		"dots are rejected in a finished segment": {
			fails(bad, "/a/{x}", ".."), fails(bad, "/a/{x}{y}", ".", "."), fails(bad, "/a/%2e{x}", "."), fails(bad, "/a/{x}%2F..", "b"),
			fails(bad, "/f/{x...}", []string{"a", "../b"}), fails(bad, "/f/{x...}.", "a/."), gives("/f/a/..:b", "/f/{x...}:b", "a/.."),
		},
		"dots count up to a semicolon": {
			fails(bad, "/api/u/{x}/p", "..;"), fails(bad, "/u/{x};v=1/p", ".."), fails(bad, "/u/{x}%3b", "."), fails(bad, "/u/{x...}", "a/.;b"),
			gives("/u/a%3B..", "/u/{x}", "a;.."),
		},
		"a string must name something": {
			fails(bad, "/a/{x}", ""), fails(bad, "/a/{x}:cancel", "/"), fails(bad, "/f/{x...}", ""), fails(bad, "/u/{x}", ";"),
			fails(bad, "/u/{x...}", ";a/b"), fails(bad, "/u/{x?}", "/"), fails(bad, "/u/{x}", named("")),
		},
		"a slice must name something": {
			fails(bad, "/f/{x...}", []string{""}), fails(bad, "/f/{x...}", []string{"", ""}), fails(bad, "/f/{x...}", []string{";a", "/;"}),
			gives("/f/%3Ba/b", "/f/{x...}", []string{";a", "b"}),
		},
		"a string keeps single slashes": {
			gives("/b/a/", "/b/{key...}", "a/"), gives("/f/7", "/f/{x...}", 7), gives("/f/a/b", "/f/{x...}", named("a/b")),
			fails(bad, "/b/{key...}", "a//c"), fails(bad, "/b/{key...}", "/a"), fails(bad, "https://h/{key...}", "/a"),
			gives("file:///etc", "{base}/{path...}", "file://", "/etc"),
		},
		"items may be empty or only slashes": {
			gives("/b/a//c", "/b/{key...}", []string{"a", "", "c"}), gives("/b//a/", "/b/{key...}", []string{"", "a", ""}),
			gives("/f/a%2Fb//%2F/", "/f/{x...}", []string{"a/b", "", "/", ""}), gives("/q/%2F/name", "/q/{vhost...}/name", []string{"/"}),
		},
		"there is no gap before more of the path": {
			fails(bad, "/f/{x...}/z", "a/"), fails(bad, "/f/{x...}/", []string{}), fails(bad, "/f/{x...}/z", []string{"a", ""}),
			fails(bad, "v1/{name...}:cancel", "a/"), gives("v1/a/b:cancel", "v1/{name...}:cancel", "a/b"), gives("/f/a/?q", "/f/{x...}?q", "a/"),
		},
		"no value becomes the host": {
			fails(bad, "/{x...}", "/evil.example"), fails(bad, "/{x...}", []string{"", "evil.example"}), fails(bad, "s3:{x...}", []string{"", "", "evil"}),
			fails(bad, "file:///{x...}", []string{"", "server", "share"}), gives("file:////server/x", "file:////server/{x...}", "x"),
			gives("s3:////a", "s3:///{x...}", []string{"", "a"}), fails(bad, "s3:{x...}", []string{"", "", "", "a"}),
			gives("https://h//a", "https://h/{x...}", []string{"", "a"}),
		},
		"the last segment may be optional": {
			gives("/contents/?ref=v1", "/contents/{path...?}?ref={ref}", "", "v1"), gives("/c/", "/c/{p...?}", nil), gives("/c/", "/c/{p...?}", []string{"", ""}),
			gives("/c/", "/c/{p...?}", []string{}), gives("/c/a/", "/c/{p...?}", []string{"a", ""}), gives("/c/a/b", "/c/{p...?}", "a/b"),
			gives("/c/", "/c/{p?}", ""), gives("/c/", "/c/{p?}", (*int)(nil)), gives("/c/", "/c/{p?}", []string{""}), gives("/c/a%2Fb", "/c/{p?}", "a/b"),
			gives("/c/0", "/c/{p?}", 0), fails(bad, "/c/{p?}", ".."), fails(percent.ErrBadPattern, "/c/{p?}", []string{"a"}),
			fails(percent.ErrBadPattern, "/c/{p?}", struct{}{}),
		},
		"otherwise a value is needed": {
			fails(missing, "/{p}", nil), fails(missing, "/{p...}", nil), fails(missing, "/f/{p...}", []string{}), fails(missing, "/{p,}", []int(nil)),
		},
		"a segment takes one value": {fails(percent.ErrBadPattern, "/{a}", []int{1}), fails(percent.ErrBadPattern, "/{a}", []*int{nil}), fails(percent.ErrBadPattern, "/{a}", []int{})},
	}.check(t)
}

type (
	ownParams percent.Params
	ownValues map[string][]string
	ownMap    map[string]string
)

func (ownParams) String() string { return "not used, since it contains parameters" }

func TestFormatQueries(t *testing.T) {
	bad, missing, none := percent.ErrBadPattern, percent.ErrMissingValue, []string{}
	formatRules{
		"a slice repeats the parameter": {
			gives("/s?t=a&t=b%26", "/s?t={t}", []string{"a", "b&"}), gives("/s?x&f%5Bk%5D=1&f%5Bk%5D=2", "/s?x&f[{k}]={v}", "k", []int{1, 2}),
			gives("?tags%5B%5D=a&tags%5B%5D=", "?tags[]={tags}", []string{"a", ""}),
		},
		"only a whole value repeats": {
			fails(bad, "/s?a=x{a}", []int{1}), fails(bad, "/s?a=b={a}", []int{1}), fails(bad, "/s?{a}=1", []int{1}), fails(bad, "/s?{a}", []int{1}),
			fails(bad, "/s?a={a}={b}", 1, []int{1}), fails(bad, "/s?a={a}x", []int{1}),
		},
		"a list has commas": {
			gives("/s?f=c,d%2C", "/s?f={f,}", []string{"c", "d,"}), gives("/s?q=is:%3D+in:a,b&e=", "/s?q=is:{x}+in:{y,}&e={e}", "=", []string{"a", "b"}, ""),
			fails(bad, "/s?a={a,?}", "x"), fails(bad, "/s?a={a,}", 1), gives("?1,2", "?{a,}", []int{1, 2}),
		},
		"a blank optional parameter is left out": {
			gives("/s#/r?t=1%202", "/s?a={a?}&b={b?}#/r?t={t}", nil, none, "1 2"),
			gives("/s?b=0&d=false", "/s?a={a?}&b={b?}&c={c,?}&d={d?}&e={e,?}", "", 0, none, false, ""), gives("/s?a=", "/s?a={a?}", []string{""}),
		},
		"it takes its & or ? with it": {
			gives("/s?&x&", "/s?&a={a?}&x&", nil), gives("/s?", "/s?"), gives("?", "?a={a?}", nil), gives("?#f", "?a={a?}#f", nil), gives("", ""),
			gives("/a/?b=1", "/a/{x?}?b={b}", "", 1),
		},
		"a parameter does not vanish by accident": {
			fails(missing, "/s?a={a}", nil), fails(missing, "/s?a={a}", none), fails(missing, "/s?a={a,}", none), fails(missing, "/s?a={a?}", []*int{nil}),
			fails(missing, "#{a}", nil),
		},
		"parameters keep their order, and maps are sorted": {
			gives("/s?z=1&a=2", "/s?{p...}", percent.NewParams("z", "1", "a", "2")),
			gives("/s?a=2&a=3&z=%26", "/s?{p...}", url.Values{"z": {"&"}, "a": {"2", "3"}}),
			gives("/s?x&a=2&b=3&c=4&z=1", "/s?x&{p...}", &map[string]string{"z": "1", "c": "4", "a": "2", "b": "3"}),
		},
		"parameters may be of a defined type": {
			gives("?a=1&b=2&c=3&d=4", "?{p...}&{q...}&{r...}&{s...}", ownParams{{"a", "1"}}, ownValues{"b": {"2"}}, ownMap{"c": "3"}, pointer[any]([]percent.Param{{"d", "4"}})),
			fails(bad, "/s?{p...}", "a=1"), fails(bad, "/s?{p...}", map[string]int{}), fails(bad, "/s?{p...}", none), fails(bad, "/s?a={p}", ownMap{}),
		},
		"parameters may be none": {
			gives("/s", "/s?{p...}", url.Values{"a": nil}), gives("/s?x", "/s?{p...}&x&{q...}&{r...}", nil, ownParams(nil), (*url.Values)(nil)),
		},
	}.check(t)
}

func TestFormatDuplicateParams(t *testing.T) {
	duplicate, p := percent.ErrDuplicateParam, percent.NewParams
	formatRules{
		"an argument cannot override the pattern": {
			fails(duplicate, "/a?{extra...}&tenant={t}", url.Values{"tenant": {"other"}}, "me"), fails(duplicate, "/a?tenant=me&{extra...}", p("x", "", "tenant", "")),
			fails(duplicate, "?{k}=1&debug", "debug"), fails(duplicate, "?f[{k}]=1&f[owner]=me", "owner"), fails(duplicate, "?{k}&a=1", "a"),
		},
		"the base is a source": {
			fails(duplicate, "{base}?page={p}", "/items?page=1", 2), fails(duplicate, "{base}?{p...}", "/?key=k", p("key", "")),
			gives("/?a=1&a=2&b", "{base}?b", "/?a=1&a=2"), gives("/?a=1#a=2", "{base}?a=1", "/#a=2"),
		},
		"each placeholder is a source": {
			fails(duplicate, "?{p...}&{q...}", p("a", ""), p("a", "")), fails(duplicate, "?{k}=1&{k}=2", "a", "a"),
			fails(duplicate, "?{p...}&{k}=1&{q...}", p("a", ""), "b", p("a", "")), gives("?a=&b=1&c=", "?{p...}&{k}=1&{q...}", p("a", ""), "b", p("c", "")),
		},
		"names are decoded": {
			fails(duplicate, "{base}?a+b=1", "/?%61%20b"), fails(duplicate, "?é=1&{p...}", p("é", "")), fails(duplicate, "?%FF&{p...}", p("\xff", "")),
			fails(duplicate, "?=1&{p...}", p("", "")), gives("?a+b&a%2Bb=", "?a+b&{p...}", p("a+b", "")), gives("?&=", "?&{p...}", p("", "")),
		},
		"case and brackets matter": {gives("?t=1&T=&t%5B%5D=", "?t=1&{p...}", p("T", "", "t[]", ""))},
		"a name counts when it is left out": {
			fails(duplicate, "?t={t?}&{p...}", nil, p("t", "")), fails(duplicate, "?{k}={v?}&{p...}", "t", nil, p("t", "")),
		},
		"one source may repeat a name": {
			gives("?t=a&t=b", "?t=a&t={t}", "b"), gives("?a=1&a=2&b", "?{p...}&b", url.Values{"a": {"1", "2"}}),
			gives("?a=1&a=2&b=", "?{k}={v}&{p...}", "a", []int{1, 2}, p("b", "")),
		},
		"only the query counts": {gives("/a=1?a=#a=2", "/a=1?{p...}#a=2", p("a", ""))},
	}.check(t)

	const advice = "; to replace a value, use SetURLParams"
	checkMessages(t, map[string]error{
		`duplicate parameter "page" at offset 0 in {base}: the pattern also contains this parameter` + advice:  ErrorOf(percent.FormatURL("{base}?page=2", "/?page=secret")),
		`duplicate parameter at offset 7 in {p...}: a parameter with the same name comes from {base}` + advice: ErrorOf(percent.FormatURL("{base}?{p...}", "/?secret", p("secret", ""))),
	})
}

// If each name were compared with every other, this would take hours.
func TestFormatManyNames(t *testing.T) {
	var a, b percent.Params
	for i := range 200_000 {
		a.Add("a"+strconv.Itoa(i), "")
		b.Add("b"+strconv.Itoa(i), "")
	}
	checkFormatRows(t, gives("?"+a.Encode()+"&"+b.Encode(), "?{a...}&{b...}", a, b))
}

func TestFormatBase(t *testing.T) {
	formatRules{
		"one slash joins the paths": {
			gives("/v1/", "{base}/", "/v1"), gives("/v1/a", "{base}/a", "/v1/"), gives("/v1/7", "{base}/{id}", "/v1/", 7), gives("/v1/?a", "{base}?a", "/v1/"),
		},
		"its query comes first": {
			gives("https://h/v1/u/7?key=k&a=x", "{base}/u/{id}?a={a}", "https://h/v1/?key=k", 7, "x"),
			gives("/v1?k&a=1&b", "{base}?a=1&b", "/v1?k&"), gives("/v1?k", "{base}?a={a?}", "/v1?k", nil),
		},
		"its fragment stays unless the pattern has one": {
			gives("https://h/caf%C3%A9/a%2Fb#f", "{base}/{x}", " https://h/café#f\n", "a/b"), gives("https://h/v1?a=1#g", "{base}?a=1#g", Must(url.Parse("https://h/v1?#f"))),
			gives("/#g", "{base}#{x}", "/#f", "g"),
		},
		"an empty one gives no scheme": {gives("/js:x", "{base}/{x}:x", "", "js")},
		"elsewhere it is only a name":  {gives("/a/b%2F", "/a/{base}", "b/")},
		"the path does not become its host": {
			fails(percent.ErrBadSegment, "{base}/{x}", "https://", "evil.example"), fails(percent.ErrBadSegment, "{base}/users", "https:"),
			fails(percent.ErrBadSegment, "{base}/{x...}", "/", []string{"", "evil.example"}),
		},
		"it is one value": {fails(percent.ErrMissingValue, "{base}/a", nil), fails(percent.ErrBadPattern, "{base}/a", []string{"https://h"})},
	}.check(t)
}

func TestFormatMessages(t *testing.T) {
	format := func(pattern string, args ...any) error { return ErrorOf(percent.FormatURL(pattern, args...)) }
	const needHost = "the path would become the host; start the URL with a scheme and a host"
	for _, c := range []struct {
		err  error
		want string
	}{
		{format("/a/{id}", "secret/.."), `unsafe path segment at offset 3 in {id}: the value could be read as "." or ".."; reject it, or send it in the query`},
		{format("/a/{id}", ""), `unsafe path segment at offset 3 in {id}: the value is empty; write {id?} if the segment is optional`},
		{format("/a/{id}/b", ""), `unsafe path segment at offset 3 in {id}: the value is empty`},
		{format("{base}/a/{id}", "https://", "secret"), `unsafe path segment at offset 0 in {base}: ` + needHost},
		{format("{base}/{id}", "https://", "secret"), `unsafe path segment at offset 7 in {id}: ` + needHost},
		{format("/{a...}/b", []string{}), `unsafe path segment at offset 1 in {a...}: the value would leave an empty segment inside the path; remove the empty segment`},
		{format("https://{sub}.example", "secret/"), `bad host at offset 8 in {sub}: a part of a host must consist of letters, digits, - and _`},
		{format("https://{host}", "https://secret"), `bad host at offset 8 in {host}: the host must not include a scheme; for a whole URL, start the pattern with {base}`},
		{format("/%s", "secret"), `bad pattern: got 1 argument, want 0; pass one for each placeholder, and write {name} in place of %s or %v`},
		{format("/{a}/{b}", "secret"), `bad pattern at offset 5 in {b}: got 1 argument, want 2; pass one for each placeholder`},
		{format("/{a}", "secret", "secret"), `bad pattern: got 2 arguments, want 1; pass one for each placeholder`},
		{format("/{a}", []string{"secret"}), `bad pattern at offset 1 in {a}: the argument has type []string; pass a string, a number or another single value`},
		{format("/{a,}", "secret"), `bad pattern at offset 1 in {a,}: the argument has type string; pass a slice`},
		{format("?a={a}", 1i), `bad pattern at offset 3 in {a}: the argument has type complex128; pass a string, a number or another single value, or a slice`},
		{format("?{a...}", "secret"), `bad pattern at offset 1 in {a...}: the argument has type string; pass a Params, a url.Values or a map[string]string`},
		{format("?a={a}", []any{"secret", 1i}), `bad pattern at offset 3 in {a}: item 2 of the slice is not a single value; convert it to a string`},
		{format("?a={a}", time.Second), `bad pattern at offset 3 in {a}: type time.Duration could be written with or without its String method; pass x.String(), or convert it to a plain number or bool`},
		{format("?a={a}", []any{"secret", nil}), `missing value at offset 3 in {a}: item 2 of the slice is nil; remove it`},
		{format("?a={a}", nil), `missing value at offset 3 in {a}: the argument is nil; pass a value, or write {a?} to leave the parameter out`},
		{format("/{a,}", []int{}), `missing value at offset 1 in {a,}: the argument is an empty slice; pass a value`},
	} {
		checkMessages(t, map[string]error{c.want: c.err})
	}
}

func TestFormatURL(t *testing.T) {
	for seed := range Trials(10000) {
		r := NewRand(seed)
		CheckFormatted(t, r.FormatCase(r.Value))
	}
}

// checkServeMux uses one pattern to build a URL and to route it.
func checkServeMux(t testing.TB, a, b string) {
	t.Helper()
	for _, pattern := range []string{"/x/{a}/y/{b}", "/{a}/{b}/{$}", "/é x/{a}/{b...}"} {
		rawURL, err := percent.FormatURL(pattern, a, b)
		unsafe := IsUnsafeName(a) || IsUnsafeName(b) || strings.HasSuffix(pattern, "...}") && IsUnsafeSubpath(b)
		if unsafe != (err != nil) {
			t.Fatalf("%s with %q and %q gives %q, %v", pattern, a, b, rawURL, err)
		} else if unsafe {
			continue
		}
		var got [2]string
		mux := http.NewServeMux()
		mux.HandleFunc("GET "+pattern, func(_ http.ResponseWriter, r *http.Request) { got = [2]string{r.PathValue("a"), r.PathValue("b")} })
		mux.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", rawURL, nil))
		if got != [2]string{a, b} {
			t.Fatalf("%s with %q and %q is %s, from which ServeMux reads %q", pattern, a, b, rawURL, got)
		}
	}
}

func TestFormatForServeMux(t *testing.T) {
	for seed := range Trials(1000) {
		r := NewRand(seed)
		checkServeMux(t, r.Value(), r.Value())
	}
}

func TestFormatMemoryIsLinear(t *testing.T) {
	const n = 1 << 16
	args, items := make([]any, n), make([]string, n)
	for i := range n {
		args[i], items[i] = "a.b", "a.b"
	}
	for name, f := range map[string]func() (string, error){
		"segments":    func() (string, error) { return percent.FormatURL(strings.Repeat("/{x}", n), args...) },
		"one segment": func() (string, error) { return percent.FormatURL("/"+strings.Repeat("{x}", n), args...) },
		"parameters":  func() (string, error) { return percent.FormatURL("?"+strings.Repeat("k={x?}&", n), args...) },
		"slices":      func() (string, error) { return percent.FormatURL("/{x...}?k={x}&l={x,}", items, args, items) },
	} {
		if size := allocated(func() { Must(f()) }); size > 1000*n {
			t.Errorf("%s: %d bytes for %d values", name, size, n)
		}
	}
}

// The URL is written to a buffer on the stack, and moved when that is full.
func TestFormatAcrossTheBufferEnd(t *testing.T) {
	for n := range 600 {
		long := strings.Repeat("a", n)
		checkFormatRows(t, gives("/x"+long+"/12345/b%20c/d/e%20?k=v%26&t=1&t=2#f", "/x"+long+"/{a}/{b}/{c...}?{d...}&t={e}#f",
			12345, "b c", "d/e ", percent.NewParams("k", "v&"), []int{1, 2}), gives("#"+strings.Repeat("%20", n), "#{a}", strings.Repeat(" ", n)))
	}
}

func TestFormatAllocs(t *testing.T) {
	withBase := []any{"https://h/v1/", "a/b"}
	checkAllocs(t, "with a base and a subpath", 1, func() { sink, _ = percent.FormatURL("{base}/{a...}", withBase...) })
	args := []any{"a b", 123456, "c/d.e", int64(123456)}
	checkAllocs(t, "FormatURL", 1, func() { sink, _ = percent.FormatURL("https://h/{a}/{b}?c={c}&d={d}", args...) })
}

func BenchmarkFormatURL(b *testing.B) {
	type input struct {
		owner, repo, label string
		number             int
	}
	s := workload.NewSource()
	inputs := workload.Map(make([]int, 10000), func(int) input { return input{s.Name(), s.Name(), s.Name(), s.IntN(1e6)} })
	b.Run("base=no", func(b *testing.B) {
		versus(b, inputs,
			func(in input) string {
				return Must(percent.FormatURL("https://api.example/repos/{owner}/{repo}/issues/{number}?label={label}", in.owner, in.repo, in.number, in.label))
			},
			func(in input) string {
				return fmt.Sprintf("https://api.example/repos/%s/%s/issues/%d?label=%s", url.PathEscape(in.owner), url.PathEscape(in.repo), in.number, url.QueryEscape(in.label))
			})
	})
	base := strings.Clone("https://api.example/v3")
	b.Run("base=yes", func(b *testing.B) {
		versus(b, inputs,
			func(in input) string {
				return Must(percent.FormatURL("{base}/repos/{owner}/{repo}/issues/{number}?label={label?}", base, in.owner, in.repo, in.number, in.label))
			},
			func(in input) string {
				return fmt.Sprintf("%s/repos/%s/%s/issues/%d?label=%s", base, url.PathEscape(in.owner), url.PathEscape(in.repo), in.number, url.QueryEscape(in.label))
			})
	})
}
