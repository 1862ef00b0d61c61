package percent

// Component is the encoding of JavaScript's encodeURIComponent, for one value
// inside a URL. It escapes everything except letters, digits and -._~!'()*.
// Its decoder is strict.
var Component *Encoding = componentEncoding

// The exported variables only name these values, so that go doc does not print how they are built.
var componentEncoding = spec{kept: componentChars, strict: true}.build()

// EncodeURIComponent escapes s for use as one value in a URL. The result is the
// same as that of JavaScript's encodeURIComponent (ECMA-262, section 19.2.6).
//
//	EncodeURIComponent("a b&c/é")  // "a%20b%26c%2F%C3%A9"
//	EncodeURIComponent("(it's)!")  // "(it's)!"
//
// It is shorthand for Component.Encode(s).
func EncodeURIComponent(s string) string {
	return Component.Encode(s)
}

// DecodeURIComponent unescapes s as JavaScript's decodeURIComponent does.
// It returns an error where JavaScript throws one. A + is left unchanged.
//
//	DecodeURIComponent("1+1%20%C3%A9")  // "1+1 é"
//	DecodeURIComponent("100%")          // ErrBadEscape
//	DecodeURIComponent("caf%E9")        // ErrInvalidText
//
// It is shorthand for Component.Decode(s).
func DecodeURIComponent(s string) (string, error) {
	return Component.Decode(s)
}
