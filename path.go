package percent

import (
	"strconv"
	"strings"

	"github.com/percent/percent/internal/codec"
)

// These are the reasons for ErrBadSegment. JoinPath, JoinSubpath and FormatURL
// all find them with the functions below.
const (
	whyDots    = "a . or .. would be resolved away"
	whyNothing = "it is empty or only slashes"
	whyHost    = "it would become the host"
)

// namesNothing reports whether s is empty or only slashes. Servers route such a
// name to the collection above it: nginx and ServeMux read /files/%2F as /files/.
func namesNothing(s string) bool { return s == "" || s[0] == '/' && strings.TrimLeft(s, "/") == "" }

// findDots returns the first . or .. that stands between slashes or backslashes
// in s, which is not escaped, and its offset. Escaping the slashes is not enough,
// since nginx routes /files/..%2Fadmin to /admin.
func findDots(s string) (dots string, offset int) {
	isEdge := func(i int) bool { return i < 0 || i == len(s) || s[i] == '/' || s[i] == '\\' }
	for from := 0; ; from = offset + 1 {
		next := strings.IndexByte(s[from:], '.')
		if next < 0 {
			return "", 0
		}
		switch offset = from + next; {
		case !isEdge(offset - 1):
		case isEdge(offset + 1):
			return ".", offset
		case s[offset+1] == '.' && isEdge(offset+2):
			return "..", offset
		}
	}
}

func hasDots(s string) bool {
	dots, _ := findDots(s)
	return dots != ""
}

// hasEscapedDots is hasDots for an s that is escaped, and has no stray %.
func hasEscapedDots(s string) bool {
	var buf [256]byte
	text, _ := RFC3986.byteDecoder.Append(buf[:0], s)
	return hasDots(codec.UnsafeString(text))
}

// becameHost reports whether what was added to the head of a link, to make the
// longer head, is read as a host rather than as a path.
func becameHost(before string, after []byte) bool {
	h := cutHead(before)
	if h.authority != "" || h.isUNC() {
		return false
	}
	longer := cutHead(codec.UnsafeString(after))
	return longer.pathStart() > h.pathStart() || longer.isUNC()
}

// isUNC reports whether the path of a file: link starts with the name of a
// server, as in file:////server/share (RFC 8089, appendix E.3.2).
func (h head) isUNC() bool { return h.kind == fileScheme && strings.HasPrefix(h.path, "//") }

// segmentPlace names the segment at index for an error message.
func segmentPlace(index int) string { return "segment " + strconv.Itoa(index+1) }

// SplitPath returns the decoded segments of an escaped path, such as
// r.URL.EscapedPath(). Unlike splitting r.URL.Path, it tells %2F from a slash.
// It drops one leading slash, cuts at each other one, and decodes strictly:
// /f/a%2Fb/ gives "f", "a/b" and "". An empty path has no segments.
//
// A segment may be .. or hold slashes, so check it before using it as a file
// name. To pass the segments on, give them to an {x...} of [FormatURL].
func SplitPath(escapedPath string) ([]string, error) {
	if escapedPath == "" {
		return nil, nil
	}
	path := strings.TrimPrefix(escapedPath, "/")
	start := len(escapedPath) - len(path)
	text, fault := RFC3986.decoder.Decode(path)
	if fault.Found() {
		err := faultError(path, fault, int64(start), utf8Name)
		err.place = segmentPlace(strings.Count(path[:fault.Start], "/"))
		return nil, err
	}
	// The path was decoded in one call. Each escape made its segment two bytes
	// shorter, which tells where to cut the text.
	segments := make([]string, 0, strings.Count(path, "/")+1)
	for escaped := range strings.SplitSeq(path, "/") {
		size := len(escaped) - 2*strings.Count(escaped, "%")
		segments = append(segments, text[:size])
		text = text[min(size+len("/"), len(text)):]
	}
	return segments, nil
}
