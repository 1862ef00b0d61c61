package codec

import (
	"strings"
	"unicode/utf8"
)

// nextPiece returns a prefix of s, at most limit bytes, that decodes on its own.
func (d *Decoder) nextPiece(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return s[:d.Settled(s[:limit])]
}

// Settled returns how much of s decodes the same whatever follows: all but an
// unfinished escape, and an unfinished character before that.
func (d *Decoder) Settled(s string) int {
	tail := max(len(s)-2, 0)
	if i := strings.LastIndexByte(s[tail:], '%'); i >= 0 {
		s = s[:tail+i]
	}
	// Step back over up to three bytes, to see whether they only begin a character.
	var char [utf8.UTFMax - 1]byte
	for i, k := len(s), len(char)-1; i > 0 && k >= 0 && !d.rules.Binary; k-- {
		char[k], i = lastByte(s[:i])
		if !utf8.FullRune(char[k:]) {
			return i
		}
	}
	return len(s)
}

// lastByte returns the last byte that s stands for, and where that starts.
func lastByte(s string) (c byte, start int) {
	if c, ok := EscapeAt(s, max(len(s)-3, 0)); ok {
		return c, len(s) - 3
	}
	return s[len(s)-1], len(s) - 1
}
