package codec

// A Set is a set of ASCII bytes. Bit c>>4 of element c&15 stands for c, so
// that two vector shuffles can test 32 bytes against any set.
type Set [16]byte

// With returns s and the bytes of chars, which must be ASCII.
func (s Set) With(chars string) Set {
	for _, c := range []byte(chars) {
		s[c&15] |= 1 << (c >> 4)
	}
	return s
}

// Without returns s less the bytes of chars.
func (s Set) Without(chars string) Set {
	for _, c := range []byte(chars) {
		s[c&15] &^= 1 << (c >> 4)
	}
	return s
}

// Intersect returns the bytes that are in both s and t.
func (s Set) Intersect(t Set) Set {
	for i := range s {
		s[i] &= t[i]
	}
	return s
}

// Has reports whether c is in s.
func (s *Set) Has(c byte) bool {
	return s[c&15]>>(c>>4)&1 != 0
}

// Range returns the set of the ASCII bytes from lo to hi inclusive.
func Range(lo, hi byte) (s Set) {
	for c := lo; c <= hi; c++ {
		s[c&15] |= 1 << (c >> 4)
	}
	return s
}
