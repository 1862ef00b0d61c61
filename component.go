package percent

// Component is the encoding of one value inside a URL, as in JavaScript's
// encodeURIComponent. It keeps letters, digits and -._~!'()*, and decodes strictly.
var Component *Encoding = spec{kept: componentChars, strict: true}.build()

// EncodeURIComponent escapes s as JavaScript's encodeURIComponent does
// (ECMA-262, section 19.2.6). It is shorthand for Component.Encode.
func EncodeURIComponent(s string) string {
	return Component.Encode(s)
}

// DecodeURIComponent unescapes s as JavaScript's decodeURIComponent does, with
// an error where that throws. A + stays a +.
// It is shorthand for Component.Decode.
func DecodeURIComponent(s string) (string, error) {
	return Component.Decode(s)
}
