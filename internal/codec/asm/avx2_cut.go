package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// cutAVX2 emits, for each block:
//
//	for each & or = at position p:
//		append (base + p - 2*(number of % before p))<<1 | (1 if it is &)
//	base += 32 - 2*(number of %)
//
// The inner loop takes four at a time, needed or not, so that it seldom repeats.
func cutAVX2() {
	in := kernel("cutAVX2")
	cuts := b.Load(b.Param("cuts"), b.GP64())
	base, escapes := b.GP64(), b.GP64()
	b.XORL(base.As32(), base.As32())
	b.XORL(escapes.As32(), escapes.As32())

	in.blocks(blockSize, func(v reg.VecVirtual, last bool) {
		find := func(name string, c byte) reg.GPVirtual {
			m := signs(apply(b.VPCMPEQB, v, splat(name, c)))
			if last {
				b.BZHIQ(in.left, m, m)
			}
			return m
		}
		percents, amps, delims := find("percent", '%'), find("ampersand", '&'), find("equals", '=')
		b.ORQ(amps, delims)
		next := b.GP64()
		b.POPCNTQ(delims, next)
		b.LEAQ(op.Mem{Base: cuts, Index: next, Scale: 2}, next)

		again := newLabel("four")
		b.Label(again)
		for i := range 4 {
			p, before := b.GP64(), b.GP64()
			b.TZCNTQ(delims, p)
			b.BLSRQ(delims, delims)
			b.BZHIQ(p, percents, before)
			b.POPCNTQ(before, before)
			b.NEGQ(before)
			b.LEAQ(op.Mem{Base: p, Index: before, Scale: 2}, before)
			b.ADDQ(base, before)
			b.BTQ(p, amps)
			b.ADCQ(before, before)
			b.MOVW(before.As16(), op.Mem{Base: cuts, Disp: 2 * i})
		}
		b.ADDQ(op.U8(8), cuts)
		b.TESTQ(delims, delims)
		b.JNZ(op.LabelRef(again))
		b.MOVQ(next, cuts)

		b.POPCNTQ(percents, percents)
		b.ADDQ(percents, escapes)
		b.NEGQ(percents)
		b.LEAQ(op.Mem{Base: base, Index: percents, Scale: 2, Disp: blockSize}, base)
	})
	b.SUBQ(field(b.Param("cuts")), cuts)
	b.SHRQ(op.U8(1), cuts)
	b.Store(cuts, b.Return("n"))
	b.Store(escapes, b.Return("escapes"))
	ret()
}
