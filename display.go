package percent

import (
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/urls"
	"github.com/percent/percent/internal/visible"
)

// DisplayURI returns rawURL in a form for people to read. It applies [RepairURI],
// and then decodes the visible non-ASCII characters after the host (RFC 3987, section 3.2).
//
//	DisplayURI("https://h/caf%C3%A9?q=%E8%8C%B6")  // "https://h/café?q=茶"
//
// The result leads to the same place, and cannot hide text from the reader.
// So all of these stay escaped: ASCII characters, every kind of space, control
// characters, direction marks, other invisible characters, U+FFFC, U+FFFD and invalid UTF-8.
//
//	DisplayURI("/a%20b%2Fc%E2%80%AE")  // "/a%20b%2Fc%E2%80%AE"
//
// The host is never decoded, because it could then look like a different host.
// Visible characters in the host are left unchanged. Calling DisplayURI on the result
// does not change it.
//
// If you check the host against an allow list, check the URL that this function
// returns. Before you fetch the result, pass it to RepairURI. Otherwise net/url may
// turn a %2F in the path into a slash.
func DisplayURI(rawURL string) string {
	rawURL = urls.WithForwardSlashes(urls.Clean(rawURL))
	h := urls.CutHead(urls.Cut(rawURL).Head)

	var buf [512]byte
	out := scratch(buf[:], len(rawURL))
	// A decoded host could look like a different host, so the host is only escaped.
	userinfo, host := urls.CutUserinfo(h.Authority)
	out = append(out, rawURL[:h.AuthorityStart()]...)
	out = appendVisible(out, urls.EscapeStrays(userinfo), urls.URIChars.Without("[]"))
	out = appendVisible(out, urls.EscapeStrays(host), urls.URIChars)
	out = appendDecodedIfVisible(out, urls.RepairText(rawURL[h.PathStart():]))
	if string(out) == rawURL {
		return rawURL
	}
	return string(out)
}

// isShown reports whether r may be left unescaped. U+FFFD is visible, but it would look like invalid UTF-8.
func isShown(r rune) bool { return r != utf8.RuneError && visible.Is(r) }

// appendVisible appends s to dst. It escapes everything except the ASCII characters
// in kept and the visible non-ASCII characters.
func appendVisible(dst []byte, s string, kept codec.Set) []byte {
	for i := 0; i < len(s); {
		if kept.Has(s[i]) {
			dst = append(dst, s[i])
			i++
			continue
		}
		r, size, _ := codec.NextRune(s[i:])
		if size > 1 && isShown(r) {
			dst = append(dst, s[i:i+size]...)
		} else {
			dst = RFC3986.AppendEncodeString(dst, s[i:i+size])
		}
		i += size
	}
	return dst
}

// appendDecodedIfVisible appends s, which has no stray %, with each visible
// non-ASCII character decoded.
func appendDecodedIfVisible(dst []byte, s string) []byte {
	for s != "" {
		if s[0] != '%' {
			plain, _, _ := strings.Cut(s, "%")
			dst, s = append(dst, plain...), s[len(plain):]
			continue
		}
		r, size := escapedRune(s)
		if size > 1 && isShown(r) {
			dst = utf8.AppendRune(dst, r)
		} else {
			dst = append(dst, s[:3*size]...)
		}
		s = s[3*size:]
	}
	return dst
}

// escapedRune decodes one character from the escapes at the start of s, and returns
// how many escapes it read. For ASCII and for invalid UTF-8, it reads one escape.
func escapedRune(s string) (r rune, size int) {
	var char [utf8.UTFMax]byte
	n := 0
	for n < len(char) {
		c, ok := codec.EscapeAt(s, 3*n)
		if !ok || n > 0 && utf8.RuneStart(c) {
			break
		}
		char[n] = c
		n++
	}
	return utf8.DecodeRune(char[:n])
}
