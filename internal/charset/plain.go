package charset

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"
)

// These are the fast loops. They take only the characters that a table gives a short
// seq for, and stop at any other. Every rule and error is in encode.go and decode.go.

// Slack is how far past its output a fast loop may write.
const Slack = 4

func store(dst []byte, n int, s seq) { binary.LittleEndian.PutUint32(dst[n:n+4:n+4], uint32(s)) }

// EncodePlain converts s to dst, which must have room for len(s)+Slack bytes, and reports
// whether the tables were enough for that.
func (c *Charset) EncodePlain(dst []byte, s string) (n int, ok bool) {
	if c.kind == iso2022JP {
		return 0, false
	}
	n, read := c.load().encodePlain(dst, s)
	return n, read == len(s)
}

// encodePlain converts s[:read] to dst[:n], which is never longer.
func (t *tables) encodePlain(dst []byte, s string) (n, read int) {
	table := t.encode
	for read < len(s) {
		r, size := uint(s[read]), 1
		switch {
		case r < utf8.RuneSelf:
		case r >= 0xE0:
			if len(s)-read < 3 {
				return n, read
			}
			// Each XOR clears the marker bits of a valid byte, so only valid UTF-8 has a code point in the table.
			second, third := uint(s[read+1])^0x80, uint(s[read+2])^0x80
			r, size = (r^0xE0)<<12|second<<6|third, 3
			if second|third > 0x3F || r-0x800 >= 0x10000-0x800 {
				return n, read
			}
		default:
			if len(s)-read < 2 {
				return n, read
			}
			second := uint(s[read+1]) ^ 0x80
			r, size = (r^0xC0)<<6|second, 2
			if second > 0x3F || r-0x80 >= 0x800-0x80 {
				return n, read
			}
		}
		if r >= uint(len(table)) || !table[r].isShort() {
			break
		}
		store(dst, n, table[r])
		n, read = n+table[r].count(), read+size
	}
	return n, read
}

// appendPlain appends s[:read] as UTF-8.
func (t *tables) appendPlain(dst []byte, s string) (_ []byte, read int) {
	for {
		var n, took int
		if room := dst[len(dst):cap(dst)]; t.double == nil {
			n, took = t.decodeSingles(room, s[read:])
		} else {
			n, took = t.decodePairs(room, s[read:])
		}
		dst, read = dst[:len(dst)+n], read+took
		if read == len(s) || cap(dst)-len(dst) >= Slack {
			return dst, read
		}
		dst = slices.Grow(dst, t.growth()*(len(s)-read)/2+Slack)
	}
}

// growth returns how many bytes of UTF-8 two bytes of a charset usually make.
func (t *tables) growth() int {
	if t.double == nil {
		return 4
	}
	return 3
}

// decodeSingles converts s[:read] to dst[:n] until that is full, in a single-byte charset.
func (t *tables) decodeSingles(dst []byte, s string) (n, read int) {
	single := &t.single
	for i, c := range []byte(s) {
		text := single[c]
		if text == 0 || n > len(dst)-Slack {
			return n, i
		}
		store(dst, n, text)
		n += text.count()
	}
	return n, len(s)
}

// decodePairs converts s[:read] to dst[:n] until that is full, in a charset with lead bytes.
func (t *tables) decodePairs(dst []byte, s string) (n, read int) {
	single, double := &t.single, t.double
	for read < len(s) && n <= len(dst)-Slack {
		text := single[s[read]]
		if text == 0 {
			if read+1 == len(s) || !double[pairIndex(s[read], s[read+1])].isShort() {
				break
			}
			text = double[pairIndex(s[read], s[read+1])]
			read++
		}
		store(dst, n, text)
		n, read = n+text.count(), read+1
	}
	return n, read
}
