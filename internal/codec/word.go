package codec

// The portable kernels test eight bytes at a time, as one 64-bit word with the
// first byte lowest.
const (
	ones  = 0x0101010101010101 // times a byte, that byte eight times
	highs = 0x8080808080808080 // the high bit of each byte
)

// word returns the first eight bytes of s. The compiler makes it one load.
func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// wordAt returns up to eight bytes of s from i on, padded with zeros.
// There must be at least one.
func wordAt(s string, i int) uint64 {
	// Near the end, loads that overlap take the place of a loop over the bytes.
	switch t, n := s[i:], uint(len(s)-i); {
	case n >= 8:
		return word(t)
	case len(s) >= 8:
		return word(s[len(s)-8:]) >> ((64 - 8*n) % 64)
	case n >= 4:
		return halfWord(t) | halfWord(t[n-4:])<<(8*(n-4)%64)
	default:
		return uint64(t[0]) | uint64(t[n/2])<<(8*(n/2)%64) | uint64(t[n-1])<<(8*(n-1)%64)
	}
}

func halfWord(s string) uint64 {
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

// matches returns a word with the high bit set in each byte where w has c.
func matches(w uint64, c byte) uint64 {
	x := w ^ ones*uint64(c) // zero where w has c
	// Adding 0x7F to a byte's low seven bits carries into its high bit unless they are zero.
	return highs &^ (x&^highs + ^uint64(highs) | x)
}

// gather packs the high bits of a word's bytes, which must be its only bits, into one byte.
func gather(w uint64) uint64 {
	return w * 0x0002040810204081 >> 56 // the product has a copy of each bit in the top byte
}
