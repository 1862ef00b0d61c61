package percent

import (
	"strings"

	"github.com/percent/percent/internal/codec"
)

// editorView is how the editors read names and values. It has no faults.
var editorView = Form.Binary()

// A splitLink is a link cut at its first # and the first ? before that
// (RFC 3986, appendix B).
type splitLink struct {
	head     string // the scheme, host and path
	query    string // without its ?
	fragment string // with its #
}

func split(link string) (l splitLink) {
	l.head, _, _ = strings.Cut(link, "#")
	l.fragment = link[len(l.head):]
	l.head, l.query, _ = strings.Cut(l.head, "?")
	return l
}

// start returns a buffer that holds the link up to its query, with room for the rest and p.
func (l splitLink) start(p Params) []byte {
	size := len(l.head) + len("?") + len(l.query) + RFC3986.queryLen(p) + len(l.fragment)
	return append(append(make([]byte, 0, size), l.head...), '?')
}

// finish adds p to the query that buf ends with, and then the fragment.
func (l splitLink) finish(buf []byte, p Params) string {
	if len(p) > 0 && len(buf) > len(l.head)+len("?") && buf[len(buf)-1] != '&' {
		buf = append(buf, '&')
	}
	return codec.UnsafeString(append(RFC3986.AppendQuery(buf, p), l.fragment...))
}

// QueryOf returns the raw query of a link, or of location.search: what lies
// between the first ? and the fragment. It is "" if there is no such ?.
func QueryOf(link string) string {
	return split(link).query
}

// AddURLParams returns link with p added to the end of its query.
//
// Like the other editors, it leaves every byte alone that it is not asked to
// change, has no limit, and writes in [RFC3986], because every server reads %20
// and only some read +. The editors see names and values as Form.Binary() decodes them.
func AddURLParams(link string, p Params) string {
	if len(p) == 0 {
		return link
	}
	l := split(link)
	return l.finish(append(l.start(p), l.query...), p)
}

// SetURLParams returns link with the values of each name in p replaced by those
// in p. They take the place of the name's first pair, or else go at the end.
func SetURLParams(link string, p Params) string {
	if len(p) == 0 {
		return link
	}
	// first holds the index of each name's first pair in p, or -1 once it is
	// written. next chains the pairs of a name, and ends with 0.
	first, next := make(map[string]int), make([]int, len(p))
	for i := len(p) - 1; i >= 0; i-- {
		next[i], first[p[i].Name] = first[p[i].Name], i
	}
	l := split(link)
	buf, _ := editQuery(l.start(p), l.query, func(dst []byte, piece, rawName, name string) []byte {
		i, set := first[name]
		if !set {
			return append(dst, piece...)
		}
		if i >= 0 {
			first[name] = -1
			dst = appendValue(dst, rawName, p[i].Value)
			for i = next[i]; i > 0; i = next[i] {
				dst = RFC3986.AppendQuery(append(dst, '&'), p[i:i+1])
			}
		}
		return dst
	})
	var missing Params
	for _, pair := range p {
		if first[pair.Name] >= 0 {
			missing = append(missing, pair)
		}
	}
	return l.finish(buf, missing)
}

// DeleteURLParams returns link without the pairs that have any of the names.
// The ? goes with the last pair, unless nothing is before it: an empty link
// would inherit the query of the page that it is on.
func DeleteURLParams(link string, names ...string) string {
	deleted := make(map[string]bool)
	for _, name := range names {
		deleted[name] = true
	}
	l := split(link)
	if l.query == "" {
		return link
	}
	buf, pieces := editQuery(l.start(nil), l.query, func(dst []byte, piece, _, name string) []byte {
		if deleted[name] {
			return dst
		}
		return append(dst, piece...)
	})
	if pieces == 0 && l.head != "" {
		buf = buf[:len(l.head)]
	}
	return l.finish(buf, nil)
}

// RewriteQuery calls f for each pair of rawQuery, in order, and returns the
// query with the values that f gives and without the pairs that it does not keep.
// A pair whose value is unchanged keeps its bytes. In a raw query, # is data.
func RewriteQuery(rawQuery string, f func(Param) (value string, keep bool)) string {
	buf, _ := editQuery(make([]byte, 0, len(rawQuery)), rawQuery, func(dst []byte, piece, rawName, name string) []byte {
		old, _ := editorView.Decode(strings.TrimPrefix(piece[len(rawName):], "="))
		switch value, keep := f(Param{name, old}); {
		case !keep:
			return dst
		case value != old:
			return appendValue(dst, rawName, value)
		}
		return append(dst, piece...)
	})
	return codec.UnsafeString(buf)
}

func appendValue(dst []byte, rawName, value string) []byte {
	return RFC3986.AppendEncodeString(append(append(dst, rawName...), '='), value)
}

// editQuery appends the pieces of query to dst, and returns how many are left.
// Empty pieces stay. For each other one, edit appends what takes its place, or
// nothing to delete it along with one &.
func editQuery(dst []byte, query string, edit func(dst []byte, piece, rawName, name string) []byte) (out []byte, pieces int) {
	for piece := range strings.SplitSeq(query, "&") {
		before := len(dst)
		if pieces > 0 {
			dst = append(dst, '&')
		}
		if start := len(dst); piece != "" {
			rawName, _, _ := strings.Cut(piece, "=")
			name, _ := editorView.Decode(rawName)
			if dst = edit(dst, piece, rawName, name); len(dst) == start {
				dst = dst[:before]
				continue
			}
		}
		pieces++
	}
	return dst, pieces
}
