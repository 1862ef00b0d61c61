package codec

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// decodeSlack is how far past the length of its input an unescape loop may write.
	decodeSlack = 8
	// shortDecode is the longest input that is decoded on the stack and then copied.
	shortDecode = 312
	// maxPiece is how much is decoded at a time. A piece is still in the cache
	// when its text is checked, and an oddity slows down its own piece only.
	maxPiece = 4096
)

// Rules say how a Decoder reads its input.
type Rules struct {
	Strict      bool // stop at a stray % or bad text
	Binary      bool // take any bytes, not only UTF-8
	PlusAsSpace bool
	AsTyped     Set // the bytes whose escapes are not decoded
}

// A Decoder unescapes text by a set of Rules.
type Decoder struct {
	rules    Rules
	plain    Set    // the ASCII bytes that always stand for themselves
	plus     byte   // XORed into a +
	plusWord uint64 // eight of + if that changes, or else of %
	anyTyped bool   // rules.AsTyped is not empty
}

var ascii = Range(0, utf8.RuneSelf-1)

// NewDecoder returns a Decoder that follows r.
func NewDecoder(r Rules) *Decoder {
	d := &Decoder{rules: r, plain: ascii.Without("%"), plusWord: ones * '%', anyTyped: r.AsTyped != Set{}}
	if r.PlusAsSpace {
		d.plain = d.plain.Without("+")
		d.plus, d.plusWord = '+'^' ', ones*'+'
	}
	return d
}

// Decode returns s decoded and its first fault, or with a fault "" if d is strict.
// Without one, the result is s itself if nothing changes, or else one allocation.
func (d *Decoder) Decode(s string) (string, Fault) {
	var same int
	if Vector { // a helper would be too large to inline, and on clean input a call counts
		same = spanAVX2(&d.plain, s)
	} else {
		same = d.spanPortable(s)
	}
	if same == len(s) {
		return s, Fault{}
	}
	if len(s) > shortDecode {
		return d.decodeLong(s, same)
	}
	var buf [shortDecode + decodeSlack]byte
	out, fault := d.appendPiece(buf[:0], s)
	if fault.Found() && d.rules.Strict {
		return "", fault
	}
	if string(out) == s {
		return s, fault
	}
	return string(out), fault
}

// decodeLong is Decode for an s that is known not to change before s[same].
func (d *Decoder) decodeLong(s string, same int) (string, Fault) {
	// Raw text, a stray % and an escape that stays all stop the span, yet
	// change nothing. Allocate only once a piece comes out different.
	for same < len(s) {
		if c, width := d.ByteAt(s, same); c != s[same] || width > 1 {
			break
		}
		var buf [shortDecode + decodeSlack]byte
		piece := d.nextPiece(s[same:], shortDecode)
		out, fault := d.Append(buf[:0], piece)
		if fault.Found() && d.rules.Strict {
			return "", fault.Shift(same)
		}
		if string(out) != piece {
			break
		}
		same += len(piece)
	}
	if same == len(s) {
		return s, Fault{}
	}
	size := len(s)
	if d.rules.Strict && !d.anyTyped {
		// Every % starts an escape that shrinks, or else there is no result.
		size -= 2 * min(strings.Count(s[same:], "%"), (len(s)-same)/3)
	}
	out, fault := d.Append(append(make([]byte, 0, size+decodeSlack), s[:same]...), s[same:])
	if fault.Found() && d.rules.Strict {
		out = nil
	}
	return UnsafeString(out), fault.Shift(same)
}

// Append appends s, decoded, to dst and returns its first fault. A strict
// Decoder appends only what precedes the fault. Without a fault, Append
// allocates only if the result does not fit. s must not lie in the spare capacity of dst.
func (d *Decoder) Append(dst []byte, s string) ([]byte, Fault) {
	var plain int
	if Vector {
		plain = spanAVX2(&d.plain, s)
	} else {
		plain = d.spanPortable(s)
	}
	if plain == len(s) {
		return append(dst, s...), Fault{}
	}
	if len(s) <= min(maxPiece, cap(dst)-len(dst)-decodeSlack) {
		return d.appendPiece(dst, s)
	}
	return d.appendPieces(dst, s, plain)
}

// appendPieces is Append for an s whose first done bytes are plain.
func (d *Decoder) appendPieces(dst []byte, s string, done int) ([]byte, Fault) {
	var buf [shortDecode + decodeSlack]byte
	var first Fault
	if done > cap(dst)-len(dst) {
		dst = slices.Grow(dst, len(s))
	}
	dst = append(dst, s[:done]...)
	for done < len(s) {
		rest, room := s[done:], dst[len(dst):cap(dst)]
		tight := len(room) < len(buf)
		if tight {
			room = buf[:]
		}
		piece := d.nextPiece(rest, min(maxPiece, len(room)-decodeSlack))
		out, fault := d.appendPiece(room[:0], piece)
		switch {
		case len(out) > cap(dst)-len(dst):
			dst = append(slices.Grow(dst, len(out)+len(rest)-len(piece)), out...)
		case tight:
			dst = append(dst, out...)
		default:
			dst = dst[:len(dst)+len(out)]
		}
		if fault.Found() && !first.Found() {
			first = fault.Shift(done)
			if d.rules.Strict {
				break
			}
		}
		done += len(piece)
	}
	return dst, first
}

// appendPiece is Append for a dst with room for len(s)+decodeSlack bytes.
// Each of the three loops takes over where the faster one stops.
func (d *Decoder) appendPiece(dst []byte, s string) ([]byte, Fault) {
	room := dst[len(dst):cap(dst)]
	var n, read int
	var highIn, highOut bool
	if Vector {
		n, read, highIn, highOut = unescapeAVX2(d, &room[0], s)
	}
	if read < len(s) {
		more, moreRead, in, out := d.unescapePortable(room[n:], s[read:])
		n, read, highIn, highOut = n+more, read+moreRead, highIn || in, highOut || out
	}
	// Input and result can differ in being text only if there was an escape.
	if highOut && !d.rules.Binary && (!valid(UnsafeString(room[:n])) || d.rules.Strict && highIn && n < read && !valid(s[:read])) {
		return d.careful(dst, s, 0)
	}
	if read < len(s) {
		return d.careful(dst[:len(dst)+n], s, read)
	}
	return dst[:len(dst)+n], Fault{}
}
