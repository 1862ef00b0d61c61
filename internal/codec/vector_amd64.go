//go:build !purego

package codec

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . -out vector_amd64.s

// Vector selects the AVX2 kernels. Tests and benchmarks clear it to run the
// portable loops in the same binary.
var Vector = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// spanAVX2 returns the length of the longest prefix of s that is in set.
//
//go:noescape
func spanAVX2(set *Set, s string) int

// countAVX2 returns the number of bytes of s that are not in set.
//
//go:noescape
func countAVX2(set *Set, s string) int

// escapeAVX2 is [Encoder.escapePortable].
//
//go:noescape
func escapeAVX2(e *Encoder, dst *byte, s string) int

// unescapeAVX2 is [Decoder.unescapePortable], but stops at the block of any stray %.
//
//go:noescape
func unescapeAVX2(d *Decoder, dst *byte, s string) (n, read int, highIn, highOut bool)

// validAVX2 is utf8.ValidString.
//
//go:noescape
func validAVX2(s string) bool

// cutAVX2 is [cutPortable].
//
//go:noescape
func cutAVX2(cuts *cutList, s string) (n, escapes int)
