package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The AVX-512 kernels take 64 bytes at a time. They load the last block under a
// mask, which gives zeros past the end and cannot fault, so they have no special
// case for the end of a page.
const wideSize = 64

// wideKernel starts an AVX-512 kernel. An empty string may have a nil pointer.
// A masked load from there cannot fault either, but takes over 100 ns, so the
// pointer is replaced by any that is readable.
func wideKernel(name string) input {
	in := kernel(name)
	readable := address(splat("percent", '%'))
	b.TESTQ(in.left, in.left)
	b.CMOVQEQ(readable, in.ptr)
	return in
}

// A wideBlock is the block that an AVX-512 loop is at.
type wideBlock struct {
	in    input
	valid reg.GPVirtual // in a block near the end, a bit for each byte of input; else nil
}

// load returns the 64 bytes from offset on.
func (w wideBlock) load(offset int) reg.VecVirtual {
	v, at := b.ZMM(), op.Mem{Base: w.in.ptr, Disp: offset}
	switch {
	case w.valid == nil:
		b.VMOVDQU8(at, v)
	case offset == 0:
		b.VMOVDQU8_Z(at, toMask(w.valid), v)
	default:
		b.VMOVDQU8_Z(at, toMask(lowBits(w.in.left, -offset)), v)
	}
	return v
}

// lowBits returns a word with its lowest n+delta bits set, or none if that is negative.
func lowBits(n reg.GPVirtual, delta int) reg.GPVirtual {
	m, count := b.GP64(), n
	if delta != 0 {
		count = b.GP64()
		b.XORL(m.As32(), m.As32())
		b.MOVQ(n, count)
		b.SUBQ(op.U8(-delta), count)
		b.CMOVQLT(m, count)
	}
	b.MOVQ(op.I32(-1), m)
	b.BZHIQ(count, m, m)
	return m
}

// wideBlocks emits a loop over blocks that are stride bytes apart. body may look
// ahead bytes past the stride. It is emitted twice: for the blocks that are far
// enough from the end to need no mask, and for the rest. The label "done" follows.
func (in input) wideBlocks(stride, ahead int, body func(wideBlock)) {
	b.CMPQ(in.left, op.U8(wideSize+ahead))
	b.JBE(op.LabelRef("near"))
	b.Label("loop")
	body(wideBlock{in, nil})
	b.ADDQ(op.U8(stride), in.ptr)
	b.SUBQ(op.U8(stride), in.left)
	b.CMPQ(in.left, op.U8(wideSize+ahead))
	b.JA(op.LabelRef("loop"))

	b.Label("near")
	body(wideBlock{in, lowBits(in.left, 0)})
	if stride < wideSize+ahead {
		b.ADDQ(op.U8(stride), in.ptr)
		b.SUBQ(op.U8(stride), in.left)
		b.JGT(op.LabelRef("near"))
	}
	b.Label("done")
}

// wide returns f(x, y), in Intel's operand order, in a new register.
func wide(f func(...op.Op), x, y op.Op) reg.VecVirtual {
	v := b.ZMM()
	f(y, x, v)
	return v
}

// test returns the mask that a comparison f(x, y) gives.
func test(f func(...op.Op), x, y op.Op) reg.OpmaskVirtual {
	k := b.K()
	f(y, x, k)
	return k
}

func toMask(bits reg.GPVirtual) reg.OpmaskVirtual {
	k := b.K()
	b.KMOVQ(bits, k)
	return k
}

func toBits(k reg.OpmaskVirtual) reg.GPVirtual {
	bits := b.GP64()
	b.KMOVQ(k, bits)
	return bits
}

// wideSigns returns the high bit of each byte of v.
func wideSigns(v reg.VecVirtual) reg.GPVirtual {
	k := b.K()
	b.VPMOVB2M(v, k)
	return toBits(k)
}

func wideCopy(from op.Op) reg.VecVirtual {
	v := b.ZMM()
	b.VMOVDQU64(from, v)
	return v
}

func wideZero() reg.VecVirtual {
	v := b.ZMM()
	b.VPXORQ(v, v, v)
	return v
}

func wideByte(m op.Mem) reg.VecVirtual {
	v := b.ZMM()
	b.VPBROADCASTB(m, v)
	return v
}

func wideSplat(name string, c byte) reg.VecVirtual {
	v := b.ZMM()
	b.VPBROADCASTD(splat(name, c), v)
	return v
}

// allLanes repeats a table of 16 bytes. VPERMB looks at six bits of an index, so
// with such a table the two bits above a nibble need not be cleared.
func allLanes(m op.Mem) reg.VecVirtual {
	v := b.ZMM()
	b.VBROADCASTI32X4(m, v)
	return v
}

// pick returns table[i&63] for each byte i of index.
func pick(table, index reg.VecVirtual) reg.VecVirtual { return wide(b.VPERMB, index, table) }

// nibblesDown moves the high nibble of each byte down, and leaves junk above it.
func nibblesDown(v reg.VecVirtual) reg.VecVirtual { return wide(b.VPSRLW, v, op.U8(4)) }

// A wideSet is a codec.Set in registers.
type wideSet struct{ rows, bits reg.VecVirtual }

func loadWideSet(c gotypes.Component) wideSet {
	return wideSet{allLanes(field(c.Index(0))), allLanes(table("setBit", tabulate(16, setBit)))}
}

// outside marks the bytes of v that are not in s, given its nibblesDown.
func (s wideSet) outside(v, high reg.VecVirtual) reg.OpmaskVirtual {
	return test(b.VPTESTNMB, wide(b.VPSHUFB, s.rows, v), pick(s.bits, high))
}

// wideFind emits a loop that gives the index of the first byte that stops marks, or len(s).
func (in input) wideFind(stops func(v reg.VecVirtual) reg.OpmaskVirtual) reg.GPVirtual {
	start, stop := b.GP64(), b.GP64()
	b.MOVQ(in.ptr, start)
	in.wideBlocks(wideSize, 0, func(w wideBlock) {
		b.KMOVQ(stops(w.load(0)), stop)
		if w.valid == nil {
			b.TESTQ(stop, stop)
			b.JNZ(op.LabelRef("done"))
		} else {
			b.NOTQ(w.valid)
			b.ORQ(w.valid, stop)
		}
	})
	b.TZCNTQ(stop, stop)
	b.SUBQ(start, in.ptr)
	b.ADDQ(in.ptr, stop)
	return stop
}
