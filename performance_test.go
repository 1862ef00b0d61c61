package percent_test

import (
	"net/url"
	"runtime"
	"strings"
	"testing"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/workload"

	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
)

var sink string

func checkAllocs(t *testing.T, name string, most int, f func()) {
	t.Helper()
	if codec.Instrumented {
		t.Skip("the race detector and the sanitizers change what is allocated")
	}
	EachLevel(func(level codec.Level) {
		t.Helper()
		if got := testing.AllocsPerRun(3, f); int(got) > most {
			t.Errorf("%s: %.200s: %v allocations, want at most %d", level, name, got, most)
		}
	})
}

func changes(in, out string) int {
	if in == out {
		return 0
	}
	return 1
}

func TestAllocs(t *testing.T) {
	for _, unit := range []string{"a", "a b", "a+", "é", "%20", "%E2%82%AC", "%2F", "50% ", "%41%", "%u20AC"} {
		for _, n := range []int{0, 1, 7, 30, 41, 104, 121, 313, 5000} {
			for _, in := range []string{strings.Repeat(unit, n), strings.Repeat("x", n) + unit, strings.Repeat(unit, n) + "%41"} {
				src := []byte(in)
				for _, s := range Subjects[:3] {
					name := s.Name + " on " + in
					want := s.Model.Encode(in)
					dst := make([]byte, 0, len(want))
					checkAllocs(t, "Encode: "+name, changes(in, want), func() { sink = s.Encode(in) })
					checkAllocs(t, "AppendEncode: "+name, 0, func() { s.AppendEncode(dst, src) })
					if want, f := s.Model.Decode(in); f.Err == nil {
						dst := make([]byte, 0, len(want))
						checkAllocs(t, "Decode: "+name, changes(in, want), func() { sink, _ = s.Decode(in) })
						checkAllocs(t, "AppendDecode: "+name, 0, func() { s.AppendDecode(dst, src) })
						checkAllocs(t, "AppendDecode to nil: "+name, 1, func() { s.AppendDecode(nil, src) })
					}
				}
			}
		}
	}
}

func TestStrictDecodersWasteNoMemory(t *testing.T) {
	if codec.Instrumented {
		t.Skip("the race detector and the sanitizers change what is allocated")
	}
	const n = 1 << 20
	escapes, bad, sjis := strings.Repeat("%41", n/3), strings.Repeat("\xff", n), lookup("sjis")
	sjis.Decode(percent.Form, "builds the tables")
	for name, c := range map[string]struct {
		most uint64
		f    func()
	}{
		"a result of a third the size": {n / 2, func() { percent.DecodeURIComponent(escapes) }},
		"an early error":               {n / 100, func() { percent.DecodeURIComponent(bad) }},
		"an early error in a charset":  {3 * n, func() { sjis.Decode(percent.Component, bad) }},
	} {
		if got := allocated(c.f); got > c.most {
			t.Errorf("%s: %d bytes, want at most %d", name, got, c.most)
		}
	}
}

func TestBuffersStayOnStack(t *testing.T) {
	checkAllocs(t, "Append forms", 0, func() {
		var a, b [64]byte
		escaped := percent.Form.AppendEncode(a[:0], []byte("a é"))
		if text, _ := percent.Form.AppendDecode(b[:0], escaped); string(text) != "a é" {
			t.Error("wrong result")
		}
	})
}

func TestShortResultsFreeLongInputs(t *testing.T) {
	p := percent.NewParams("big", "1")
	drop := func(percent.Param) (string, bool) { return "", false }
	for name, edit := range map[string]func(big string) string{
		"DeleteURLParams":  func(big string) string { return percent.DeleteURLParams("/p?a&big="+big, "big") },
		"SetURLParams":     func(big string) string { return percent.SetURLParams("/p?big="+big, p) },
		"RewriteURLParams": func(big string) string { return percent.RewriteURLParams("/p?big="+big, drop) },
		"AddURLParams":     func(big string) string { return percent.AddURLParams("/p"+big, nil) },
		"QueryOf":          func(big string) string { return percent.QueryOf("/p?a#" + big + "x") },
		"Deleting":         func(big string) string { return string(percent.RawQuery("a&big=" + big).Deleting("big")) },
		"Setting":          func(big string) string { return string(percent.RawQuery("big=" + big).Setting(p)) },
	} {
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		result := edit(strings.Repeat(" ", 10<<20))
		runtime.GC()
		runtime.ReadMemStats(&after)
		if live := int64(after.HeapAlloc) - int64(before.HeapAlloc); live > 1<<20 {
			t.Errorf("%s: %q keeps %d bytes alive", name, result, live)
		}
		runtime.KeepAlive(result)
	}
}

// allocated returns the number of bytes that f allocates.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// versus runs a function of this package and its nearest equivalent in net/url as two sub-benchmarks.
// To see them side by side, pipe the output of go test -bench . to benchstat -col /impl.
func versus[T, A, B any](b *testing.B, inputs []T, ours func(T) A, peer func(T) B) {
	b.Run("impl=neturl", func(b *testing.B) { cycle(b, inputs, peer) })
	b.Run("impl=percent", func(b *testing.B) { cycle(b, inputs, ours) })
}

// cycle calls f on one input after another. With only one input, the processor would learn every branch.
func cycle[T, R any](b *testing.B, inputs []T, f func(T) R) {
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if i == len(inputs) {
			i = 0
		}
		f(inputs[i])
	}
}

// eachText runs f on each of the main kinds of text.
func eachText(b *testing.B, f func(b *testing.B, texts []string)) {
	run := func(name string, next func(workload.Source) string) {
		b.Run("text="+name, func(b *testing.B) { f(b, workload.Make(next)) })
	}
	run("latin", workload.Latin)
	run("asian", workload.Asian)
	run("url", workload.Source.URL)
	run("json", workload.JSON)
	run("token", workload.Token)
}

func queries() []string {
	return workload.Make(func(s workload.Source) string { return s.Query(12) })
}

// longURLs returns URLs of about 250 bytes, with about 8 parameters.
func longURLs() []string {
	return workload.Make(func(s workload.Source) string { return s.URL() + "&page=2&" + s.Query(s.Between(1, 6)) + "#top" })
}

func parsed(rawURL string) *url.URL { return Must(url.Parse(rawURL)) }
