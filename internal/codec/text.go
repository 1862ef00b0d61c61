package codec

import "unicode/utf8"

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

var keepsASCII = NewEncoder(Range(0, utf8.RuneSelf-1), false, false)

// SpanASCII returns the length of the prefix of s that is ASCII.
func SpanASCII(s string) int {
	n := keepsASCII.Span(s)
	for n < len(s) && s[n] < utf8.RuneSelf { // Span may stop a few bytes early
		n++
	}
	return n
}
