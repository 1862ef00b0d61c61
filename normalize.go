package percent

import (
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/links"
)

// NormalizeURI spells a link one way, to compare it or to hand it to a strict
// parser. It applies [RepairURI], writes escapes with upper-case digits, and
// decodes those of [Unreserved] characters (RFC 3986, sections 6.2.2.1 and 6.2.2.2).
// It escapes what the grammar forbids in a path, query or fragment: brackets, a
// second #, and a colon in the first segment of a relative path. The host's case,
// ports and dot segments are left to net/url. Twice gives the same as once.
//
// Check where a link leads after this call, not before it.
func NormalizeURI(link string) string {
	link = RepairURI(link)
	l := links.Cut(link)
	h := links.CutHead(l.Head)

	var buf [512]byte
	out := appendNormal(scratch(buf[:], len(link)), l.Head[:h.PathStart()], "")
	path := h.Path
	if h.PathStart() == 0 {
		// Once decoded, the first segment of %6Aavascript:x must not be a scheme.
		first, _, _ := strings.Cut(path, "/")
		out, path = appendNormal(out, first, "[]:"), path[len(first):]
	}
	out = appendNormal(out, path, "[]")
	out = appendNormal(out, l.Query, "[]")
	if l.Fragment != "" {
		out = appendNormal(append(out, '#'), l.Fragment[1:], "[]#")
	}
	if string(out) == link {
		return link
	}
	return string(out)
}

// appendNormal appends a part of a repaired link, with one spelling for each
// escape, and with the forbidden characters escaped.
func appendNormal(dst []byte, s, forbidden string) []byte {
	respelled := codec.Set{}.With("%").With(forbidden)
	done := 0
	for i := 0; i < len(s); i++ {
		if !respelled.Has(s[i]) {
			continue
		}
		dst = append(dst, s[done:i]...)
		c := s[i]
		if escaped, ok := codec.EscapeAt(s, i); ok {
			c, i = escaped, i+2
		}
		dst, done = RFC3986.encoder.AppendByte(dst, c), i+1
	}
	return append(dst, s[done:]...)
}
