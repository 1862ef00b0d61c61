// Package codec contains the byte loops of percent-encoding: one encoder, one
// decoder, and the splitter of queries. The code is in three tiers.
//
// The drivers (encode.go, decode.go, split.go) are what other packages call.
// They choose buffers, and cut long input into pieces.
//
// The kernels (kernel.go) do the bulk of the work on a piece, and take only
// well-formed bytes. Each has a portable version in Go (portable_*.go). A
// processor's back end may replace any of them with assembly, and one file for
// each architecture chooses among them (kernel_amd64.go and its neighbours).
//
// The careful decoder (careful.go) reads one character at a time. A kernel only
// notices that something is odd; the careful decoder alone decides which input
// is invalid, and what replaces it.
package codec
