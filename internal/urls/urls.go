// Package links is the one reader of links, for the library, the tools and the
// analyzer. It cuts a link as a browser does (link.go, head.go), cuts a query into
// raw pairs (pairs.go), escapes what may not stand in a link (repair.go), and holds
// the rules for what may be added to a path (path.go).
package urls

import "strings"

// A Parts is cut at its first # and at the first ? before that (RFC 3986,
// appendix B). The three parts, put together, are the whole link.
type Parts struct {
	Head     string // the scheme, authority and path
	Query    string // with its ?, or "" if there is none
	Fragment string // with its #, or "" if there is none
}

// Read reads s as a browser does. Every function that takes a link calls it,
// or its two halves.
func Read(s string) Parts { return Cut(Clean(s)) }

// Dropped holds the bytes that a browser ignores anywhere in a link.
const Dropped = "\t\n\r"

// Clean trims spaces and controls from both ends of s, and drops its tabs
// and newlines (WHATWG URL, section 4.4).
func Clean(s string) string {
	if AllURIChars(s) {
		return s // most links hold no space or control at all
	}
	s = TrimEnd(TrimStart(s))
	for i := range len(Dropped) {
		if strings.IndexByte(s, Dropped[i]) >= 0 { // this is quicker than ReplaceAll at finding none
			s = strings.ReplaceAll(s, Dropped[i:i+1], "")
		}
	}
	return s
}

// TrimStart returns s without the spaces and controls at its start.
func TrimStart(s string) string {
	for s != "" && s[0] <= ' ' {
		s = s[1:]
	}
	return s
}

// TrimEnd returns s without the spaces and controls at its end.
func TrimEnd(s string) string {
	for s != "" && s[len(s)-1] <= ' ' {
		s = s[:len(s)-1]
	}
	return s
}

// Cut cuts a link that is already clean.
func Cut(s string) (u Parts) {
	if i := strings.IndexByte(s, '#'); i >= 0 {
		s, u.Fragment = s[:i], s[i:]
	}
	if i := strings.IndexByte(s, '?'); i >= 0 {
		s, u.Query = s[:i], s[i:]
	}
	u.Head = s
	return u
}

// RawQuery returns the query without its ?.
func (u Parts) RawQuery() string { return strings.TrimPrefix(u.Query, "?") }
