package percent

import (
	"strings"
	"unicode"

	"github.com/percent/percent/internal/urls"
)

// RepairURI escapes the characters that are not allowed in a URL, and leaves valid
// escapes unchanged. Use it before you fetch a URL that a person typed, or that is
// only partly escaped.
//
//	RepairURI("/a%2Fb/café 100%")  // "/a%2Fb/caf%C3%A9%20100%25"
//
// It does not add a missing scheme such as https://.
//
// It keeps the [Unreserved] and [Reserved] characters, except for brackets in the
// user name and password. If net/url can parse the result, net/http sends its path
// and query unchanged. Repairing the result again does not change it.
//
// As a browser does, it reads a \ before the query as a /. This applies to
// relative URLs, and to the schemes http, https, ws, wss, ftp and file.
//
//	RepairURI(`https://h\a?q=\`)  // "https://h/a?q=%5C"
//
// The result leads to the same place as the input does in a browser, but its bytes
// may differ from the browser's. For example, a browser leaves | and { in a query
// unchanged, and escapes '.
//
//	RepairURI("/s?q=it's|{")  // "/s?q=it's%7C%7B"
//
// If you check the host against an allow list, check the URL that this function
// returns. The repair can change which host net/url finds.
func RepairURI(rawURL string) string {
	return urls.Repair(rawURL)
}

// IsLocalURL reports whether a redirect to rawURL keeps the browser on the same
// site. Use it to check a parameter such as "next" after a login.
//
//	IsLocalURL("/cart?id=7")            // true
//	IsLocalURL("//other.example")       // false
//	IsLocalURL("https://same.example")  // false
//	IsLocalURL("cart")                  // false
//
// A URL is local if all of these are true:
//
//   - It starts with a slash, and the next character is not a slash or %2F.
//   - It contains no backslash before the first ?.
//   - It contains no control character.
//
// IsLocalURL does not trim white space. A local URL is still local after
// http.Redirect cleans its path, and after url.Parse and URL.String.
func IsLocalURL(rawURL string) bool {
	// http.Redirect turns /./\h and /a#/../\h into /\h, which a browser reads as //h.
	// url.Parse and String turn /%2Fh/| into //h/%7C.
	beforeQuery, _, _ := strings.Cut(rawURL, "?")
	rest, isRooted := strings.CutPrefix(beforeQuery, "/")
	opensHost := strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "%2F") || strings.HasPrefix(rest, "%2f")
	hasControl := !urls.AllURIChars(rawURL) && strings.ContainsFunc(rawURL, unicode.IsControl)
	return isRooted && !opensHost && !strings.Contains(rest, `\`) && !hasControl
}
