package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A set is a codec.Set in registers.
type set struct{ rows, bits, zero reg.VecVirtual }

func loadSet(c gotypes.Component) set {
	bit := func(high int) byte { return 1 << high } // none for a byte that is not ASCII
	return set{bothLanes(field(c.Index(0))), nibbleTable("setBit", bit), zero()}
}

// outside returns 0xFF for each byte c of v where rows[c&15] & 1<<(c>>4) is zero.
func (s set) outside(v, high reg.VecVirtual) reg.VecVirtual {
	return apply(b.VPCMPEQB, apply(b.VPAND, lookup(s.rows, v), lookup(s.bits, high)), s.zero)
}

func span() {
	in := kernel("spanAVX2")
	s := loadSet(b.Dereference(b.Param("set")))
	start, stop := b.GP64(), b.GP64()
	b.MOVQ(in.ptr, start)
	b.XORL(stop.As32(), stop.As32())
	in.blocks(blockSize, func(v reg.VecVirtual, last bool) {
		b.VPMOVMSKB(s.outside(v, highNibbles(v)), stop.As32())
		if !last {
			b.TESTL(stop.As32(), stop.As32())
			b.JNZ(op.LabelRef("found"))
		}
	})
	b.BTSQ(in.left, stop)
	b.Label("found")
	b.TZCNTQ(stop, stop)
	b.SUBQ(start, in.ptr)
	b.ADDQ(in.ptr, stop)
	b.Store(stop, b.ReturnIndex(0))
	ret()
}

func count() {
	in := kernel("countAVX2")
	s := loadSet(b.Dereference(b.Param("set")))
	total := b.GP64()
	b.XORL(total.As32(), total.As32())
	in.blocks(blockSize, func(v reg.VecVirtual, last bool) {
		m := signs(s.outside(v, highNibbles(v)))
		if last {
			b.BZHIQ(in.left, m, m)
		}
		b.POPCNTQ(m, m)
		b.ADDQ(m, total)
	})
	b.Store(total, b.ReturnIndex(0))
	ret()
}
