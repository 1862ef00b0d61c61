package urls

import (
	"slices"
	"strings"

	"github.com/percent/percent/internal/codec"
)

var (
	// URIChars are the characters that RFC 3986 allows somewhere in a URL:
	// the unreserved ones, the reserved ones and %.
	URIChars = codec.Range('!', '~').Without("\"<>\\^`{|}")

	keepsBrackets   = codec.NewEncoder(URIChars, false, false)
	escapesBrackets = codec.NewEncoder(URIChars.Without("[]"), false, false)
	keepsPlainHead  = codec.NewEncoder(URIChars.Without("[]%?#"), false, false)
)

// AllURIChars reports whether s consists of [URIChars].
func AllURIChars(s string) bool { return keepsBrackets.Span(s) == len(s) }

// Repair is percent.RepairURI.
func Repair(rawURL string) string {
	if escapesBrackets.Span(rawURL) == len(rawURL) {
		return EscapeStrays(rawURL)
	}
	rawURL = RepairText(WithForwardSlashes(Clean(rawURL)))
	if strings.IndexByte(rawURL, '@') < 0 {
		return rawURL
	}
	// net/url rejects a bracket in the userinfo.
	h := CutHead(Cut(rawURL).Head)
	userinfo, _ := CutUserinfo(h.Authority)
	if escaped := escapesBrackets.Encode(userinfo); escaped != userinfo {
		return rawURL[:h.AuthorityStart()] + escaped + rawURL[h.AuthorityStart()+len(userinfo):]
	}
	return rawURL
}

// ReadBase repairs a base URL and splits it.
func ReadBase(base string) Parts {
	if keepsPlainHead.Span(base) == len(base) {
		return Parts{Head: base} // most bases have nothing to repair, no query and no fragment
	}
	return Cut(Repair(base))
}

// WithForwardSlashes returns a clean URL with a / for each \ that a browser
// reads as one. Escaping it instead could move the end of the host.
func WithForwardSlashes(rawURL string) string {
	if !strings.Contains(rawURL, `\`) {
		return rawURL
	}
	head := Cut(rawURL).Head
	if _, kind := readScheme(head); !kind.IsSlash('\\') {
		return rawURL
	}
	return strings.ReplaceAll(head, `\`, "/") + rawURL[len(head):]
}

// RepairText escapes the characters of s that are not allowed anywhere in a URL.
func RepairText(s string) string { return repairWith(keepsBrackets, s) }

// RepairOutsideHost is [RepairText] with brackets escaped too. RFC 3986 allows
// them only around an IP address.
func RepairOutsideHost(s string) string { return repairWith(escapesBrackets, s) }

// repairWith fixes each stray % first, because escaping adds many more % signs to check.
func repairWith(e *codec.Encoder, s string) string {
	// In a short text, escaping the strays costs no more than looking for one.
	if len(s) > 32 && !codec.HasStray(s) || !strings.Contains(s, "%") {
		return e.Encode(s)
	}
	var buf [256]byte
	return e.EncodeBytes(appendWithoutStrays(buf[:0], s))
}

// EscapeStrays returns s with %25 for each stray %.
func EscapeStrays(s string) string {
	if !codec.HasStray(s) {
		return s
	}
	var buf [256]byte
	return string(appendWithoutStrays(buf[:0], s))
}

// appendWithoutStrays writes 25 after every byte, and keeps it only after a stray %.
// That way it has no branch to mispredict.
func appendWithoutStrays(dst []byte, s string) []byte {
	n := len(dst)
	dst = slices.Grow(dst, len(s)+2*strings.Count(s, "%")+len("25"))
	dst = dst[:cap(dst)]
	for i, c := range []byte(s) {
		dst[n], dst[n+1], dst[n+2] = c, '2', '5'
		width := 1
		if c == '%' {
			width = len("%25")
		}
		if i+2 < len(s) {
			if _, ok := codec.Hex(s[i+1], s[i+2]); ok {
				width = 1
			}
		}
		n += width
	}
	return dst[:n]
}
