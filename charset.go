package percent

import (
	"strconv"
	"strings"
	"sync"

	"github.com/percent/percent/internal/charset"
	"github.com/percent/percent/internal/codec"
)

// A Charset is a character encoding of the WHATWG Encoding Standard, such as
// Shift_JIS, GBK or windows-1252. Its bytes are a browser's, in both directions.
// Get one from [LookupCharset]. It is immutable, and safe for concurrent use.
//
// The methods of the Charset named UTF-8 are those of the [Encoding] they are given.
type Charset struct{ impl *charset.Charset }

// charsets holds the one Charset for each that has been looked up.
var charsets sync.Map

// LookupCharset returns the Charset that label names, or [ErrUnknownCharset].
// It trims white space and ignores ASCII case. The labels are the standard's,
// and cp874, cp932, cp936, cp949, cp950 and latin-1. Those of UTF-16 and the
// replacement encoding give UTF-8, since that is what such a page sends.
func LookupCharset(label string) (*Charset, error) {
	if c := charset.Lookup(label); c != nil {
		found, _ := charsets.LoadOrStore(c, &Charset{c})
		return found.(*Charset), nil
	}
	if label == "" {
		return nil, &Error{Err: ErrUnknownCharset, why: "the label is empty"}
	}
	return nil, &Error{Err: ErrUnknownCharset, quote: strings.Clone(label[:min(len(label), 40)])}
}

// Name returns the standard's name for c, such as "Shift_JIS".
func (c *Charset) Name() string { return c.impl.Name() }

// Encode converts s to c and escapes the bytes with e.
//
// A character that c lacks is written as a browser writes it, %26%23NNN%3B, and
// the whole result comes back with [ErrUnmappable]. The standard's own one-way
// mappings, such as ¥ to byte 5C in Shift_JIS, are no error. Bytes that are not
// UTF-8 are encoded as U+FFFD is, with [ErrInvalidText].
func (c *Charset) Encode(e *Encoding, s string) (string, error) {
	if c.impl.IsUTF8() {
		return e.Encode(s), nil
	}
	var buf [512]byte
	out, fault := c.appendEncode(scratch(buf[:], 2*len(s)), e.encoder, e.pairEncoder, s)
	if fault.Found() {
		return string(out), c.encodeError(s, fault)
	}
	return string(out), nil
}

// EncodeQuery is [Encoding.EncodeQuery] with each name and value converted as
// in [Charset.Encode]. With an error, it still returns the whole query.
func (c *Charset) EncodeQuery(e *Encoding, p Params) (string, error) {
	if c.impl.IsUTF8() {
		return e.EncodeQuery(p), nil
	}
	var err error
	i := 0
	out := appendPairs(make([]byte, 0, 256), p, func(dst []byte, s string) []byte {
		dst, fault := c.appendEncode(dst, e.pairEncoder, e.pairEncoder, s)
		if fault.Found() && err == nil {
			first := c.encodeError(s, fault)
			first.place, err = placeInQuery(i), first
		}
		i++
		return dst
	})
	return string(out), err
}

// appendEncode is "percent-encode after encoding" (WHATWG URL, section 1.3).
// The & # and ; of a reference are escaped by references, whatever text keeps.
func (c *Charset) appendEncode(dst []byte, text, references *codec.Encoder, s string) ([]byte, codec.Fault) {
	var buf [256]byte
	converter := c.impl.NewEncoder(s)
	for converter.More() {
		run, lacked := converter.Next(buf[:])
		dst = text.Append(dst, codec.UnsafeString(run))
		if lacked != 0 {
			reference := append(strconv.AppendInt(append(buf[:0], "&#"...), int64(lacked), 10), ';')
			dst = references.Append(dst, codec.UnsafeString(reference))
		}
	}
	return dst, converter.Fault
}

func (c *Charset) encodeError(s string, f codec.Fault) *Error {
	err := decodeError(s, f, 0, utf8Name)
	if _, _, ok := codec.NextRune(err.quote); ok {
		err.Err, err.why = ErrUnmappable, c.Name()+" lacks it"
	}
	return err
}

// Decode unescapes s to bytes and then converts them from c, so that %83J is one
// character in Shift_JIS; bytes that are not escaped are read in c too.
// It is as strict or lenient as e, but ignores [Encoding.Binary].
// A reference such as &#8364; stays as text.
func (c *Charset) Decode(e *Encoding, s string) (string, error) {
	if c.impl.IsUTF8() {
		return e.Decode(s)
	}
	var buf [256]byte
	out, fault := c.appendDecode(scratch(buf[:], len(s)), e, e.staysAsTyped(), s)
	if !fault.Found() {
		return string(out), nil
	}
	if e.strict {
		out = nil
	}
	return string(out), decodeError(s, fault, 0, c.Name())
}

// ParseQuery is [Encoding.ParseQuery] with each name and value converted as in [Charset.Decode].
func (c *Charset) ParseQuery(e *Encoding, s string) (Params, error) {
	if c.impl.IsUTF8() {
		return e.ParseQuery(s)
	}
	p, err := makeParams(s)
	if p == nil {
		return nil, err
	}
	return e.parseEach(p, s, c.Name(), func(dst []byte, s string) ([]byte, codec.Fault) {
		return c.appendDecode(dst, e, codec.Set{}, s)
	})
}

func (c *Charset) appendDecode(dst []byte, e *Encoding, asTyped codec.Set, s string) ([]byte, codec.Fault) {
	var buf [256]byte
	raw, stray := e.byteDecoder.Append(scratch(buf[:], len(s)), s)

	// source returns where raw[i] is spelled in s, for an i that never decreases.
	index, offset := 0, 0
	source := func(i int) int {
		for ; index < i; index++ {
			_, width := e.byteDecoder.ByteAt(s, offset)
			offset += width
		}
		return offset
	}
	// An escape stays as typed only if it is a character, not part of one.
	var spell func(int) string
	if asTyped != (codec.Set{}) {
		spell = func(i int) string {
			if asTyped.Has(raw[i]) {
				return s[source(i):source(i+1)]
			}
			return codec.UnsafeString(raw[i : i+1])
		}
	}
	dst, fault := c.impl.Decode(dst, codec.UnsafeString(raw), e.strict, spell)
	if !fault.Found() {
		return dst, stray
	}
	index, offset = 0, 0
	return dst, codec.Fault{Start: source(fault.Start), End: source(fault.End)}
}

// scratch returns buf, emptied, or a new buffer if size is more than it holds.
func scratch(buf []byte, size int) []byte {
	if size > len(buf) {
		return make([]byte, 0, size+size/8)
	}
	return buf[:0]
}
