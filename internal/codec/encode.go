package codec

import "slices"

const (
	// encodeSlack is how far past its result an escape loop may write.
	encodeSlack = 56
	// shortEncode is the longest input that is escaped on the stack and then
	// copied, which is cheaper than measuring it first.
	shortEncode = 120
)

// An Encoder escapes the bytes that are outside a set.
type Encoder struct {
	kept   Set      // written as they are
	narrow Set      // written as one byte: kept, and a space that becomes +
	digits [16]byte // hexadecimal
	plus   byte     // XORed into a space

	// The portable loops look up each byte, and so have no branch on it.
	output  [256]uint32 // what it becomes, from the low byte up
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
	return e
}

// Encode returns s escaped: s itself if nothing changes, or else one allocation.
func (e *Encoder) Encode(s string) string {
	var clean int
	if Vector { // not a call to span, which is too large to inline
		clean = spanAVX2(&e.kept, s)
	} else {
		clean = e.spanPortable(s)
	}
	if clean == len(s) {
		return s
	}
	if len(s) <= shortEncode {
		var buf [3*shortEncode + encodeSlack]byte
		return string(buf[:e.escape(buf[:], s)])
	}
	buf := make([]byte, clean+e.Len(s[clean:])+encodeSlack)
	copy(buf, s[:clean])
	return UnsafeString(buf[:clean+e.escape(buf[clean:], s[clean:])])
}

// Append appends s, escaped, to dst. It allocates only if the result does not fit.
func (e *Encoder) Append(dst []byte, s string) []byte {
	room := dst[len(dst):cap(dst)]
	s = CloneIfInSpare(dst, s)
	if len(s) > shortEncode || len(room) < 3*len(s)+encodeSlack {
		return e.appendSlow(dst, s)
	}
	if Vector { // not a call to escape, which is too large to inline
		return dst[:len(dst)+escapeAVX2(e, &room[0], s)]
	}
	return dst[:len(dst)+e.escapePortable(room, s)]
}

// appendSlow is Append for a long s, or a dst that may have no slack.
func (e *Encoder) appendSlow(dst []byte, s string) []byte {
	if len(s) > shortEncode {
		if (cap(dst)-len(dst))/3 < len(s) {
			dst = slices.Grow(dst, e.Len(s))
		}
		clean := e.Span(s)
		dst, s = append(dst, s[:clean]...), s[clean:]
	}
	if head := len(s) - encodeSlack; len(s) > shortEncode {
		// The place of the tail's output is the slack for the head's.
		dst = dst[:len(dst)+e.escape(dst[len(dst):cap(dst)], s[:head])]
		s = s[head:]
	}
	var buf [3*shortEncode + encodeSlack]byte
	return append(dst, buf[:e.escape(buf[:], s)]...)
}

// Len returns the length of s when escaped.
func (e *Encoder) Len(s string) int {
	if Vector {
		return len(s) + 2*countAVX2(&e.narrow, s)
	}
	return e.lenPortable(s)
}

// Span returns the length of a prefix of s that is kept: all of s, if it is.
func (e *Encoder) Span(s string) int {
	if Vector {
		return spanAVX2(&e.kept, s)
	}
	return e.spanPortable(s)
}

// escape writes s, escaped, to dst and returns its length. dst must have room
// for that and encodeSlack more.
func (e *Encoder) escape(dst []byte, s string) int {
	if Vector {
		return escapeAVX2(e, &dst[0], s)
	}
	return e.escapePortable(dst, s)
}

// AppendByte appends the encoding of c to dst.
func (e *Encoder) AppendByte(dst []byte, c byte) []byte {
	out := e.output[c]
	if e.width[c] == 1 {
		return append(dst, byte(out))
	}
	return append(dst, byte(out), byte(out>>8), byte(out>>16))
}
