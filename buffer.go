package percent

import (
	"strings"

	"github.com/percent/percent/internal/codec"
)

// scratch returns an empty buffer with room for size bytes. It reuses buf if buf
// is large enough. Callers pass an array on their stack, so short input needs no allocation.
func scratch(buf []byte, size int) []byte {
	if size > len(buf) {
		return make([]byte, 0, size+size/8)
	}
	return buf[:0]
}

// ownString converts buf to a string, usually without a copy. Nothing else may refer to buf.
func ownString(buf []byte) string { return detach(codec.UnsafeString(buf), cap(buf)) }

// detach returns s, which is part of a block of memory of the given size.
// If s would keep a much larger block alive, detach returns a copy.
func detach(s string, blockSize int) string {
	if blockSize > 1024+2*len(s) {
		return strings.Clone(s)
	}
	return s
}
