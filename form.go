package percent

// Form is the encoding of application/x-www-form-urlencoded (WHATWG URL,
// section 5). It keeps letters, digits and -._*, writes a space as +, reads +
// as a space, and decodes leniently.
var Form *Encoding = spec{kept: unreserved.With("*").Without("~"), plusAsSpace: true, spaceAsPlus: true}.build()

// FormEncode escapes one name or value as URLSearchParams writes it.
// It is shorthand for Form.Encode.
func FormEncode(s string) string {
	return Form.Encode(s)
}

// FormDecode unescapes one name or value as URLSearchParams reads it.
// Bad text gives that result and [ErrInvalidText]. It is shorthand for Form.Decode.
func FormDecode(s string) (string, error) {
	return Form.Decode(s)
}
