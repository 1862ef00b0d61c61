package percent

import (
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/urls"
)

// JoinPath returns base with each of segments added to its path as exactly one
// segment, in [RFC3986]: a slash in one is escaped. The base goes through
// [RepairURI], and keeps its query and fragment.
//
// It returns [ErrBadSegment] for what no escaping makes safe. That is a segment
// which, cut at its slashes and backslashes, has a piece that is . or .. up to
// any semicolon; one that is empty or only slashes, up to any semicolon; and one
// that would become the host.
func JoinPath(base string, segments ...string) (string, error) {
	u := urls.Cut(urls.Repair(base))
	var buf [256]byte
	out := append(buf[:0], u.Head...)
	for i, segment := range segments {
		if err := checkJoined(segment); err != nil {
			err.place = segmentPlace(i)
			return "", err
		}
		out = RFC3986.AppendEncodeString(withSlash(out), segment)
		if i == 0 && urls.BecameHost(u.Head, codec.UnsafeString(out)) {
			return "", &Error{Length: len(segment), Err: ErrBadSegment, place: segmentPlace(0), why: urls.WhyHost, whole: true}
		}
	}
	return string(out) + u.Query + u.Fragment, nil
}

// JoinSubpath returns base with an object key or file path added to its path, in
// [Path]: its slashes stay. It treats base as [JoinPath] does, and returns
// [ErrBadSegment] for the same reasons.
//
// It also refuses to put two slashes in a row, which ServeMux would redirect and
// S3 would take for another key. So path may start with a slash only after an empty
// base, or one such as file://. To send such a key, give [FormatURL] a slice.
func JoinSubpath(base, path string) (string, error) {
	u := urls.Cut(urls.Repair(base))
	var buf [256]byte
	out := withSlash(append(buf[:0], u.Head...))

	err := checkJoined(path)
	if at := urls.FindDoubleSlash(codec.UnsafeString(out), path); at >= 0 && (err == nil || int64(at) < err.Offset) {
		err = &Error{Offset: int64(at), Length: len("/"), Err: ErrBadSegment, why: urls.WhySlashes}
	}
	if err != nil {
		if !err.whole {
			err.place = segmentPlace(strings.Count(path[:err.Offset], "/"))
		}
		return "", err
	}
	out = Path.AppendEncodeString(out, path)
	if urls.BecameHost(u.Head, codec.UnsafeString(out)) {
		return "", &Error{Length: len(path), Err: ErrBadSegment, why: urls.WhyHost, whole: true}
	}
	return string(out) + u.Query + u.Fragment, nil
}

// checkJoined returns the reason, if any, why s cannot be added to a path.
func checkJoined(s string) *Error {
	if urls.IsEmptyName(s) {
		return &Error{Length: len(s), Err: ErrBadSegment, why: urls.WhyEmpty, whole: true}
	}
	if dots, offset := urls.FindDots(s); dots != "" {
		return &Error{Offset: int64(offset), Length: len(dots), Err: ErrBadSegment, why: urls.WhyDots, whole: dots == s}
	}
	return nil
}

// withSlash returns head ready for another segment. An empty head stays
// empty, so that the link remains relative.
func withSlash(head []byte) []byte {
	if len(head) == 0 || head[len(head)-1] == '/' {
		return head
	}
	return append(head, '/')
}
