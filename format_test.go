package percent_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/percent/percent"
)

// A formatRow is a call of FormatURL. It should give a link, or an error with a cause.
type formatRow struct {
	pattern string
	args    []any
	link    string
	cause   error
}

func gives(link, pattern string, args ...any) formatRow { return formatRow{pattern, args, link, nil} }
func fails(cause error, pattern string, args ...any) formatRow {
	return formatRow{pattern, args, "", cause}
}

func checkFormatRows(t *testing.T, rows ...formatRow) {
	t.Helper()
	for _, row := range rows {
		for range 2 { // the second time, the pattern is remembered
			if got, err := percent.FormatURL(row.pattern, row.args...); got != row.link || faultOf(t, err).Err != row.cause {
				t.Errorf("FormatURL(%q, %v) = %q, %v, want %q, %v", row.pattern, row.args, got, err, row.link, row.cause)
				break
			}
		}
	}
}

func TestFormatPaths(t *testing.T) {
	bad := percent.ErrBadSegment
	checkFormatRows(t,
		gives("https://api.example/repos/a%2Fb/c%3F/contents/d/e%20f?ref=g%26h",
			"https://api.example/repos/{owner}/{repo}/contents/{path...}?ref={ref}", "a/b", "c?", "d/e f", "g&h"),
		gives("/jobs/42:cancel", "/jobs/{id}:cancel", 42),
		gives("/ids/1,2/x/a%2Cb,c.json", "/ids/{ids,}/x/{more,}.json", []int{1, 2}, [2]string{"a,b", "c"}),
		gives("/a/", "/a/{$}"), gives("/caf%C3%A9/5%25/a%2Fb/%25x", " /café\\5%/a%2Fb/%{}\n", "x"),
		gives("/f/a//b/", "/f/{x...}", "a//b/"), gives("/f/7", "/f/{x...}", 7),
		gives("/f/a%2Fb//%2F/", "/f/{x...}", []string{"a/b", "", "/", ""}), gives("/f/", "/f/{x...}", []string(nil)),
		gives("/q/%2F/name", "/q/{vhost...}/name", []string{"/"}),
		gives("mailto:a%40b?subject=c%20d", "mailto:{to}?subject={s}", "a@b", "c d"),
		gives("file:///C:/My%20Files/a", "file:///{drive}:/{path...}", "C", "My Files/a"),
		gives("/u/x", "/u/{název}", "x"), gives("file:////server/x", "file:////server/{x}", "x"), fails(bad, "file:///{x...}", "/server/share"),
		gives("/../a/x..", "/../a/{x}..", "x"),
		fails(bad, "/a/{x}{y}", ".", "."), fails(bad, "/a/%2e{x}", "."), fails(bad, "/a/{x}%2F..", "b"),
		fails(bad, "/a/{x}", ""), fails(bad, "/a/{x}:cancel", "/"), fails(bad, "/a/{x,}", []string{"b", ""}),
		fails(bad, "/a/{x,}", []string{".."}), fails(bad, "/f/{x...}", []string{"a", "../b"}), fails(bad, "/f/{x...}", ""),
		fails(bad, "/f/{x...}/z", "a//b"), fails(bad, "/f/{x...}/z", "a/"), fails(bad, "/f/{x...}/", []string{}), fails(bad, "/f/{x...}/z", []string{""}),
		fails(bad, "/{x...}", "/evil.example"), fails(bad, "/{x...}", []string{"", "evil.example"}), fails(bad, "s3:{x...}", "//evil"),
	)
}

func TestFormatQueries(t *testing.T) {
	bad, none := percent.ErrBadPattern, []string{}
	checkFormatRows(t,
		gives("/s#/r?t=1%202", "/s?a={a?}&b={b?}#/r?t={t}", nil, none, "1 2"),
		gives("/s?t=a&t=b%26&f=c,d%2C", "/s?t={t}&f={f,}", []string{"a", "b&"}, []string{"c", "d,"}),
		gives("/s?f[%5D]=1&f[%5D]=2", "/s?f[{k}]={v}", "]", []int{1, 2}),
		gives("/s?q=is:%3D+in:a,b&e=", "/s?q=is:{x}+in:{y,}&e={e}", "=", []string{"a", "b"}, ""),
		gives("/s?b=0&d=false", "/s?a={a?}&b={b?}&c={c,?}&d={d?}&e={e,?}", "", 0, none, false, ""),
		gives("/s?&x&", "/s?&a={a?}&x&", nil), gives("/s?", "/s?"), gives("?", "?a={a?}", nil), gives("?#f", "?a={a?}#f", nil),
		gives("/s?z=1&a=2", "/s?{p...}", percent.NewParams("z", "1", "a", "2")),
		gives("/s?a=2&a=3&z=%26", "/s?{p...}", url.Values{"z": {"&"}, "a": {"2", "3"}}),
		gives("/s?x&a=2&z=1", "/s?x&{p...}&{none...}", &map[string]string{"z": "1", "a": "2"}, percent.Params(nil)),
		gives("/s", "/s?{p...}", url.Values{"a": nil}),
		fails(bad, "/s?a={a}", nil), fails(bad, "/s?a={a}", none), fails(bad, "/s?a={a,}", none), fails(bad, "/s?a={a,?}", "x"),
		fails(bad, "/s?a=x{a}", []int{1}), fails(bad, "/s?a=b={a}", []int{1}), fails(bad, "/s?{a}=1", []int{1}), fails(bad, "/{a}", []int{1}),
		fails(bad, "/s?{p...}", nil), fails(bad, "/s?{p...}", "a=1"), fails(bad, "/s?{p...}", map[string]int{}), fails(bad, "/{p...}", nil),
	)
}

func TestFormatBase(t *testing.T) {
	checkFormatRows(t,
		gives("https://h/v1/u/7?key=k&a=x", "{base}/u/{id}?a={a}", "https://h/v1/?key=k", 7, "x"),
		gives("https://h/caf%C3%A9/a%2Fb#f", "{base}/{x}", " https://h/café#f\n", "a/b"),
		gives("https://h/v1?a=1#g", "{base}?a=1#g", must(url.Parse("https://h/v1?#f"))),
		gives("/v1?k&a=1", "{base}?a=1", "/v1?k&"), gives("/v1?k", "{base}?a={a?}", "/v1?k", nil), gives("/v1/", "{base}/", "/v1"),
		gives("/js:x", "{base}/{x}:x", "", "js"), gives("/a/b%2F", "/a/{base}", "b/"),
		fails(percent.ErrBadSegment, "{base}/{x}", "https://", "evil.example"), fails(percent.ErrBadSegment, "{base}/users", "https:"),
		fails(percent.ErrBadSegment, "{base}/{x...}", "/", "/evil.example"), fails(percent.ErrBadPattern, "{base}/a", nil),
	)
}

func TestFormatMessages(t *testing.T) {
	format := func(pattern string, args ...any) error { return errorOf(percent.FormatURL(pattern, args...)) }
	checkMessages(t, map[string]error{
		`unsafe path segment at offset 3 in {id}: a . or .. would be resolved away`:                                              format("/a/{id}", "secret/.."),
		`unsafe path segment at offset 0 in {base}: it would become the host`:                                                    format("{base}/a/{id}", "https://", "secret"),
		`bad host at offset 8 in {sub}: a part of a host takes letters, digits, - and _`:                                         format("https://{sub}.example", "secret/"),
		`bad pattern at offset 5 in {b}: it takes 2 arguments, and got 1`:                                                        format("/{a}/{b}", "secret"),
		`bad pattern: it takes 1 argument, and got 2`:                                                                            format("/{a}", "secret", "secret"),
		`bad pattern at offset 1 in {a}: it takes one value, and its argument is of type []string`:                               format("/{a}", []string{"secret"}),
		`bad pattern at offset 3 in {a}: item 2 of its slice is nil, or not one value`:                                           format("?a={a}", []any{"secret", nil}),
		`bad pattern at offset 1 in {a,}: it takes a slice with items, and its argument is of type string`:                       format("/{a,}", "secret"),
		`bad pattern at offset 3 in {a}: it takes one value, and its argument is nil; a ? before the } would leave the pair out`: format("?a={a}", nil),
	})
}

// A formatCase is a random pattern, its arguments, and the link that they stand for.
type formatCase struct {
	pattern string
	args    []any
	want    arrival
	pairs   percent.Params
	unsafe  bool // some value must be refused
}

// formatCase makes up a pattern a part at a time, and takes its values from value.
func (r random) formatCase(value func() string) (c formatCase) {
	add := func(text string, args ...any) { c.pattern, c.args = c.pattern+text, append(c.args, args...) }
	c.want.Scheme, c.want.Host = "https", "h.example"
	switch r.IntN(5) {
	case 0:
		add("{base}", r.pick("https://h.example/é 1?k=v", " https://h.example\\é 1/?k=v&\n"))
		c.want.Segments, c.pairs = []string{"é 1"}, percent.NewParams("k", "v")
	case 1:
		c.want.User, c.want.Password = value(), value()
		add("https://{user}:{password}@h.example", c.want.User, c.want.Password)
	case 2:
		sub := r.pick("eu-1", value())
		add("https://x{sub}.h.example:{port}", sub, 81)
		c.want.Host, c.unsafe = "x"+sub+".h.example:81", sub == "" || strings.Trim(sub, alnum+"-_") != ""
	default:
		add("https://h.example")
	}
	for range 1 + r.IntN(4) {
		a, b := value(), value()
		segments := []string{a}
		switch r.IntN(6) {
		case 0:
			add("/5% é")
			segments = []string{"5% é"}
		case 1:
			add("/{a}{b}:x", a, b)
			segments, c.unsafe = []string{a + b + ":x"}, c.unsafe || onlySlashes.MatchString(a) || onlySlashes.MatchString(b)
		case 2:
			add("/{list,}", []string{a, b})
			segments, c.unsafe = []string{a + "," + b}, c.unsafe || onlySlashes.MatchString(a) || onlySlashes.MatchString(b)
		case 3:
			add("/{path...}/end", a)
			segments = strings.Split(a+"/end", "/")
		default:
			add("/{a}", a)
		}
		for _, segment := range segments {
			c.unsafe = c.unsafe || isUnsafeName(segment)
		}
		c.want.Segments = append(c.want.Segments, segments...)
	}
	for i := range r.IntN(4) {
		add([]string{"?", "&", "&"}[i])
		a, b := value(), value()
		switch r.IntN(5) {
		case 0:
			if add("o={o?}", a); a != "" {
				c.pairs.Add("o", a)
			}
		case 1:
			add("{name}={values}", a, []string{b, a})
			c.pairs = append(c.pairs, percent.NewParams(a, b, a, a)...)
		case 2:
			add("{more...}", map[string]string{a: b})
			c.pairs.Add(a, b)
		default:
			add("q=<{a}>", a)
			c.pairs.Add("q", "<"+a+">")
		}
	}
	if r.IntN(2) == 0 {
		c.want.Fragment = "/" + value()
		add("#/{f}", c.want.Fragment[1:])
	}
	c.want.Pairs = c.pairs.Values()
	return c
}

// checkFormatted returns the link of c, or "" if it is rightly refused.
func checkFormatted(t testing.TB, c formatCase) string {
	t.Helper()
	link, err := percent.FormatURL(c.pattern, c.args...)
	if (err != nil) != c.unsafe {
		t.Fatalf("FormatURL(%q, %q) = %q, %v", c.pattern, c.args, link, err)
	}
	if got, ok := arrive(link); err == nil && (!ok || !reflect.DeepEqual(got, c.want)) {
		t.Fatalf("FormatURL(%q, %q) = %q, which arrives as\n%+v, want\n%+v", c.pattern, c.args, link, got, c.want)
	}
	return link
}

func (r random) value() string { return r.pick(r.segment(), r.text(1+r.IntN(6)), r.text(1+r.IntN(6))) }

func TestFormatURL(t *testing.T) {
	for seed := range trials(10000) {
		r := newRand(seed)
		checkFormatted(t, r.formatCase(r.value))
	}
}

func TestNodeFormatURL(t *testing.T) {
	var links []string
	var wants []browsed
	for seed := range trials(10000) {
		r := newRand(seed)
		c := r.formatCase(r.value)
		if link := checkFormatted(t, c); link != "" {
			w := c.want
			links = append(links, link)
			wants = append(wants, browsed{false, w.Scheme, w.User, w.Password, strings.ToLower(w.Host), w.Fragment, w.Segments, toArrays(c.pairs)})
		}
	}
	for i, got := range browse(t, links) {
		if diff := cmp.Diff(wants[i], got); diff != "" {
			t.Fatalf("%s (-want +Node):\n%s", links[i], diff)
		}
	}
}

// checkServeMux uses one pattern to build a link and to route it.
func checkServeMux(t testing.TB, a, b string) {
	t.Helper()
	for _, pattern := range []string{"/x/{a}/y/{b}", "/{a}/{b}/{$}", "/é x/{a}/{b...}"} {
		link, err := percent.FormatURL(pattern, a, b)
		if err != nil || strings.HasSuffix(pattern, "...}") && strings.Contains("/"+b, "//") {
			continue // ServeMux cleans empty segments away
		}
		var got [2]string
		mux := http.NewServeMux()
		mux.HandleFunc("GET "+pattern, func(_ http.ResponseWriter, r *http.Request) { got = [2]string{r.PathValue("a"), r.PathValue("b")} })
		if mux.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", link, nil)); got != [2]string{a, b} {
			t.Fatalf("%s with %q and %q is %s, from which ServeMux reads %q", pattern, a, b, link, got)
		}
	}
}

func TestFormatForServeMux(t *testing.T) {
	for seed := range trials(1000) {
		r := newRand(seed)
		checkServeMux(t, r.value(), r.value())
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
		"pairs":       func() (string, error) { return percent.FormatURL("?"+strings.Repeat("k={x?}&", n), args...) },
		"slices":      func() (string, error) { return percent.FormatURL("/{x...}?k={x}&l={x,}", items, args, items) },
	} {
		if size := allocated(func() { must(f()) }); size > 1000*n {
			t.Errorf("%s: %d bytes for %d values", name, size, n)
		}
	}
}

func TestFormatAllocs(t *testing.T) {
	args := []any{"a b", 123456, "c/d.e"}
	checkAllocs(t, "FormatURL", 1, func() { sink, _ = percent.FormatURL("https://h/{a}/{b}?c={c}", args...) })
}
