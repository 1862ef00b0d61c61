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

// SpanASCII returns the length of the prefix of s that is ASCII.
func SpanASCII(s string) int {
	rest := s
	for len(rest) >= 32 && (word(rest)|word(rest[8:])|word(rest[16:])|word(rest[24:]))&highs == 0 {
		rest = rest[32:]
	}
	for len(rest) >= 8 && word(rest)&highs == 0 {
		rest = rest[8:]
	}
	for rest != "" && rest[0] < utf8.RuneSelf {
		rest = rest[1:]
	}
	return len(s) - len(rest)
}
