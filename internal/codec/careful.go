package codec

import "unicode/utf8"

// ByteAt returns the byte that s[i:] starts with once unescaped, and the number
// of bytes of s that encode it.
func (d *Decoder) ByteAt(s string, i int) (c byte, width int) {
	c = s[i]
	switch c {
	case '+':
		return c ^ d.plus, 1
	case '%':
		if c, ok := EscapeAt(s, i); ok && !(d.anyPreserved && d.rules.Preserved.Has(c)) {
			return c, 3
		}
	}
	return c, 1
}

// careful appends s[i:], a character at a time. It alone decides which input is
// invalid and what replaces it; the kernels only notice that something is wrong.
func (d *Decoder) careful(dst []byte, s string, i int) ([]byte, Invalid) {
	var first Invalid
	for i < len(s) {
		c, width := s[i], 1
		if c == '%' || c == '+' { // the test spares most bytes a call
			c, width = d.ByteAt(s, i)
		}
		if c == '%' && width == 1 && d.rules.Strict {
			if _, isPreserved := EscapeAt(s, i); !isPreserved {
				return dst, Invalid{Start: i, End: i + 1, Kind: StrayPercent}
			}
		}
		if c < utf8.RuneSelf || d.rules.Binary {
			dst = append(dst, c)
			i += width
			continue
		}

		// Gather the bytes of one character, and where each of them ends in s.
		char, ends, n := [utf8.UTFMax]byte{c}, [utf8.UTFMax]int{i + width}, 1
		for ; ends[n-1] < len(s) && !utf8.FullRune(char[:n]); n++ {
			c, w := d.ByteAt(s, ends[n-1])
			char[n], ends[n] = c, ends[n-1]+w
		}
		r, size, ok := NextRune(UnsafeString(char[:n]))
		end := ends[size-1]
		// ECMA-262 has no character whose bytes are partly escaped and partly raw,
		// so a strict Decoder rejects one. A browser reads it whole.
		partlyEscaped := end-i != size*width
		if d.rules.Strict && (!ok || partlyEscaped) {
			return dst, Invalid{Start: i, End: end}
		}
		if !ok && !first.Found() {
			first = Invalid{Start: i, End: end}
		}
		dst = utf8.AppendRune(dst, r)
		i = end
	}
	return dst, first
}
