package percent

import (
	"strings"

	"github.com/percent/percent/internal/codec"
)

var (
	// uriChars are the characters that RFC 3986 allows somewhere in a link.
	uriChars = unreserved.With(Reserved + "%")
	repairer = codec.NewEncoder(uriChars, false, false)
)

// RepairURI makes a link that a person typed, or that is partly escaped, ready
// to fetch. If net/url parses the result, it sends the path and query unchanged.
//
// Like a browser, RepairURI trims spaces and controls from both ends, drops tabs
// and newlines, and reads a \ before the query as a /, unless the scheme is one
// that browsers do not know. It keeps valid escapes and [Unreserved] and
// [Reserved] characters, and escapes the rest, a stray % included.
// Twice gives the same as once.
//
// Check where a link leads after this call, not before it.
func RepairURI(link string) string {
	if repairer.Span(link) == len(link) {
		return escapeStrays(link)
	}
	return repairText(withForwardSlashes(cleanLink(link)))
}

// withForwardSlashes returns a clean link with a / for each \ that a browser
// reads as one. Escaping it instead could move the end of the host.
func withForwardSlashes(link string) string {
	if !strings.Contains(link, `\`) {
		return link
	}
	head := cutLink(link).head
	if _, kind := readScheme(head); !kind.isSlash('\\') {
		return link
	}
	return strings.ReplaceAll(head, `\`, "/") + link[len(head):]
}

// repairText escapes all of s that may not stand in a link.
func repairText(s string) string { return escapeStrays(repairer.Encode(s)) }

// escapeStrays returns s with %25 for each stray %.
func escapeStrays(s string) string {
	if !codec.HasStray(s) {
		return s
	}
	var buf [256]byte
	out := scratch(buf[:], len(s)+2*strings.Count(s, "%"))
	for i := range len(s) {
		out = append(out, s[i])
		if _, ok := codec.EscapeAt(s, i); s[i] == '%' && !ok {
			out = append(out, "25"...)
		}
	}
	return string(out)
}
