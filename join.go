package percent

import (
	"strconv"
	"strings"

	"github.com/percent/percent/internal/codec"
)

// JoinPath returns base with each of segments added to its path as exactly one
// segment, in [RFC3986]: a slash in one is escaped. The query and fragment of
// base stay. A segment that is empty, . or .., which no escaping makes safe, is
// [ErrBadSegment]. So is a join in which a segment would become the host.
func JoinPath(base string, segments ...string) (string, error) {
	if len(segments) == 0 {
		return base, nil
	}
	head, tail, err := cutForJoin(base, "")
	if err != nil {
		return "", err
	}
	var buf [256]byte
	out := append(buf[:0], head...)
	for i, segment := range segments {
		if segment == "" || isDots(segment) {
			return "", segmentError(segment, i, 0)
		}
		out = RFC3986.AppendEncodeString(withSlash(out), segment)
	}
	return string(append(out, tail...)), nil
}

// JoinSubpath returns base with an object key or file path added to its path,
// in [Path]: slashes and empty segments stay. The query and fragment of base
// stay too. A . or .. segment is [ErrBadSegment], and so is a join in which
// part of path would become the host.
func JoinSubpath(base, path string) (string, error) {
	head, tail, err := cutForJoin(base, path)
	if err != nil {
		return "", err
	}
	index, offset := 0, 0
	for segment := range strings.SplitSeq(path, "/") {
		if isDots(segment) {
			return "", segmentError(segment, index, offset)
		}
		index, offset = index+1, offset+len(segment)+1
	}
	var buf [256]byte
	out := Path.AppendEncodeString(withSlash(append(buf[:0], head...)), path)
	return string(append(out, tail...)), nil
}

func isDots(segment string) bool { return segment == "." || segment == ".." }

func withSlash(link []byte) []byte {
	if len(link) == 0 || link[len(link)-1] == '/' {
		return link
	}
	return append(link, '/')
}

func segmentError(segment string, index, offset int) *Error {
	err := &Error{Offset: int64(offset), Err: ErrBadSegment, place: "segment " + strconv.Itoa(index+1), why: "it is empty"}
	if segment != "" {
		err.quote, err.why = strings.Clone(segment), "it would be resolved away"
	}
	return err
}

// cutForJoin cuts base at the end of its path, unless what is added there,
// after the slashes that path starts with, would be a host.
func cutForJoin(base, path string) (head, tail string, err error) {
	head = split(base).head
	added := len(path) - len(strings.TrimLeft(path, "/"))
	if head != "" && !strings.HasSuffix(head, "/") {
		added++
	}
	if opensHost(head, added) {
		err := segmentError("", 0, 0)
		err.why = "it would become the host"
		return "", "", err
	}
	return head, base[len(head):], nil
}

var (
	letters     = codec.Range('a', 'z').With("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	schemeChars = letters.With("0123456789+-.")
)

// opensHost reports whether a host would follow head and the added slashes,
// by RFC 3986 or in a browser. A browser skips leading spaces and controls,
// ignores tabs and newlines, reads \ as /, and after a special scheme takes
// any number of slashes (WHATWG URL, section 4.4). Of nested schemes, such as
// blob:https: and jdbc:mysql:, the last one counts.
func opensHost(head string, added int) bool {
	var word, scheme []byte
	slashes := 0
	for _, c := range []byte(strings.TrimLeftFunc(head, func(r rune) bool { return r <= ' ' })) {
		switch {
		case c == '\t' || c == '\n' || c == '\r':
		case slashes == 0 && (letters.Has(c) || word != nil && schemeChars.Has(c)):
			word = append(word, c|0x20) // lower case; the others have this bit already
		case word != nil && c == ':':
			word, scheme = nil, word
		case word == nil && (c == '/' || c == '\\'):
			slashes++
		default:
			return false // the host or the path has begun
		}
	}
	switch {
	case word != nil:
		return false
	case scheme == nil:
		return slashes+added >= 2
	case isSpecial(string(scheme)):
		return true
	}
	// Other schemes, and file, may have an empty host: file:///etc.
	return slashes+added == 2 || slashes < 2 && slashes+added > 2
}

func isSpecial(scheme string) bool {
	return scheme == "http" || scheme == "https" || scheme == "ws" || scheme == "wss" || scheme == "ftp"
}
