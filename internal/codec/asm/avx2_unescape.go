package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// unescapeAVX2 emits unescapeRuns and then, for each block:
//
//	value  = hex(next byte)<<4 | hex(the byte after), at every position
//	stop unless two hex digits follow each %
//	escape = each %, unless its value is in d.rules.Preserved
//	out    = escape ? value : the byte, with + as a space
//	drop   = the two digits of each escape
//	for each 8 bytes:
//		store shuffle(out, compact[their 8 bits of ^drop])
//		dst += popcount(those bits)
//
// Blocks are 30 bytes apart, so that every escape lies whole in one of them.
func unescapeAVX2() {
	const stride = blockSize - 2
	in := kernel("unescapeAVX2")
	d := b.Dereference(b.Param("d"))
	anyPreserved, preserved := b.Load(d.Field("anyPreserved"), b.GP32()), d.Field("rules").Field("Preserved")
	readsPlus := b.Load(d.Field("plus"), b.GP32())
	plus := broadcastByte(field(d.Field("plus")))
	hex := loadHexTables()
	compact := address(table("compact", compactions()))
	dst := b.Load(b.Param("dst").Base(), b.GP64())
	allIn, allOut := zero(), zero()
	carry := b.GP64() // the digits at the start of a block whose % was in the one before
	b.XORL(carry.As32(), carry.As32())

	hasOtherRules := b.GP32()
	b.MOVL(anyPreserved, hasOtherRules)
	b.ORL(readsPlus, hasOtherRules)
	unescapeRuns(in, dst, hasOtherRules, hex, allOut)

	in.blocks(stride, func(v reg.VecVirtual, last bool) {
		if last {
			in.zeroPast(v)
		}
		isEscape := apply(b.VPCMPEQB, v, splat("percent", '%'))
		nibbles, isDigit := hex.read(v)
		drop, missing := digitsOf(isEscape, last), signs(isDigit)
		b.ANDNQ(drop, missing, missing)
		b.JNZ(op.LabelRef("stop"))

		upper, next, after := b.YMM(), b.YMM(), b.YMM()
		b.VPERM2I128(op.U8(0x81), nibbles, nibbles, upper)
		b.VPALIGNR(op.U8(1), nibbles, upper, next)
		b.VPALIGNR(op.U8(2), nibbles, upper, after)
		value := apply(b.VPOR, apply(b.VPSLLW, next, op.U8(4)), after)

		onlyIf(anyPreserved, func() {
			b.VPAND(loadSet(preserved).outside(value, highNibbles(value)), isEscape, isEscape)
			b.MOVQ(digitsOf(isEscape, last), drop)
		})
		onlyIf(readsPlus, func() { b.VPXOR(deltaAt(v, splat("plus", '+'), plus), v, v) })
		out := blend(isEscape, value, v)
		b.VPOR(v, allIn, allIn)
		b.VPOR(out, allOut, allOut)

		keep := b.GP64()
		b.ORQ(drop, carry)
		if last {
			b.NOTQ(carry)
			b.BZHIQ(in.left, carry, keep)
		} else {
			b.MOVL(op.U32(1<<stride-1), keep.As32())
			b.ANDNQ(keep, carry, keep)
			b.SHRQ(op.U8(stride), drop)
			b.MOVQ(drop, carry)
		}
		storeKept(dst, out, keep, compact)
	})
	finishUnescape(in, dst, carry)
	storeNonZero(signs(allIn), "checkIn")
	storeNonZero(signs(allOut), "checkOut")
	ret()
}

// finishUnescape stores the results n and read. The label "stop" is for a block
// that has a stray %, none of which is taken but the digits in carry.
func finishUnescape(in input, dst reg.Register, carry reg.GPVirtual) {
	b.XORL(in.left.As32(), in.left.As32())
	b.XORL(carry.As32(), carry.As32())

	b.Label("stop")
	b.SUBQ(field(b.Param("dst").Base()), dst)
	b.Store(dst, b.Return("n"))
	b.POPCNTL(carry.As32(), carry.As32())
	b.ADDQ(field(b.Param("s").Len()), carry)
	b.SUBQ(in.left, carry)
	b.Store(carry, b.Return("read"))
}

// digitsOf returns a mask of the two positions after each %. A % in the last
// two bytes is left to the next block, if there is one.
func digitsOf(isPercent reg.VecVirtual, last bool) reg.GPVirtual {
	m, digits := signs(isPercent), b.GP64()
	if !last {
		b.ANDL(op.U32(1<<(blockSize-2)-1), m.As32())
	}
	b.LEAQ(op.Mem{Base: m, Index: m, Scale: 1}, digits)
	b.SHLQ(op.U8(2), m)
	b.ORQ(m, digits)
	return digits
}

// storeKept appends the bytes of v whose bits are set in keep.
func storeKept(dst reg.Register, v reg.VecVirtual, keep, compact reg.GPVirtual) {
	lanes := [2]reg.Register{v.AsX(), b.XMM()}
	b.VEXTRACTI128(op.U8(1), v, lanes[1])
	for group := range 4 {
		row, out := b.GP64(), b.XMM()
		b.MOVBLZX(keep.As8(), row.As32())
		if group < 3 {
			b.SHRL(op.U8(8), keep.As32())
		}
		b.VPSHUFB(op.Mem{Base: compact, Index: row, Scale: 8, Disp: group % 2 * 256 * 8}, lanes[group/2], out)
		b.VMOVQ(out, op.Mem{Base: dst})
		b.POPCNTL(row.As32(), row.As32())
		b.ADDQ(row, dst)
	}
}

// hexTables read hexadecimal digits. A byte is one if the scores of its two
// nibbles add up to 0x80 or more.
type hexTables struct{ highScore, lowScore, offset reg.VecVirtual }

func loadHexTables() hexTables {
	return hexTables{
		nibbleTable("hexHigh", func(high int) byte { return [16]byte{3: 0x7F, 4: 0x7E, 6: 0x7E}[high] }),
		nibbleTable("hexLow", func(low int) byte { return [16]byte{1, 2, 2, 2, 2, 2, 2, 1, 1, 1}[low] }),
		nibbleTable("hexOffset", func(high int) byte { return -[16]byte{2: '%', 3: '0', 4: 'A' - 10, 6: 'a' - 10}[high] }),
	}
}

// read returns the value of each byte as a digit, and a high bit where it is one.
// The value of % is 0, so that a 16-bit shift carries nothing from it into a digit.
func (h hexTables) read(v reg.VecVirtual) (nibbles, isDigit reg.VecVirtual) {
	high := highNibbles(v)
	return apply(b.VPADDB, v, lookup(h.offset, high)),
		apply(b.VPADDB, lookup(h.highScore, high), lookup(h.lowScore, v))
}
