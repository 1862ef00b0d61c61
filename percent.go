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

// RFC3986 escapes everything but [Unreserved], and decodes strictly. It is the
// encoding of signatures (AWS SigV4, OAuth 1), and leaves no delimiter in a value.
// It keeps . and .., so build paths from users' text with [FormatURL].
var RFC3986 *Encoding = spec{kept: unreserved, strict: true}.build()

// Path is [RFC3986] with slashes kept: a whole path, as Amazon S3 signs it.
// Other AWS services sign Path.Encode(u.EscapedPath()).
var Path *Encoding = RFC3986.Keeping("/")

// An Encoding is a set of characters to leave unescaped, and a way to decode.
// Start from one of the package's variables: the zero value is not usable.
// An Encoding is immutable, and safe for concurrent use. Deriving one builds about
// 2 KB of tables (4 KB if it keeps a delimiter of queries), so do that once.
//
// Every Encoding that escapes % decodes its own output to the original text,
// and with [Encoding.Binary] to the original bytes.
//
// Unless there is an error, input that needs no change is returned as it is,
// and other input costs one allocation. The Append methods do not allocate if
// dst has room for the result. They may write anywhere in its spare capacity,
// and make a copy of src if that overlaps it.
type Encoding struct {
	spec
	encoder *codec.Encoder
	decoder *codec.Decoder

	paramEncoder *codec.Encoder // for a name or value: it escapes the delimiters of a query too
	paramDecoder *codec.Decoder // for a name or value: it leaves no escape as typed
	queryDecoder *codec.Decoder // for a whole query at once: like paramDecoder, but it stops at any fault
	byteDecoder  *codec.Decoder // like paramDecoder, but it does not check that the result is UTF-8

	preservedKept    codec.Set // the characters whose escapes stay as typed
	treatsBytesAlike bool      // in a legacy charset, a byte is escaped the same whatever character it is part of

	// Only legacy charsets need this, so nonASCIIEncoder builds it on first use.
	nonASCII struct {
		sync.Once
		encoder *codec.Encoder
	}
}

// A spec is all that tells one Encoding from another.
type spec struct {
	kept        codec.Set
	preserved   codec.Set // the escapes of these are not decoded, as long as they are in kept too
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

// Keeping returns a copy of e that leaves chars as they are. It panics unless
// they are printable ASCII, and if e reads + as a space and they include either.
func (e *Encoding) Keeping(chars string) *Encoding {
	for _, c := range []byte(chars) {
		if !printable.Has(c) {
			panic("percent: Keeping: " + strconv.Quote(chars) + " is not printable ASCII")
		}
	}
	if e.plusAsSpace && strings.ContainsAny(chars, "+ ") {
		panic("percent: Keeping: a form encoding cannot keep + or a space")
	}
	s := e.spec
	s.kept = s.kept.With(chars)
	return s.build()
}

// Escaping returns a copy of e that escapes chars too. It panics unless they
// are ASCII. Form.Escaping(" ") writes a space as %20, and still reads + as one.
func (e *Encoding) Escaping(chars string) *Encoding {
	for _, c := range []byte(chars) {
		if c >= utf8.RuneSelf {
			panic("percent: Escaping: " + strconv.Quote(chars) + " is not ASCII")
		}
	}
	s := e.spec
	s.kept = s.kept.Without(chars)
	s.spaceAsPlus = s.spaceAsPlus && !strings.Contains(chars, " ")
	return s.build()
}

// LowerHex returns a copy of e that writes %2f for %2F, as .NET's HttpUtility
// does. Decoding always takes either case.
func (e *Encoding) LowerHex() *Encoding {
	s := e.spec
	s.lowerHex = true
	return s.build()
}

// Strict returns a copy of e that refuses a stray % with [ErrBadEscape], and
// input or a result that is not UTF-8 with [ErrInvalidText].
func (e *Encoding) Strict() *Encoding {
	s := e.spec
	s.strict = true
	return s.build()
}

// Lenient returns a copy of e that decodes as a browser does. A stray % stays,
// and is no error. Bad text becomes U+FFFD, and the whole result comes back
// with [ErrInvalidText].
func (e *Encoding) Lenient() *Encoding {
	s := e.spec
	s.strict = false
	return s.build()
}

// Binary returns a copy of e that decodes to any bytes, with no check that
// they are text. It treats a stray % as e does.
func (e *Encoding) Binary() *Encoding {
	s := e.spec
	s.binary = true
	return s.build()
}

// Encode returns s with every byte escaped that e does not keep.
// Bytes that are not UTF-8 are escaped like any others, so nothing is lost.
func (e *Encoding) Encode(s string) string {
	return e.encoder.Encode(s)
}

// AppendEncode appends the encoding of src to dst and returns the extended buffer.
func (e *Encoding) AppendEncode(dst, src []byte) []byte {
	return e.encoder.Append(dst, codec.UnsafeString(src))
}

// AppendEncodeString is [Encoding.AppendEncode] for a string.
func (e *Encoding) AppendEncodeString(dst []byte, s string) []byte {
	return e.encoder.Append(dst, s)
}

// Decode returns the text that s stands for. With an error, a strict Encoding
// returns "" and a lenient one the browser's result.
func (e *Encoding) Decode(s string) (string, error) {
	out, invalid := e.decoder.Decode(s)
	if !invalid.Found() {
		return out, nil
	}
	return out, inputError(s, invalid, 0, utf8Name)
}

// AppendDecode appends the decoding of src to dst and returns the extended
// buffer. With an error, a strict Encoding returns dst at its old length.
func (e *Encoding) AppendDecode(dst, src []byte) ([]byte, error) {
	return e.AppendDecodeString(dst, codec.UnsafeString(src))
}

// AppendDecodeString is [Encoding.AppendDecode] for a string.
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
