package percent_test

import (
	"fmt"
	"net/url"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/percent/percent"
	"github.com/percent/percent/internal/codec"
	. "github.com/percent/percent/internal/testkit"
	"github.com/percent/percent/internal/workload"
)

// checkAppend calls f with no buffer, and with room for less than, exactly and
// more than want. It must keep the contents of dst, and write nothing past its capacity.
func checkAppend(t testing.TB, call, want string, f func(dst []byte) []byte) {
	t.Helper()
	if got := f(nil); string(got) != want {
		t.Fatalf("%s to nil = %q, want %q", call, got, want)
	}
	for _, room := range []int{len(want) / 2, len(want), len(want) + 9, 3*len(want) + 400} {
		buf := []byte("ab" + strings.Repeat("#", room+64))
		if got := f(buf[: 2 : 2+room]); string(got) != "ab"+want {
			t.Fatalf("%s with room for %d = %q, want %q", call, room, got, "ab"+want)
		}
		if string(buf[2+room:]) != strings.Repeat("#", 64) {
			t.Fatalf("%s with room for %d wrote past it", call, room)
		}
	}
}

func checkEncode(t testing.TB, s Subject, in string) {
	t.Helper()
	want := s.Model.Encode(in)
	EachLevel(func(level codec.Level) {
		call := fmt.Sprintf("%s: %s: encoding %q", level, s.Name, in)
		if got := s.Encode(in); got != want {
			t.Fatalf("%s = %q, want %q", call, got, want)
		}
		checkAppend(t, call, want, func(dst []byte) []byte { return s.AppendEncode(dst, []byte(in)) })
		checkAppend(t, call, want, func(dst []byte) []byte { return s.AppendEncodeString(dst, in) })
	})
}

func checkDecode(t testing.TB, s Subject, in string) {
	t.Helper()
	want, wantFailure := s.Model.DecodeString(in)
	EachLevel(func(level codec.Level) {
		call := fmt.Sprintf("%s: %s: decoding %q", level, s.Name, in)
		got, err := s.Decode(in)
		if got != want || FailureOf(t, err) != wantFailure {
			t.Fatalf("%s = %q, %v, want %q, %v", call, got, err, want, wantFailure)
		}
		checkAppend(t, call, want, func(dst []byte) []byte {
			dst, appendErr := s.AppendDecode(dst, []byte(in))
			if fmt.Sprint(appendErr) != fmt.Sprint(err) {
				t.Fatalf("%s: AppendDecode gives %v, Decode %v", call, appendErr, err)
			}
			return dst
		})
	})
}

func checkRoundTrip(t testing.TB, s Subject, in string) {
	t.Helper()
	if strings.Contains(s.Model.Keep, "%") {
		return
	}
	e := s.Encoding
	if !utf8.ValidString(in) {
		e = e.Binary()
	}
	if got, err := e.Decode(e.Encode(in)); got != in || err != nil {
		t.Fatalf("%s: %q comes back as %q, %v", s.Name, in, got, err)
	}
}

func TestClasses(t *testing.T) {
	got := []string{percent.GenDelims, percent.SubDelims, percent.Reserved}
	if diff := cmp.Diff([]string{":/?#[]@", "!$&'()*+,;=", ":/?#[]@!$&'()*+,;="}, got); diff != "" {
		t.Error(diff)
	}
	for c := range rune(256) {
		if strings.ContainsRune(percent.Unreserved, c) != strings.ContainsRune(Alnum+"-._~", c) {
			t.Errorf("Unreserved is wrong about %q", c)
		}
	}
}

func TestEveryByte(t *testing.T) {
	for _, s := range Subjects {
		for c := range 256 {
			in := string([]byte{byte(c)})
			for _, pad := range []string{"", strings.Repeat("x", 40)} {
				checkEncode(t, s, in+pad)
				for _, form := range []string{in, "%" + in + "1", "%4" + in, Model{}.Encode(in)} {
					checkDecode(t, s, form+pad)
				}
			}
		}
	}
}

// Each oddity is put at each place around the edges of words, blocks and pieces.
func TestEveryPosition(t *testing.T) {
	oddities := []string{"%41", "+", "%", "%4", "%2F", "é", "%F0%9F%92%A9", "%F0%9F%92", "\xe2\x82", "%C3\xa9", "%%41"}
	for _, s := range Subjects[:3] {
		for _, span := range [][2]int{{0, 135}, {298, 322}, {8178, 8196}} {
			for n := span[0]; n < span[1]; n++ {
				for _, odd := range oddities {
					lead := strings.Repeat("a", n)
					if n > 200 {
						lead = "%20" + lead[3:] // a plain prefix is not cut into pieces
					}
					checkEncode(t, s, lead+odd)
					checkDecode(t, s, lead+odd)
					checkDecode(t, s, lead+odd+strings.Repeat("z", 35))
				}
			}
		}
	}
}

func TestAgainstReference(t *testing.T) {
	for seed := range Trials(6000) {
		r := NewRand(seed)
		s := Derive(seed>>r.IntN(2)*uint64(r.IntN(2)) + uint64(r.IntN(8)))
		text, escaped := r.Text(r.Size()), r.Escaped(r.Size(), true)
		checkEncode(t, s, text)
		checkEncode(t, s, escaped)
		checkDecode(t, s, escaped)
		checkRoundTrip(t, s, text)
		checkRoundTrip(t, s, escaped)
	}
}

func TestPanics(t *testing.T) {
	for name, f := range map[string]func(){
		"Keeping non-ASCII":  func() { percent.Component.Keeping("é") },
		"Keeping a control":  func() { percent.Component.Keeping("\n") },
		"Keeping DEL":        func() { percent.Component.Keeping("\x7f") },
		"Escaping non-ASCII": func() { percent.Component.Escaping("\x80") },
		"NewParams, odd":     func() { percent.NewParams(strings.Fields("a b c")...) },
		"Form.Keeping +":     func() { percent.Form.Keeping("+") },
		"Form.Keeping space": func() { percent.Form.Escaping(" ").Keeping(" ") },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if msg, _ := recover().(string); !strings.HasPrefix(msg, "percent: ") {
					t.Errorf("panicked with %q, want the package's own message", msg)
				}
			}()
			f()
		})
	}
}

func TestOverlap(t *testing.T) {
	for seed := range Trials(1000) {
		r := NewRand(seed)
		s, in := Subjects[seed%3], r.Escaped(r.Size(), true)
		buf := make([]byte, 4*len(in)+200)
		dstAt, srcAt := r.IntN(100), r.IntN(100)
		dst, src := buf[:dstAt], buf[srcAt:srcAt+len(in)]
		EachLevel(func(level codec.Level) {
			copy(src, in)
			if got := s.AppendEncode(dst, src)[dstAt:]; string(got) != s.Model.Encode(in) {
				t.Fatalf("%s: %s: encoding %q from %d to %d = %q", level, s.Name, in, srcAt, dstAt, got)
			}
			copy(src, in)
			want, wantFailure := s.Model.DecodeString(in)
			if got, err := s.AppendDecode(dst, src); string(got[dstAt:]) != want || FailureOf(t, err) != wantFailure {
				t.Fatalf("%s: %s: decoding %q from %d to %d = %q, %v", level, s.Name, in, srcAt, dstAt, got[dstAt:], err)
			}
		})
	}
}

func TestConcurrentUse(t *testing.T) {
	var wg sync.WaitGroup
	for seed := range uint64(8) {
		wg.Add(1)
		go func() {
			defer wg.Done()
			r := NewRand(seed)
			for range 100 {
				in := r.Text(r.Size())
				if got, err := percent.Form.LowerHex().Decode(percent.FormEncode(in)); got != in || err != nil {
					t.Errorf("%q comes back as %q, %v", in, got, err)
				}
			}
		}()
	}
	wg.Wait()
}

// No kernel is given more than 64 KB at once, so put each oddity across that edge.
func TestEdgeOfChunk(t *testing.T) {
	for _, odd := range []string{"", " ", "é", "😀", "%C3%A9", "\xe2\x82", "%"} {
		for n := 64<<10 - 5; n <= 64<<10+1; n++ {
			in := strings.Repeat("a", n) + odd + "z"
			checkEncode(t, Subjects[2], in)
			checkEncode(t, Subjects[2], " "+in)
			checkDecode(t, Subjects[n%3], in)
		}
	}
}

func TestRunsOfEscapes(t *testing.T) {
	for seed := range Trials(4000) {
		checkDecode(t, Subjects[seed%3], NewRand(seed).Runs())
	}
}

func benchmarkEncoder(b *testing.B, encode, peer func(string) string) {
	eachText(b, func(b *testing.B, texts []string) { versus(b, texts, encode, peer) })
}

func benchmarkDecoder(b *testing.B, encode func(string) string, decode, peer Call) {
	eachText(b, func(b *testing.B, texts []string) {
		versus(b, workload.Map(texts, encode), func(s string) string { return Must(decode(s)) }, func(s string) string { return Must(peer(s)) })
	})
}

func BenchmarkEncodeURIComponent(b *testing.B) {
	benchmarkEncoder(b, percent.EncodeURIComponent, url.QueryEscape)
}

func BenchmarkDecodeURIComponent(b *testing.B) {
	benchmarkDecoder(b, percent.EncodeURIComponent, percent.DecodeURIComponent, url.QueryUnescape)
}

func BenchmarkEncodeURI(b *testing.B) { benchmarkEncoder(b, percent.EncodeURI, url.PathEscape) }

func BenchmarkDecodeURI(b *testing.B) {
	benchmarkDecoder(b, percent.EncodeURI, percent.DecodeURI, url.PathUnescape)
}

func BenchmarkFormEncode(b *testing.B) { benchmarkEncoder(b, percent.FormEncode, url.QueryEscape) }

func BenchmarkFormDecode(b *testing.B) {
	benchmarkDecoder(b, percent.FormEncode, percent.FormDecode, url.QueryUnescape)
}
