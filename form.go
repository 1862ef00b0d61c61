package percent

// Form is the encoding of HTML forms and of JavaScript's URLSearchParams, known
// as application/x-www-form-urlencoded (WHATWG URL, section 5). It escapes
// everything except letters, digits and -._*, and writes a space as +.
// Its decoder is lenient, and reads + as a space.
var Form *Encoding = formEncoding

var formEncoding = spec{kept: unreserved.With("*").Without("~"), plusAsSpace: true, spaceAsPlus: true}.build()

// FormEncode escapes one name or value of a form, as URLSearchParams does.
// To encode a whole form, use [Params.Encode].
//
//	FormEncode("1 + 1 ~ 2")  // "1+%2B+1+%7E+2"
//
// It is shorthand for Form.Encode(s).
func FormEncode(s string) string {
	return Form.Encode(s)
}

// FormDecode unescapes one name or value of a form, as URLSearchParams does.
// A + becomes a space, and a stray % is left unchanged. Invalid UTF-8 becomes
// U+FFFD, and FormDecode returns that result together with an error.
//
//	FormDecode("50%+off%21")  // "50% off!"
//	FormDecode("caf%E9")      // "caf\ufffd", ErrInvalidText
//
// It is shorthand for Form.Decode(s).
func FormDecode(s string) (string, error) {
	return Form.Decode(s)
}
