// Package percent implements percent-encoding as JavaScript and browsers do it.
//
//	percent.EncodeURIComponent("A&B/2024 €")                // "A%26B%2F2024%20%E2%82%AC"
//	percent.DecodeURIComponent("caf%C3%A9")                 // "café"
//	percent.FormatURL("/users/{id}?q={q}", "a/b", "1 + 1")  // "/users/a%2Fb?q=1%20%2B%201"
//
// In these docs, the comment after a call shows its result. A nil error is not shown.
//
// # Choosing an encoder
//
// JavaScript has three encoders. This package gives the same bytes for each:
//
//	percent.EncodeURIComponent("a b&c/é")  // "a%20b%26c%2F%C3%A9"
//	percent.EncodeURI("a b&c/é")           // "a%20b&c/%C3%A9"
//	percent.FormEncode("a b&c/é")          // "a+b%26c%2F%C3%A9"
//
// Use [EncodeURIComponent] for one value that goes into a URL. It is the usual choice.
//
// Use [EncodeURI] for a whole URL that contains no escapes yet. It does not
// escape delimiters such as & and /, so never use it for a value.
//
// Use [FormEncode] for a name or value in a form body. It matches
// URLSearchParams, which writes a space as +.
//
// The decoders are [DecodeURIComponent], [DecodeURI] and [FormDecode]. For a
// signature, use the variable [RFC3986]. To match any other program, start from an [Encoding]
// and change which characters it escapes:
//
//	percent.Component.Keeping("/").Encode("a b/c")  // "a%20b/c"
//
// # Building URLs
//
// [FormatURL] builds a URL from a pattern and values. Use it in place of
// fmt.Sprintf. [JoinPath] and [JoinSubpath] add to the path of a URL.
// [AddURLParams], [SetURLParams], [DeleteURLParams] and [RewriteURLParams] edit its query.
//
//	percent.JoinPath("https://h/users", "a/b")                         // "https://h/users/a%2Fb"
//	percent.SetURLParams("/s?page=1", percent.NewParams("page", "2"))  // "/s?page=2"
//
// The result is already escaped. Pass it to url.Parse or http.NewRequest.
// Do not assign it to the Path field of a url.URL, because net/url would escape it again.
//
// # Reading queries and paths
//
// [ParseQuery] parses a query or a form body into [Params], an ordered list of
// parameters. [RawQuery] reads or edits a few parameters without parsing the
// rest. [SplitPath] returns the decoded segments of a path.
//
//	percent.ParseQuery("q=a+b&page=2")         // [{"q" "a b"} {"page" "2"}]
//	percent.RawQuery("q=a+b&page=2").Get("q")  // "a b"
//
// # Working with whole URLs
//
//   - [RepairURI] escapes the characters that a URL may not contain.
//   - [NormalizeURI] writes a URL in one standard form, for comparing.
//   - [DisplayURI] decodes non-ASCII letters, for people to read.
//   - [RedactURL] and [RedactError] hide passwords and tokens, for logging.
//   - [IsLocalURL] checks the target of a redirect.
//
// As browsers do, the functions that take a URL remove spaces and control
// characters at its ends, and tabs and newlines anywhere in it. IsLocalURL is
// the exception: it checks the text exactly as given.
//
//	percent.RepairURI(" /a\tb\n")  // "/ab"
//
// # Other charsets
//
// Text is UTF-8 by default. For Shift_JIS, GBK, windows-1252 and other legacy
// charsets, call [LookupCharset].
//
// # Errors
//
// An escape is a % followed by two hexadecimal digits, such as %2F. Any other %
// is a stray %, as in "100%".
//
// A strict decoder, such as DecodeURIComponent, rejects a stray % and invalid
// UTF-8. A lenient decoder, such as FormDecode, does what a browser does. It
// leaves a stray % unchanged, and replaces invalid UTF-8 with U+FFFD.
//
//	percent.DecodeURIComponent("100%")  // ErrBadEscape
//	percent.FormDecode("100%")          // "100%"
//	percent.FormDecode("caf%E9")        // "caf\ufffd", ErrInvalidText
//
// Test for a cause with errors.Is. For the position in the input, see [Error].
//
// # Guarantees
//
//  1. The encoders, the decoders and the query parser give the results that
//     JavaScript and browsers define (ECMA-262, and the WHATWG standards). This does not
//     extend to whole URLs: RepairURI escapes a | in a query, for example, and a
//     browser does not.
//  2. No character is lost silently. Where a browser would replace a character,
//     the call returns the browser's result and an error. The exceptions are a
//     few mappings in legacy charsets; see [Charset.Encode].
//  3. A value cannot change the structure of a URL. It cannot add, remove or
//     override any other part that the server reads. The functions that build URLs
//     escape each value, and return an error if escaping is not enough.
//
// For example, these values can neither add a parameter nor leave a directory:
//
//	percent.FormatURL("/s?q={q}", "a&admin=1")  // "/s?q=a%26admin%3D1"
//	percent.JoinPath("/files", "..")            // ErrBadSegment
//
// The third guarantee has one limit. A slash in a value is written as %2F, and
// some proxies decode the path before they pass it on. Behind such a proxy,
// "/files/a%2Fb" becomes "/files/a/b". Even there, the value cannot reach a path
// outside "/files/".
//
// If the server behind that proxy is Apache Tomcat, it also drops the ";x" from the
// value "a;x". Without such a proxy, Tomcat and Apache httpd reject %2F in a path by default.
package percent
