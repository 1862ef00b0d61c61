//go:build !race && !msan && !asan

package codec

// Instrumented reports whether the race detector or a sanitizer is watching memory.
const Instrumented = false
