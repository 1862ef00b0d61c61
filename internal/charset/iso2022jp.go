package charset

import (
	"strings"
	"unicode/utf8"
)

// A shift is a state of ISO-2022-JP (section 12.2).
type shift uint8

const (
	ascii shift = iota
	roman       // ASCII, but with ¥ and ‾ for \ and ~
	katakana
	jis0208
)

const esc = 0x1B

var shiftCodes = [...]string{ascii: "\x1b(B", roman: "\x1b(J", katakana: "\x1b(I", jis0208: "\x1b$B"}

// isShiftControl reports whether r could change a reader's state.
func isShiftControl(r rune) bool { return r == 0x0E || r == 0x0F || r == esc }

func (s *shift) to(dst []byte, next shift) []byte {
	if *s == next {
		return dst
	}
	*s = next
	return append(dst, shiftCodes[next]...)
}

// prepare appends the shift that r needs. Given r's code in EUC-JP, it returns
// the code to write, or else 0 and the code point to report.
func (s *shift) prepare(dst []byte, code seq, r rune) ([]byte, seq, rune) {
	if isShiftControl(r) {
		code, r = 0, utf8.RuneError // not r itself, which a server might turn back into the byte
	}
	next := ascii
	switch {
	case code.len() > 1:
		next, code = jis0208, code&^0x8080
	case r == '¥' || r == '‾', *s == roman && r != '\\' && r != '~':
		next = roman
	}
	return s.to(dst, next), code, r
}

type jisDecoder struct {
	shift       shift
	justShifted bool
}

// next reads one character, shift or error from s.
func (d *jisDecoder) next(t *tables, s string) (text seq, size int, ok bool) {
	c, justShifted := s[0], d.justShifted
	if c == esc {
		for to, code := range shiftCodes {
			if strings.HasPrefix(s, code) || shift(to) == jis0208 && strings.HasPrefix(s, "\x1b$@") {
				d.shift, d.justShifted = shift(to), true
				return 0, len(code), !justShifted // two in a row could hide something
			}
		}
	}
	d.justShifted = false
	switch {
	case c >= utf8.RuneSelf || isShiftControl(rune(c)):
		return 0, 1, false
	case d.shift == katakana:
		return utf8Of(firstHalfWidth + rune(c) - 0x21), 1, within(c, 0x21, 0x5F)
	case d.shift == jis0208:
		if !within(c, 0x21, 0x7E) || len(s) == 1 || s[1] == esc {
			return 0, 1, false
		}
		text = t.double[pairIndex(c, s[1]^0x80)]
		return text, 2, text != 0
	case d.shift == roman && c == '\\':
		return utf8Of('¥'), 1, true
	case d.shift == roman && c == '~':
		return utf8Of('‾'), 1, true
	}
	return seqOf(c), 1, true
}
