package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// validAVX2 emits the lookup method of Keiser and Lemire. For each block:
//
//	found  = one bit for each of badPairs that a byte forms with the one before
//	due    = bit 7 where a byte is the third or fourth of its character
//	errors |= found ^ due
//
// So two continuations in a row are wrong exactly where they are not due.
func validAVX2() {
	in := kernel("validAVX2")
	var tables [3]reg.VecVirtual
	for i, name := range pairTableNames {
		tables[i] = nibbleTable(name, pairTable(i))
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
