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
// Shift_JIS, GBK or windows-1252. It encodes and decodes as a browser does.
// Call [LookupCharset] to get one. A Charset is immutable, and safe for concurrent use.
//
//	sjis, _ := LookupCharset("Shift_JIS")
//	sjis.Encode(Form, "山田 太郎")  // "%8ER%93c+%91%BE%98Y"
//
// The UTF-8 charset gives the same results as the [Encoding] that you pass to it.
//
// Three charsets cannot be decoded: UTF-16LE, UTF-16BE, and "replacement", which
// stands for retired charsets such as ISO-2022-KR. A web page in one of these
// sends its forms in UTF-8, so they encode as UTF-8. Decoding returns
// [ErrUnknownCharset], because data that really is in such a charset would be misread.
type Charset struct{ impl *charset.Charset }

// charsets makes every lookup of a charset return the same *Charset.
var charsets sync.Map

// LookupCharset returns the Charset for a label, such as the charset parameter
// of a Content-Type header. It ignores ASCII case and surrounding white space.
//
//	LookupCharset(" sjis")       // "Shift_JIS"
//	LookupCharset("ISO-8859-1")  // "windows-1252"
//	LookupCharset("utf-7")       // ErrUnknownCharset
//
// It accepts the labels of the WHATWG Encoding Standard, where ISO-8859-1 means
// windows-1252. It also accepts cp874, cp932, cp936, cp949, cp950 and latin-1.
func LookupCharset(label string) (*Charset, error) {
	if c := charset.Lookup(label); c != nil {
		found, _ := charsets.LoadOrStore(c, &Charset{c})
		return found.(*Charset), nil
	}
	err := &Error{Length: len(label), Err: ErrUnknownCharset, quote: strings.Clone(label[:min(len(label), 40)]), whole: true}
	err.why = "use a label such as utf-8 or shift_jis"
	if label == "" {
		err.why = "the label is empty; " + err.why
	}
	return nil, err
}

// Name returns the standard name of c. For the label "sjis", the name is "Shift_JIS".
func (c *Charset) Name() string { return c.impl.Name() }

// String returns the same text as [Charset.Name], such as "Shift_JIS".
func (c *Charset) String() string { return c.Name() }

// Encode converts s from UTF-8 to c, and then escapes the bytes with e.
//
// If c cannot encode a character, Encode does what a browser does. It writes an
// escaped HTML reference, such as &#33590; for 茶. It returns the whole result
// together with [ErrUnmappable].
//
//	latin1, _ := LookupCharset("windows-1252")
//	latin1.Encode(Form, "5 €")  // "5+%80"
//	latin1.Encode(Form, "茶")   // "%26%2333590%3B", ErrUnmappable
//
// Invalid UTF-8 in s is treated as U+FFFD, and the result is returned with [ErrInvalidText].
//
// The standard maps a few characters to the bytes of a different character. In
// Shift_JIS, ¥ is encoded as %5C, which decodes as a backslash. This is not an error.
//
// A byte of a non-ASCII character may look like a delimiter. In Shift_JIS, the
// second byte of ァ is @. Encode escapes such a byte even if e keeps it, except
// with [BrowserQuery], where the result must match a browser.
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

// encodePlain is the fast path of Encode. It handles text whose characters are all in the charset's table.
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

// EncodeQuery is like [Encoding.EncodeQuery], but converts each name and value as
// [Charset.Encode] does. It returns the whole query even if there is an error.
//
//	gbk, _ := LookupCharset("GBK")
//	gbk.EncodeQuery(Form, NewParams("q", "绿茶"))  // "q=%C2%CC%B2%E8"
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
		// Take the longest run of s that a single encoder can handle.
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

// nonASCIIEncoder returns the encoder for the bytes of non-ASCII characters, given
// the encoder for ASCII characters. Those bytes can look like delimiters: in
// Shift_JIS, ァ ends with an @.
func (e *Encoding) nonASCIIEncoder(ascii *codec.Encoder) *codec.Encoder {
	if e.treatsBytesAlike {
		return ascii
	}
	e.nonASCII.Do(func() {
		e.nonASCII.encoder = codec.NewEncoder(e.kept.Intersect(componentChars), e.spaceAsPlus, e.lowerHex)
	})
	return e.nonASCII.encoder
}

// encodeError returns the error for the part f of s that could not be converted to c.
func (c *Charset) encodeError(s string, f codec.Invalid) *Error {
	if f.Kind == codec.Unmappable {
		return inputError(s, f, 0, c.Name())
	}
	return inputError(s, f, 0, utf8Name)
}

// Decode unescapes s with e, and then converts the bytes from c to UTF-8.
// Bytes that are not escaped are also read in c, so %83J is one character in Shift_JIS.
//
//	sjis, _ := LookupCharset("Shift_JIS")
//	sjis.Decode(Form, "%83J+1")         // "カ 1"
//	sjis.Decode(Form, "%26%238364%3B")  // "&#8364;"
//
// As the second call shows, an HTML reference is not converted to a character.
// Decode is strict if e is strict. [Encoding.Binary] has no effect on a legacy charset.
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

// ParseQuery is like [Encoding.ParseQuery], but converts each name and value as
// [Charset.Decode] does.
//
//	gbk, _ := LookupCharset("GBK")
//	gbk.ParseQuery(Form, "q=%C2%CC%B2%E8")  // [{"q" "绿茶"}]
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

// cannotDecode returns the error for UTF-16 and the replacement charset.
func (c *Charset) cannotDecode() *Error {
	return &Error{Err: ErrUnknownCharset, quote: c.Name(),
		why: "this charset cannot be decoded; a page that uses it sends UTF-8, so use utf-8"}
}

// appendDecode appends the decoding of s. If preserves is true, it does not decode
// the escapes that e.Decode leaves unchanged, such as %2F for URI.
func (c *Charset) appendDecode(dst []byte, e *Encoding, preserves bool, s string) ([]byte, codec.Invalid) {
	var buf [256]byte
	room := buf[:0]
	if len(s) > len(buf) {
		room = make([]byte, 0, max(len(s)-2*strings.Count(s, "%"), 0)) // a stray % makes it grow
	}
	unescaped, stray := e.byteDecoder.Append(room, s)
	raw := codec.UnsafeString(unescaped)

	// Only the charset knows whether a byte is a whole character or part of one.
	// So it calls format to get the output for each ASCII character that it finds.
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
// The index must not be less than in the previous call.
func (m *sourceMap) offset(index int) int {
	for ; m.lastIndex < index; m.lastIndex++ {
		_, width := m.decoder.ByteAt(m.escaped, m.lastOffset)
		m.lastOffset += width
	}
	return m.lastOffset
}
