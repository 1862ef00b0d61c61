package codec

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// The portable loops work on eight bytes at a time.
const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// matches returns the high bit of each byte of w that equals c.
func matches(w uint64, c byte) uint64 {
	x := w ^ ones*uint64(c)
	return highs &^ (x&^highs + ^uint64(highs) | x)
}

func (d *Decoder) spanPortable(s string) int {
	i := 0
	for ; i < len(s)-8; i += 8 {
		if !d.isPlain(word(s[i : i+8])) {
			return i
		}
	}
	if s != "" && !d.isPlain(lastWord(s, i)) {
		return i
	}
	return len(s)
}

func (d *Decoder) isPlain(w uint64) bool {
	// In a word of ASCII, subtracting one sets a high bit only if a byte is zero.
	return (w|((w^ones*'%')-ones)|((w^d.plusWord)-ones))&highs == 0
}

// unescapePortable unescapes read bytes of s to n bytes of dst: all of s, unless
// a strict Decoder meets a stray %. highIn and highOut are false only if those
// bytes of s, or of dst, are all ASCII.
func (d *Decoder) unescapePortable(dst []byte, s string) (n, read int, highIn, highOut bool) {
	var in uint64
	var out byte
	i := 0
words:
	for i < len(s) {
		// Copy a whole word, but count only what precedes its first %.
		var w uint64
		if i <= len(s)-8 {
			w = word(s[i : i+8])
		} else {
			w = lastWord(s, i) | '%'<<(8*uint(len(s)-i)&63)
		}
		in |= w
		x := w ^ ones*'%'
		stop := (x - ones) &^ x & highs // exact in its lowest bit
		if d.plus != 0 {
			w ^= matches(w, '+') >> 7 * uint64(d.plus)
		}
		binary.LittleEndian.PutUint64(dst[n:n+8], w)
		if stop == 0 {
			i, n = i+8, n+8
			continue
		}
		run := bits.TrailingZeros64(stop) >> 3
		for i, n = i+run, n+run; i < len(s) && s[i] == '%'; n++ {
			c, ok := EscapeAt(s, i)
			if ok && !(d.anyTyped && d.rules.AsTyped.Has(c)) {
				i += 3
			} else if ok || !d.rules.Strict {
				c, i = '%', i+1
			} else {
				break words
			}
			dst[n] = c
			out |= c
		}
	}
	highIn = in&highs != 0
	return n, i, highIn, highIn || out >= utf8.RuneSelf
}

// lastWord returns s[i:], which is one to eight bytes, padded with zeros.
func lastWord(s string, i int) uint64 {
	n := uint(len(s) - i)
	switch t := s[i:]; {
	case len(s) >= 8:
		return word(s[len(s)-8:]) >> ((64 - 8*n) & 63)
	case n >= 4:
		return halfWord(t) | halfWord(t[n-4:])<<(8*(n-4)&63)
	default:
		return uint64(t[0]) | uint64(t[n/2])<<(8*(n/2)&63) | uint64(t[n-1])<<(8*(n-1)&63)
	}
}

func halfWord(s string) uint64 {
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}
