package codec

import (
	"encoding/binary"
	"math/bits"
)

func scanPortable(d *Decoder, s string) (n int, high bool) {
	var all uint64
	for ; n < len(s)-8; n += 8 {
		w := word(s[n : n+8])
		if d.stopsScan(w) {
			return n, all&highs != 0
		}
		all |= w
	}
	if s != "" {
		if w := wordAt(s, n); !d.stopsScan(w) {
			n, all = len(s), all|w
		}
	}
	return n, all&highs != 0
}

// stopsScan reports whether w has a %, or a + that stands for a space.
func (d *Decoder) stopsScan(w uint64) bool {
	// Subtracting one sets a high bit that was clear only if some byte is zero.
	// The two constants are ASCII, so the XORs leave the high bits of w as they were.
	return ((w^ones*'%')-ones|((w^d.scanStop)-ones))&^w&highs != 0
}

// unescapePortable is the unescape kernel. It does more than the contract asks.
// A stray % stops it only if d is strict. And it follows the UTF-8 of the escapes
// as it goes, so that for ASCII input the result needs no second pass.
//
// Testing byte after byte for % would send the processor down the wrong branch at
// every escape. So it marks each % of a block in one word, and goes from mark to mark.
func unescapePortable(d *Decoder, dst []byte, s string) (n, read int, checkIn, checkOut bool) {
	var copied block
	state := between
	for read < len(s) {
		if startsRun(s[read:]) && !d.anyPreserved {
			var count int
			count, state = unescapeRun(dst[n:], s[read:], state)
			n, read = n+count, read+3*count
			if read == len(s) {
				break
			}
		}
		rest, in := s[read:], &copied
		if len(rest) >= len(in) && d.plus == 0 {
			in = (*block)(unsafeBytes(rest)) // it is only read
		} else {
			in.fill(rest, d.plus)
		}
		marks, high := in.markPercents()
		if d.anyPreserved {
			marks = in.unmark(marks, &d.rules.Preserved)
		}
		size := min(len(rest), blockSize)
		wrote, took, next := in.unescape((*block)(dst[n:]), size, marks, state, d.rules.Strict)
		n, read, state, checkIn = n+wrote, read+took, next, checkIn || high
		if took < size {
			break
		}
	}
	return n, read, checkIn, checkIn || !state.isComplete()
}

// startsRun reports whether s starts with what looks like three escapes.
// Text in most scripts but Latin is one long run of them.
func startsRun(s string) bool {
	return len(s) >= 9 && (s[0]^'%')|(s[3]^'%')|(s[6]^'%') == 0
}

// unescapeRun decodes the escapes that s starts with, three at a time, and
// returns how many it took.
func unescapeRun(dst []byte, s string, state textState) (n int, _ textState) {
	for i := 0; i < len(s)-8; i += 9 {
		t := s[i : i+9]
		if t[0] != '%' || t[3] != '%' || t[6] != '%' {
			break
		}
		a, b, c := hexPair(t[1], t[2]), hexPair(t[4], t[5]), hexPair(t[7], t[8])
		if a&b&c < bothDigits {
			break
		}
		dst[n+2], dst[n+1], dst[n] = byte(c), byte(b), byte(a)
		n, state = n+3, state.after(byte(a)).after(byte(b)).after(byte(c))
	}
	return n, state
}

const (
	blockSize = 64 // the bytes that one word of marks stands for
	copySize  = 32 // how far a copy of a fixed size may run past them
)

// A block is a stretch of input or output.
type block [blockSize + copySize]byte

// fill copies the start of s to b, padded with zeros, with plus XORed into each +.
func (b *block) fill(s string, plus byte) {
	*b = block{}
	copy(b[:], s)
	for i := 0; plus != 0 && i < blockSize; i += 8 {
		w := binary.LittleEndian.Uint64(b[i:])
		binary.LittleEndian.PutUint64(b[i:], w^matches(w, '+')>>7*uint64(plus))
	}
}

// markPercents returns a word with bit i set if b[i] is a %, and whether b has
// any byte that is not ASCII.
func (b *block) markPercents() (marks uint64, high bool) {
	var all uint64
	mark := func(i int) uint64 {
		w := binary.LittleEndian.Uint64(b[i:])
		all |= w
		return gather(matches(w, '%')) << i
	}
	marks = mark(0) | mark(8) | mark(16) | mark(24) | mark(32) | mark(40) | mark(48) | mark(56)
	return marks, all&highs != 0
}

// unmark returns marks without those of the escapes that are preserved.
func (b *block) unmark(marks uint64, preserved *Set) uint64 {
	for rest := marks; rest != 0; rest &= rest - 1 {
		at := inBlock(bits.TrailingZeros64(rest))
		c, ok := Hex(b[at+1], b[at+2])
		marks &^= uint64(bit(ok)&bit(preserved.Has(c))) << at
	}
	return marks
}

// unescape decodes the first size bytes of b to out, and the rest of an escape
// that starts in them. At a stray %, it stops if strict, and else leaves it as it is.
//
// The text before an escape is copied 16 or 32 bytes at a time, whatever its
// length, because a copy of a fixed size needs no call. What is copied too much
// is overwritten next.
func (b *block) unescape(out *block, size int, marks uint64, state textState, strict bool) (n, read int, _ textState) {
	_ = out[0] // checks for nil once, and not in the loop
	for ; marks != 0; marks &= marks - 1 {
		at := inBlock(bits.TrailingZeros64(marks))
		c := hexPair(b[at+1], b[at+2])
		if c < bothDigits {
			if strict {
				size = at
				break
			}
			continue
		}
		n, read = inBlock(n), inBlock(read)
		text := at - read
		copy16(out[n:], b[read:])
		if text > 16 {
			copy16(out[n+16:], b[read+16:])
			if text > 32 {
				copy32(out[inBlock(n+32):], b[inBlock(read+32):])
			}
		}
		n = inBlock(n + text)
		out[n] = byte(c)
		state = state.afterASCII(text > 0).after(byte(c))
		n, read = n+1, at+3
	}
	if text := size - read; text > 0 {
		copy32(out[inBlock(n):], b[inBlock(read):])
		if text > 32 {
			copy32(out[inBlock(n+32):], b[inBlock(read+32):])
		}
		return n + text, size, state.afterASCII(true)
	}
	return n, read, state
}

// inBlock returns i, which is already less than blockSize. It shows that to the
// compiler, which then needs no bounds check.
func inBlock(i int) int { return i & (blockSize - 1) }

func copy16(dst, src []byte) { *(*[16]byte)(dst) = [16]byte(src) }

// copy32 takes two steps, because for one the compiler would call memmove.
func copy32(dst, src []byte) {
	copy16(dst, src)
	copy16(dst[16:], src[16:])
}
