package percent

import (
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/percent/percent/internal/codec"
)

// The character classes of RFC 3986, sections 2.2 and 2.3.
const (
	Unreserved = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~"
	GenDelims  = ":/?#[]@"
	SubDelims  = "!$&'()*+,;="
	Reserved   = GenDelims + SubDelims
)

var (
	unreserved = codec.Set{}.With(Unreserved)
	printable  = codec.Range(' ', '~')

	componentChars    = unreserved.With("!'()*")
	browserQueryChars = printable.Without(" \"#<>'")
)

// RFC3986 is the encoding that signatures use, such as AWS Signature Version 4
// and OAuth 1. It escapes everything except [Unreserved]. Its decoder is strict.
//
//	RFC3986.Encode("a b*~(c)")  // "a%20b%2A~%28c%29"
//
// No encoding makes the value ".." safe in a path. To build a path from user
// input, use [FormatURL].
var RFC3986 *Encoding = rfc3986Encoding

var rfc3986Encoding = spec{kept: unreserved, strict: true}.build()

// Path is like [RFC3986], but does not escape slashes. It encodes a whole path as
// Amazon S3 signs it. Other AWS services require the path to be escaped twice, so for
// those, sign Path.Encode(u.EscapedPath()).
//
//	Path.Encode("/photos/day 1.jpg")  // "/photos/day%201.jpg"
var Path *Encoding = RFC3986.Keeping("/")

// An Encoding says which characters to escape, and how to decode. The characters
// that it does not escape are the ones that it keeps.
//
// Use one of the package's variables, such as [Component], or derive a new
// Encoding from one of them. The zero value is not usable.
//
//	dotNet := Form.Keeping("!()").LowerHex()
//	dotNet.Encode("a/b (c)!")  // "a%2fb+(c)!"
//
// Deriving an Encoding builds 2 to 4 KB of tables, so do it once and store the
// result. An Encoding is immutable, and safe for concurrent use.
//
// If an Encoding escapes %, decoding its output returns the original text.
// For data that is not UTF-8, decode with [Encoding.Binary].
//
// A successful Encode or Decode allocates once, or not at all if the input needs
// no change. The Append methods do not allocate if dst has room for the result.
// They may overwrite all of the spare capacity of dst. If src overlaps that
// capacity, they copy src first.
type Encoding struct {
	spec
	encoder *codec.Encoder
	decoder *codec.Decoder

	paramEncoder *codec.Encoder // for a name or value; it also escapes the delimiters of a query
	paramDecoder *codec.Decoder // for a name or value; it decodes every escape
	queryDecoder *codec.Decoder // for a whole query; like paramDecoder, but always strict
	byteDecoder  *codec.Decoder // like paramDecoder, but it does not check that the result is UTF-8

	preservedKept    codec.Set // the characters whose escapes Decode leaves unchanged
	treatsBytesAlike bool      // in a legacy charset, a byte is escaped the same way in every character

	// Only legacy charsets need this encoder, so nonASCIIEncoder builds it on first use.
	nonASCII struct {
		sync.Once
		encoder *codec.Encoder
	}
}

// A spec contains the settings of an Encoding.
type spec struct {
	kept        codec.Set
	preserved   codec.Set // the escapes of these characters are not decoded, if the characters are also in kept
	plusAsSpace bool      // when decoding
	spaceAsPlus bool      // when encoding
	lowerHex    bool
	strict      bool
	binary      bool
}

func (s spec) build() *Encoding {
	e := &Encoding{spec: s, encoder: codec.NewEncoder(s.kept, s.spaceAsPlus, s.lowerHex)}
	e.preservedKept = s.preserved.Intersect(s.kept)
	e.treatsBytesAlike = s.kept.Intersect(componentChars) == s.kept || s.kept == browserQueryChars
	e.paramEncoder = e.encoder
	if kept := s.kept.Without(queryDelims); kept != s.kept {
		e.paramEncoder = codec.NewEncoder(kept, s.spaceAsPlus, s.lowerHex)
	}
	decoder := func(r codec.Rules) *codec.Decoder {
		r.PlusAsSpace = s.plusAsSpace
		return codec.NewDecoder(r)
	}
	e.decoder = decoder(codec.Rules{Strict: s.strict, Binary: s.binary, Preserved: e.preservedKept})
	e.paramDecoder = decoder(codec.Rules{Strict: s.strict, Binary: s.binary})
	e.queryDecoder = decoder(codec.Rules{Strict: true, Binary: s.binary})
	e.byteDecoder = decoder(codec.Rules{Strict: s.strict, Binary: true})
	return e
}

// Keeping returns a copy of e that does not escape the characters in chars.
//
//	Component.Keeping("/:").Encode("a:b/c d")  // "a:b/c%20d"
//
// It panics if chars is not printable ASCII. For [Form] and the encodings derived
// from it, Keeping also panics if chars contains + or a space.
func (e *Encoding) Keeping(chars string) *Encoding {
	for _, c := range []byte(chars) {
		if !printable.Has(c) {
			panic("percent: Keeping: " + strconv.Quote(chars) + " is not printable ASCII; other bytes are always escaped")
		}
	}
	if e.plusAsSpace && strings.ContainsAny(chars, "+ ") {
		panic("percent: Keeping: a form encoding cannot keep + or a space; start from Component instead")
	}
	s := e.spec
	s.kept = s.kept.With(chars)
	return s.build()
}

// Escaping returns a copy of e that also escapes the characters in chars.
// It panics if chars is not ASCII.
//
//	Component.Escaping("'").Encode("it's")  // "it%27s"
//
// Form.Escaping(" ") writes a space as %20. Its decoder still reads + as a space.
func (e *Encoding) Escaping(chars string) *Encoding {
	for _, c := range []byte(chars) {
		if c >= utf8.RuneSelf {
			panic("percent: Escaping: " + strconv.Quote(chars) + " is not ASCII; other bytes are always escaped")
		}
	}
	s := e.spec
	s.kept = s.kept.Without(chars)
	s.spaceAsPlus = s.spaceAsPlus && !strings.Contains(chars, " ")
	return s.build()
}

// LowerHex returns a copy of e that writes escapes in lower case, as .NET's
// HttpUtility does. Every decoder accepts both cases.
//
//	Component.LowerHex().Encode("A/é")  // "A%2f%c3%a9"
func (e *Encoding) LowerHex() *Encoding {
	s := e.spec
	s.lowerHex = true
	return s.build()
}

// Strict returns a copy of e whose decoder rejects invalid input. It returns
// [ErrBadEscape] for a stray %, and [ErrInvalidText] for invalid UTF-8.
//
//	Form.Strict().Decode("50%+off")  // ErrBadEscape
func (e *Encoding) Strict() *Encoding {
	s := e.spec
	s.strict = true
	return s.build()
}

// Lenient returns a copy of e that decodes as a browser does. A stray % is left
// unchanged, and is not an error. Invalid UTF-8 becomes U+FFFD, and the decoder
// returns the whole result together with [ErrInvalidText].
//
//	Component.Lenient().Decode("50%%20off")  // "50% off"
//	Component.Lenient().Decode("caf%E9")     // "caf\ufffd", ErrInvalidText
func (e *Encoding) Lenient() *Encoding {
	s := e.spec
	s.strict = false
	return s.build()
}

// Binary returns a copy of e whose decoder does not check that the result is
// UTF-8. A stray % is still an error if e is strict.
//
//	Component.Binary().Decode("%FF%00")  // "\xff\x00"
func (e *Encoding) Binary() *Encoding {
	s := e.spec
	s.binary = true
	return s.build()
}

// Encode escapes every byte of s that e does not keep. It cannot fail: invalid
// UTF-8 is escaped like any other bytes.
//
//	Component.Encode("a b\xff")  // "a%20b%FF"
func (e *Encoding) Encode(s string) string {
	return e.encoder.Encode(s)
}

// AppendEncode appends the encoding of src to dst and returns the extended buffer.
//
//	Component.AppendEncode([]byte("q="), []byte("a b"))  // "q=a%20b"
func (e *Encoding) AppendEncode(dst, src []byte) []byte {
	return e.encoder.Append(dst, codec.UnsafeString(src))
}

// AppendEncodeString is like [Encoding.AppendEncode], but takes a string.
//
//	Component.AppendEncodeString([]byte("q="), "a b")  // "q=a%20b"
func (e *Encoding) AppendEncodeString(dst []byte, s string) []byte {
	return e.encoder.Append(dst, s)
}

// Decode unescapes s. If s is invalid, a strict Encoding returns "" and an error.
// A lenient Encoding returns the result that a browser gives, and an error if it
// replaced invalid UTF-8.
//
//	Component.Decode("a%20b+c")  // "a b+c"
//	Form.Decode("a%20b+c")       // "a b c"
func (e *Encoding) Decode(s string) (string, error) {
	out, invalid := e.decoder.Decode(s)
	if !invalid.Found() {
		return out, nil
	}
	return out, inputError(s, invalid, 0, utf8Name)
}

// AppendDecode appends the decoding of src to dst and returns the extended
// buffer. If src is invalid, a strict Encoding appends nothing.
//
//	Component.AppendDecode([]byte("q="), []byte("a%20b"))  // "q=a b"
//	Component.AppendDecode([]byte("q="), []byte("a%"))     // "q=", ErrBadEscape
func (e *Encoding) AppendDecode(dst, src []byte) ([]byte, error) {
	return e.AppendDecodeString(dst, codec.UnsafeString(src))
}

// AppendDecodeString is like [Encoding.AppendDecode], but takes a string.
//
//	Component.AppendDecodeString([]byte("q="), "a%20b")  // "q=a b"
func (e *Encoding) AppendDecodeString(dst []byte, s string) ([]byte, error) {
	s = codec.CloneIfInSpare(dst, s)
	out, invalid := e.decoder.Append(dst, s)
	if !invalid.Found() {
		return out, nil
	}
	if e.strict {
		out = dst
	}
	return out, inputError(s, invalid, 0, utf8Name)
}
