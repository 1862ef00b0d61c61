package percent

import "github.com/percent/percent/internal/urls"

// QueryOf returns the raw query of a link, or of location.search: what lies
// between the first ? and the fragment. It is "" if there is no such ?.
// It reads the link as [AddURLParams] does.
func QueryOf(rawURL string) string {
	return detach(urls.Read(rawURL).RawQuery(), len(rawURL))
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
func AddURLParams(rawURL string, p Params) string {
	u := urls.Read(rawURL)
	return finishEdit(u, appendAdding(startEdit(u, p), u.RawQuery(), p), false)
}

// SetURLParams returns link with the values of each name in p replaced by those
// in p. They take the place of the name's first pair, or else go at the end.
func SetURLParams(rawURL string, p Params) string {
	u := urls.Read(rawURL)
	return finishEdit(u, appendSetting(startEdit(u, p), u.RawQuery(), p), false)
}

// DeleteURLParams returns link without the pairs that have any of the names.
// The ? goes with the last pair, unless nothing is before it: an empty link
// would inherit the query of the page that it is on.
func DeleteURLParams(rawURL string, names ...string) string {
	u := urls.Read(rawURL)
	buf, emptied := appendDeleting(startEdit(u, nil), u.RawQuery(), names)
	return finishEdit(u, buf, emptied)
}

// RewriteURLParams calls f for each pair of the link's query, in order. It
// returns the link with the values that f gives, and without the pairs that f
// does not keep, which go as in [DeleteURLParams]. A pair whose value is
// unchanged keeps its bytes. To hide secrets from a log, use [RedactURL].
func RewriteURLParams(rawURL string, f func(Param) (value string, keep bool)) string {
	u := urls.Read(rawURL)
	buf, emptied := appendRewriting(startEdit(u, nil), u.RawQuery(), f)
	return finishEdit(u, buf, emptied)
}

// startEdit returns a buffer that holds the head and a ?, with room for the rest and p.
func startEdit(u urls.Parts, p Params) []byte {
	size := len(u.Head) + len("?") + len(u.Query) + RFC3986.queryLen(p) + len(u.Fragment)
	return append(append(make([]byte, 0, size), u.Head...), '?')
}

// finishEdit returns the link whose head and edited query are in buf.
// emptied says that the edit deleted every piece of the query.
func finishEdit(u urls.Parts, buf []byte, emptied bool) string {
	stillNoQuery := u.Query == "" && len(buf) == len(u.Head)+len("?")
	if stillNoQuery || emptied && u.Head != "" {
		buf = buf[:len(u.Head)]
	}
	edited := ownString(append(buf, u.Fragment...))

	// A deletion can leave a space at the end, where a browser would trim it.
	if kept := urls.TrimEnd(edited); len(kept) < len(edited) {
		return kept + RFC3986.Encode(edited[len(kept):])
	}
	return edited
}
