package codec

import (
	"slices"
	"unicode/utf8"
)

// shortEncode is the longest input that is escaped on the stack and then copied,
// which is cheaper than measuring it first.
const shortEncode = 120

// A shortBuffer has room for any short input once it is escaped.
type shortBuffer [3*shortEncode + encodeSlack]byte

// An Encoder escapes the bytes that are outside a set.
type Encoder struct {
	kept   Set      // written as they are
	narrow Set      // written as one byte: kept, and a space that becomes +
	digits [16]byte // hexadecimal
	plus   byte     // XORed into a space

	// The portable loops look up each byte, and so have no branch on it.
	output  [256]uint32 // what it becomes, from the low byte up, and its width in the top byte
	width   [256]uint8  // 1 or 3
	changes [256]uint8  // 0 if it is kept
}

// NewEncoder returns an Encoder that leaves the bytes of kept as they are.
func NewEncoder(kept Set, spaceAsPlus, lowerHex bool) *Encoder {
	e := &Encoder{kept: kept, narrow: kept}
	copy(e.digits[:], "0123456789ABCDEF")
	if lowerHex {
		copy(e.digits[10:], "abcdef")
	}
	if spaceAsPlus {
		e.narrow, e.plus = kept.With(" "), ' '^'+'
	}
	for c := range e.output {
		switch {
		case kept.Has(byte(c)):
			e.output[c], e.width[c] = uint32(c), 1
		case c == ' ' && spaceAsPlus:
			e.output[c], e.width[c], e.changes[c] = '+', 1, 1
		default:
			e.output[c], e.width[c], e.changes[c] = '%'|uint32(e.digits[c>>4])<<8|uint32(e.digits[c&15])<<16, 3, 1
		}
	}
	for c, width := range e.width {
		e.output[c] |= uint32(width) << 24
	}
	return e
}

// Encode returns s escaped: s itself if nothing changes, or else one allocation.
func (e *Encoder) Encode(s string) string {
	if len(s) > shortEncode {
		return e.encodeLong(s)
	}
	if s == "" || s[0] < utf8.RuneSelf && span(e, s) == len(s) { // text in most scripts needs no scan
		return s
	}
	var buf shortBuffer
	return string(buf[:escape(e, buf[:], s)])
}

// EncodeBytes returns b escaped, in one allocation.
func (e *Encoder) EncodeBytes(b []byte) string {
	s := UnsafeString(b)
	if len(s) > shortEncode {
		return UnsafeString(e.appendChunks(make([]byte, 0, e.Len(s)+encodeSlack), s))
	}
	var buf shortBuffer
	return string(buf[:escape(e, buf[:], s)])
}

func (e *Encoder) encodeLong(s string) string {
	kept := e.Span(s)
	if kept == len(s) {
		return s
	}
	buf := make([]byte, 0, kept+e.Len(s[kept:])+encodeSlack)
	return UnsafeString(e.appendChunks(appendPlain(buf, s[:kept]), s[kept:]))
}

// Append appends s, escaped, to dst. It allocates only if the result does not fit.
func (e *Encoder) Append(dst []byte, s string) []byte {
	room := dst[len(dst):cap(dst)]
	s = CloneIfInSpare(dst, s)
	if len(s) > shortEncode || len(room) < 3*len(s)+encodeSlack {
		return e.appendSlow(dst, s)
	}
	return dst[:len(dst)+escape(e, room, s)]
}

// appendSlow is Append for a long s, or for a dst that may lack the kernel's slack.
func (e *Encoder) appendSlow(dst []byte, s string) []byte {
	if len(s) > shortEncode {
		if (cap(dst)-len(dst))/3 < len(s) {
			dst = slices.Grow(dst, e.Len(s))
		}
		kept := e.Span(s)
		dst, s = appendPlain(dst, s[:kept]), s[kept:]
	}
	if len(s) > shortEncode {
		// The result fits in dst, but the slack after it may not. So hold back
		// encodeSlack bytes of input. The room for their output is not in use yet,
		// and the kernel may overwrite that.
		heldBack := len(s) - encodeSlack
		dst, s = e.appendChunks(dst, s[:heldBack]), s[heldBack:]
	}
	var buf shortBuffer
	return append(dst, buf[:escape(e, buf[:], s)]...)
}

// appendChunks is Append for a dst that has room for the result and encodeSlack more.
func (e *Encoder) appendChunks(dst []byte, s string) []byte {
	n := len(dst)
	eachChunk(len(s), func(start, end int) bool {
		n += escape(e, dst[n:cap(dst)], s[start:end])
		return true
	})
	return dst[:n]
}

// Len returns the length of s when escaped.
func (e *Encoder) Len(s string) (n int) {
	if len(s) <= maxChunk {
		return escapedLen(e, s)
	}
	eachChunk(len(s), func(start, end int) bool {
		n += escapedLen(e, s[start:end])
		return true
	})
	return n
}

// Span returns the length of a prefix of s that e keeps: all of s, if it keeps all.
func (e *Encoder) Span(s string) (n int) {
	if len(s) <= maxChunk {
		return span(e, s)
	}
	eachChunk(len(s), func(start, end int) bool {
		n += span(e, s[start:end])
		return n == end
	})
	return n
}

// AppendByte appends the encoding of c to dst.
func (e *Encoder) AppendByte(dst []byte, c byte) []byte {
	out := e.output[c]
	if e.width[c] == 1 {
		return append(dst, byte(out))
	}
	return append(dst, byte(out), byte(out>>8), byte(out>>16))
}
