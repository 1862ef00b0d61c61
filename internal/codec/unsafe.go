package codec

import (
	"strings"
	"unsafe"
)

// UnsafeString returns the bytes of b as a string, without a copy. That is safe
// while b does not change: callers either own b and never write to those bytes
// again, or drop the string before they return.
func UnsafeString(b []byte) string {
	return unsafe.String(unsafe.SliceData(b), len(b))
}

// unsafeBytes returns the bytes of s, without a copy. They must not be written to.
func unsafeBytes(s string) []byte {
	return unsafe.Slice(unsafe.StringData(s), len(s))
}

// CloneIfInSpare returns s, or a copy if it lies in the spare capacity of dst.
// The addresses are only compared, and no call can move a stack between them.
func CloneIfInSpare(dst []byte, s string) string {
	gap := uintptr(unsafe.Pointer(unsafe.StringData(s))) - uintptr(unsafe.Pointer(unsafe.SliceData(dst))) - uintptr(len(dst))
	if gap < uintptr(cap(dst)-len(dst)) || -gap < uintptr(len(s)) {
		return strings.Clone(s)
	}
	return s
}
