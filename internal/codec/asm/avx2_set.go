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
	return set{bothLanes(field(c.Index(0))), nibbleTable("setBit", setBit), zero()}
}

// outside returns 0xFF for each byte c of v where rows[c&15] & 1<<(c>>4) is zero.
func (s set) outside(v, high reg.VecVirtual) reg.VecVirtual {
	return apply(b.VPCMPEQB, apply(b.VPAND, lookup(s.rows, v), lookup(s.bits, high)), s.zero)
}

// spanAVX2 emits a search for the first byte outside e.kept.
func spanAVX2() {
	in := kernel("spanAVX2")
	s := loadSet(b.Dereference(b.Param("e")).Field("kept"))
	n := in.find(func(v reg.VecVirtual, _ bool) reg.VecVirtual { return s.outside(v, highNibbles(v)) })
	b.Store(n, b.ReturnIndex(0))
	ret()
}

// scanAVX2 emits a search for the first % or d.scanStop.
func scanAVX2() {
	in := kernel("scanAVX2")
	other, all := broadcastByte(field(b.Dereference(b.Param("d")).Field("scanStop"))), zero()
	n := in.find(func(v reg.VecVirtual, last bool) reg.VecVirtual {
		if last {
			in.zeroPast(v)
		}
		b.VPOR(v, all, all)
		return apply(b.VPOR, apply(b.VPCMPEQB, v, splat("percent", '%')), apply(b.VPCMPEQB, v, other))
	})
	b.Store(n, b.Return("n"))
	storeNonZero(signs(all), "high")
	ret()
}

// find emits a loop that gives the index of the first byte that stops marks, or len(s).
func (in input) find(stops func(v reg.VecVirtual, last bool) reg.VecVirtual) reg.GPVirtual {
	start, stop := b.GP64(), b.GP64()
	b.MOVQ(in.ptr, start)
	b.XORL(stop.As32(), stop.As32())
	in.blocks(blockSize, func(v reg.VecVirtual, last bool) {
		b.VPMOVMSKB(stops(v, last), stop.As32())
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
	return stop
}

// escapedLenAVX2 emits len(s) + 2*(the number of bytes outside e.narrow).
func escapedLenAVX2() {
	in := kernel("escapedLenAVX2")
	s := loadSet(b.Dereference(b.Param("e")).Field("narrow"))
	total := b.GP64()
	b.MOVQ(in.left, total)
	in.blocks(blockSize, func(v reg.VecVirtual, last bool) {
		m := signs(s.outside(v, highNibbles(v)))
		if last {
			b.BZHIQ(in.left, m, m)
		}
		b.POPCNTQ(m, m)
		b.LEAQ(op.Mem{Base: total, Index: m, Scale: 2}, total)
	})
	b.Store(total, b.ReturnIndex(0))
	ret()
}
