package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// VPTERNLOG takes any function of three bits as its truth table. These are its
// three operands in that form, in Intel's order.
const (
	ternA = 0xF0
	ternB = 0xCC
	ternC = 0xAA
)

// combine sets x to the function of x, y and z that truth describes.
func combine(truth byte, x, y, z reg.VecVirtual) { b.VPTERNLOGQ(op.U8(truth), z, y, x) }

func scanAVX512() {
	in := wideKernel("scanAVX512")
	percent, other := wideSplat("percent", '%'), wideByte(field(b.Dereference(b.Param("d")).Field("scanStop")))
	all := wideZero()
	n := in.wideFind(func(v reg.VecVirtual) reg.OpmaskVirtual {
		b.VPORQ(v, all, all)
		stops := test(b.VPCMPEQB, v, percent)
		b.KORQ(test(b.VPCMPEQB, v, other), stops, stops)
		return stops
	})
	b.Store(n, b.Return("n"))
	storeNonZero(wideSigns(all), "high")
	ret()
}

// unescapeAVX512 emits, for each block:
//
//	value  = hex(next byte)<<4 | hex(the byte after), at every position
//	stop unless two hex digits follow each %
//	escape = each %, unless its value is in d.rules.Preserved
//	out    = escape ? value : the byte, with + as a space
//	store out, without the two digits of each escape
func unescapeAVX512() {
	in := wideKernel("unescapeAVX512")
	d := b.Dereference(b.Param("d"))
	anyPreserved, preserved := b.Load(d.Field("anyPreserved"), b.GP32()), d.Field("rules").Field("Preserved")
	percent, plus, nibble := wideSplat("percent", '%'), wideSplat("plus", '+'), wideSplat("nibble", 0x0F)
	plusAs := wide(b.VPXORQ, plus, wideByte(field(d.Field("plus"))))
	const notDigit = 0x80
	hexTable := table("hexValues", tabulate(2*wideSize, func(c int) byte {
		if value, ok := hexValue(c); ok {
			return value
		}
		return notDigit
	}))
	hexLow, hexHigh := wideCopy(hexTable), wideCopy(hexTable.Offset(wideSize))
	hex := func(v reg.VecVirtual) reg.VecVirtual {
		values := wideCopy(v)
		b.VPERMI2B(hexHigh, hexLow, values)
		return values
	}
	dst := b.Load(b.Param("dst").Base(), b.GP64())
	allIn, allOut := wideZero(), wideZero()
	carry := b.GP64() // the digits at the start of a block whose % was in the one before
	b.XORL(carry.As32(), carry.As32())

	in.wideBlocks(wideSize, 2, func(w wideBlock) {
		v, next, after := w.load(0), w.load(1), w.load(2)
		isEscape := test(b.VPCMPEQB, v, percent)
		high, low := hex(next), hex(after)

		// The table ignores a byte's high bit, so that bit counts as notDigit too.
		b.VPORQ(after, next, next)
		combine(ternA|ternB|ternC, next, high, low)
		bad := b.K()
		b.VPMOVB2M(next, bad)
		b.KTESTQ(isEscape, bad)
		b.JNZ(op.LabelRef("stop"))

		value := wide(b.VPSLLW, high, op.U8(4))
		combine(ternA&^ternC|ternB&ternC, value, low, nibble)
		onlyIf(anyPreserved, func() { b.KANDQ(loadWideSet(preserved).outside(value, nibblesDown(value)), isEscape, isEscape) })
		b.VPORQ(v, allIn, allIn)
		b.VMOVDQU8(plusAs, test(b.VPCMPEQB, v, plus), v)
		b.VMOVDQU8(value, isEscape, v)
		b.VPORQ(v, allOut, allOut)

		// Escapes are at least three bytes apart, so multiplying by 6 marks the
		// two digits of each. What overflows belongs to the next block.
		escapes, keep := toBits(isEscape), b.GP64()
		b.LEAQ(op.Mem{Base: escapes, Index: escapes, Scale: 2}, keep)
		b.LEAQ(op.Mem{Base: carry, Index: keep, Scale: 2}, keep)
		b.SHRQ(op.U8(wideSize-2), escapes)
		b.LEAQ(op.Mem{Base: escapes, Index: escapes, Scale: 2}, carry)
		b.SHRQ(op.U8(1), carry)
		if w.valid == nil {
			b.NOTQ(keep)
		} else {
			b.ANDNQ(w.valid, keep, keep)
		}
		b.VPCOMPRESSB(v, toMask(keep), v)
		b.VMOVDQU8(v, op.Mem{Base: dst})
		b.POPCNTQ(keep, keep)
		b.ADDQ(keep, dst)
	})
	finishUnescape(in, dst, carry)
	storeNonZero(wideSigns(allIn), "checkIn")
	storeNonZero(wideSigns(allOut), "checkOut")
	ret()
}

// validAVX512 emits the method of validAVX2. The last block always ends with a
// zero, which finds a character that is cut short.
func validAVX512() {
	in := wideKernel("validAVX512")
	var tables [3]reg.VecVirtual
	for i, name := range pairTableNames {
		tables[i] = allLanes(table(name, tabulate(16, pairTable(i))))
	}
	belowThree, belowFour, highBit := wideSplat("belowThree", 0xE0-0x80), wideSplat("belowFour", 0xF0-0x80), wideSplat("highBit", 0x80)
	previous, errors := wideZero(), wideZero()
	b.INCQ(in.left)

	in.wideBlocks(wideSize, 0, func(w wideBlock) {
		if w.valid != nil {
			w.valid = lowBits(in.left, -1)
		}
		v, straddle := w.load(0), b.ZMM()
		b.VALIGNQ(op.U8(6), previous, v, straddle)
		back := func(n int) reg.VecVirtual {
			shifted := b.ZMM()
			b.VPALIGNR(op.U8(16-n), straddle, v, shifted)
			return shifted
		}
		first := back(1)
		found := pick(tables[0], nibblesDown(first))
		combine(ternA&ternB&ternC, found, pick(tables[1], first), pick(tables[2], nibblesDown(v)))
		due := wide(b.VPSUBUSB, back(2), belowThree)
		combine((ternA|ternB)&ternC, due, wide(b.VPSUBUSB, back(3), belowFour), highBit)
		combine(ternA|(ternB^ternC), errors, found, due)
		b.VMOVDQA64(v, previous)
	})
	wrong := test(b.VPTESTMB, errors, errors)
	b.KORTESTQ(wrong, wrong)
	b.SETEQ(field(b.ReturnIndex(0)))
	ret()
}
