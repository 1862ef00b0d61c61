package codec

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

func eachLevel(f func()) {
	defer SetLevel(Levels()[0])
	for _, l := range Levels() {
		SetLevel(l)
		f()
	}
}

// checkKernels holds the kernels of every level to their contracts, on any set.
func checkKernels(t *testing.T, set Set, plus bool, s string) {
	eachLevel(func() {
		checkEncoderKernels(t, set.Without(" "), plus, s)
		checkDecoderKernels(t, Rules{Strict: true, PlusAsSpace: plus}, s)
		checkDecoderKernels(t, Rules{Strict: true, PlusAsSpace: plus, Preserved: set}, s)
		checkCut(t, s[:min(len(s), splitChunk)])
		if got := valid(s); got != utf8.ValidString(s) {
			t.Fatalf("%v: valid(%q) = %v", level, s, got)
		}
	})
}

// checkPrefix checks what span and scan return, given the longest prefix that they may.
func checkPrefix(t *testing.T, kernel, s string, got, longest int) {
	if got > longest || got < longest-8 || longest == len(s) && got != longest {
		t.Fatalf("%v: %s(%q) = %d, want %d", level, kernel, s, got, longest)
	}
}

// withFence returns room for size bytes, and a function that reports whether anything was written after them.
func withFence(size int) (room []byte, crossed func() bool) {
	fence := strings.Repeat("\xAA", 128)
	buf := append(make([]byte, size), fence...)
	return buf[:size:size], func() bool { return string(buf[size:]) != fence }
}

func checkEncoderKernels(t *testing.T, kept Set, plus bool, s string) {
	var want []byte
	longest := len(s)
	for i, c := range []byte(s) {
		switch {
		case kept.Has(c):
			want = append(want, c)
			continue
		case c == ' ' && plus:
			want = append(want, '+')
		default:
			want = fmt.Appendf(want, "%%%02X", c)
		}
		longest = min(longest, i)
	}
	e := NewEncoder(kept, plus, false)
	checkPrefix(t, "span", s, span(e, s), longest)
	got, crossed := withFence(len(want) + encodeSlack)
	if n := escape(e, got, s); string(got[:n]) != string(want) || escapedLen(e, s) != len(want) || crossed() {
		t.Fatalf("%v: escape(%q) keeping %x = %q, of length %d, want %q", level, s, kept, got[:n], escapedLen(e, s), want)
	}
}

// slowUnescape decodes s up to its first stray %, and returns how much that is.
func slowUnescape(r Rules, s string) (out []byte, read int) {
	for ; read < len(s); read++ {
		c := s[read]
		if c == '+' && r.PlusAsSpace {
			c = ' '
		} else if c == '%' {
			value, err := strconv.ParseUint(s[read+1:min(read+3, len(s))], 16, 8)
			if err != nil || read+3 > len(s) {
				break
			}
			if !r.Preserved.Has(byte(value)) {
				c, read = byte(value), read+2
			}
		}
		out = append(out, c)
	}
	return out, read
}

func checkDecoderKernels(t *testing.T, r Rules, s string) {
	d := NewDecoder(r)
	stops := map[bool]string{false: "%", true: "%+"}[r.PlusAsSpace]
	plain, high := scan(d, s)
	checkPrefix(t, "scan", s, plain, strings.IndexAny(s+"%", stops))

	got, crossed := withFence(len(s) + decodeSlack)
	n, read, checkIn, checkOut := unescape(d, got, s)
	want, stray := slowUnescape(r, s)
	rest, _ := slowUnescape(r, s[read:])
	if read > stray || read < stray-66 || stray == len(s) && read < stray || string(got[:n])+string(rest) != string(want) || crossed() {
		t.Fatalf("%v: unescape(%q) under %v = %q, up to %d; want %q, up to %d", level, s, r, got[:n], read, want, stray)
	}
	if HasStray(s) != (stray < len(s)) {
		t.Fatalf("%v: HasStray(%q) = %v", level, s, HasStray(s))
	}
	if !high && !isASCII(s[:plain]) || !checkIn && !utf8.ValidString(s[:read]) || !checkOut && !utf8.Valid(got[:n]) {
		t.Fatalf("%v: %q is wrongly said to need no check", level, s)
	}
}

func checkCut(t *testing.T, s string) {
	var want []delimiter
	for i, c := range []byte(s) {
		if c == '&' || c == '=' {
			want = append(want, newDelimiter(i-2*strings.Count(s[:i], "%"), c == '&'))
		}
	}
	var cuts cutList
	if n, escapes := cut(&cuts, s); !slices.Equal(cuts[:n], want) || escapes != strings.Count(s, "%") {
		t.Fatalf("%v: cut(%q) = %v, %d, want %v", level, s, cuts[:n], escapes, want)
	}
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

func TestKernels(t *testing.T) {
	t.Log("levels:", Levels())
	r := rand.New(rand.NewPCG(1, 2))
	parts := []string{"%C3%A9", "%2f", "a", "&", "=", "Z", "7", " ", "+", "/", "\x00", "é", "€", "😀", "%41", "%", "\xff", "\xb1"}
	trials := 20000
	if testing.Short() {
		trials /= 4
	}
	for range trials {
		var set Set
		for i := range set {
			set[i] = byte(r.Uint32() | r.Uint32())
		}
		var b strings.Builder
		// Use a few of the parts or many, so that some inputs are long runs of one kind.
		from := r.IntN(3)
		choices := 1 + r.IntN(len(parts)-from)
		for range r.IntN(120) {
			b.WriteString(parts[from+r.IntN(choices)])
		}
		checkKernels(t, set, r.IntN(2) == 0, b.String()+parts[r.IntN(len(parts))][:r.IntN(2)])
	}
}

// Every byte, in each of the three places of an escape, within a long run of them.
func TestEveryByteInARun(t *testing.T) {
	for _, at := range []int{0, 1, 2, 60, 61, 62, 63, 64, 65, 100, 101, 102} {
		for c := range 256 {
			run := []byte(strings.Repeat("%e6", 60))
			run[at] = byte(c)
			eachLevel(func() { checkDecoderKernels(t, Rules{Strict: true}, string(run)) })
		}
	}
}

// The validators look at nibbles, so these bytes stand for all that they tell apart.
func TestValidEverySequence(t *testing.T) {
	later := []byte{0x00, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC2, 0xE0, 0xF0, 0xFF}
	places := []int{29, 31, 0, 13, 14, 15, 28, 30, 60, 61, 62, 63}
	if testing.Short() {
		places = places[:2]
	}
	eachLevel(func() {
		for _, at := range places {
			buf := []byte(strings.Repeat("a", 70))
			for first := range 256 {
				for i := range len(later) * len(later) * len(later) {
					n := len(later)
					buf[at], buf[at+1], buf[at+2], buf[at+3] = byte(first), later[i%n], later[i/n%n], later[i/n/n]
					for _, end := range []int{at + 1, at + 2, at + 3, at + 4, len(buf)} {
						if s := UnsafeString(buf[:end]); valid(s) != utf8.ValidString(s) {
							t.Fatalf("%v: valid(%q) = %v", level, s, valid(s))
						}
					}
				}
			}
		}
	})
}

func TestInstrumentedBuildsArePortable(t *testing.T) {
	if Instrumented && !slices.Equal(Levels(), []Level{Portable}) {
		t.Errorf("the detector cannot see the writes of %v", Levels())
	}
}

func FuzzKernels(f *testing.F) {
	f.Add([]byte("0123456789abcdef"), true, "a+b%2F%E2%82%AC é and enough more to fill a block%41")
	f.Add([]byte{}, false, strings.Repeat("%E6%97%A5", 30)+"&=%")
	f.Fuzz(func(t *testing.T, bits []byte, plus bool, s string) {
		var set Set
		copy(set[:], bits)
		checkKernels(t, set, plus, s)
	})
}
