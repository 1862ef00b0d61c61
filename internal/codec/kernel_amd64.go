//go:build !purego && !race && !msan && !asan

package codec

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . -out avx_amd64.s

// Levels returns the levels that this processor can run, the fastest first.
func Levels() []Level {
	levels := [...]Level{AVX512, AVX2, Portable}
	switch x86 := &cpu.X86; {
	case !x86.HasAVX || !x86.HasAVX2 || !x86.HasBMI1 || !x86.HasBMI2 || !x86.HasPOPCNT:
		return levels[2:]
	case !x86.HasAVX512F || !x86.HasAVX512BW || !x86.HasAVX512VBMI || !x86.HasAVX512VBMI2:
		return levels[1:]
	}
	return levels[:]
}

//go:noescape
func cut(cuts *cutList, s string) (n, escapes int)

// The AVX2 back end.

//go:noescape
func spanAVX2(e *Encoder, s string) int

//go:noescape
func escapedLenAVX2(e *Encoder, s string) int

//go:noescape
func escapeAVX2(e *Encoder, dst []byte, s string) int

//go:noescape
func scanAVX2(d *Decoder, s string) (n int, high bool)

//go:noescape
func unescapeAVX2(d *Decoder, dst []byte, s string) (n, read int, checkIn, checkOut bool)

//go:noescape
func validAVX2(s string) bool

//go:noescape
func cutAVX2(cuts *cutList, s string) (n, escapes int)

// The AVX-512 back end.

//go:noescape
func spanAVX512(e *Encoder, s string) int

//go:noescape
func escapedLenAVX512(e *Encoder, s string) int

//go:noescape
func escapeAVX512(e *Encoder, dst []byte, s string) int

//go:noescape
func scanAVX512(d *Decoder, s string) (n int, high bool)

//go:noescape
func unescapeAVX512(d *Decoder, dst []byte, s string) (n, read int, checkIn, checkOut bool)

//go:noescape
func validAVX512(s string) bool

// Only assembly refers to the versions of a kernel, so the compiler would not
// notice if their signatures differed. This makes it check.
var (
	_ = [...]func(*Encoder, string) int{span, spanPortable, spanAVX2, spanAVX512}
	_ = [...]func(*Encoder, string) int{escapedLen, escapedLenPortable, escapedLenAVX2, escapedLenAVX512}
	_ = [...]func(*Encoder, []byte, string) int{escape, escapePortable, escapeAVX2, escapeAVX512}
	_ = [...]func(*Decoder, string) (int, bool){scan, scanPortable, scanAVX2, scanAVX512}
	_ = [...]func(*Decoder, []byte, string) (int, int, bool, bool){unescape, unescapePortable, unescapeAVX2, unescapeAVX512}
	_ = [...]func(string) bool{valid, validPortable, validAVX2, validAVX512}
	_ = [...]func(*cutList, string) (int, int){cut, cutPortable, cutAVX2}
)
