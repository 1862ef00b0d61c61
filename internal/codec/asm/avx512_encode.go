package main

import (
	"encoding/binary"
	"strconv"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func spanAVX512() {
	in := wideKernel("spanAVX512")
	kept := loadWideSet(b.Dereference(b.Param("e")).Field("kept"))
	b.Store(in.wideFind(func(v reg.VecVirtual) reg.OpmaskVirtual { return kept.outside(v, nibblesDown(v)) }), b.ReturnIndex(0))
	ret()
}

func escapedLenAVX512() {
	in := wideKernel("escapedLenAVX512")
	narrow := loadWideSet(b.Dereference(b.Param("e")).Field("narrow"))
	total := b.GP64()
	b.MOVQ(in.left, total)
	in.wideBlocks(wideSize, 0, func(w wideBlock) {
		v := w.load(0)
		m := toBits(narrow.outside(v, nibblesDown(v)))
		if w.valid != nil {
			b.ANDQ(w.valid, m)
		}
		b.POPCNTQ(m, m)
		b.LEAQ(op.Mem{Base: total, Index: m, Scale: 2}, total)
	})
	b.Store(total, b.ReturnIndex(0))
	ret()
}

// escapeAVX512 emits, for each block of 63 bytes:
//
//	isWide = bytes outside e.narrow
//	first  = isWide ? high digit : a mark that says to drop it
//	second = isWide ? low digit : the byte, with a space as +
//	for each 21 bytes:
//		spread them to 21 triplets of first, first and second
//		note which bytes have the mark, and then make each triplet start with %
//		store the others
func escapeAVX512() {
	const groupSize = 21
	in := wideKernel("escapeAVX512")
	e := b.Dereference(b.Param("e"))
	narrow := loadWideSet(e.Field("narrow"))
	digits := allLanes(field(e.Field("digits").Index(0)))
	space, percent, dropMark := wideSplat("space", ' '), wideSplat("percent", '%'), wideSplat("highBit", 0x80)
	spaceAs := wide(b.VPXORQ, space, wideByte(field(e.Field("plus"))))
	dst := b.Load(b.Param("dst").Base(), b.GP64())

	tripletStarts := b.K()
	b.KMOVQ(table("everyThird", binary.LittleEndian.AppendUint64(nil, 0x1249249249249249)), tripletStarts)
	var spreads [3]reg.VecVirtual
	for group := range spreads {
		spreads[group] = wideCopy(table("spread"+strconv.Itoa(group), tabulate(wideSize, func(i int) byte {
			source := byte(group*groupSize + i/3)
			return [3]byte{source, source, wideSize + source}[i%3]
		})))
	}

	// Each block is loaded before the stores of the one before. When input and output
	// lie at like offsets in their pages, the processor makes a load wait until the
	// addresses of all earlier stores are known, and those depend on the last load.
	const stride = 3 * groupSize
	next := b.ZMM()
	b.CMPQ(in.left, op.U8(wideSize+stride))
	b.JBE(op.LabelRef("near"))
	b.VMOVDQU8(op.Mem{Base: in.ptr}, next)

	in.wideBlocks(stride, stride, func(w wideBlock) {
		var v reg.VecVirtual
		if w.valid == nil {
			v = wideCopy(next)
			b.VMOVDQU8(op.Mem{Base: in.ptr, Disp: stride}, next)
		} else {
			v = w.load(0)
		}
		high := nibblesDown(v)
		isWide := narrow.outside(v, high)
		first, second := wideCopy(dropMark), b.ZMM()
		b.VPERMB(digits, high, isWide, first)
		b.VPBLENDMB(spaceAs, v, test(b.VPCMPEQB, v, space), second)
		b.VPERMB(digits, v, isWide, second)

		// before returns how many bits of mask belong to the groups before this one.
		before := func(mask reg.GPVirtual, group int) reg.GPVirtual {
			n := b.GP64()
			b.MOVQ(mask, n)
			b.SHLQ(op.U8(wideSize-group*groupSize), n)
			b.POPCNTQ(n, n)
			return n
		}
		wideBits := toBits(isWide)
		if w.valid != nil {
			b.ANDQ(w.valid, wideBits)
		}
		// placeOf returns where the output of a group starts.
		placeOf := func(group int) op.Mem {
			if group == 0 {
				return op.Mem{Base: dst}
			}
			if w.valid == nil {
				return op.Mem{Base: dst, Index: before(wideBits, group), Scale: 2, Disp: group * groupSize}
			}
			base := before(w.valid, group)
			b.ADDQ(dst, base)
			return op.Mem{Base: base, Index: before(wideBits, group), Scale: 2}
		}
		for group, spread := range spreads {
			out := wideCopy(spread)
			b.VPERMI2B(second, first, out)
			keep := test(b.VPTESTNMB, out, dropMark)
			b.VMOVDQU8(percent, tripletStarts, out)
			b.VPCOMPRESSB(out, keep, out) // compressing straight to memory is very slow on Zen 4
			b.VMOVDQU8(out, placeOf(group))
		}
		b.LEAQ(placeOf(len(spreads)), dst)
	})
	b.SUBQ(field(b.Param("dst").Base()), dst)
	b.Store(dst, b.ReturnIndex(0))
	ret()
}
