package urls

import "strings"

// A Head is the part of a URL before its query. Its four strings, joined
// together, are the whole head.
type Head struct {
	Scheme    string // with its colon: "https:", "jdbc:mysql:" or ""
	Slashes   string // those that open the authority
	Authority string // the userinfo, host and port
	Path      string
	Kind      SchemeKind
}

// A SchemeKind says how a browser reads what follows a scheme.
type SchemeKind uint8

const (
	NoScheme      SchemeKind = iota // two or more slashes open a host
	SpecialScheme                   // a host always follows, after any number of slashes
	FileScheme                      // exactly two slashes open a host, which may be empty
	OtherScheme                     // as for file, but a backslash is not a slash
)

// IsSlash reports whether a browser reads c as a slash.
func (k SchemeKind) IsSlash(c byte) bool { return c == '/' || c == '\\' && k != OtherScheme }

// CutHead splits the head of a URL into its parts (WHATWG URL, section 4.4).
func CutHead(s string) (h Head) {
	h.Scheme, h.Kind = readScheme(s)
	s = s[len(h.Scheme):]

	slashes := 0
	for slashes < len(s) && h.Kind.IsSlash(s[slashes]) {
		slashes++
	}
	if slashes < 2 && h.Kind != SpecialScheme {
		h.Path = s
		return h
	}
	if h.Kind == FileScheme || h.Kind == OtherScheme {
		slashes = 2
	}
	end := len(s)
	if i := strings.IndexByte(s[slashes:], '/'); i >= 0 {
		end = slashes + i
	}
	if i := strings.IndexByte(s[slashes:end], '\\'); i >= 0 && h.Kind.IsSlash('\\') {
		end = slashes + i
	}
	h.Slashes, h.Authority, h.Path = s[:slashes], s[slashes:end], s[end:]
	return h
}

// AuthorityStart returns the offset of the authority in the URL.
func (h *Head) AuthorityStart() int { return len(h.Scheme) + len(h.Slashes) }

// PathStart returns the offset of the path in the URL.
func (h *Head) PathStart() int { return h.AuthorityStart() + len(h.Authority) }

// CutUserinfo cuts an authority after its last @, which stays with the userinfo.
func CutUserinfo(authority string) (userinfo, hostAndPort string) {
	if strings.IndexByte(authority, '@') < 0 {
		return "", authority // a search forward is several times as fast
	}
	end := strings.LastIndexByte(authority, '@') + 1
	return authority[:end], authority[end:]
}

// CutPort cuts s at its last colon, unless that is inside an IPv6 address's brackets.
func CutPort(s string) (host, port string, found bool) {
	for i := len(s) - 1; i >= 0 && s[i] != ']'; i-- {
		if s[i] == ':' {
			return s[:i], s[i+1:], true
		}
	}
	return s, "", false
}

// LeadingScheme returns the single scheme:// that s starts with, or "".
func LeadingScheme(s string) string {
	if name, ok := SchemeName(s); ok && strings.HasPrefix(s[len(name):], "://") {
		return s[:len(name)+len("://")]
	}
	return ""
}

// readScheme returns the schemes that s starts with. Of nested ones, such as
// blob:https: and jdbc:mysql:, the last counts. Nothing nests inside a scheme
// that a browser knows, so in http:h:80 the h is a host.
func readScheme(s string) (scheme string, kind SchemeKind) {
	for kind == NoScheme || kind == OtherScheme {
		name, ok := SchemeName(s[len(scheme):])
		if !ok {
			break
		}
		scheme, kind = s[:len(scheme)+len(name)+len(":")], kindOfScheme(name)
	}
	return scheme, kind
}

// SchemeName returns the name before the colon, if s starts with a scheme
// (RFC 3986, section 3.1).
func SchemeName(s string) (name string, ok bool) {
	for i, c := range []byte(s) {
		if !IsLetter(c) && (i == 0 || !IsSchemeChar(c)) {
			return s[:i], i > 0 && c == ':'
		}
	}
	return "", false
}

func kindOfScheme(name string) SchemeKind {
	var lower [len("https")]byte
	if len(name) > len(lower) {
		return OtherScheme
	}
	for i, c := range []byte(name) {
		lower[i] = c | ('a' - 'A') // what is not a letter has that bit already
	}
	switch string(lower[:len(name)]) {
	case "http", "https", "ws", "wss", "ftp":
		return SpecialScheme
	case "file":
		return FileScheme
	}
	return OtherScheme
}

// IsSchemeChar reports whether c may follow the first letter of a scheme.
func IsSchemeChar(c byte) bool { return IsLetter(c) || IsDigit(c) || c == '+' || c == '-' || c == '.' }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }
