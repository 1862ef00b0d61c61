package percent

import (
	"strconv"
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/urls"
)

// JoinPath appends segments to the path of base. Each string becomes exactly one
// segment: it is escaped with [RFC3986], so a slash in it becomes %2F.
//
//	JoinPath("https://h/v1", "users", "a/b c")  // "https://h/v1/users/a%2Fb%20c"
//
// The base is cleaned up with [RepairURI], and keeps its query and fragment.
//
//	JoinPath("/My Files/?key=k", "a")  // "/My%20Files/a?key=k"
//
// If base is "", the result is a relative URL without a leading slash.
//
// Some segments are unsafe even when escaped. JoinPath returns [ErrBadSegment] for:
//
//   - a segment that a server could read as "." or "..", such as "..", "a/../b", `a\..` or "..;x";
//   - a segment that a server could read as empty, such as "", "/" or ";x";
//   - a segment that would become the host, because base is incomplete, as "https://" is.
func JoinPath(base string, segments ...string) (string, error) {
	u := urls.ReadBase(base)
	var buf [512]byte
	out := append(buf[:0], u.Head...)
	for i, segment := range segments {
		if err := checkJoined(segment); err != nil {
			return "", withSubject(segmentPlace(i), err)
		}
		out = RFC3986.AppendEncodeString(withSlash(out), segment)
		if i == 0 && urls.BecameHost(u.Head, codec.UnsafeString(out)) {
			return "", withSubject(segmentPlace(0), wholeSegmentError(segment, urls.WhyHost))
		}
	}
	return string(append(append(out, u.Query...), u.Fragment...)), nil
}

// JoinSubpath appends a file path or an object key to the path of base. It is like
// [JoinPath], except that the slashes in path are not escaped.
//
//	JoinSubpath("https://h/bucket", "2024/day 1.jpg")  // "https://h/bucket/2024/day%201.jpg"
//	JoinSubpath("https://h/bucket", "a/../b")          // ErrBadSegment
//
// It also returns [ErrBadSegment] if the result would contain two slashes in a row.
// ServeMux redirects such a path, and S3 reads it as a different key. JoinSubpath
// adds the slash after base itself, so do not start path with a slash, unless base
// is "" or "file://".
//
//	JoinSubpath("https://h/bucket", "a//b")  // ErrBadSegment
//	JoinSubpath("https://h/bucket", "/a")    // ErrBadSegment
//	JoinSubpath("file://", "/etc/hosts")     // "file:///etc/hosts"
//
// To send a key that contains two slashes in a row, pass a slice of segments to [FormatURL].
func JoinSubpath(base, path string) (string, error) {
	u := urls.ReadBase(base)
	var buf [512]byte
	out := withSlash(append(buf[:0], u.Head...))

	err := checkJoined(path)
	if at := urls.FindDoubleSlash(codec.UnsafeString(out), path); at >= 0 && (err == nil || int64(at) < err.Offset) {
		return "", withSubject("the path", &Error{Offset: int64(at), Length: len("/"), Err: ErrBadSegment, why: urls.WhySlashes})
	}
	if err != nil && err.whole {
		return "", withSubject("the path", err)
	}
	if err != nil {
		return "", withSubject(segmentPlace(strings.Count(path[:err.Offset], "/")), err)
	}
	out = Path.AppendEncodeString(out, path)
	if urls.BecameHost(u.Head, codec.UnsafeString(out)) {
		return "", withSubject("the path", wholeSegmentError(path, urls.WhyHost))
	}
	return string(append(append(out, u.Query...), u.Fragment...)), nil
}

// checkJoined returns an error if s cannot be added to a path. Pass the error to withSubject.
func checkJoined(s string) *Error {
	if urls.IsEmptyName(s) {
		return wholeSegmentError(s, urls.WhyEmpty(s))
	}
	if dots, offset := urls.FindDots(s); dots != "" {
		return &Error{Offset: int64(offset), Length: len(dots), Err: ErrBadSegment, why: urls.WhyDots, whole: dots == s}
	}
	return nil
}

func wholeSegmentError(s, why string) *Error {
	return &Error{Length: len(s), Err: ErrBadSegment, why: why, whole: true}
}

// withSubject completes the reason in err, as in "segment 1" and "is empty".
func withSubject(subject string, err *Error) *Error {
	err.why = subject + " " + err.why
	return err
}

// withSlash returns head with a slash at its end. An empty head is left
// unchanged, so that the URL stays relative.
func withSlash(head []byte) []byte {
	if len(head) == 0 || head[len(head)-1] == '/' {
		return head
	}
	return append(head, '/')
}

// segmentPlace names the segment at index for an error message.
func segmentPlace(index int) string { return "segment " + strconv.Itoa(index+1) }

// SplitPath splits an escaped path at its slashes, and decodes each segment.
// Unlike splitting r.URL.Path, it tells %2F from a real slash.
//
//	SplitPath("/files/a%2Fb")  // ["files" "a/b"]
//	SplitPath("/a//b/")        // ["a" "" "b" ""]
//	SplitPath("/")             // [""]
//	SplitPath("")              // []
//	SplitPath("/100%")         // ErrBadEscape
//
// It ignores one leading slash, and decodes strictly. A + is left unchanged.
//
// In a handler, pass cmp.Or(r.URL.RawPath, r.URL.EscapedPath()). Do not use
// EscapedPath alone: it turns %2F into a slash if the path also contains an
// unescaped character such as |.
//
// A segment may be ".." or contain slashes, so check it before you use it as a file name.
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
	last := strings.Count(path, "/")
	segments := make([]string, last+1)
	for i := range last {
		slash := strings.IndexByte(path, '/')
		size := slash - 2*strings.Count(path[:slash], "%")
		segments[i], text, path = text[:size], text[size+len("/"):], path[slash+len("/"):]
	}
	segments[last] = text
	return segments, nil
}
