package percent

import (
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/percent/percent/internal/charset"
	"github.com/percent/percent/internal/codec"
)

// A Charset is a character encoding of the WHATWG Encoding Standard, such as
// Shift_JIS, GBK or windows-1252. Its bytes are a browser's, in both directions.
// Get one from [LookupCharset]. It is immutable, and safe for concurrent use.
//
// The methods of the Charset named UTF-8 are those of the [Encoding] they are
// given. UTF-16LE, UTF-16BE and replacement encode as UTF-8, since that is what
// such a page sends. They refuse to decode, with [ErrUnknownCharset], because a
// body that really is in one of them would be misread.
type Charset struct{ impl *charset.Charset }

// charsets holds the one Charset for each that has been looked up.
var charsets sync.Map

// LookupCharset returns the Charset that label names, or [ErrUnknownCharset].
// It trims white space and ignores ASCII case. The labels are the standard's,
// and cp874, cp932, cp936, cp949, cp950 and latin-1.
func LookupCharset(label string) (*Charset, error) {
	if c := charset.Lookup(label); c != nil {
		found, _ := charsets.LoadOrStore(c, &Charset{c})
		return found.(*Charset), nil
	}
	err := &Error{Length: len(label), Err: ErrUnknownCharset, quote: strings.Clone(label[:min(len(label), 40)]), whole: true}
	if label == "" {
		err.why = "the label is empty"
	}
	return nil, err
}

// Name returns the standard's name for c, such as "Shift_JIS".
func (c *Charset) Name() string { return c.impl.Name() }

// String is [Charset.Name].
func (c *Charset) String() string { return c.Name() }

// Encode converts s to c and escapes the bytes with e.
//
// A character that is not ASCII never becomes a delimiter: of its bytes, only
// those that [Component] keeps too can stay unescaped. [BrowserQuery] alone is
// exempt, because there the result is the browser's.
//
// A character that c lacks is written as a browser writes it, %26%23NNN%3B, and
// the whole result comes back with [ErrUnmappable]. The standard's own one-way
// mappings, such as ¥ to byte 5C in Shift_JIS, are no error. Bytes that are not
// UTF-8 are encoded as U+FFFD is, with [ErrInvalidText].
func (c *Charset) Encode(e *Encoding, s string) (string, error) {
	if c.impl.WritesUTF8() {
		return e.Encode(s), nil
	}
	if escaped, ok := c.encodePlain(e, s); ok {
		return escaped, nil
	}
	var buf [512]byte
	out, invalid := c.appendEncode(scratch(buf[:], 2*len(s)), e, e.encoder, s)
	if invalid.Found() {
		return string(out), c.encodeError(s, invalid)
	}
	return string(out), nil
}

// encodePlain is the fast path of Encode, for text that the charset's table has all of.
func (c *Charset) encodePlain(e *Encoding, s string) (escaped string, ok bool) {
	if !e.treatsBytesAlike {
		return "", false
	}
	var buf [128]byte
	converted := scratch(buf[:], len(s)+charset.Slack)
	n, ok := c.impl.EncodePlain(converted[:cap(converted)], s)
	if !ok {
		return "", false
	}
	return e.encoder.EncodeBytes(converted[:n]), true
}

// EncodeQuery is [Encoding.EncodeQuery] with each name and value converted as
// in [Charset.Encode]. With an error, it still returns the whole query.
func (c *Charset) EncodeQuery(e *Encoding, p Params) (string, error) {
	if c.impl.WritesUTF8() {
		return e.EncodeQuery(p), nil
	}
	var err error
	appendText := func(dst []byte, s string, part paramPart, index int) []byte {
		dst, invalid := c.appendEncode(dst, e, e.paramEncoder, s)
		if invalid.Found() && err == nil {
			first := c.encodeError(s, invalid)
			first.place = part.ofParam(index)
			err = first
		}
		return dst
	}
	out := make([]byte, 0, 256)
	for i, param := range p {
		out = append(appendText(out, param.Name, theName, i), '=')
		out = append(appendText(out, param.Value, theValue, i), '&')
	}
	return strings.TrimSuffix(string(out), "&"), err
}

// appendEncode is "percent-encode after encoding" (WHATWG URL, section 1.3).
// The bytes of ASCII characters are escaped by ascii, which is one of e's encoders.
func (c *Charset) appendEncode(dst []byte, e *Encoding, ascii *codec.Encoder, s string) ([]byte, codec.Invalid) {
	var buf [256]byte
	converter := c.impl.NewEncoder(s)
	nonASCII := e.nonASCIIEncoder(ascii)
	for end := 0; end < len(s); {
		// Take the longest stretch of s that one encoder is right for.
		encoder := ascii
		switch {
		case ascii == nonASCII:
			end = len(s)
		case s[end] < utf8.RuneSelf:
			end += codec.SpanASCII(s[end:])
		default:
			encoder = nonASCII
			for end < len(s) && s[end] >= utf8.RuneSelf {
				end++
			}
		}
		for converter.More(end) {
			run, lacked := converter.Next(buf[:], end)
			dst = encoder.Append(dst, codec.UnsafeString(run))
			if lacked != 0 {
				// The & # and ; of a reference are escaped even if e keeps them.
				reference := append(strconv.AppendInt(append(buf[:0], "&#"...), int64(lacked), 10), ';')
				dst = e.paramEncoder.Append(dst, codec.UnsafeString(reference))
			}
		}
	}
	return dst, converter.Invalid
}

// nonASCIIEncoder returns the encoder for the bytes of characters that are not
// ASCII, given the one for those that are. Such bytes can look like delimiters:
// in Shift_JIS, ァ ends with an @.
func (e *Encoding) nonASCIIEncoder(ascii *codec.Encoder) *codec.Encoder {
	if e.treatsBytesAlike {
		return ascii
	}
	e.nonASCII.Do(func() {
		e.nonASCII.encoder = codec.NewEncoder(e.kept.Intersect(componentChars), e.spaceAsPlus, e.lowerHex)
	})
	return e.nonASCII.encoder
}

// encodeError describes a fault in s, which is UTF-8 on its way to c.
func (c *Charset) encodeError(s string, f codec.Invalid) *Error {
	if f.Kind == codec.Unmappable {
		return inputError(s, f, 0, c.Name())
	}
	return inputError(s, f, 0, utf8Name)
}

// Decode unescapes s to bytes and then converts them from c, so that %83J is one
// character in Shift_JIS; bytes that are not escaped are read in c too.
// It is as strict or lenient as e, but ignores [Encoding.Binary].
// A reference such as &#8364; stays as text.
func (c *Charset) Decode(e *Encoding, s string) (string, error) {
	switch {
	case !c.impl.Decodes():
		return "", c.cannotDecode()
	case c.impl.WritesUTF8():
		return e.Decode(s)
	}
	var buf [128]byte
	out, invalid := c.appendDecode(buf[:0], e, true, s)
	if !invalid.Found() {
		return string(out), nil
	}
	if e.strict {
		out = nil
	}
	return string(out), inputError(s, invalid, 0, c.Name())
}

// ParseQuery is [Encoding.ParseQuery] with each name and value converted as in [Charset.Decode].
func (c *Charset) ParseQuery(e *Encoding, s string) (Params, error) {
	switch {
	case !c.impl.Decodes():
		return nil, c.cannotDecode()
	case c.impl.WritesUTF8():
		return e.ParseQuery(s)
	}
	p, err := makeParams(s)
	if p == nil {
		return nil, err
	}
	return e.parseEach(p, s, c.Name(), func(dst []byte, s string) ([]byte, codec.Invalid) {
		return c.appendDecode(dst, e, false, s)
	})
}

// refusal is the error of a charset that does not decode.
func (c *Charset) cannotDecode() *Error {
	return &Error{Err: ErrUnknownCharset, quote: c.Name(),
		why: "it cannot be decoded, since a page in it sends UTF-8 and a body that really is in it would be misread"}
}

// appendDecode appends the text that s stands for. If preserves is set, the escapes
// that e leaves as they were typed stay.
func (c *Charset) appendDecode(dst []byte, e *Encoding, preserves bool, s string) ([]byte, codec.Invalid) {
	var buf [256]byte
	room := buf[:0]
	if len(s) > len(buf) {
		room = make([]byte, 0, max(len(s)-2*strings.Count(s, "%"), 0)) // a stray % makes it grow
	}
	unescaped, stray := e.byteDecoder.Append(room, s)
	raw := codec.UnsafeString(unescaped)

	// Only the charset knows whether a byte is a character or part of one,
	// so it asks how to spell each ASCII character that it finds.
	var format func(index int) string
	if preserves && e.preservedKept != (codec.Set{}) {
		source := sourceMap{decoder: e.byteDecoder, escaped: s}
		format = func(index int) string {
			if e.preservedKept.Has(raw[index]) {
				return s[source.offset(index):source.offset(index+1)]
			}
			return raw[index : index+1]
		}
	}
	dst, invalid := c.impl.Decode(dst, raw, e.strict, format)
	if !invalid.Found() {
		return dst, stray
	}
	source := sourceMap{decoder: e.byteDecoder, escaped: s}
	return dst, codec.Invalid{Start: source.offset(invalid.Start), End: source.offset(invalid.End)}
}

// A sourceMap finds where each unescaped byte was written in the escaped text.
// It only moves forward, so that a pass over all the bytes takes linear time.
type sourceMap struct {
	decoder               *codec.Decoder
	escaped               string
	lastIndex, lastOffset int
}

// offset returns where the unescaped byte at index starts in m.escaped.
// The index must not be less than that of the call before.
func (m *sourceMap) offset(index int) int {
	for ; m.lastIndex < index; m.lastIndex++ {
		_, width := m.decoder.ByteAt(m.escaped, m.lastOffset)
		m.lastOffset += width
	}
	return m.lastOffset
}
