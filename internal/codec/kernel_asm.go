//go:build (amd64 || arm64) && !purego && !race && !msan && !asan

package codec

// The kernels. Each is a few instructions in kernel_ARCH.s that jump to the
// version for the level. A switch in Go would cost a second call, which
// counts on short input.

//go:noescape
func span(e *Encoder, s string) int

//go:noescape
func escapedLen(e *Encoder, s string) int

//go:noescape
func escape(e *Encoder, dst []byte, s string) int

//go:noescape
func scan(d *Decoder, s string) (n int, high bool)

//go:noescape
func unescape(d *Decoder, dst []byte, s string) (n, read int, checkIn, checkOut bool)

//go:noescape
func valid(s string) bool
