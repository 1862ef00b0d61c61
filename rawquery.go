package percent

import (
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/urls"
)

// A RawQuery is a query as r.URL.RawQuery or a form body holds it: it has no
// leading ?, a # in it is data, and nothing is trimmed from it. A link is not a
// RawQuery, but [QueryOf] returns the one that it has.
//
// Its methods read or change some pairs without parsing the others, so they have
// no limit. They see and write names and values as [AddURLParams] does.
type RawQuery string

// Get returns the first value of name, as [ParseQuery] would give it, or "" if
// there is none. It reports a fault only in that value, and allocates only if
// the value has to be decoded.
func (q RawQuery) Get(name string) (string, error) {
	raw, _ := q.first(name)
	value, invalid := Form.decoder.Decode(raw.Value)
	return value, valueError(&raw, invalid, utf8Name)
}

// GetEscaped returns the first value of name as it was sent, or "" if there is
// none. That is what some signatures cover, such as SAML's.
func (q RawQuery) GetEscaped(name string) string {
	raw, _ := q.first(name)
	return raw.Value
}

// Has reports whether q has a pair of that name.
func (q RawQuery) Has(name string) bool {
	_, found := q.first(name)
	return found
}

func (q RawQuery) first(name string) (_ urls.Param, found bool) {
	for raw := range urls.Params(string(q)) {
		if decodesTo(raw.Name, name) {
			return raw, true
		}
	}
	return urls.Param{}, false
}

// GetList returns the items of every value of name. Each value is cut at its
// literal commas and then decoded, so w=a%2Cb,c&w=d gives "a,b", "c" and "d".
// An empty value has no items. With [ErrInvalidText] it still returns them all.
func (q RawQuery) GetList(name string) ([]string, error) {
	var items []string
	var err error
	for raw := range urls.Params(string(q)) {
		if raw.Value == "" || !decodesTo(raw.Name, name) {
			continue
		}
		offset := 0
		for escaped := range strings.SplitSeq(raw.Value, ",") {
			item, invalid := Form.decoder.Decode(escaped)
			if err == nil {
				err = valueError(&raw, invalid.Shift(offset), utf8Name)
			}
			items = append(items, item)
			offset += len(escaped) + len(",")
		}
	}
	return items, err
}

// Adding returns q with p added to its end.
func (q RawQuery) Adding(p Params) RawQuery {
	return RawQuery(ownString(appendAdding(q.startEdit(p), string(q), p)))
}

// Setting returns q with the values of each name in p replaced by those in p.
// They take the place of the name's first pair, or else go at the end.
func (q RawQuery) Setting(p Params) RawQuery {
	return RawQuery(ownString(appendSetting(q.startEdit(p), string(q), p)))
}

// Deleting returns q without the pairs that have any of the names.
func (q RawQuery) Deleting(names ...string) RawQuery {
	buf, _ := appendDeleting(q.startEdit(nil), string(q), names)
	return RawQuery(ownString(buf))
}

// Rewriting calls f for each pair of q, in order. It returns q with the values
// that f gives, and without the pairs that f does not keep. A pair whose value
// is unchanged keeps its bytes.
func (q RawQuery) Rewriting(f func(Param) (value string, keep bool)) RawQuery {
	buf, _ := appendRewriting(q.startEdit(nil), string(q), f)
	return RawQuery(ownString(buf))
}

// startEdit returns an empty buffer with room for q and p.
func (q RawQuery) startEdit(p Params) []byte {
	return make([]byte, 0, len(q)+RFC3986.queryLen(p))
}

// The four functions below do the work of the editors, for links too.
// Each appends the edited query to dst.

func appendAdding(dst []byte, query string, p Params) []byte {
	return appendMoreParams(append(dst, query...), len(dst), p)
}

func appendSetting(dst []byte, query string, p Params) []byte {
	// The values of each name. They become nil once they are written.
	unwritten := make(map[string][]string)
	for _, param := range p {
		unwritten[param.Name] = append(unwritten[param.Name], param.Value)
	}
	queryStart := len(dst)
	dst, _ = appendEdited(dst, query, func(dst []byte, raw urls.Param) []byte {
		name := decodeRaw(raw.Name)
		values, isSet := unwritten[name]
		if !isSet {
			return append(dst, raw.Text...)
		}
		for i, value := range values {
			if i == 0 {
				dst = appendWithValue(dst, raw, value)
			} else {
				dst = RFC3986.AppendQuery(append(dst, '&'), Params{{name, value}})
			}
		}
		unwritten[name] = nil
		return dst
	})
	for i, param := range p {
		if unwritten[param.Name] != nil {
			dst = appendMoreParams(dst, queryStart, p[i:i+1])
		}
	}
	return dst
}

func appendDeleting(dst []byte, query string, names []string) (out []byte, emptied bool) {
	deleted := newNameSet(names)
	return appendEdited(dst, query, func(dst []byte, raw urls.Param) []byte {
		if deleted.has(raw.Name) {
			return dst
		}
		return append(dst, raw.Text...)
	})
}

func appendRewriting(dst []byte, query string, f func(Param) (string, bool)) (out []byte, emptied bool) {
	return appendEdited(dst, query, func(dst []byte, raw urls.Param) []byte {
		old := Param{decodeRaw(raw.Name), decodeRaw(raw.Value)}
		switch value, keep := f(old); {
		case !keep:
			return dst
		case value != old.Value:
			return appendWithValue(dst, raw, value)
		}
		return append(dst, raw.Text...)
	})
}

// appendEdited appends query to dst. For each pair, edit appends what takes its
// place, or nothing to delete it along with one &. Empty pieces stay.
// emptied reports whether every piece was deleted.
func appendEdited(dst []byte, query string, edit func(dst []byte, raw urls.Param) []byte) (out []byte, emptied bool) {
	queryStart := len(dst)
	done := 0 // how much of query is dealt with
	for raw := range urls.Params(query) {
		dst = append(dst, query[done:raw.Start]...)
		done = raw.End()
		before := len(dst)
		dst = edit(dst, raw)
		switch {
		case len(dst) > before: // not deleted
		case done < len(query): // the & after it goes too
			done++
		case len(dst) > queryStart: // it was last, so the & before it goes
			dst = dst[:len(dst)-1]
		default:
			emptied = true
		}
	}
	return append(dst, query[done:]...), emptied
}

// appendMoreParams adds p to the query in dst[queryStart:].
func appendMoreParams(dst []byte, queryStart int, p Params) []byte {
	if len(p) > 0 {
		dst = append(dst, ampersandAfter(codec.UnsafeString(dst[queryStart:]))...)
	}
	return RFC3986.AppendQuery(dst, p)
}

// ampersandAfter returns what must come between query and another pair.
func ampersandAfter(query string) string {
	if query == "" || query[len(query)-1] == '&' {
		return ""
	}
	return "&"
}

// appendWithValue appends raw with a new value. Its name keeps its spelling.
func appendWithValue(dst []byte, raw urls.Param, value string) []byte {
	return RFC3986.AppendEncodeString(append(append(dst, raw.Name...), '='), value)
}
