package percent

import (
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/urls"
	"github.com/percent/percent/internal/visible"
)

// DisplayURI spells a link for people to read. It applies [RepairURI], and then
// decodes the visible non-ASCII characters after the host (RFC 3987, section 3.2).
// ASCII escapes, spaces of any kind, controls, direction marks, other invisible
// characters, U+FFFC, U+FFFD and bad text stay escaped, so the result still leads to
// the same place. The host's visible characters stay as they were typed.
// It is idempotent.
//
// Validate the result, not the input. To fetch the result, repair it again:
// net/url would send the %2F of a path with non-ASCII characters as a slash.
func DisplayURI(rawURL string) string {
	rawURL = urls.WithForwardSlashes(urls.Clean(rawURL))
	h := urls.CutHead(urls.Cut(rawURL).Head)

	var buf [512]byte
	out := scratch(buf[:], len(rawURL))
	// Decoding the host could make it pass for another, so it is only escaped.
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

// isShown reports whether r may stand unescaped. U+FFFD is visible, but would pass for bad text.
func isShown(r rune) bool { return r != utf8.RuneError && visible.Is(r) }

// appendVisible appends s to dst, and escapes all of it but the ASCII characters
// in kept and the visible characters beyond ASCII.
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

// escapedRune reads a character from the escapes that s starts with, and returns
// how many of them it takes. For ASCII and for bad text that is one.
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
