//go:build !purego && !race && !msan && !asan

#include "textflag.h"

// CHOOSE jumps to the version of a kernel for the level in use. That version
// finds the arguments where they are, and returns straight to the caller.
#define CHOOSE(portable, neon) \
	MOVBU ·level(SB), R0 \
	CBZ   R0, 2(PC)      \
	B     neon(SB)       \
	B     portable(SB)

TEXT ·span(SB), NOSPLIT|NOFRAME, $0-32
	CHOOSE(·spanPortable, ·spanNEON)

TEXT ·escapedLen(SB), NOSPLIT|NOFRAME, $0-32
	CHOOSE(·escapedLenPortable, ·escapedLenNEON)

TEXT ·escape(SB), NOSPLIT|NOFRAME, $0-56
	CHOOSE(·escapePortable, ·escapeNEON)

TEXT ·scan(SB), NOSPLIT|NOFRAME, $0-33
	CHOOSE(·scanPortable, ·scanNEON)

TEXT ·unescape(SB), NOSPLIT|NOFRAME, $0-66
	CHOOSE(·unescapePortable, ·unescapeNEON)

TEXT ·valid(SB), NOSPLIT|NOFRAME, $0-17
	CHOOSE(·validPortable, ·validNEON)
