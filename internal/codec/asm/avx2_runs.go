package main

import (
	"strconv"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// unescapeRuns emits the start of unescapeAVX2, for text in most scripts but Latin.
// That is unbroken runs of escapes, whose bytes are in fixed places:
//
//	stop unless s starts with three escapes
//	for each 96 bytes:
//		sort them into 32 marks, 32 high digits and 32 low digits
//		store hex(high)<<4 | hex(low)
//		took = how many come before the first that is not a % and two digits
//		if took < 32:
//			stop if the runs so far were short, or the next byte is % or not ASCII
//			copy that byte, and go on after it
//
// Wherever it stops, the general loop goes on. skip is not zero if d has rules that it does not know.
func unescapeRuns(in input, dst, skip reg.Register, hex hexTables, allOut reg.VecVirtual) {
	const (
		runSize = 3 * blockSize
		minRun  = 16 // on shorter runs than this, on average, the general loop is faster
	)
	general := op.LabelRef("general")
	b.TESTL(skip, skip)
	b.JNZ(general)
	b.CMPQ(in.left, op.U8(9))
	b.JB(general)
	marks := b.GP64()
	b.MOVQ(op.Mem{Base: in.ptr}, marks)
	b.ANDQ(table("runMask", []byte{0xFF, 0, 0, 0xFF, 0, 0, 0xFF, 0}), marks)
	b.CMPQ(marks, table("runMarks", []byte{'%', 0, 0, '%', 0, 0, '%', 0}))
	b.JNE(general)
	credit := b.GP64()
	b.XORL(credit.As32(), credit.As32())

	b.Label("run")
	size := b.GP64() // how much of the block is input
	b.MOVL(op.U32(runSize), size.As32())
	b.CMPQ(in.left, size)
	b.JAE(op.LabelRef("readRun"))
	b.MOVQ(in.left, size)
	in.jumpIfNearPageEnd(runSize, general)

	b.Label("readRun")
	var thirds [3]reg.VecVirtual // each lane takes 48 bytes, a third at a time
	for i := range thirds {
		thirds[i] = b.YMM()
		b.VMOVDQU(op.Mem{Base: in.ptr, Disp: 16 * i}, thirds[i].AsX())
		b.VINSERTI128(op.U8(1), op.Mem{Base: in.ptr, Disp: 48 + 16*i}, thirds[i], thirds[i])
	}
	high, highIsDigit := hex.read(everyThird(thirds, 1))
	low, lowIsDigit := hex.read(everyThird(thirds, 2))
	isPercent := apply(b.VPCMPEQB, everyThird(thirds, 0), splat("percent", '%'))
	valid := signs(apply(b.VPAND, isPercent, apply(b.VPAND, highIsDigit, lowIsDigit)))
	// A byte that is no digit shifts stray bits only into later bytes, which are not taken either.
	out := apply(b.VPOR, apply(b.VPSLLW, high, op.U8(4)), low)
	b.VMOVDQU(out, op.Mem{Base: dst})
	b.VPOR(out, allOut, allOut)

	b.NOTL(valid.As32())
	b.TESTL(valid.As32(), valid.As32())
	b.JNZ(op.LabelRef("runEnds"))
	b.CMPQ(in.left, op.U8(runSize))
	b.JBE(op.LabelRef("runEnds"))
	b.ADDQ(op.U8(blockSize), credit)
	b.ADDQ(op.U8(blockSize), dst)
	in.advance(op.U8(runSize))
	b.JMP(op.LabelRef("run"))

	b.Label("runEnds")
	b.Comment("For so small a size, 171/512 is a third.")
	b.IMUL3Q(op.U32(171), size, size)
	b.SHRQ(op.U8(9), size)
	b.BTSQ(size, valid)
	took, encoded, next := b.GP64(), b.GP64(), b.GP32()
	b.TZCNTQ(valid, took)
	b.ADDQ(took, dst)
	b.LEAQ(op.Mem{Base: took, Index: took, Scale: 2}, encoded)
	in.advance(encoded)
	b.JZ(op.LabelRef("done"))

	b.SUBQ(op.U8(minRun), took)
	b.ADDQ(took, credit)
	b.JS(general)
	b.MOVBLZX(op.Mem{Base: in.ptr}, next)
	b.CMPL(next, op.U8('%'))
	b.JE(general)
	b.CMPL(next, op.U8(0x7F))
	b.JA(general)
	b.MOVB(next.As8(), op.Mem{Base: dst})
	b.INCQ(dst)
	in.advance(op.U8(1))
	b.JNZ(op.LabelRef("run"))
	b.Label("general")
}

// everyThird returns bytes first, first+3, first+6 and so on of the 48 in each lane.
// As 16 is one more than a multiple of 3, no two of those have the same place in
// their registers. So two blends gather them, and a shuffle puts them in order.
func everyThird(thirds [3]reg.VecVirtual, first int) reg.VecVirtual {
	gathered := thirds[0]
	for i := 1; i < len(thirds); i++ {
		remainder := (first + 3 - i) % 3
		places := table("third"+strconv.Itoa(remainder), tabulate(blockSize, func(place int) byte {
			if place%16%3 == remainder {
				return 0xFF
			}
			return 0
		}))
		gathered = blend(load(places), thirds[i], gathered)
	}
	order := table("order"+strconv.Itoa(first), tabulate(blockSize, func(i int) byte { return byte((3*i + first) % 16) }))
	return apply(b.VPSHUFB, gathered, order)
}
