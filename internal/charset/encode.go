package charset

import (
	"github.com/percent/percent/internal/codec"
)

// An Encoder converts one string to a charset, a run at a time.
type Encoder struct {
	// Invalid is the first character so far that the charset lacks, or that is not UTF-8.
	Invalid codec.Invalid

	c     *Charset
	s     string
	read  int
	shift shift
}

// NewEncoder returns an Encoder of s. It reads bytes that are not UTF-8 as U+FFFD.
func (c *Charset) NewEncoder(s string) Encoder { return Encoder{c: c, s: s} }

// More reports whether there is anything left to write for the text before end.
// After the last character, ISO-2022-JP may still have to shift back to ASCII.
func (e *Encoder) More(end int) bool { return e.read < end || end == len(e.s) && e.shift != ascii }

// Next converts some of the text before end to buf, which must have room for 16 bytes or more.
// If the run ends at a character that the charset lacks, Next skips that and
// returns the code point to refer to it by. Otherwise lacked is 0.
func (e *Encoder) Next(buf []byte, end int) (run []byte, lacked rune) {
	const reserve = 3 + 4 + 3 // a shift, the store of a seq, and the last shift
	t, k, s, i := e.c.load(), e.c.kind, e.s[:end], e.read
	for run = buf[:0]; i < len(s) && len(run) <= len(buf)-reserve && lacked == 0; {
		if k != iso2022JP {
			room := buf[len(run):]
			n, read := t.encodePlain(room, s[i:min(len(s), i+len(room)-reserve)])
			run, i = buf[:len(run)+n], i+read
			if i == len(s) {
				break
			}
		}
		r, size, ok := codec.NextRune(s[i:])
		code := t.lookup(r)
		if k == iso2022JP {
			run, code, r = e.shift.prepare(run, code, r)
		} else if k == gb18030 && r >= 0x10000 {
			code = quadOf(int(r) - 0x10000 + supplementaryQuad)
		}
		if code != 0 {
			run = code.appendTo(run)
		} else {
			lacked = r
		}
		switch {
		case e.Invalid.Found():
		case !ok:
			e.Invalid = codec.Invalid{Start: i, End: i + size, Kind: codec.InvalidText}
		case lacked != 0:
			e.Invalid = codec.Invalid{Start: i, End: i + size, Kind: codec.Unmappable}
		}
		i += size
	}
	e.read = i
	if i == len(e.s) && lacked == 0 {
		run = e.shift.to(run, ascii)
	}
	return run, lacked
}
