package main

import (
	"slices"

	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	blockSize = 32
	pageSize  = 4096
)

// An input is the unread part of a kernel's string s.
type input struct{ ptr, left reg.GPVirtual }

// kernel starts the function of the given name.
func kernel(name string) input {
	b.Implement(name)
	b.Attributes(attr.NOSPLIT)
	in := input{b.GP64(), b.GP64()}
	b.Load(b.Param("s").Base(), in.ptr)
	b.Load(b.Param("s").Len(), in.left)
	return in
}

// blocks emits a loop that gives body 32 bytes at a time, stride bytes apart.
// In the last block only in.left bytes, from 1 to 32, belong to the input.
// The label "done" follows the loop.
func (in input) blocks(stride uint8, body func(v reg.VecVirtual, last bool)) {
	v := b.YMM()
	b.CMPQ(in.left, op.U8(blockSize))
	b.JBE(op.LabelRef("short"))
	b.Label("loop")
	b.VMOVDQU(op.Mem{Base: in.ptr}, v)
	body(v, false)
	in.advance(op.U8(stride))
	b.CMPQ(in.left, op.U8(blockSize))
	b.JA(op.LabelRef("loop"))

	b.Label("short")
	b.TESTQ(in.left, in.left)
	b.JZ(op.LabelRef("done"))
	in.jumpIfNearPageEnd(blockSize, "pageEnd")
	b.VMOVDQU(op.Mem{Base: in.ptr}, v)
	b.Label("last")
	body(v, true)
	b.JMP(op.LabelRef("done"))

	b.Label("pageEnd")
	b.Comment("Read the 32 bytes that end with the input, and move them down.")
	spill, start := b.AllocLocal(2*blockSize), b.GP64()
	b.VMOVDQU(op.Mem{Base: in.ptr, Index: in.left, Scale: 1, Disp: -blockSize}, v)
	b.VMOVDQU(v, spill)
	b.LEAQ(spill.Offset(blockSize), start)
	b.SUBQ(in.left, start)
	b.VMOVDQU(op.Mem{Base: start}, v)
	b.JMP(op.LabelRef("last"))
	b.Label("done")
}

// advance takes n bytes off the input, and sets the zero flag if none are left.
func (in input) advance(n op.Op) {
	b.ADDQ(n, in.ptr)
	b.SUBQ(n, in.left)
}

// jumpIfNearPageEnd jumps unless size bytes can be read from the input's page.
func (in input) jumpIfNearPageEnd(size uint32, to op.LabelRef) {
	b.Comment("Reading past the end is harmless within a page.")
	offset := b.GP32()
	b.MOVL(in.ptr.As32(), offset)
	b.ANDL(op.U32(pageSize-1), offset)
	b.CMPL(offset, op.U32(pageSize-size))
	b.JA(to)
}

// zeroPast clears the bytes of the last block that are not input.
func (in input) zeroPast(v reg.VecVirtual) {
	mask := address(table("window", slices.Concat(repeat(0xFF), repeat(0))).Offset(blockSize))
	b.SUBQ(in.left, mask)
	b.VPAND(op.Mem{Base: mask}, v, v)
}

func ret() {
	b.VZEROUPPER()
	b.RET()
}
