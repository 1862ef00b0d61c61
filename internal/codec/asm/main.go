// Command asm generates the AVX2 kernels of package codec.
// The declarations in ../vector_amd64.go say what each one does.
package main

import (
	"bytes"
	"encoding/binary"
	"log"
	"os"
	"slices"
	"strconv"

	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	blockSize = 32
	pageSize  = 4096
)

func main() {
	// The kernels take their signatures and field offsets from the package,
	// and -out is relative to it.
	if err := os.Chdir(".."); err != nil {
		log.Fatal(err)
	}
	b.Package(".")
	b.ConstraintExpr("!purego")
	span()
	count()
	escape()
	unescape()
	valid()
	cut()
	b.Generate()
}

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
	b.ADDQ(op.U8(stride), in.ptr)
	b.SUBQ(op.U8(stride), in.left)
	b.CMPQ(in.left, op.U8(blockSize))
	b.JA(op.LabelRef("loop"))

	b.Label("short")
	b.TESTQ(in.left, in.left)
	b.JZ(op.LabelRef("done"))
	b.Comment("Reading past the end is harmless within a page.")
	offset := b.GP32()
	b.MOVL(in.ptr.As32(), offset)
	b.ANDL(op.U32(pageSize-1), offset)
	b.CMPL(offset, op.U32(pageSize-blockSize))
	b.JA(op.LabelRef("pageEnd"))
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

var tables = map[string]op.Mem{}

// table returns the read-only data of the given name, declaring it on first use.
func table(name string, data []byte) op.Mem {
	if _, ok := tables[name]; !ok {
		tables[name] = b.GLOBL(name, attr.RODATA|attr.NOPTR)
		for i := 0; i < len(data); i += 8 {
			b.DATA(i, op.U64(binary.LittleEndian.Uint64(data[i:])))
		}
	}
	return tables[name]
}

func repeat(c byte) []byte { return bytes.Repeat([]byte{c}, blockSize) }

// splat returns 32 copies of c in memory.
func splat(name string, c byte) op.Mem { return table(name, repeat(c)) }

// nibbleTable returns a VPSHUFB table of f's values in a register.
func nibbleTable(name string, f func(nibble int) byte) reg.VecVirtual {
	data := make([]byte, 16)
	for i := range data {
		data[i] = f(i)
	}
	return bothLanes(table(name, data))
}

func bothLanes(m op.Mem) reg.VecVirtual {
	v := b.YMM()
	b.VBROADCASTI128(m, v)
	return v
}

func load(m op.Mem) reg.VecVirtual {
	v := b.YMM()
	b.VMOVDQU(m, v)
	return v
}

func address(m op.Mem) reg.GPVirtual {
	p := b.GP64()
	b.LEAQ(m, p)
	return p
}

// field returns the address of a basic field of a Go value.
func field(c gotypes.Component) op.Mem {
	basic, err := c.Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return basic.Addr
}

// apply returns f(x, y), in Intel's operand order, in a new register.
func apply(f func(y, x, dst op.Op), x, y op.Op) reg.VecVirtual {
	v := b.YMM()
	f(y, x, v)
	return v
}

// Instructions with several forms are variadic in avo.
func with(f func(...op.Op), x, y op.Op) reg.VecVirtual {
	v := b.YMM()
	f(y, x, v)
	return v
}

func zero() reg.VecVirtual {
	v := b.YMM()
	b.VPXOR(v, v, v)
	return v
}

// signs returns the high bit of each byte of v.
func signs(v reg.VecVirtual) reg.GPVirtual {
	m := b.GP64()
	b.VPMOVMSKB(v, m.As32())
	return m
}

func lowNibbles(v reg.VecVirtual) reg.VecVirtual {
	return apply(b.VPAND, v, splat("nibble", 0x0F))
}

func highNibbles(v reg.VecVirtual) reg.VecVirtual {
	return lowNibbles(with(b.VPSRLW, v, op.U8(4)))
}

func lookup(table, index reg.VecVirtual) reg.VecVirtual { return with(b.VPSHUFB, table, index) }

// blend returns the bytes of set where mask has its high bit, and of unset elsewhere.
func blend(mask, set, unset reg.VecVirtual) reg.VecVirtual {
	v := b.YMM()
	b.VPBLENDVB(mask, set, unset, v)
	return v
}

// deltaAt returns delta at each byte of v that equals c, and 0 elsewhere.
func deltaAt(v reg.VecVirtual, c op.Mem, delta reg.VecVirtual) reg.VecVirtual {
	return apply(b.VPAND, with(b.VPCMPEQB, v, c), delta)
}

var labels int

func newLabel(prefix string) string {
	labels++
	return prefix + strconv.Itoa(labels)
}

// onlyIf emits body so that it runs only if flag is not zero.
func onlyIf(flag reg.Register, body func()) {
	label := newLabel("skip")
	b.TESTL(flag, flag)
	b.JZ(op.LabelRef(label))
	body()
	b.Label(label)
}

func broadcastByte(m op.Mem) reg.VecVirtual {
	v := b.YMM()
	b.VPBROADCASTB(m, v)
	return v
}
