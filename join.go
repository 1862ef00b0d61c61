package percent

import (
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/links"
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
	l := links.Cut(links.Repair(base))
	var buf [256]byte
	out := append(buf[:0], l.Head...)
	for i, segment := range segments {
		if err := checkJoined(segment); err != nil {
			err.place = segmentPlace(i)
			return "", err
		}
		out = RFC3986.AppendEncodeString(withSlash(out), segment)
		if i == 0 && links.BecameHost(l.Head, codec.UnsafeString(out)) {
			return "", &Error{Length: len(segment), Err: ErrBadSegment, place: segmentPlace(0), why: links.WhyHost, whole: true}
		}
	}
	return string(out) + l.Query + l.Fragment, nil
}

// JoinSubpath returns base with an object key or file path added to its path, in
// [Path]: its slashes stay. It treats base as [JoinPath] does, and returns
// [ErrBadSegment] for the same reasons.
//
// It also refuses to put two slashes in a row, which ServeMux would redirect and
// S3 would take for another key. So path may start with a slash only after an empty
// base, or one such as file://. To send such a key, give [FormatURL] a slice.
func JoinSubpath(base, path string) (string, error) {
	l := links.Cut(links.Repair(base))
	var buf [256]byte
	out := withSlash(append(buf[:0], l.Head...))

	err := checkJoined(path)
	if at := links.FindDoubleSlash(codec.UnsafeString(out), path); at >= 0 && (err == nil || int64(at) < err.Offset) {
		err = &Error{Offset: int64(at), Length: len("/"), Err: ErrBadSegment, why: links.WhySlashes}
	}
	if err != nil {
		if !err.whole {
			err.place = segmentPlace(strings.Count(path[:err.Offset], "/"))
		}
		return "", err
	}
	if out = Path.AppendEncodeString(out, path); links.BecameHost(l.Head, codec.UnsafeString(out)) {
		return "", &Error{Length: len(path), Err: ErrBadSegment, why: links.WhyHost, whole: true}
	}
	return string(out) + l.Query + l.Fragment, nil
}

// checkJoined returns the reason, if any, why s cannot be added to a path.
func checkJoined(s string) *Error {
	if links.NamesNothing(s) {
		return &Error{Length: len(s), Err: ErrBadSegment, why: links.WhyNothing, whole: true}
	}
	if dots, offset := links.FindDots(s); dots != "" {
		return &Error{Offset: int64(offset), Length: len(dots), Err: ErrBadSegment, why: links.WhyDots, whole: dots == s}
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
