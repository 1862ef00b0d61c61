package urls

import (
	"strings"

	"github.com/percent/percent/internal/codec"
)

// These are the reasons for percent.ErrBadSegment. JoinPath, JoinSubpath and
// FormatURL all find them with the functions below.
const (
	WhyDots     = "a . or .. would be resolved away"
	WhyEmpty    = "it is empty or only slashes, up to any ;"
	WhyAllEmpty = "each of its segments is empty, up to any ;"
	WhySlashes  = "it would put two slashes in a row; trim it, or give FormatURL a slice of segments"
	WhyGap      = "it has an empty segment, or none, and does not end the path"
	WhyHost     = "it would become the host"
)

// IsEmptyName reports whether s is empty or only slashes, up to its first
// semicolon. Servers route such a name to the collection above it: nginx and
// ServeMux read /files/%2F as /files/, and Tomcat drops what follows a semicolon.
func IsEmptyName(s string) bool {
	for _, c := range []byte(s) {
		if c != '/' {
			return c == ';'
		}
	}
	return true
}

// AreEmptyNames is [IsEmptyName] for a slice of segments. There, a segment
// of only slashes counts as a name, since RabbitMQ calls its default host "/".
func AreEmptyNames(segments []string) bool {
	for _, s := range segments {
		if onlySlashes := s != "" && strings.Trim(s, "/") == ""; onlySlashes || !IsEmptyName(s) {
			return false
		}
	}
	return true
}

// FindDots returns the first . or .. that a server may resolve in s, which is not
// escaped, and its offset. That is one which stands between slashes or backslashes,
// or has a semicolon after it. Escaping those is not enough: nginx routes
// /files/..%2Fadmin to /admin, and Tomcat behind it reads ..%3Bx as two dots.
func FindDots(s string) (dots string, offset int) {
	isSlash := func(i int) bool { return s[i] == '/' || s[i] == '\\' }
	endsName := func(i int) bool { return i == len(s) || isSlash(i) || s[i] == ';' }
	for from := 0; ; from = offset + 1 {
		next := strings.IndexByte(s[from:], '.')
		if next < 0 {
			return "", 0
		}
		offset = from + next
		switch {
		case offset > 0 && !isSlash(offset-1):
		case endsName(offset + 1):
			return ".", offset
		case s[offset+1] == '.' && endsName(offset+2):
			return "..", offset
		}
	}
}

// HasDots reports whether [FindDots] finds any.
func HasDots(s string) bool {
	dots, _ := FindDots(s)
	return dots != ""
}

var unescaper = codec.NewDecoder(codec.Rules{Binary: true})

// HasEscapedDots is [HasDots] for an s that is escaped.
func HasEscapedDots(s string) bool {
	var buf [256]byte
	text, _ := unescaper.Append(buf[:0], s) // it has no faults
	return HasDots(codec.UnsafeString(text))
}

// FindDoubleSlash returns the offset of the first slash of subpath that would
// follow another slash of the path, or -1. head is the link up to the subpath.
// ServeMux redirects such a path with its escapes doubled, and to S3 it is another key.
func FindDoubleSlash(head, subpath string) int {
	if strings.HasPrefix(subpath, "/") && CutHead(head).Path != "" {
		return 0
	}
	if i := strings.Index(subpath, "//"); i >= 0 {
		return i + 1
	}
	return -1
}

// BecameHost reports whether what was added to the head of a link, to make the
// longer head, is read as a host rather than as a path.
func BecameHost(head, longer string) bool {
	before := CutHead(head)
	if before.HasHost() {
		return false
	}
	after := CutHead(longer)
	return after.PathStart() > before.PathStart() || after.HasHost()
}

// HasHost reports whether h has an authority, or is a file: link whose path starts
// with the name of a server, as file:////server/share does (RFC 8089, appendix E.3.2).
func (h *Head) HasHost() bool {
	return h.Authority != "" || h.Kind == FileScheme && strings.HasPrefix(h.Path, "//")
}
