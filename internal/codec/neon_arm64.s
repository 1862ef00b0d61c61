//go:build !purego && !race && !msan && !asan

#include "go_asm.h"
#include "textflag.h"

// The NEON kernels. kernel.go says what each one does, and asm/neon.go makes
// their tables. They use the methods of the AVX2 kernels, whose generators in
// asm/ have the pseudo-code.
//
// In Go's assembly the result is the last operand, and the sources are in the
// reverse of Arm's order. These instructions may be unfamiliar:
//
//	VTBL   i, [t], d   d = t[i] for each byte of i, or 0 if i is past the table
//	VTBX   i, [t], d   the same, but d keeps its byte if i is past the table
//	VBIT   m, s, d     copy s to d where m is set; VBIF, where it is clear
//	VCMTST a, b, d     d = 0xFF where a&b is not zero
//	VEXT   $n, b, a, d d = the 16 bytes from offset n of a followed by b
//
// Every kernel takes 32 bytes a turn, and uses these registers:
//
//	R0        the unread input
//	R1        its length
//	V0, V1    the block
//	V28       0x0F in each byte
//	V29, V30  the two halves of neonBits
//	V31       what the last block is padded with

// LOAD_LAST loads the last 1 to 32 bytes of the input, padded with V31, and goes
// to the label "block". Reading past the end is harmless within a page. Near the
// end of one, it reads the 32 bytes that end with the input and moves them down.
#define LOAD_LAST \
	AND  $4095, R0, R14                     \
	CMP  $(4096-32), R14                    \
	BHI  pageEnd                            \
	MOVD $·neonWindow+32(SB), R14           \
	SUB  R1, R14                            \
	VLD1 (R14), [V2.B16, V3.B16]            \
	VLD1 (R0), [V0.B16, V1.B16]             \
	VBIF V2.B16, V31.B16, V0.B16            \
	VBIF V3.B16, V31.B16, V1.B16            \
	B    block                              \
pageEnd:                                    \
	MOVD $·neonSlide+32(SB), R14            \
	SUB  R1, R14                            \
	VLD1 (R14), [V2.B16, V3.B16]            \
	ADD  R1, R0, R14                        \
	SUB  $32, R14                           \
	VLD1 (R14), [V4.B16, V5.B16]            \
	VMOV V31.B16, V0.B16                    \
	VMOV V31.B16, V1.B16                    \
	VTBX V2.B16, [V4.B16, V5.B16], V0.B16   \
	VTBX V3.B16, [V4.B16, V5.B16], V1.B16   \
	B    block

// LOAD_CONSTANTS sets V28 to V31.
#define LOAD_CONSTANTS(padding) \
	VMOVI $0x0F, V28.B16            \
	MOVD  $·neonBits(SB), R14       \
	VLD1  (R14), [V29.B16, V30.B16] \
	VMOVI $padding, V31.B16

// LAST_MASK sets the low R1 bits of mask.
#define LAST_MASK(mask) \
	MOVD $1, mask \
	LSL  R1, mask \
	SUB  $1, mask

// IN_SET sets member to 0xFF for each byte of v that is in the Set in rows.
// It leaves the nibbles of v in high and low, and overwrites V2.
#define IN_SET(rows, v, high, low, member) \
	VUSHR  $4, v.B16, high.B16            \
	VAND   V28.B16, v.B16, low.B16        \
	VTBL   high.B16, [V29.B16], V2.B16    \
	VTBL   low.B16, [rows.B16], member.B16 \
	VCMTST V2.B16, member.B16, member.B16

// TO_BITS gives r a bit for each 0xFF of a and b, and overwrites V2 and V3.
// Each byte keeps one bit, and three rounds of adding neighbours gather them.
#define TO_BITS(a, b, r) \
	VAND  V30.B16, a.B16, V2.B16 \
	VAND  V30.B16, b.B16, V3.B16 \
	VADDP V3.B16, V2.B16, V2.B16 \
	VADDP V2.B16, V2.B16, V2.B16 \
	VADDP V2.B16, V2.B16, V2.B16 \
	VMOV  V2.S[0], r

// FOUND sets R3, the length of s, to the index of the lowest bit of R6, unless
// that is in the padding.
#define FOUND \
	RBITW R6, R6         \
	CLZW  R6, R6         \
	SUBS  R6, R1, R1     \
	CSEL  GT, R1, ZR, R1 \
	SUB   R1, R3

// HAS_HIGH sets r to 1 if v has a byte that is not ASCII, and else to 0.
#define HAS_HIGH(v, r) \
	VMOV v.D[0], R14              \
	VMOV v.D[1], r                \
	ORR  R14, r                   \
	TST  $0x8080808080808080, r   \
	CSET NE, r

// func spanNEON(e *Encoder, s string) int
TEXT ·spanNEON(SB), NOSPLIT, $0-32
	MOVD  e+0(FP), R4
	MOVD  s_base+8(FP), R0
	MOVD  s_len+16(FP), R1
	MOVD  R1, R3
	CBZ   R1, done
	FMOVQ Encoder_kept(R4), F27
	LOAD_CONSTANTS(0)

next:
	CMP    $32, R1
	BLT    last
	VLD1.P 32(R0), [V0.B16, V1.B16]

block:
	IN_SET(V27, V0, V4, V5, V6)
	IN_SET(V27, V1, V4, V5, V7)
	TO_BITS(V6, V7, R6)
	MVNW R6, R6
	CBNZ R6, found
	SUBS $32, R1
	BGT  next

done:
	MOVD R3, ret+24(FP)
	RET

found:
	FOUND
	B done

last:
	LOAD_LAST

// func scanNEON(d *Decoder, s string) (n int, high bool)
TEXT ·scanNEON(SB), NOSPLIT, $0-33
	MOVD  d+0(FP), R4
	MOVD  s_base+8(FP), R0
	MOVD  s_len+16(FP), R1
	MOVD  R1, R3
	VMOVI $0, V25.B16              // the OR of all blocks
	CBZ   R1, done
	VMOVI $'%', V26.B16
	MOVBU Decoder_scanStop(R4), R4
	VDUP  R4, V27.B16
	LOAD_CONSTANTS(0)

next:
	CMP    $32, R1
	BLT    last
	VLD1.P 32(R0), [V0.B16, V1.B16]

block:
	VORR  V0.B16, V25.B16, V25.B16
	VORR  V1.B16, V25.B16, V25.B16
	VCMEQ V26.B16, V0.B16, V4.B16
	VCMEQ V26.B16, V1.B16, V5.B16
	VCMEQ V27.B16, V0.B16, V6.B16
	VCMEQ V27.B16, V1.B16, V7.B16
	VORR  V4.B16, V6.B16, V6.B16
	VORR  V5.B16, V7.B16, V7.B16
	TO_BITS(V6, V7, R6)
	CBNZ  R6, found
	SUBS  $32, R1
	BGT   next
	B     done

found:
	FOUND

done:
	MOVD R3, n+24(FP)
	HAS_HIGH(V25, R3)
	MOVB R3, high+32(FP)
	RET

last:
	LOAD_LAST

// func escapedLenNEON(e *Encoder, s string) int
//
// The result is three bytes for each byte of s, less two for each narrow one.
TEXT ·escapedLenNEON(SB), NOSPLIT, $0-32
	MOVD  e+0(FP), R4
	MOVD  s_base+8(FP), R0
	MOVD  s_len+16(FP), R1
	ADD   R1<<1, R1, R3
	CBZ   R1, done
	FMOVQ Encoder_narrow(R4), F27
	LOAD_CONSTANTS(0x80)          // padding that is never narrow
	VMOVI $0, V26.B16             // the number of narrow bytes
	VMOVI $0, V25.B16

next:
	CMP    $32, R1
	BLT    last
	VLD1.P 32(R0), [V0.B16, V1.B16]

block:
	IN_SET(V27, V0, V4, V5, V6)
	IN_SET(V27, V1, V4, V5, V7)
	VSUB    V6.B16, V25.B16, V6.B16 // 0xFF is -1, so subtracting it counts one
	VSUB    V7.B16, V6.B16, V6.B16
	VUADDLV V6.B16, V6
	VADD    V6, V26
	SUBS    $32, R1
	BGT     next
	VMOV    V26.D[0], R6
	SUB     R6<<1, R3

done:
	MOVD R3, ret+24(FP)
	RET

last:
	LOAD_LAST

// SPELL interleaves, for each byte of v, its two hexadecimal digits. If the byte
// is narrow, it takes the place of the first digit. The first eight pairs go to
// front, and the others to back.
#define SPELL(v, narrow, front, back) \
	IN_SET(V27, v, V4, V5, narrow)  \
	VTBL  V4.B16, [V26.B16], V4.B16 \
	VTBL  V5.B16, [V26.B16], V5.B16 \
	VCMEQ V25.B16, v.B16, V2.B16    \
	VBIT  V2.B16, V24.B16, v.B16    \
	VBIT  narrow.B16, v.B16, V4.B16 \
	VZIP1 V5.B16, V4.B16, front.B16 \
	VZIP2 V5.B16, V4.B16, back.B16

// EXPAND appends the escaped form of eight bytes, whose bits in R6 start at shift.
// percent is the register after pairs, and is full of %.
#define EXPAND(shift, pairs, percent) \
	UBFX   $shift, R6, $8, R7                       \
	ADD    R7<<5, R8, R14                           \
	VLD1   (R14), [V2.B16, V3.B16]                  \
	MOVBU  (R9)(R7), R7                             \
	VTBL   V2.B16, [pairs.B16, percent.B16], V2.B16 \
	VTBL   V3.B16, [pairs.B16, percent.B16], V3.B16 \
	VST1.P [V2.B16, V3.B16], (R2)(R7)

// func escapeNEON(e *Encoder, dst []byte, s string) int
TEXT ·escapeNEON(SB), NOSPLIT, $0-56
	MOVD  e+0(FP), R4
	MOVD  dst_base+8(FP), R3
	MOVD  s_base+32(FP), R0
	MOVD  s_len+40(FP), R1
	MOVD  R3, R2                  // where to write next
	CBZ   R1, done
	FMOVQ Encoder_narrow(R4), F27
	FMOVQ Encoder_digits(R4), F26
	MOVBU Encoder_plus(R4), R4
	EOR   $' ', R4
	VMOVI $' ', V25.B16
	VDUP  R4, V24.B16             // what a narrow space is written as
	VMOVI $'%', V17.B16
	VMOVI $'%', V19.B16
	VMOVI $'%', V21.B16
	VMOVI $'%', V23.B16
	MOVD  $·neonExpand(SB), R8
	MOVD  $·neonWidths(SB), R9
	MOVD  $0xFFFFFFFF, R13        // the bytes of the block that are input
	LOAD_CONSTANTS(0)

next:
	CMP    $32, R1
	BLT    last
	VLD1.P 32(R0), [V0.B16, V1.B16]

block:
	SPELL(V0, V6, V16, V18)
	SPELL(V1, V7, V20, V22)
	TO_BITS(V6, V7, R6)
	BIC  R6, R13, R6        // the wide bytes
	EXPAND(0, V16, V17)
	EXPAND(8, V18, V19)
	EXPAND(16, V20, V21)
	EXPAND(24, V22, V23)
	SUBS $32, R1
	BGT  next
	ADD  R1, R2             // take back the padding, which was written a byte each

done:
	SUB  R3, R2
	MOVD R2, ret+48(FP)
	RET

last:
	LAST_MASK(R13)
	LOAD_LAST

// DIGITS sets d to 0x10 plus the value of each byte of v that is a hexadecimal digit, and else to 0.
#define DIGITS(v, d) \
	VSUB V24.B16, v.B16, d.B16 \
	VTBL d.B16, [V20.B16, V21.B16, V22.B16, V23.B16], d.B16

// COMPACT appends those of eight bytes of v whose bits are set in R6, from shift on.
// shuffles is the table for the half of v that they are in.
#define COMPACT(shift, v, shuffles) \
	UBFX   $shift, R6, $8, R7     \
	FMOVD  (shuffles)(R7<<3), F2  \
	MOVBU  (R10)(R7), R7          \
	VTBL   V2.B8, [v.B16], V2.B8  \
	VST1.P [V2.B8], (R2)(R7)

// func unescapeNEON(d *Decoder, dst []byte, s string) (n, read int, checkIn, checkOut bool)
//
// Blocks are 30 bytes apart, so that every escape lies whole in one of them.
TEXT ·unescapeNEON(SB), NOSPLIT, $0-66
	MOVD  d+0(FP), R4
	MOVD  dst_base+8(FP), R2      // where to write next
	MOVD  s_base+32(FP), R0
	MOVD  s_len+40(FP), R1
	MOVD  R1, R3                  // how much will have been read
	VMOVI $0, V8.B16              // the OR of all input
	VMOVI $0, V9.B16              // the OR of all output
	CBZ   R1, done
	MOVBU Decoder_plus(R4), R15
	MOVBU Decoder_anyPreserved(R4), R5
	ORR   R15<<8, R5              // not zero if the block needs the steps at "rules"
	MOVD  $·neonHex(SB), R14
	VLD1  (R14), [V20.B16, V21.B16, V22.B16, V23.B16]
	VMOVI $'0', V24.B16
	VMOVI $'%', V25.B16
	MOVD  $·neonCompact(SB), R8
	ADD   $(256*8), R8, R9
	MOVD  $·neonCounts(SB), R10
	MOVD  ZR, R11                 // the digits at the start of a block whose % was in the one before
	MOVD  $30, R12                // the distance to the next block
	MOVD  $0x3FFFFFFF, R13        // the bytes of the block that come before the next one
	LOAD_CONSTANTS(0)

next:
	CMP    $32, R1
	BLE    last
	VLD1.P (R0)(R12), [V0.B16, V1.B16]

block:
	DIGITS(V0, V4)
	DIGITS(V1, V5)
	VCMEQ V25.B16, V0.B16, V6.B16
	VCMEQ V25.B16, V1.B16, V7.B16

	// As TO_BITS, for two masks at once: R6 gets the % in its low half, and the digits in its high half.
	VCMTST V4.B16, V4.B16, V16.B16
	VCMTST V5.B16, V5.B16, V17.B16
	VAND   V30.B16, V16.B16, V16.B16
	VAND   V30.B16, V17.B16, V17.B16
	VAND   V30.B16, V6.B16, V2.B16
	VAND   V30.B16, V7.B16, V3.B16
	VADDP  V17.B16, V16.B16, V16.B16
	VADDP  V3.B16, V2.B16, V2.B16
	VADDP  V16.B16, V2.B16, V2.B16
	VADDP  V2.B16, V2.B16, V2.B16
	VMOV   V2.D[0], R6

	// R19 gets the two places after each %, and all of them must hold digits.
	AND  R13, R6, R19
	LSL  $1, R19
	ORR  R19<<1, R19
	BICS R6>>32, R19, ZR
	BNE  stop

	// V16 and V17 get, at every position, the value of the next two bytes as digits.
	VEXT $1, V5.B16, V4.B16, V2.B16
	VEXT $2, V5.B16, V4.B16, V16.B16
	VEXT $1, V31.B16, V5.B16, V3.B16
	VEXT $2, V31.B16, V5.B16, V17.B16
	VSLI $4, V2.B16, V16.B16
	VSLI $4, V3.B16, V17.B16
	VORR V0.B16, V8.B16, V8.B16
	VORR V1.B16, V8.B16, V8.B16
	CBNZ R5, rules

write:
	VBIT V6.B16, V16.B16, V0.B16
	VBIT V7.B16, V17.B16, V1.B16
	VORR V0.B16, V9.B16, V9.B16
	VORR V1.B16, V9.B16, V9.B16
	ORR  R19, R11
	BIC  R11, R13, R6            // the bytes to keep
	LSR  $30, R19, R11
	COMPACT(0, V0, R8)
	COMPACT(8, V0, R9)
	COMPACT(16, V1, R8)
	COMPACT(24, V1, R9)
	SUBS R12, R1
	BGT  next

done:
	MOVD dst_base+8(FP), R4
	SUB  R4, R2
	MOVD R2, n+48(FP)
	MOVD R3, read+56(FP)
	HAS_HIGH(V8, R3)
	MOVB R3, checkIn+64(FP)
	HAS_HIGH(V9, R3)
	MOVB R3, checkOut+65(FP)
	RET

stop:
	// None of this block is taken but the digits in R11, which is 0, 1 or 3.
	SUB R1, R3
	ADD $1, R11
	ADD R11>>1, R3
	B   done

rules:
	// XOR d.plus into each +.
	VMOVI $'+', V4.B16
	VDUP  R15, V5.B16
	VEOR  V4.B16, V5.B16, V5.B16
	VCMEQ V4.B16, V0.B16, V2.B16
	VCMEQ V4.B16, V1.B16, V3.B16
	VBIT  V2.B16, V5.B16, V0.B16
	VBIT  V3.B16, V5.B16, V1.B16
	TBZ   $0, R5, write

	// Forget the escapes that are preserved.
	FMOVQ (Decoder_rules+Rules_Preserved)(R4), F27
	IN_SET(V27, V16, V4, V5, V18)
	IN_SET(V27, V17, V4, V5, V19)
	VBIT  V18.B16, V31.B16, V6.B16
	VBIT  V19.B16, V31.B16, V7.B16
	TO_BITS(V6, V7, R19)
	AND   R13, R19
	LSL   $1, R19
	ORR   R19<<1, R19
	B     write

last:
	MOVD $32, R12
	LAST_MASK(R13)
	LOAD_LAST

// CHECK ORs into V26 what is wrong with the 16 bytes of v, which follow those of
// before. three and four get a mark where v leads that many bytes or more, and
// the registers before them hold the same for before.
#define CHECK(before, v, threeBefore, three, fourBefore, four) \
	VEXT  $15, v.B16, before.B16, V2.B16          \
	VUSHR $4, V2.B16, V3.B16                      \
	VAND  V28.B16, V2.B16, V2.B16                 \
	VUSHR $4, v.B16, V4.B16                       \
	VTBL  V3.B16, [V20.B16], V3.B16               \
	VTBL  V2.B16, [V21.B16], V2.B16               \
	VTBL  V4.B16, [V22.B16], V5.B16               \
	VAND  V3.B16, V2.B16, V2.B16                  \
	VAND  V5.B16, V2.B16, V2.B16                  \
	VTBL  V4.B16, [V23.B16], three.B16            \
	VTBL  V4.B16, [V24.B16], four.B16             \
	VEXT  $14, three.B16, threeBefore.B16, V3.B16 \
	VEXT  $13, four.B16, fourBefore.B16, V4.B16   \
	VORR  V4.B16, V3.B16, V3.B16                  \
	VEOR  V3.B16, V2.B16, V2.B16                  \
	VORR  V2.B16, V26.B16, V26.B16

// func validNEON(s string) bool
//
// The last block always ends with a zero, which finds a character that is cut short.
TEXT ·validNEON(SB), NOSPLIT, $0-17
	MOVD   s_base+0(FP), R0
	MOVD   s_len+8(FP), R1
	MOVD   $·neonUTF8(SB), R14
	VLD1.P 64(R14), [V20.B16, V21.B16, V22.B16, V23.B16]
	VLD1   (R14), [V24.B16]
	VMOVI  $0x0F, V28.B16
	VMOVI  $0, V31.B16
	VMOVI  $0, V26.B16 // the errors
	VMOVI  $0, V25.B16 // the 16 bytes before the block, and their marks
	VMOVI  $0, V17.B16
	VMOVI  $0, V19.B16

next:
	CMP    $32, R1
	BLT    last
	VLD1.P 32(R0), [V0.B16, V1.B16]

block:
	CHECK(V25, V0, V17, V16, V19, V18)
	CHECK(V0, V1, V16, V17, V18, V19)
	VMOV V1.B16, V25.B16
	SUBS $32, R1
	BGE  next

	VMOV V26.D[0], R2
	VMOV V26.D[1], R3
	ORR  R3, R2
	CMP  $0, R2
	CSET EQ, R2
	MOVB R2, ret+16(FP)
	RET

nothingLeft:
	VMOVI $0, V0.B16
	VMOVI $0, V1.B16
	B     block

last:
	CBZ R1, nothingLeft
	LOAD_LAST
