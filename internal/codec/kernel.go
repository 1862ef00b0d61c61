package codec

// Shared code calls the kernels by the names below, which each architecture's
// kernel_*.go declares. Every version of a kernel keeps the same contract.
//
//	span(e *Encoder, s string) int
//
// span returns the length of a prefix of s that e keeps. If e keeps all of s,
// that is len(s). Otherwise it may stop a few bytes early.
//
//	escapedLen(e *Encoder, s string) int
//
// escapedLen returns the length of s once it is escaped.
//
//	escape(e *Encoder, dst []byte, s string) int
//
// escape writes s, escaped, to dst and returns that length. dst must have room
// for encodeSlack more bytes, which may be overwritten.
//
//	scan(d *Decoder, s string) (n int, high bool)
//
// scan returns the length of a prefix of s with no %, and no + if d reads that
// as a space. It may stop early as span does. high is false only if the prefix
// is all ASCII.
//
//	unescape(d *Decoder, dst []byte, s string) (n, read int, checkIn, checkOut bool)
//
// unescape decodes s[:read] to dst[:n]. It reads all of s if every % starts an
// escape, and otherwise it may stop anywhere before the first stray %. checkIn
// and checkOut are false only if s[:read] and dst[:n] are known to be UTF-8; a kernel
// may know that only of ASCII. dst must have room for len(s)+decodeSlack bytes,
// which may all be overwritten.
//
//	valid(s string) bool
//
// valid reports whether s is UTF-8.
//
//	cut(cuts *cutList, s string) (n, escapes int)
//
// cut lists the n delimiters of s, which is at most splitChunk bytes, and counts its %.
//
// A kernel may read past the end of s, but never into another page of memory.
const (
	encodeSlack = 64
	decodeSlack = blockSize + copySize

	// maxChunk is the most input that one call of a kernel may be given. The
	// garbage collector cannot interrupt assembly, and the whole program waits for it.
	maxChunk = 64 << 10
)

// eachChunk calls f for each chunk of an input of the given size, until f
// returns false. It must not be inlined, because the call of f is what lets the
// garbage collector in between two kernels.
//
//go:noinline
func eachChunk(size int, f func(start, end int) bool) {
	for start := 0; start < size && f(start, min(start+maxChunk, size)); {
		start += maxChunk
	}
}

// appendPlain is append(dst, s...), a chunk at a time. dst must have room for s.
func appendPlain(dst []byte, s string) []byte {
	if len(s) <= maxChunk {
		return append(dst, s...)
	}
	room := dst[len(dst) : len(dst)+len(s)]
	eachChunk(len(s), func(start, end int) bool {
		copy(room[start:], s[start:end])
		return true
	})
	return dst[:len(dst)+len(s)]
}

// A Level is a set of kernels.
type Level uint8

const (
	Portable Level = iota
	AVX2
	AVX512 // with VBMI2
	NEON
)

func (l Level) String() string { return [...]string{"portable", "AVX2", "AVX-512", "NEON"}[l] }

// level is the one in use. The assembly reads it too.
var level = Levels()[0]

// scanPays reports whether it is worth scanning an input of that size before
// unescaping it. With AVX-512, unescape copies a short plain text as fast as a
// scan and a copy would.
func scanPays(size int) bool { return level != AVX512 || size > shortDecode }

// SetLevel switches to one of [Levels], and returns the level that was in use.
// It is for tests and benchmarks, and nothing else may be running.
func SetLevel(l Level) (old Level) {
	old, level = level, l
	return old
}
