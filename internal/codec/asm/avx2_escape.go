package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// escapeAVX2 emits, for each block:
//
//	wide   = bytes outside e.narrow
//	first  = wide ? high digit : the byte, with a space as +
//	second = low digit
//	for each 8 bytes:
//		store shuffle(interleave(first, second), expand[their 8 bits of wide])
//		dst += 8 + 2*popcount(those bits)
//
// A shuffle can insert only zeros. So the bytes are XORed with % before it and
// again after it, which turns each inserted zero into a %.
func escapeAVX2() {
	in := kernel("escapeAVX2")
	e := b.Dereference(b.Param("e"))
	narrow := loadSet(e.Field("narrow"))
	percent := load(splat("percent", '%'))
	digits := apply(b.VPXOR, bothLanes(field(e.Field("digits").Index(0))), percent)
	plus := broadcastByte(field(e.Field("plus")))
	const insertZero = 0x80
	expand := address(table("expand", expansions(insertZero)))
	dst := b.Load(b.Param("dst").Base(), b.GP64())

	in.blocks(blockSize, func(v reg.VecVirtual, last bool) {
		high := highNibbles(v)
		isWide := narrow.outside(v, high)
		wide := signs(isWide)
		if last {
			b.BZHIQ(in.left, wide, wide)
		}
		plain := apply(b.VPXOR, apply(b.VPXOR, v, percent), deltaAt(v, splat("space", ' '), plus))
		first, second := blend(isWide, lookup(digits, high), plain), lookup(digits, lowNibbles(v))
		pairs := [2]reg.VecVirtual{apply(b.VPUNPCKLBW, first, second), apply(b.VPUNPCKHBW, first, second)}
		for group := range 4 {
			row, out := b.GP64(), b.YMM()
			b.RORXL(op.U8((8*group-5)&31), wide.As32(), row.As32())
			b.ANDL(op.U32(0xFF<<5), row.As32())
			b.VPERM2I128(op.U8(group/2*0x11), pairs[group%2], pairs[group%2], out)
			b.VPSHUFB(op.Mem{Base: expand, Index: row, Scale: 1}, out, out)
			b.VMOVDQU(apply(b.VPXOR, out, percent), op.Mem{Base: dst})
			b.POPCNTL(row.As32(), row.As32())
			b.LEAQ(op.Mem{Base: dst, Index: row, Scale: 2, Disp: 8}, dst)
		}
		if last {
			b.LEAQ(op.Mem{Base: dst, Index: in.left, Scale: 1, Disp: -blockSize}, dst)
		}
	})
	b.SUBQ(field(b.Param("dst").Base()), dst)
	b.Store(dst, b.ReturnIndex(0))
	ret()
}
