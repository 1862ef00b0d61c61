// Package urls splits URLs into their parts, for the library, the tools and the analyzer.
//
//	Cut("https://u@h/a?q=1#f")  // Head "https://u@h/a", Query "?q=1", Fragment "#f"
//	CutHead("https://u@h/a")    // Scheme "https:", Slashes "//", Authority "u@h", Path "/a"
//
// It splits a URL as a browser does (urls.go, head.go), and a query into its
// parameters (params.go). It also escapes the characters that a URL may not contain
// (repair.go), and decides which values are safe to add to a path (path.go).
package urls

import "strings"

// Parts is a URL that is split at its first #, and at the first ? before that
// (RFC 3986, appendix B). The three fields, joined together, are the whole URL.
type Parts struct {
	Head     string // the scheme, authority and path
	Query    string // with its ?, or "" if there is none
	Fragment string // with its #, or "" if there is none
}

// Read cleans s and splits it, as a browser does.
func Read(s string) Parts { return Cut(Clean(s)) }

// Dropped contains the bytes that a browser ignores anywhere in a URL.
const Dropped = "\t\n\r"

// Clean trims spaces and controls from both ends of s, and drops its tabs
// and newlines (WHATWG URL, section 4.4).
func Clean(s string) string {
	if AllURIChars(s) {
		return s // most URLs contain no space or control character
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

// Cut splits a URL that [Clean] has already cleaned.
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
