package percent

import (
	"strings"

	"github.com/percent/percent/internal/codec"
)

// scratch returns buf, emptied, or a new buffer if size is more than it holds.
// Callers pass an array on their stack, so short input needs no heap.
func scratch(buf []byte, size int) []byte {
	if size > len(buf) {
		return make([]byte, 0, size+size/8)
	}
	return buf[:0]
}

// ownString turns a buffer that nothing else refers to into a string.
func ownString(buf []byte) string { return detach(codec.UnsafeString(buf), cap(buf)) }

// detach returns s, which lies in a block of memory of the given size, or a
// copy if s would keep a much larger block alive.
func detach(s string, blockSize int) string {
	if blockSize > 1024+2*len(s) {
		return strings.Clone(s)
	}
	return s
}
