//go:build !amd64 || purego

package codec

// Vector is always false in this build, so the kernels below are never called.
var Vector = false

func spanAVX2(*Set, string) int                                   { panic("unreachable") }
func countAVX2(*Set, string) int                                  { panic("unreachable") }
func escapeAVX2(*Encoder, *byte, string) int                      { panic("unreachable") }
func unescapeAVX2(*Decoder, *byte, string) (int, int, bool, bool) { panic("unreachable") }
func validAVX2(string) bool                                       { panic("unreachable") }
func cutAVX2(*cutList, string) (int, int)                         { panic("unreachable") }
