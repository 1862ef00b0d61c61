//go:build !(amd64 || arm64) || purego || race || msan || asan

package codec

// Levels returns the levels that this build can run.
func Levels() []Level { return []Level{Portable} }

func span(e *Encoder, s string) int                { return spanPortable(e, s) }
func escapedLen(e *Encoder, s string) int          { return escapedLenPortable(e, s) }
func escape(e *Encoder, dst []byte, s string) int  { return escapePortable(e, dst, s) }
func scan(d *Decoder, s string) (n int, high bool) { return scanPortable(d, s) }
func valid(s string) bool                          { return validPortable(s) }
func cut(cuts *cutList, s string) (n, escapes int) { return cutPortable(cuts, s) }

func unescape(d *Decoder, dst []byte, s string) (n, read int, checkIn, checkOut bool) {
	return unescapePortable(d, dst, s)
}
