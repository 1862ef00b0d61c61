package codec

import (
	"strings"
	"unicode/utf8"
)

// NextRune decodes the first character of s, which must not be empty. If s
// does not start with UTF-8, it returns U+FFFD and the size of the maximal
// invalid subpart (Unicode 3.9), as the Encoding Standard's decoder does.
func NextRune(s string) (r rune, size int, ok bool) {
	r, size = utf8.DecodeRuneInString(s)
	if r != utf8.RuneError || size > 1 {
		return r, size, true
	}
	// FullRune is false for exactly the proper prefixes of a valid sequence.
	for size < len(s) && !utf8.FullRuneInString(s[:size+1]) {
		size++
	}
	return r, size, false
}

// SpanASCII returns the length of the prefix of s that is ASCII.
func SpanASCII(s string) int {
	if Vector {
		return spanAVX2(&ascii, s)
	}
	i := 0
	for i < len(s) && s[i] < utf8.RuneSelf {
		i++
	}
	return i
}

func valid(s string) bool {
	if Vector {
		return validAVX2(s)
	}
	return utf8.ValidString(s)
}

// unhex maps a hexadecimal digit to its value, and any other byte to 0xFF.
var unhex = func() (t [256]byte) {
	for c := range t {
		t[c] = 0xFF
	}
	for v := range byte(16) {
		t["0123456789abcdef"[v]], t["0123456789ABCDEF"[v]] = v, v
	}
	return t
}()

// EscapeAt returns the byte that the escape at s[i:] stands for, if there is one.
func EscapeAt(s string, i int) (c byte, ok bool) {
	if i+2 >= len(s) || s[i] != '%' {
		return 0, false
	}
	return Hex(s[i+1], s[i+2])
}

// Hex returns the byte that two hexadecimal digits stand for.
func Hex(high, low byte) (c byte, ok bool) {
	high, low = unhex[high], unhex[low]
	return high<<4 | low, high|low < 16
}

// IndexStray returns the index of the first % in s that starts no escape, or -1.
func IndexStray(s string) int {
	for i := 0; i < len(s); i += 3 {
		if s[i] != '%' {
			next := strings.IndexByte(s[i:], '%')
			if next < 0 {
				break
			}
			i += next
		}
		if _, ok := EscapeAt(s, i); !ok {
			return i
		}
	}
	return -1
}
