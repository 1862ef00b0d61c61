package percent

import "github.com/percent/percent/internal/codec"

// URI is the encoding of JavaScript's encodeURI, for a whole URL. It keeps the
// same characters as [Component], and also the delimiters #$&+,/:;=?@.
// Its decoder is strict, and does not decode the escapes of those delimiters.
//
//	URI.Decode("a%2Fb%20c")                // "a%2Fb c"
//	URI.Escaping("/").Decode("a%2Fb%20c")  // "a/b c"
var URI *Encoding = uriEncoding

// These encodings escape the characters that a browser escapes in the path, the
// query and the fragment of an http or https URL (WHATWG URL, section 1.3).
// Their decoders are lenient.
//
// They do not escape %, so existing escapes are left unchanged. For the same
// reason, decoding their output does not always return the original text.
//
//	BrowserQuery.Encode("q=it's 5%25")  // "q=it%27s%205%25"
//
// A browser also makes other changes to a URL. It removes tabs and reads \ as /,
// and Chromium escapes | in a path. To clean up a whole URL, use [RepairURI].
var (
	BrowserPath     *Encoding = browserPathEncoding
	BrowserQuery    *Encoding = browserQueryEncoding
	BrowserFragment *Encoding = browserFragmentEncoding
)

var (
	// uriReserved contains the delimiters of ECMA-262, section 19.2.6. That section
	// follows RFC 2396, which had no brackets and did not reserve !'()*.
	uriReserved = codec.Set{}.With(Reserved).Without("[]!'()*")

	uriEncoding             = spec{kept: unreserved.With(Reserved).Without("[]"), preserved: uriReserved, strict: true}.build()
	browserPathEncoding     = spec{kept: printable.Without(" \"#<>?^`{}")}.build()
	browserQueryEncoding    = spec{kept: browserQueryChars}.build()
	browserFragmentEncoding = spec{kept: printable.Without(" \"<>`")}.build()
)

// EncodeURI escapes a whole URL, as JavaScript's encodeURI does. It leaves
// delimiters unchanged, so use [EncodeURIComponent] for a value. It escapes
// every %, so use [RepairURI] for a URL that may already contain escapes.
//
//	EncodeURI("https://h/café menu?a=1&b=2")  // "https://h/caf%C3%A9%20menu?a=1&b=2"
//	EncodeURI("/a%20b")                       // "/a%2520b"
//
// It is shorthand for URI.Encode(s).
func EncodeURI(s string) string {
	return URI.Encode(s)
}

// DecodeURI unescapes a whole URL, as JavaScript's decodeURI does. It returns an
// error where JavaScript throws one. The escapes of #$&+,/:;=?@ are left unchanged.
//
//	DecodeURI("/caf%C3%A9/a%2Fb")  // "/café/a%2Fb"
//
// It is shorthand for URI.Decode(s).
func DecodeURI(s string) (string, error) {
	return URI.Decode(s)
}
