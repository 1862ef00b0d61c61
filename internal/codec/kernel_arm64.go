//go:build !purego && !race && !msan && !asan

package codec

// Levels returns the levels that this processor can run, the fastest first.
// Every arm64 processor that Go runs on has NEON.
func Levels() []Level { return []Level{NEON, Portable} }

// The NEON back end has no kernel for this.
func cut(cuts *cutList, s string) (n, escapes int) { return cutPortable(cuts, s) }

// The NEON back end.

//go:noescape
func spanNEON(e *Encoder, s string) int

//go:noescape
func escapedLenNEON(e *Encoder, s string) int

//go:noescape
func escapeNEON(e *Encoder, dst []byte, s string) int

//go:noescape
func scanNEON(d *Decoder, s string) (n int, high bool)

//go:noescape
func unescapeNEON(d *Decoder, dst []byte, s string) (n, read int, checkIn, checkOut bool)

//go:noescape
func validNEON(s string) bool

// Only assembly refers to the versions of a kernel, so the compiler would not
// notice if their signatures differed. This makes it check.
var (
	_ = [...]func(*Encoder, string) int{span, spanPortable, spanNEON}
	_ = [...]func(*Encoder, string) int{escapedLen, escapedLenPortable, escapedLenNEON}
	_ = [...]func(*Encoder, []byte, string) int{escape, escapePortable, escapeNEON}
	_ = [...]func(*Decoder, string) (int, bool){scan, scanPortable, scanNEON}
	_ = [...]func(*Decoder, []byte, string) (int, int, bool, bool){unescape, unescapePortable, unescapeNEON}
	_ = [...]func(string) bool{valid, validPortable, validNEON}
)
