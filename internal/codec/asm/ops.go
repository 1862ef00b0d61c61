package main

import (
	"bytes"
	"encoding/binary"
	"log"
	"strconv"

	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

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
	return bothLanes(table(name, tabulate(16, f)))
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
// In avo, an instruction is variadic if it has several forms.
func apply[F func(y, x, dst op.Op) | func(...op.Op)](f F, x, y op.Op) reg.VecVirtual {
	v := b.YMM()
	switch f := any(f).(type) {
	case func(y, x, dst op.Op):
		f(y, x, v)
	case func(...op.Op):
		f(y, x, v)
	}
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
	return lowNibbles(apply(b.VPSRLW, v, op.U8(4)))
}

func lookup(table, index reg.VecVirtual) reg.VecVirtual { return apply(b.VPSHUFB, table, index) }

// blend returns the bytes of set where mask has its high bit, and of unset elsewhere.
func blend(mask, set, unset reg.VecVirtual) reg.VecVirtual {
	v := b.YMM()
	b.VPBLENDVB(mask, set, unset, v)
	return v
}

// deltaAt returns delta at each byte of v that equals c, and 0 elsewhere.
func deltaAt(v reg.VecVirtual, c op.Mem, delta reg.VecVirtual) reg.VecVirtual {
	return apply(b.VPAND, apply(b.VPCMPEQB, v, c), delta)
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

// storeNonZero sets the boolean result of the given name.
func storeNonZero(mask reg.GPVirtual, result string) {
	b.TESTQ(mask, mask)
	b.SETNE(field(b.Return(result)))
}
