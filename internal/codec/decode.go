package codec

import (
	"slices"
	"strings"
)

const (
	// tinyDecode is the longest input for which a kernel is not worth starting.
	tinyDecode = 5
	// phraseDecode is the longest input for the smaller of two buffers on the stack.
	phraseDecode = 96
	// shortDecode is the longest input that is decoded on the stack and then copied.
	shortDecode = 312
	// maxPiece is how much is decoded at a time. A piece is still in the cache
	// when its text is checked, and invalid input slows down only the piece that it is in.
	maxPiece = 8 << 10
)

// A pieceBuffer has room to decode any short input.
type pieceBuffer [shortDecode + decodeSlack]byte

// Rules say how a Decoder reads its input.
type Rules struct {
	Strict      bool // stop at a stray % or invalid UTF-8
	Binary      bool // take any bytes, not only UTF-8
	PlusAsSpace bool
	Preserved   Set // the bytes whose escapes are not decoded
}

// A Decoder unescapes text by a set of Rules.
type Decoder struct {
	rules        Rules
	plus         byte   // XORed into each +: zero, or what makes it a space
	scanStop     uint64 // eight times the other byte that stops a scan: + or, if that stays, % again
	anyPreserved bool   // rules.Preserved is not empty
}

// NewDecoder returns a Decoder that follows r.
func NewDecoder(r Rules) *Decoder {
	d := &Decoder{rules: r, scanStop: ones * '%', anyPreserved: r.Preserved != Set{}}
	if r.PlusAsSpace {
		d.plus, d.scanStop = '+'^' ', ones*'+'
	}
	return d
}

// Decode returns s decoded, and its first invalid part. A strict Decoder returns "" for
// invalid input. For valid input, Decode returns s itself or allocates once.
func (d *Decoder) Decode(s string) (string, Invalid) {
	if len(s) > shortDecode {
		return d.decodeLong(s)
	}
	if s == "" || s[0] != '%' { // text in most scripts starts with an escape, and needs no scan
		if n, high := scan(d, s); n == len(s) && (!high || d.rules.Binary || valid(s)) {
			return s, Invalid{}
		}
	}
	if len(s) <= tinyDecode && d.plus == 0 { // careful would branch at each +, and a kernel does not
		out, invalid := d.careful(make([]byte, 0, 3*tinyDecode), s, 0)
		return d.result(s, out, invalid)
	}
	// Clearing the buffer takes a tenth of the time, so a Latin phrase gets a smaller one.
	var buf []byte
	if len(s) <= phraseDecode && s[0] != '%' {
		buf = make([]byte, phraseDecode+decodeSlack)
	} else {
		buf = make([]byte, shortDecode+decodeSlack)
	}
	// This is appendPiece, but valid text returns at once.
	n, read, checkIn, checkOut := unescape(d, buf, s)
	if read == len(s) && n < read && !checkIn {
		// Allocating first gives the kernel's stores time to land before they are read back.
		if text := string(buf[:n]); !checkOut || d.rules.Binary || valid(UnsafeString(buf[:n])) {
			return text, Invalid{}
		}
	}
	out, invalid := d.finishPiece(buf[:0], s, n, read, checkIn, checkOut)
	return d.result(s, out, invalid)
}

// result returns what Decode does, given what s decodes to.
func (d *Decoder) result(s string, out []byte, invalid Invalid) (string, Invalid) {
	if invalid.Found() && d.rules.Strict {
		return "", invalid
	}
	if string(out) == s {
		return s, invalid
	}
	return string(out), invalid
}

func (d *Decoder) decodeLong(s string) (string, Invalid) {
	same, invalid := d.unchangedPrefix(s)
	switch {
	case invalid.Found():
		return "", invalid
	case same == len(s):
		return s, Invalid{}
	}
	size := len(s)
	if d.rules.Strict && !d.anyPreserved {
		// Every % starts an escape that shrinks, or else there is no result.
		size -= 2 * min(countPercents(s[same:]), (len(s)-same)/3)
	}
	out, invalid := d.appendPieces(make([]byte, 0, size+decodeSlack), s, same)
	if invalid.Found() && d.rules.Strict {
		return "", invalid
	}
	return UnsafeString(out), invalid
}

func countPercents(s string) (n int) {
	eachChunk(len(s), func(start, end int) bool {
		n += strings.Count(s[start:end], "%")
		return true
	})
	return n
}

// unchangedPrefix returns the length of a prefix of s that decodes to itself:
// all of s, if it does. It allocates nothing, and reports invalid input only if d is strict.
func (d *Decoder) unchangedPrefix(s string) (n int, _ Invalid) {
	// A stray % or an escape that is preserved ends the plain prefix, and yet
	// changes nothing. From there on, decode to the stack and compare.
	for n = d.plainPrefix(s); n < len(s); {
		if c, width := d.ByteAt(s, n); c != s[n] || width > 1 {
			break
		}
		var buf pieceBuffer
		piece := d.nextPiece(s[n:], shortDecode)
		out, invalid := d.appendPiece(buf[:0], piece)
		if invalid.Found() && d.rules.Strict {
			return 0, invalid.Shift(n)
		}
		if string(out) != piece {
			break
		}
		n += len(piece)
	}
	return n, Invalid{}
}

// plainPrefix returns the length of a prefix of s that is text with nothing to
// unescape: all of s, if it is.
func (d *Decoder) plainPrefix(s string) (n int) {
	for {
		piece := d.nextPiece(s[n:], maxChunk)
		plain := d.plainPrefixOfPiece(piece)
		n += plain
		if plain < len(piece) || n == len(s) {
			return n
		}
	}
}

// plainPrefixOfPiece is not inlined, for the reason that [eachChunk] gives.
//
//go:noinline
func (d *Decoder) plainPrefixOfPiece(s string) int {
	n, high := scan(d, s)
	if high && !d.rules.Binary && !valid(s[:n]) {
		return 0
	}
	return n
}

// Append appends s, decoded, to dst and returns its first invalid part. A strict
// Decoder appends only what precedes that part. For valid input, Append allocates
// only if the result does not fit. s must not lie in the spare capacity of dst.
func (d *Decoder) Append(dst []byte, s string) ([]byte, Invalid) {
	if len(s) > min(maxPiece, cap(dst)-len(dst)-decodeSlack) {
		return d.appendPieces(dst, s, d.plainPrefix(s))
	}
	if scanPays(len(s)) && (s == "" || s[0] != '%') {
		if n, high := scan(d, s); n == len(s) && !high {
			return append(dst, s...), Invalid{}
		}
	}
	return d.appendPiece(dst, s)
}

// appendPieces is Append for an s whose first done bytes decode to themselves.
func (d *Decoder) appendPieces(dst []byte, s string, done int) ([]byte, Invalid) {
	if done > cap(dst)-len(dst) {
		dst = slices.Grow(dst, len(s))
	}
	dst = appendPlain(dst, s[:done])

	var buf pieceBuffer
	var first Invalid
	for done < len(s) {
		// Decode straight into dst until it is nearly full, and then by way of the stack.
		rest, room := s[done:], dst[len(dst):cap(dst)]
		nearlyFull := len(room) < len(buf)
		if nearlyFull {
			room = buf[:]
		}
		piece := d.nextPiece(rest, min(maxPiece, len(room)-decodeSlack))
		out, invalid := d.appendPiece(room[:0], piece)
		switch {
		case len(out) > cap(dst)-len(dst):
			dst = append(slices.Grow(dst, len(out)+len(rest)-len(piece)), out...)
		case nearlyFull:
			dst = append(dst, out...)
		default:
			dst = dst[:len(dst)+len(out)]
		}
		if invalid.Found() && !first.Found() {
			first = invalid.Shift(done)
			if d.rules.Strict {
				break
			}
		}
		done += len(piece)
	}
	return dst, first
}

// appendPiece is Append for a dst with room for len(s)+decodeSlack bytes.
func (d *Decoder) appendPiece(dst []byte, s string) ([]byte, Invalid) {
	n, read, checkIn, checkOut := unescape(d, dst[len(dst):cap(dst)], s)
	if read == len(s) && (d.rules.Binary || !checkIn && !checkOut) {
		return dst[:len(dst)+n], Invalid{}
	}
	return d.finishPiece(dst, s, n, read, checkIn, checkOut)
}

// finishPiece goes on from the results of the unescape kernel. Each of two more loops
// takes over where the faster one stops.
func (d *Decoder) finishPiece(dst []byte, s string, n, read int, checkIn, checkOut bool) ([]byte, Invalid) {
	room := dst[len(dst):cap(dst)]
	if len(s)-read > tinyDecode {
		more, moreRead, in, out := unescapePortable(d, room[n:], s[read:])
		n, read, checkIn, checkOut = n+more, read+moreRead, checkIn || in, checkOut || out
	}
	// If the input and the result are both text, there is nothing for careful to judge.
	allText := d.rules.Binary || (!checkIn || valid(s[:read])) && (!checkOut || valid(UnsafeString(room[:n])))
	switch {
	case !allText:
		return d.careful(dst, s, 0)
	case read < len(s):
		return d.careful(dst[:len(dst)+n], s, read)
	}
	return dst[:len(dst)+n], Invalid{}
}
