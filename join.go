package percent

import "strings"

// JoinPath returns base with each of segments added to its path as exactly one
// segment, in [RFC3986]: a slash in one is escaped. The base goes through
// [RepairURI], and keeps its query and fragment.
//
// It returns [ErrBadSegment] for what no escaping makes safe: a segment that is
// empty or only slashes, that has a . or .. between its slashes or backslashes,
// or that would become the host.
func JoinPath(base string, segments ...string) (string, error) {
	l := cutLink(RepairURI(base))
	var buf [256]byte
	out := append(buf[:0], l.head...)
	for i, segment := range segments {
		if err := checkJoined(segment); err != nil {
			err.place = segmentPlace(i)
			return "", err
		}
		out = RFC3986.AppendEncodeString(withSlash(out), segment)
		if i == 0 && becameHost(l.head, out) {
			return "", &Error{Length: len(segment), Err: ErrBadSegment, place: segmentPlace(0), why: whyHost, whole: true}
		}
	}
	return string(out) + l.query + l.fragment, nil
}

// JoinSubpath returns base with an object key or file path added to its path, in
// [Path]: slashes and empty segments stay, though ServeMux and nginx clean the
// empty ones away. It treats base as [JoinPath] does, and returns [ErrBadSegment]
// for the same reasons.
func JoinSubpath(base, path string) (string, error) {
	if err := checkJoined(path); err != nil {
		if !err.whole {
			err.place = segmentPlace(strings.Count(path[:err.Offset], "/"))
		}
		return "", err
	}
	l := cutLink(RepairURI(base))
	var buf [256]byte
	out := Path.AppendEncodeString(withSlash(append(buf[:0], l.head...)), path)
	if becameHost(l.head, out) {
		return "", &Error{Length: len(path), Err: ErrBadSegment, why: whyHost, whole: true}
	}
	return string(out) + l.query + l.fragment, nil
}

// checkJoined returns the reason, if any, why s cannot be added to a path.
func checkJoined(s string) *Error {
	if namesNothing(s) {
		return &Error{Length: len(s), Err: ErrBadSegment, why: whyNothing, whole: true}
	}
	if dots, offset := findDots(s); dots != "" {
		return &Error{Offset: int64(offset), Length: len(dots), Err: ErrBadSegment, why: whyDots, whole: dots == s}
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
