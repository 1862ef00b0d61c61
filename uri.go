package percent

import "github.com/percent/percent/internal/codec"

// uriReserved is what ECMA-262, section 19.2.6, takes for the structure of an
// address. It follows RFC 2396, which had no brackets and did not reserve !'()*.
var uriReserved = codec.Set{}.With(Reserved).Without("[]!'()*")

// URI is the encoding of a whole address, as in JavaScript's encodeURI.
// It keeps what [Component] does and #$&+,/:;=?@. It decodes strictly, and
// leaves the escapes of those last characters as typed, for as long as it keeps them.
var URI *Encoding = spec{kept: unreserved.With(Reserved).Without("[]"), preserved: uriReserved, strict: true}.build()

// The standard's sets for the parts of a typed http or https address (WHATWG URL,
// section 1.3). They keep %, so that text which is already escaped stays as it
// is, and therefore do not round-trip. They decode leniently.
//
// A browser does more than apply them: it drops tabs and reads \ as /, and
// Chromium also escapes | in a path. For a whole link, use [RepairURI].
var (
	BrowserPath     *Encoding = spec{kept: printable.Without(" \"#<>?^`{}")}.build()
	BrowserQuery    *Encoding = spec{kept: browserQueryChars}.build()
	BrowserFragment *Encoding = spec{kept: printable.Without(" \"<>`")}.build()
)

// EncodeURI escapes s as JavaScript's encodeURI does.
// It is shorthand for URI.Encode.
func EncodeURI(s string) string {
	return URI.Encode(s)
}

// DecodeURI unescapes s as JavaScript's decodeURI does, with an error where
// that throws. It is shorthand for URI.Decode.
func DecodeURI(s string) (string, error) {
	return URI.Decode(s)
}
