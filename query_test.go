package percent_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/percent/percent"
	"github.com/percent/percent/internal/codec"
	. "github.com/percent/percent/internal/testkit"
	"github.com/percent/percent/internal/workload"
)

func checkParse(t testing.TB, s Subject, query string) {
	t.Helper()
	want, wantFailure := s.Model.Parse(query)
	if len(want) > percent.MaxParams {
		return
	}
	wantPairs := s.Model.Pairs(query)
	EachLevel(func(level codec.Level) {
		if got, err := s.ParseQuery(query); !slices.Equal(got, want) || FailureOf(t, err) != wantFailure {
			t.Fatalf("%s: %s.ParseQuery(%q) = %q, %v, want %q, %v", level, s.Name, query, got, err, want, wantFailure)
		}
		var got []Parsed
		for param, err := range s.Pairs(query) {
			got = append(got, Parsed{Param: param, Failure: FailureOf(t, err)})
		}
		if !slices.Equal(got, wantPairs) {
			t.Fatalf("%s: %s.Pairs(%q) = %v, want %v", level, s.Name, query, got, wantPairs)
		}
	})
}

func checkWrite(t testing.TB, s Subject, p percent.Params) {
	t.Helper()
	want := s.Model.Write(p)
	EachLevel(func(level codec.Level) {
		call := fmt.Sprintf("%s: %s: writing %q", level, s.Name, p)
		if got := s.EncodeQuery(p); got != want {
			t.Fatalf("%s = %q, want %q", call, got, want)
		}
		checkAppend(t, call, want, func(dst []byte) []byte { return s.AppendQuery(dst, p) })
	})
	e := s.Encoding
	if slices.ContainsFunc(p, func(param percent.Param) bool { return !utf8.ValidString(param.Name + " " + param.Value) }) {
		e = e.Binary()
	}
	if got, err := e.ParseQuery(want); len(p) <= percent.MaxParams && (!slices.Equal(got, p) || err != nil) {
		t.Fatalf("%s: %q comes back as %q, %v", s.Name, p, got, err)
	}
}

func TestQueriesAgainstReference(t *testing.T) {
	for seed := range Trials(2500) {
		r := NewRand(seed)
		s := Derive(seed % 40)
		checkParse(t, s, r.Query(r.Size()%100, true))
		checkWrite(t, s, r.Params(r.Size()%30))
	}
	for n := range 600 { // each delimiter and escape, across each edge of a chunk
		for _, unit := range []string{"&", "=", "a&", "%26"} {
			checkParse(t, Subjects[2], strings.Repeat(unit, n)[:n]+"k=%C3%A9&")
		}
	}
}

func TestParseQuery(t *testing.T) {
	for _, c := range []struct {
		e       *percent.Encoding
		query   string
		want    []string
		failure Failure
	}{
		{percent.Form, "?a=1;b=2&&c&=&d==+", []string{"?a", "1;b=2", "c", "", "", "", "d", "= "}, Failure{}},
		{percent.Form, "rate=15%&x=%zz%41", []string{"rate", "15%", "x", "%zzA"}, Failure{}},
		{percent.Form, "k=%C3%28%E2%82%F0%9F%8D&z", []string{"k", "\uFFFD(\uFFFD\uFFFD", "z", ""}, Failure{Err: percent.ErrInvalidText, Offset: 2}},
		{percent.Form, "%C3=%A9", []string{"\uFFFD", "\uFFFD"}, Failure{Err: percent.ErrInvalidText, Offset: 0}},
		{percent.URI, "a%26=%2F+", []string{"a&", "/+"}, Failure{}},
		{percent.RFC3986, "a=1&b=%4", nil, Failure{Err: percent.ErrBadEscape, Offset: 6}},
	} {
		if got, err := c.e.ParseQuery(c.query); !slices.Equal(got, percent.NewParams(c.want...)) || FailureOf(t, err) != c.failure {
			t.Errorf("parsing %q = %q, %v, want %q, %v", c.query, got, err, c.want, c.failure)
		}
	}
	checkMessages(t, map[string]error{
		`invalid text "%FF" at offset 17 in the value of parameter 2: not valid UTF-8; check the charset of the input`:              ErrorOf(percent.ParseQuery("token=secret&&pw=%FFsecret")),
		`bad escape "%4" at offset 1 in the name of parameter 1: % must be followed by two hex digits; write a percent sign as %25`: ErrorOf(percent.URI.ParseQuery("a%4=secret")),
		`too many parameters at offset 20000: the limit is 10000; read a longer query with Encoding.Pairs`:                          ErrorOf(percent.ParseQuery(strings.Repeat("a&", 10000) + "a")),
	})
}

func TestNoPairsIsNil(t *testing.T) {
	for _, query := range []string{"", "&&"} {
		if p, err := percent.ParseQuery(query); p != nil || err != nil {
			t.Errorf("ParseQuery(%q) = %#v, %v", query, p, err)
		}
	}
}

func TestPairsStopsOnBreak(t *testing.T) {
	var names []string
	for param := range percent.Form.Pairs("a&b&c") {
		names = append(names, param.Name)
		if param.Name == "b" {
			break
		}
	}
	if !slices.Equal(names, []string{"a", "b"}) {
		t.Errorf("got %q", names)
	}
}

func TestMaxParams(t *testing.T) {
	if p, err := percent.ParseQuery(strings.Repeat("a&&", percent.MaxParams)); len(p) != percent.MaxParams || err != nil {
		t.Errorf("at the limit: %d params, %v", len(p), err)
	}
	over := strings.Repeat("%FF&", 1<<20)
	if n := allocated(func() {
		if p, err := percent.ParseQuery(over); p != nil || FailureOf(t, err) != (Failure{Err: percent.ErrTooManyParams, Offset: 4 * percent.MaxParams}) {
			t.Errorf("over the limit: %d params, %v", len(p), err)
		}
	}); n > 16<<10 {
		t.Errorf("the rejection allocated %d bytes", n)
	}
	n := 0
	for range percent.Form.Pairs(strings.Repeat("a&", 2*percent.MaxParams)) {
		n++
	}
	if n != 2*percent.MaxParams {
		t.Errorf("Pairs gave %d params", n)
	}
}

func TestQueryMemoryIsLinear(t *testing.T) {
	var many percent.Params
	for i := range 1000 {
		many.Add(fmt.Sprint(i), "v")
	}
	for _, unit := range []string{"%zz", "%FF", "\xff", "&", "k&", "%41&"} {
		query := strings.Repeat(unit, 1<<18)
		for name, f := range map[string]func(){
			"ParseQuery":   func() { percent.ParseQuery(query) },
			"SetURLParams": func() { percent.SetURLParams("?"+query, many) },
		} {
			if n := allocated(f); n > 32*uint64(len(query)) {
				t.Errorf("%s allocated %d bytes for %d of %q", name, n, len(query), unit)
			}
		}
	}
}

func TestParsedPairsHoldNoSpareCopies(t *testing.T) {
	query := strings.Repeat("a="+strings.Repeat("\xff", 400)+"&", 2000)
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	p, _ := percent.ParseQuery(query)
	runtime.GC()
	runtime.ReadMemStats(&after)
	if live := int(after.HeapAlloc) - int(before.HeapAlloc); live > 4*len(query) || len(p) != 2000 {
		t.Errorf("%d params from %d bytes keep %d alive", len(p), len(query), live)
	}
}

func TestWPTQueries(t *testing.T) {
	for _, file := range []string{"wpt/urlencoded-parser.json", "wpt/urlsearchparams-sort.json"} {
		for _, c := range sharedJSON[struct {
			Input  string
			Output [][2]string
		}](t, file) {
			p, _ := percent.ParseQuery(c.Input)
			if strings.Contains(file, "sort") {
				p.Sort()
			}
			if diff := cmp.Diff(c.Output, ToArrays(p)); diff != "" {
				t.Errorf("%s: %q:\n%s", file, c.Input, diff)
			}
		}
	}
}

func TestNetHTTP(t *testing.T) {
	// The server answers with what net/http read, as net/url writes it.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := r.ParseForm(); err != nil {
			t.Error(err)
		}
		if p := Must(percent.ParseQuery(r.URL.RawQuery)); !cmp.Equal(p.Values(), r.URL.Query()) {
			t.Errorf("the server reads %q as %q, and net/http as %q", r.URL.RawQuery, p, r.URL.Query())
		}
		fmt.Fprint(w, r.URL.Query().Encode(), "\n", r.PostForm.Encode())
	}))
	defer server.Close()
	for seed := range Trials(200) {
		r := NewRand(seed)
		query, form := r.Params(r.IntN(8)), r.Params(r.IntN(8))
		resp := Must(server.Client().Post(percent.AddURLParams(server.URL, query), "application/x-www-form-urlencoded", strings.NewReader(form.Encode())))
		gotQuery, gotForm, _ := strings.Cut(string(Must(io.ReadAll(resp.Body))), "\n")
		resp.Body.Close()
		got := []url.Values{Must(percent.ParseQuery(gotQuery)).Values(), Must(percent.ParseQuery(gotForm)).Values()}
		if diff := cmp.Diff([]url.Values{query.Values(), form.Values()}, got); diff != "" {
			t.Fatal(diff)
		}
	}
}

func TestQueryAllocs(t *testing.T) {
	for seed := range uint64(200) {
		r := NewRand(seed)
		p := r.Params(1 + r.Size()%300)
		query := p.Encode()
		dst := make([]byte, 0, len(query))
		checkAllocs(t, "Encode to "+query, 1, func() { sink = p.Encode() })
		checkAllocs(t, "AppendQuery to "+query, 0, func() { percent.Form.AppendQuery(dst, p) })
		checkAllocs(t, "ParseQuery of "+query, 2, func() { percent.ParseQuery(query) })
	}
	checkAllocs(t, "ParseQuery without escapes", 1, func() { percent.ParseQuery("a=1&b=é") })
	checkAllocs(t, "ParseQuery with a stray %", 2, func() { percent.ParseQuery("a=1%&b=%41&c=+") })
	checkAllocs(t, "Pairs", 0, func() {
		for param := range percent.Form.Pairs("a=1&b&c=é") {
			sink = param.Value
		}
	})
	strays := strings.Repeat("a=5%&", 500)
	checkAllocs(t, "ParseQuery with many a stray %", 2, func() { percent.ParseQuery(strays) })
}

func BenchmarkParseQuery(b *testing.B) {
	versus(b, queries(),
		func(q string) percent.Params { return Must(percent.ParseQuery(q)) },
		func(q string) url.Values { return Must(url.ParseQuery(q)) })
}

func BenchmarkParamsEncode(b *testing.B) {
	type input struct {
		params percent.Params
		values url.Values
	}
	versus(b, workload.Map(queries(), func(q string) input { return input{Must(percent.ParseQuery(q)), Must(url.ParseQuery(q))} }),
		func(in input) string { return in.params.Encode() },
		func(in input) string { return in.values.Encode() })
}
