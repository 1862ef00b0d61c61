package percent_test

import (
	"strings"
	"testing"

	"github.com/percent/percent/internal/codec"

	"github.com/percent/percent"
)

var sink string

func checkAllocs(t *testing.T, name string, most int, f func()) {
	t.Helper()
	if codec.Instrumented {
		t.Skip("the race detector and the sanitizers change what is allocated")
	}
	eachLevel(func(level codec.Level) {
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
				for _, s := range subjects[:3] {
					name := s.name + " on " + in
					want := s.model.encode(in)
					dst := make([]byte, 0, len(want))
					checkAllocs(t, "Encode: "+name, changes(in, want), func() { sink = s.Encode(in) })
					checkAllocs(t, "AppendEncode: "+name, 0, func() { s.AppendEncode(dst, src) })
					if want, f := s.model.decode(in); f.Err == nil {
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
		"an early fault":               {n / 100, func() { percent.DecodeURIComponent(bad) }},
		"an early fault in a charset":  {3 * n, func() { sjis.Decode(percent.Component, bad) }},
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
