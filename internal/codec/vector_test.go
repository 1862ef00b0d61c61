package codec

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func needVector(t testing.TB) {
	if !Vector {
		t.Skip("no vector kernels in this build or on this processor")
	}
}

// checkKernels compares each kernel with its portable twin, on any set.
func checkKernels(t *testing.T, set Set, plus bool, s string) {
	span := 0
	for span < len(s) && set.Has(s[span]) {
		span++
	}
	if got := spanAVX2(&set, s); got != span {
		t.Fatalf("span of %q in %x = %d, want %d", s, set, got, span)
	}
	if got, want := validAVX2(s), utf8.ValidString(s); got != want {
		t.Fatalf("valid(%q) = %v", s, got)
	}

	var cuts, wantCuts cutList
	chunk := s[:min(len(s), splitChunk)]
	nCuts, escapes := cutAVX2(&cuts, chunk)
	if n, wantEscapes := cutPortable(&wantCuts, chunk); !slices.Equal(cuts[:nCuts], wantCuts[:n]) || escapes != wantEscapes {
		t.Fatalf("cut(%q) = %v, %d, want %v, %d", chunk, cuts[:nCuts], escapes, wantCuts[:n], wantEscapes)
	}

	got, want := make([]byte, 3*len(s)+encodeSlack), make([]byte, 3*len(s)+encodeSlack)
	e := NewEncoder(set.Without(" "), plus, plus)
	n, m := escapeAVX2(e, &got[0], s), e.escapePortable(want, s)
	if string(got[:n]) != string(want[:m]) || e.Len(s) != m || e.lenPortable(s) != m {
		t.Fatalf("escape(%q) keeping %x = %q, of length %d, want %q", s, set, got[:n], e.Len(s), want[:m])
	}

	for _, asTyped := range []Set{{}, set} {
		d := NewDecoder(Rules{Strict: true, PlusAsSpace: plus, AsTyped: asTyped})
		n, read, highIn, highOut := unescapeAVX2(d, &got[0], s)
		if _, stray, _, _ := d.unescapePortable(want, s); read > stray || read < stray-32 || stray == len(s) && read < stray {
			t.Fatalf("unescape(%q) stops at %d, and the portable loop at %d", s, read, stray)
		}
		// An escape that stays as typed may be cut, so the rules here are lenient.
		m, _, _, _ := NewDecoder(Rules{PlusAsSpace: plus, AsTyped: asTyped}).unescapePortable(want, s[:read])
		if string(got[:n]) != string(want[:m]) {
			t.Fatalf("unescape(%q) leaving %x = %q, want %q", s, asTyped, got[:n], want[:m])
		}
		if !highIn && !isASCII(s[:read]) || !highOut && !isASCII(string(got[:n])) {
			t.Fatalf("unescape(%q) overlooks a byte that is not ASCII", s)
		}
	}
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

func TestKernels(t *testing.T) {
	needVector(t)
	r := rand.New(rand.NewPCG(1, 2))
	parts := []string{"&", "=", "a", "Z", "7", " ", "+", "/", "\x00", "é", "€", "😀", "%41", "%2f", "%C3%A9", "%", "\xff"}
	for range 20000 {
		var set Set
		for i := range set {
			set[i] = byte(r.Uint32() | r.Uint32())
		}
		var b strings.Builder
		choices := 1 + r.IntN(len(parts))
		for range r.IntN(80) {
			b.WriteString(parts[r.IntN(choices)])
		}
		checkKernels(t, set, r.IntN(2) == 0, b.String())
	}
}

// The validator looks at nibbles, so these bytes stand for all that it tells apart.
func TestValidEverySequence(t *testing.T) {
	needVector(t)
	later := []byte{0x00, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC2, 0xE0, 0xF0, 0xFF}
	for _, at := range []int{0, 13, 14, 15, 28, 29, 30, 31} {
		buf := []byte(strings.Repeat("a", 70))
		for first := range 256 {
			for i := range len(later) * len(later) * len(later) {
				n := len(later)
				buf[at], buf[at+1], buf[at+2], buf[at+3] = byte(first), later[i%n], later[i/n%n], later[i/n/n]
				for _, end := range []int{at + 1, at + 2, at + 3, at + 4, len(buf)} {
					if s := UnsafeString(buf[:end]); validAVX2(s) != utf8.ValidString(s) {
						t.Fatalf("valid(%q) = %v", s, validAVX2(s))
					}
				}
			}
		}
	}
}

func FuzzKernels(f *testing.F) {
	needVector(f)
	f.Add([]byte("0123456789abcdef"), true, "a+b%2F%E2%82%AC é and enough more to fill a block%41")
	f.Fuzz(func(t *testing.T, bits []byte, plus bool, s string) {
		var set Set
		copy(set[:], bits)
		checkKernels(t, set, plus, s)
	})
}
