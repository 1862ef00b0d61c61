// Package charset converts between UTF-8 and the legacy encodings of the WHATWG
// Encoding Standard, whose sections the comments cite.
//
// The converters of golang.org/x/text differ from browsers and hide malformed
// input. So x/text supplies only the standard's indexes, read one character at a
// time, and the rules are here.
package charset

import (
	"encoding/binary"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
)

//go:generate go run gen.go

type kind uint8

const (
	unicode    kind = iota
	encodeOnly      // UTF-16 and replacement, whose pages send UTF-8 (section 4.3)
	singleByte
	gbk
	gb18030
	big5
	eucJP
	iso2022JP // has the tables of EUC-JP
	shiftJIS
	eucKR
)

// A Charset is one encoding. It builds its tables on first use.
type Charset struct {
	name  string
	kind  kind
	index encoding.Encoding // of a charset with more than one byte to a character

	once   sync.Once
	tables *tables
}

// Name returns the standard's name for c.
func (c *Charset) Name() string { return c.name }

// WritesUTF8 reports whether c encodes as UTF-8, and so has no converter.
func (c *Charset) WritesUTF8() bool { return c.kind == unicode || c.kind == encodeOnly }

// Decodes reports whether text can be read from c.
func (c *Charset) Decodes() bool { return c.kind != encodeOnly }

func (c *Charset) load() *tables {
	c.once.Do(func() {
		if c.kind == singleByte {
			c.tables = buildSingleByte(upperHalf(c.name))
		} else {
			c.tables = build(c.kind, c.index)
		}
	})
	return c.tables
}

// A seq is one to four bytes, the first in the lowest bits. With fewer than four, the
// top byte contains their count; no sequence has a fourth byte that is so low. So a
// loop can store all of a seq and advance by its count. In a table, 0 means none.
type seq uint32

func seqOf(b ...byte) seq {
	four := [4]byte{3: byte(len(b))}
	copy(four[:], b)
	return seq(binary.LittleEndian.Uint32(four[:]))
}

// utf8Of returns the UTF-8 of r.
func utf8Of(r rune) seq {
	var buf [utf8.UTFMax]byte
	return seqOf(utf8.AppendRune(buf[:0], r)...)
}

func (s seq) appendTo(dst []byte) []byte {
	return binary.LittleEndian.AppendUint32(dst, uint32(s))[:len(dst)+s.len()]
}

func (s seq) len() int { return min(s.count(), 4) }

// count returns the length of a short seq.
func (s seq) count() int { return int(s >> 24) }

// isShort reports whether s has one to three bytes.
func (s seq) isShort() bool { return s-1<<24 < 3<<24 }

func within(c, lo, hi byte) bool { return c-lo <= hi-lo }
