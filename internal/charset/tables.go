package charset

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
)

// tables map a charset's bytes to UTF-8, and code points to its bytes.
type tables struct {
	single [256]seq
	isLead [256]bool
	double *pairTable
	triple *pairTable // EUC-JP: by pairIndex of the bytes after 8F
	quad   []seq      // gb18030: by pointer, for the Basic Multilingual Plane
	encode []seq
}

// A pairTable has an entry for each pairIndex.
type pairTable [128 << 8]seq

func pairIndex(lead, trail byte) int { return int(lead&0x7F)<<8 | int(trail) }

// The four-byte pointers of gb18030 (section 5, "index gb18030 ranges").
const (
	bmpQuads          = 39420
	supplementaryQuad = 189000 // U+10000, and all the rest in order
)

func quadOf(pointer int) seq {
	return seqOf(byte(0x81+pointer/12600), byte('0'+pointer/1260%10), byte(0x81+pointer/10%126), byte('0'+pointer%10))
}

func buildSingleByte(upperHalf string) *tables {
	t := new(tables)
	for c := range utf8.RuneSelf {
		t.single[c] = seqOf(byte(c))
	}
	for i, r := range []rune(upperHalf) {
		switch c := utf8.RuneSelf + i; {
		case r != utf8.RuneError:
			t.single[c] = utf8Of(r)
		case c <= 0x9F:
			t.single[c] = utf8Of(rune(c)) // unassigned bytes are the C1 controls
		}
	}
	t.invert(singleByte)
	return t
}

func build(k kind, index encoding.Encoding) *tables {
	decoder, out := index.NewDecoder(), make([]byte, 16)
	// read returns what x/text makes of one character, or 0 if it has none.
	read := func(in []byte) seq {
		n, _, _ := decoder.Transform(out, in, true)
		if bytes.ContainsRune(out[:n], utf8.RuneError) {
			return 0
		}
		return seqOf(out[:n]...)
	}
	in := make([]byte, 0, 4)

	t := new(tables)
	for c := range 256 {
		t.single[c], t.isLead[c] = read(append(in, byte(c))), k.isLead(byte(c))
	}
	readParams := func(prefix ...byte) *pairTable {
		pairs := new(pairTable)
		for i := range pairs {
			if lead := byte(i>>8) | 0x80; t.isLead[lead] {
				pairs[i] = read(append(append(in, prefix...), lead, byte(i)))
			}
		}
		return pairs
	}
	t.double = readParams()
	switch k {
	case eucJP:
		t.triple = readParams(0x8F)
	case gbk, gb18030:
		t.quad = make([]seq, bmpQuads)
		for pointer := range t.quad {
			t.quad[pointer] = read(quadOf(pointer).appendTo(in))
		}
		t.quad[7457] = utf8Of(0xE7C7)          // a step of its own in the standard
		t.quad[39417] = utf8Of(utf8.RuneError) // which read cannot tell from an error
	}
	walk(k.indexCorrections(), func(lead, trail byte, r rune) {
		t.double[pairIndex(lead, trail)] = utf8Of(r)
	})
	t.invert(k)
	return t
}

// invert fills t.encode. Where a character occurs twice, the first one counts.
func (t *tables) invert(k kind) {
	if k != singleByte {
		t.encode = make([]seq, 0x10000) // nearly all of it is needed, so spare it the growing
	}
	set := func(r rune, code seq) {
		if missing := int(r) + 1 - len(t.encode); missing > 0 {
			t.encode = append(t.encode, make([]seq, missing)...)
		}
		t.encode[r] = code
	}
	add := func(text, code seq) {
		var buf [4]byte
		if r, _ := utf8.DecodeRune(text.appendTo(buf[:0])); text != 0 && t.lookup(r) == 0 {
			set(r, code)
		}
	}
	for c, text := range t.single {
		add(text, seqOf(byte(c)))
	}
	for i := 0; t.double != nil && i < len(t.double); i++ {
		if lead := byte(i>>8) | 0x80; k.writesLead(lead) {
			add(t.double[i], seqOf(lead, byte(i)))
		}
	}
	if k == gb18030 {
		for pointer, text := range t.quad {
			add(text, quadOf(pointer))
		}
		set('€', seqOf(0xA2, 0xE3)) // only GBK writes the byte 80
	}
	walk(k.encoderExceptions(), func(lead, trail byte, r rune) {
		if lead == 0 {
			set(r, seqOf(trail))
		} else {
			set(r, seqOf(lead, trail))
		}
	})
	if k == iso2022JP {
		for i, wide := range []rune(fullWidthKatakana) {
			set(firstHalfWidth+rune(i), t.encode[wide])
		}
	}
}

func (t *tables) lookup(r rune) seq {
	if uint(r) < uint(len(t.encode)) {
		return t.encode[r]
	}
	return 0
}
