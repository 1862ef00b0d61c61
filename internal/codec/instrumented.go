//go:build race || msan || asan

package codec

// Instrumented reports whether the race detector or a sanitizer is watching
// memory. They cannot see what assembly does, so such a build has no kernels.
const Instrumented = true
