package percent

import "github.com/percent/percent/internal/urls"

// QueryOf returns the query of rawURL, still escaped and without the ?. It returns
// "" if there is no query. Pass the result to [ParseQuery], or convert it to a [RawQuery].
//
//	QueryOf("https://h/p?q=a+b#top")  // "q=a+b"
//	QueryOf("?q=1")                   // "q=1"
//	QueryOf("q=1")                    // ""
func QueryOf(rawURL string) string {
	return detach(urls.Read(rawURL).RawQuery(), len(rawURL))
}

// AddURLParams returns rawURL with the parameters of p appended to its query.
// The rest of the URL is left unchanged.
//
//	AddURLParams("/s?t=1#top", NewParams("t", "a b"))  // "/s?t=1&t=a%20b#top"
//
// New names and values are escaped with [RFC3986]. So a space becomes %20, which
// every server understands, and not +.
//
// To edit r.URL.RawQuery or a form body, use [RawQuery].
func AddURLParams(rawURL string, p Params) string {
	u := urls.Read(rawURL)
	return finishEdit(u, appendAdding(startEdit(u, p), u.RawQuery(), p), false)
}

// SetURLParams returns rawURL with new values for the names in p. The new values
// replace all the old values for a name, at the position of the first. A name that
// is not in the query is appended. The rest of the URL is left unchanged.
//
//	SetURLParams("/s?page=1&q=a+b&page=9", NewParams("page", "2"))  // "/s?page=2&q=a+b"
//	SetURLParams("/s#top", NewParams("t", "a b", "t", "c"))         // "/s?t=a%20b&t=c#top"
//
// Names are compared after decoding, and case matters. A name that is already in
// the query keeps its original escaping. Other text is escaped as by [AddURLParams].
func SetURLParams(rawURL string, p Params) string {
	u := urls.Read(rawURL)
	return finishEdit(u, appendSetting(startEdit(u, p), u.RawQuery(), p), false)
}

// DeleteURLParams returns rawURL without the parameters that have any of the given
// names. Names are compared after decoding. If no parameter is left, the ? is removed too.
//
//	DeleteURLParams("/p?sid=1&b&sid=2", "sid")  // "/p?b"
//	DeleteURLParams("/p?sid=1#top", "sid")      // "/p#top"
//
// A ? at the very start is kept, because an empty URL would refer to the current
// page with its old query.
//
//	DeleteURLParams("?sid=1", "sid")  // "?"
func DeleteURLParams(rawURL string, names ...string) string {
	u := urls.Read(rawURL)
	buf, emptied := appendDeleting(startEdit(u, nil), u.RawQuery(), names)
	return finishEdit(u, buf, emptied)
}

// RewriteURLParams calls f for each parameter in the query of rawURL, in order, and
// returns the edited URL. The function f returns the new value, and whether to keep
// the parameter. If the value is unchanged, its original escaping is kept.
//
//	dropTracking := func(p Param) (string, bool) { return p.Value, !strings.HasPrefix(p.Name, "utm_") }
//	RewriteURLParams("/s?utm_source=mail&q=a+b", dropTracking)  // "/s?q=a+b"
//
// The name and value that f receives are decoded, and may be invalid UTF-8.
// To hide secrets in a log, use [RedactURL].
func RewriteURLParams(rawURL string, f func(Param) (value string, keep bool)) string {
	u := urls.Read(rawURL)
	buf, emptied := appendRewriting(startEdit(u, nil), u.RawQuery(), f)
	return finishEdit(u, buf, emptied)
}

// startEdit returns a buffer that contains the head of u and a ?. It has room for the rest of u, and for p.
func startEdit(u urls.Parts, p Params) []byte {
	size := len(u.Head) + len("?") + len(u.Query) + RFC3986.queryLen(p) + len(u.Fragment)
	return append(append(make([]byte, 0, size), u.Head...), '?')
}

// finishEdit completes the URL whose head and edited query are in buf.
// emptied says that the edit deleted the whole query.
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
