package percent

import "strings"

// A link is cut at its first # and at the first ? before that (RFC 3986,
// appendix B). The three parts, put together, are the whole link.
type link struct {
	head     string // the scheme, authority and path
	query    string // with its ?, or "" if there is none
	fragment string // with its #, or "" if there is none
}

// readLink reads s as a browser does. Every function that takes a link calls it,
// or its two halves.
func readLink(s string) link { return cutLink(cleanLink(s)) }

// cleanLink trims spaces and controls from both ends of s, and drops its tabs
// and newlines (WHATWG URL, section 4.4).
func cleanLink(s string) string {
	if repairer.Span(s) == len(s) {
		return s // most links hold no space or control at all
	}
	for s != "" && s[0] <= ' ' {
		s = s[1:]
	}
	s = trimLinkEnd(s)
	for _, dropped := range [...]string{"\t", "\n", "\r"} {
		s = strings.ReplaceAll(s, dropped, "")
	}
	return s
}

// trimLinkEnd returns s without the spaces and controls at its end.
func trimLinkEnd(s string) string {
	for s != "" && s[len(s)-1] <= ' ' {
		s = s[:len(s)-1]
	}
	return s
}

// cutLink cuts a link that is already clean.
func cutLink(s string) (l link) {
	if i := strings.IndexByte(s, '#'); i >= 0 {
		s, l.fragment = s[:i], s[i:]
	}
	if i := strings.IndexByte(s, '?'); i >= 0 {
		s, l.query = s[:i], s[i:]
	}
	l.head = s
	return l
}

// rawQuery returns the query without its ?.
func (l link) rawQuery() string { return strings.TrimPrefix(l.query, "?") }

// A head is the part of a link before its query. Its four strings, put
// together, are the whole of it.
type head struct {
	scheme    string // with its colon: "https:", "jdbc:mysql:" or ""
	slashes   string // those that open the authority
	authority string // the userinfo, host and port
	path      string
	kind      schemeKind
}

// A schemeKind says how a browser reads what follows a scheme.
type schemeKind uint8

const (
	noScheme      schemeKind = iota // two or more slashes open a host
	specialScheme                   // a host always follows, after any number of slashes
	fileScheme                      // exactly two slashes open a host, which may be empty
	otherScheme                     // as for file, but a backslash is not a slash
)

// isSlash reports whether a browser reads c as a slash.
func (k schemeKind) isSlash(c byte) bool { return c == '/' || c == '\\' && k != otherScheme }

// cutHead cuts the head of a link into its parts (WHATWG URL, section 4.4).
func cutHead(s string) (h head) {
	h.scheme, h.kind = readScheme(s)
	s = s[len(h.scheme):]

	slashes := 0
	for slashes < len(s) && h.kind.isSlash(s[slashes]) {
		slashes++
	}
	if slashes < 2 && h.kind != specialScheme {
		h.path = s
		return h
	}
	if h.kind == fileScheme || h.kind == otherScheme {
		slashes = 2
	}
	end := slashes
	for end < len(s) && !h.kind.isSlash(s[end]) {
		end++
	}
	h.slashes, h.authority, h.path = s[:slashes], s[slashes:end], s[end:]
	return h
}

func (h head) authorityStart() int { return len(h.scheme) + len(h.slashes) }
func (h head) pathStart() int      { return h.authorityStart() + len(h.authority) }

// readScheme returns the schemes that s starts with. Of nested ones, such as
// blob:https: and jdbc:mysql:, the last counts. Nothing nests inside a scheme
// that a browser knows, so in http:h:80 the h is a host.
func readScheme(s string) (scheme string, kind schemeKind) {
	for kind == noScheme || kind == otherScheme {
		name, ok := schemeName(s[len(scheme):])
		if !ok {
			break
		}
		scheme, kind = s[:len(scheme)+len(name)+len(":")], kindOfScheme(name)
	}
	return scheme, kind
}

// schemeName returns the name before the colon, if s starts with a scheme
// (RFC 3986, section 3.1).
func schemeName(s string) (name string, ok bool) {
	for i, c := range []byte(s) {
		switch {
		case isLetter(c):
		case i > 0 && (isDigit(c) || c == '+' || c == '-' || c == '.'):
		default:
			return s[:i], i > 0 && c == ':'
		}
	}
	return "", false
}

func kindOfScheme(name string) schemeKind {
	if len(name) > len("https") {
		return otherScheme
	}
	switch strings.ToLower(name) {
	case "http", "https", "ws", "wss", "ftp":
		return specialScheme
	case "file":
		return fileScheme
	}
	return otherScheme
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
