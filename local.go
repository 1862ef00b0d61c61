package percent

import (
	"strings"
	"unicode"

	"github.com/percent/percent/internal/urls"
)

// IsLocalURL reports whether it is safe to redirect to link, as after a login:
// whether it keeps a browser on the same site. That holds for the text as it is
// given, after http.Redirect has cleaned its path, and after url.Parse and String.
//
// A local link starts with a slash that no slash or %2F follows, has no control
// character, and has no backslash before its first ?. Unlike the other functions
// that take a link, IsLocalURL trims nothing.
func IsLocalURL(rawURL string) bool {
	// http.Redirect turns /./\h and /a#/../\h into /\h, which a browser reads as //h.
	// url.Parse and String turn /%2Fh/| into //h/%7C.
	beforeQuery, _, _ := strings.Cut(rawURL, "?")
	rest, isRooted := strings.CutPrefix(beforeQuery, "/")
	opensHost := strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "%2F") || strings.HasPrefix(rest, "%2f")
	hasControl := !urls.AllURIChars(rawURL) && strings.ContainsFunc(rawURL, unicode.IsControl)
	return isRooted && !opensHost && !strings.Contains(rest, `\`) && !hasControl
}
