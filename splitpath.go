package percent

import (
	"strconv"
	"strings"
)

// segmentPlace names the segment at index for an error message.
func segmentPlace(index int) string { return "segment " + strconv.Itoa(index+1) }

// SplitPath returns the decoded segments of a path as it was sent. Unlike
// splitting r.URL.Path, it tells %2F from a slash. It drops one leading slash, cuts
// at each other one, and decodes strictly: /f/a%2Fb/ gives "f", "a/b" and "".
// An empty path has no segments.
//
// In a handler, give it cmp.Or(r.URL.RawPath, r.URL.EscapedPath()). EscapedPath
// alone loses every %2F of a path that also holds a raw | or the like.
//
// A segment may be .. or hold slashes, so check it before using it as a file name.
func SplitPath(escapedPath string) ([]string, error) {
	if escapedPath == "" {
		return nil, nil
	}
	path := strings.TrimPrefix(escapedPath, "/")
	start := len(escapedPath) - len(path)
	text, invalid := RFC3986.decoder.Decode(path)
	if invalid.Found() {
		err := inputError(path, invalid, int64(start), utf8Name)
		err.place = segmentPlace(strings.Count(path[:invalid.Start], "/"))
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
