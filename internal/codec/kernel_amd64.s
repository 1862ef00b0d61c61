//go:build !purego && !race && !msan && !asan

#include "go_asm.h"
#include "textflag.h"

// CHOOSE jumps to the version of a kernel for the level in use. That version
// finds the arguments where they are, and returns straight to the caller.
#define CHOOSE(portable, avx2, avx512) \
	CMPB ·level(SB), $const_AVX2 \
	JNE  2(PC)                   \
	JMP  avx2(SB)                \
	JCS  2(PC)                   \
	JMP  avx512(SB)              \
	JMP  portable(SB)

TEXT ·span(SB), NOSPLIT, $0-32
	CHOOSE(·spanPortable, ·spanAVX2, ·spanAVX512)

TEXT ·escapedLen(SB), NOSPLIT, $0-32
	CHOOSE(·escapedLenPortable, ·escapedLenAVX2, ·escapedLenAVX512)

TEXT ·escape(SB), NOSPLIT, $0-56
	CHOOSE(·escapePortable, ·escapeAVX2, ·escapeAVX512)

TEXT ·scan(SB), NOSPLIT, $0-33
	CHOOSE(·scanPortable, ·scanAVX2, ·scanAVX512)

TEXT ·unescape(SB), NOSPLIT, $0-66
	CHOOSE(·unescapePortable, ·unescapeAVX2, ·unescapeAVX512)

TEXT ·valid(SB), NOSPLIT, $0-17
	CHOOSE(·validPortable, ·validAVX2, ·validAVX512)

TEXT ·cut(SB), NOSPLIT, $0-40
	CHOOSE(·cutPortable, ·cutAVX2, ·cutAVX2)
