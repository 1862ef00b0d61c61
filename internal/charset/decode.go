package charset

import (
	"unicode/utf8"

	"github.com/percent/percent/internal/codec"
)

// Decode appends s, as UTF-8, to dst, with U+FFFD for each error, and returns
// the first error; if strict, it stops there. If format is not nil, it gives the
// text to write for each s[i] that is an ASCII character by itself.
func (c *Charset) Decode(dst []byte, s string, strict bool, format func(i int) string) ([]byte, codec.Invalid) {
	t := c.load()
	var first codec.Invalid
	var jis jisDecoder
	for i, size := 0, 0; i < len(s); i += size {
		if c.kind != iso2022JP && format == nil {
			var read int
			dst, read = t.appendPlain(dst, s[i:])
			i += read
			if i == len(s) {
				break
			}
		}
		var text seq
		var ok bool
		switch lead := s[i]; {
		case c.kind == iso2022JP:
			text, size, ok = jis.next(t, s[i:])
			if ok && lead == esc {
				continue
			}
		case !t.isLead[lead]:
			text, size = t.single[lead], 1
			ok = text != 0
		case i+1 < len(s) && t.double[pairIndex(lead, s[i+1])] != 0:
			text, size, ok = t.double[pairIndex(lead, s[i+1])], 2, true
		default:
			text, size = t.notAPair(s[i:])
			ok = text != 0
		}
		if !ok {
			text = utf8Of(utf8.RuneError)
			if !first.Found() {
				first = codec.Invalid{Start: i, End: i + size}
			}
			if strict {
				break
			}
		}
		if format != nil && text.len() == 1 {
			dst = append(dst, format(i)...)
		} else {
			dst = text.appendTo(dst)
		}
	}
	return dst, first
}

// notAPair reads a lead byte that starts no known pair: a longer character,
// or else an error, for which it returns 0 and the bytes that are consumed.
func (t *tables) notAPair(s string) (text seq, size int) {
	last := 1
	switch {
	case len(s) == 1:
		return 0, 1
	case t.quad != nil && within(s[1], '0', '9'):
		return t.readQuad(s)
	case t.triple != nil && s[0] == 0x8F && within(s[1], 0xA1, 0xFE):
		last = 2
		if len(s) == 2 {
			return 0, 2
		}
		text = t.triple[pairIndex(s[1], s[2])]
	}
	// An error never takes an ASCII byte with it, which might be a delimiter.
	if s[last] < utf8.RuneSelf {
		return 0, last
	}
	return text, last + 1
}

// readQuad reads a four-byte sequence of gb18030 (section 10.2.1).
func (t *tables) readQuad(s string) (text seq, size int) {
	if len(s) > 2 && !t.isLead[s[2]] || len(s) > 3 && !within(s[3], '0', '9') {
		return 0, 1
	}
	if len(s) < 4 {
		return 0, len(s)
	}
	pointer := int(s[0]-0x81)*12600 + int(s[1]-'0')*1260 + int(s[2]-0x81)*10 + int(s[3]-'0')
	if pointer < bmpQuads {
		return t.quad[pointer], 4
	}
	if r := rune(0x10000 + pointer - supplementaryQuad); pointer >= supplementaryQuad && r <= utf8.MaxRune {
		return utf8Of(r), 4
	}
	return 0, 4
}
