package percent

import "github.com/percent/percent/internal/links"

// QueryOf returns the raw query of a link, or of location.search: what lies
// between the first ? and the fragment. It is "" if there is no such ?.
// It reads the link as [AddURLParams] does.
func QueryOf(link string) string {
	return detach(links.Read(link).RawQuery(), len(link))
}

// AddURLParams returns link with p added to the end of its query.
//
// Like the other editors, it reads the link as a browser does, without tabs,
// newlines, or spaces and controls at either end. It leaves every other byte
// alone that it is not asked to change, and has no limit. It writes in [RFC3986],
// because every server reads %20 and only some read +. The editors see names and
// values as Form.Binary() decodes them.
//
// For r.URL.RawQuery or a form body, which are not links, use [RawQuery].
func AddURLParams(link string, p Params) string {
	l := links.Read(link)
	return finishEdit(l, appendAdding(startEdit(l, p), l.RawQuery(), p), false)
}

// SetURLParams returns link with the values of each name in p replaced by those
// in p. They take the place of the name's first pair, or else go at the end.
func SetURLParams(link string, p Params) string {
	l := links.Read(link)
	return finishEdit(l, appendSetting(startEdit(l, p), l.RawQuery(), p), false)
}

// DeleteURLParams returns link without the pairs that have any of the names.
// The ? goes with the last pair, unless nothing is before it: an empty link
// would inherit the query of the page that it is on.
func DeleteURLParams(link string, names ...string) string {
	l := links.Read(link)
	buf, emptied := appendDeleting(startEdit(l, nil), l.RawQuery(), names)
	return finishEdit(l, buf, emptied)
}

// RewriteURLParams calls f for each pair of the link's query, in order. It
// returns the link with the values that f gives, and without the pairs that f
// does not keep, which go as in [DeleteURLParams]. A pair whose value is
// unchanged keeps its bytes. To hide secrets from a log, use [RedactURL].
func RewriteURLParams(link string, f func(Param) (value string, keep bool)) string {
	l := links.Read(link)
	buf, emptied := appendRewriting(startEdit(l, nil), l.RawQuery(), f)
	return finishEdit(l, buf, emptied)
}

// startEdit returns a buffer that holds the head and a ?, with room for the rest and p.
func startEdit(l links.Link, p Params) []byte {
	size := len(l.Head) + len("?") + len(l.Query) + RFC3986.queryLen(p) + len(l.Fragment)
	return append(append(make([]byte, 0, size), l.Head...), '?')
}

// finishEdit returns the link whose head and edited query are in buf.
// emptied says that the edit deleted every piece of the query.
func finishEdit(l links.Link, buf []byte, emptied bool) string {
	stillNoQuery := l.Query == "" && len(buf) == len(l.Head)+len("?")
	if stillNoQuery || emptied && l.Head != "" {
		buf = buf[:len(l.Head)]
	}
	edited := ownString(append(buf, l.Fragment...))

	// A deletion can leave a space at the end, where a browser would trim it.
	if kept := links.TrimEnd(edited); len(kept) < len(edited) {
		return kept + RFC3986.Encode(edited[len(kept):])
	}
	return edited
}
