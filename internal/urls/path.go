package urls

import (
	"strings"

	"github.com/percent/percent/internal/codec"
)

// These are the reasons for percent.ErrBadSegment. Each completes a sentence that
// starts with a subject such as "segment 1" or "the value".
const (
	WhyDots     = `could be read as "." or ".."` + useQuery
	WhyAllEmpty = "contains only segments that could be read as empty; pass at least one name"
	WhySlashes  = "would put two slashes in a row; remove the extra slash, or use {x...} with a slice of segments"
	WhyGap      = "would leave an empty segment inside the path; remove the empty segment"
	WhyHost     = "would become the host; start the URL with a scheme and a host"

	useQuery = "; reject it, or send it in the query"
)

// WhyEmpty returns the reason for an s that [IsEmptyName] reports.
func WhyEmpty(s string) string {
	switch {
	case s == "":
		return "is empty"
	case strings.Contains(s, ";"):
		return "has no name before its semicolon" + useQuery
	}
	return "contains only slashes" + useQuery
}

// IsEmptyName reports whether a server could read the segment s as empty. Examples
// are "", "/" and ";x". The request would then go to the parent collection: nginx and
// ServeMux read /files/%2F as /files/, and Tomcat drops the text after a semicolon.
func IsEmptyName(s string) bool {
	for _, c := range []byte(s) {
		if c != '/' {
			return c == ';'
		}
	}
	return true
}

// AreEmptyNames reports whether [IsEmptyName] is true for all the segments. Here a
// segment of only slashes is not empty, because RabbitMQ calls its default host "/".
func AreEmptyNames(segments []string) bool {
	for _, s := range segments {
		if onlySlashes := s != "" && strings.Trim(s, "/") == ""; onlySlashes || !IsEmptyName(s) {
			return false
		}
	}
	return true
}

// FindDots returns the first . or .. in the unescaped text s that a server may
// resolve, and its offset. Such dots are between slashes or backslashes, or are
// followed by a semicolon. Escaping does not help: nginx routes /files/..%2Fadmin
// to /admin, and Tomcat behind nginx reads ..%3Bx as two dots.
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
	text, _ := unescaper.Append(buf[:0], s) // this decoder cannot fail
	return HasDots(codec.UnsafeString(text))
}

// FindDoubleSlash returns the offset of the first slash in subpath that would
// follow another slash of the path, or -1. head is the URL before the subpath.
// ServeMux redirects such a path with its escapes doubled, and S3 reads it as a different key.
func FindDoubleSlash(head, subpath string) int {
	if strings.HasPrefix(subpath, "/") && CutHead(head).Path != "" {
		return 0
	}
	if i := strings.Index(subpath, "//"); i >= 0 {
		return i + 1
	}
	return -1
}

// BecameHost reports whether the text that was appended to head, giving longer, is
// read as a host and not as a path. For example, "x" becomes the host after "https://".
func BecameHost(head, longer string) bool {
	if host, ok := strings.CutPrefix(head, "https://"); ok && host != "" && IsLetter(host[0]) {
		return false // the usual case
	}
	before := CutHead(head)
	if before.HasHost() {
		return false
	}
	after := CutHead(longer)
	return after.PathStart() > before.PathStart() || after.HasHost()
}

// HasHost reports whether h has an authority, or is a file: URL whose path starts
// with the name of a server, as file:////server/share does (RFC 8089, appendix E.3.2).
func (h *Head) HasHost() bool {
	return h.Authority != "" || h.Kind == FileScheme && strings.HasPrefix(h.Path, "//")
}
