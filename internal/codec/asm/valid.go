package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// nibbles is a set of the numbers 0 to 15.
type nibbles uint16

func from(lo, hi int) nibbles { return 1<<(hi+1) - 1<<lo }

// badPairs lists the pairs of adjacent bytes that UTF-8 forbids (Unicode, table
// 3-7), each by the first byte's two nibbles and the second byte's high nibble.
var badPairs = [8][3]nibbles{
	{from(0xC, 0xF), from(0, 0xF), from(0, 7) | from(0xC, 0xF)}, // a lead without a continuation
	{from(0, 7), from(0, 0xF), from(8, 0xB)},                    // a continuation after ASCII
	{1 << 0xC, from(0, 1), from(8, 0xB)},                        // overlong, two bytes
	{1 << 0xE, 1 << 0, from(8, 9)},                              // overlong, three bytes
	{1 << 0xE, 1 << 0xD, from(0xA, 0xB)},                        // a surrogate
	{1 << 0xF, 1<<0 | from(5, 0xF), 1 << 8},                     // overlong, four bytes, or too large
	{1 << 0xF, from(4, 0xF), from(9, 0xB)},                      // too large
	{from(8, 0xB), from(0, 0xF), from(8, 0xB)},                  // two continuations: see valid
}

// valid emits the lookup method of Keiser and Lemire. For each block:
//
//	found  = one bit for each of badPairs that a byte forms with the one before
//	due    = bit 7 where a byte is the third or fourth of its character
//	errors |= found ^ due
//
// So two continuations in a row are wrong exactly where they are not due.
func valid() {
	in := kernel("validAVX2")
	var tables [3]reg.VecVirtual
	for i, name := range []string{"firstHigh", "firstLow", "secondHigh"} {
		tables[i] = nibbleTable(name, func(nibble int) (bits byte) {
			for bit, pair := range badPairs {
				bits |= byte(pair[i]>>nibble&1) << bit
			}
			return bits
		})
	}
	previous, errors := zero(), zero()

	in.blocks(blockSize, func(v reg.VecVirtual, last bool) {
		if last {
			in.zeroPast(v)
		}
		straddle := b.YMM()
		b.VPERM2I128(op.U8(0x21), v, previous, straddle)
		back := func(n int) reg.VecVirtual {
			shifted := b.YMM()
			b.VPALIGNR(op.U8(16-n), straddle, v, shifted)
			return shifted
		}
		first := back(1)
		found := apply(b.VPAND, lookup(tables[0], highNibbles(first)), lookup(tables[1], lowNibbles(first)))
		b.VPAND(lookup(tables[2], highNibbles(v)), found, found)
		due := apply(b.VPOR,
			apply(b.VPSUBUSB, back(2), splat("belowThree", 0xE0-0x80)),
			apply(b.VPSUBUSB, back(3), splat("belowFour", 0xF0-0x80)))
		b.VPAND(splat("highBit", 0x80), due, due)
		b.VPOR(apply(b.VPXOR, found, due), errors, errors)
		b.VMOVDQA(v, previous)
	})
	b.Comment("The last three bytes must not start a character that needs more.")
	limits := append(repeat(0xFF)[3:], 0xF0-1, 0xE0-1, 0xC0-1)
	b.VPOR(apply(b.VPSUBUSB, previous, table("endLimit", limits)), errors, errors)
	b.VPTEST(errors, errors)
	b.SETEQ(field(b.ReturnIndex(0)))
	ret()
}
