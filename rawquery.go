package percent

import (
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/urls"
)

// A RawQuery is an escaped query without its leading ?, such as r.URL.RawQuery or
// a form body. Its methods read or edit a few parameters, and leave the rest unchanged.
// There is no limit on the number of parameters.
//
//	q := RawQuery("q=th%C3%A9&page=1")
//	q.Get("q")                         // "thé"
//	q.Setting(NewParams("page", "2"))  // "q=th%C3%A9&page=2"
//
// Names are compared after decoding, so "a b" matches both a+b and a%20b.
// New names and values are escaped with [RFC3986], which writes a space as %20.
//
// Do not convert a whole URL to a RawQuery; call [QueryOf] first. In a RawQuery,
// ? and # are ordinary characters, and white space is not trimmed.
type RawQuery string

// Get returns the first value for name, or "" if there is none. It decodes the
// value as [FormDecode] does. Invalid input in other parameters is not an error.
//
//	RawQuery("x=%FF&q=a+b").Get("q")  // "a b"
//
// Get allocates only if the value needs decoding.
func (q RawQuery) Get(name string) (string, error) {
	raw, _ := q.first(name)
	value, invalid := Form.decoder.Decode(raw.Value)
	return value, valueError(&raw, invalid, utf8Name)
}

// GetEscaped returns the first value for name without decoding it, or "" if there
// is none. Some signatures, such as SAML's, cover a value exactly as it was sent.
//
//	RawQuery("q=a%2fb+c").GetEscaped("q")  // "a%2fb+c"
func (q RawQuery) GetEscaped(name string) string {
	raw, _ := q.first(name)
	return raw.Value
}

// Has reports whether q contains a parameter with the given name.
//
//	RawQuery("debug&q=1").Has("debug")  // true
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

// GetList returns the comma-separated items in all the values for name. It splits
// before it decodes, so an escaped comma is part of an item. A value that is
// entirely empty adds no item, but "a,,c" has an empty second item.
//
//	RawQuery("w=a%2Cb,c&w=&w=d").GetList("w")  // ["a,b" "c" "d"]
//
// Invalid UTF-8 becomes U+FFFD, and GetList returns all the items together with [ErrInvalidText].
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

// Adding returns q with the parameters of p appended.
//
//	RawQuery("t=1").Adding(NewParams("t", "a b"))  // "t=1&t=a%20b"
func (q RawQuery) Adding(p Params) RawQuery {
	return RawQuery(ownString(appendAdding(q.startEdit(p), string(q), p)))
}

// Setting returns q with new values for the names in p, as [SetURLParams] does for a URL.
//
//	RawQuery("t=1&q=a+b&t=2").Setting(NewParams("t", "3", "n", "4"))  // "t=3&q=a+b&n=4"
func (q RawQuery) Setting(p Params) RawQuery {
	return RawQuery(ownString(appendSetting(q.startEdit(p), string(q), p)))
}

// Deleting returns q without the parameters that have any of the given names.
//
//	RawQuery("t=1&q=a+b&t=2").Deleting("t")  // "q=a+b"
func (q RawQuery) Deleting(names ...string) RawQuery {
	buf, _ := appendDeleting(q.startEdit(nil), string(q), names)
	return RawQuery(ownString(buf))
}

// Rewriting calls f for each parameter of q, as [RewriteURLParams] does for a URL.
// The function f returns the new value, and whether to keep the parameter.
//
//	dropEmpty := func(p Param) (string, bool) { return p.Value, p.Value != "" }
//	RawQuery("a=&q=x+y").Rewriting(dropEmpty)  // "q=x+y"
func (q RawQuery) Rewriting(f func(Param) (value string, keep bool)) RawQuery {
	buf, _ := appendRewriting(q.startEdit(nil), string(q), f)
	return RawQuery(ownString(buf))
}

// startEdit returns an empty buffer with room for q and p.
func (q RawQuery) startEdit(p Params) []byte {
	return make([]byte, 0, len(q)+RFC3986.queryLen(p))
}

// The four functions below edit both a RawQuery and the query of a URL.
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

// appendEdited appends query to dst, and calls edit to append each parameter.
// If edit appends nothing, the parameter is deleted together with one &.
// Extra ampersands are left unchanged. emptied reports whether nothing at all is left.
func appendEdited(dst []byte, query string, edit func(dst []byte, raw urls.Param) []byte) (out []byte, emptied bool) {
	queryStart := len(dst)
	done := 0 // how much of query has been handled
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

// ampersandAfter returns what must come between query and another parameter.
func ampersandAfter(query string) string {
	if query == "" || query[len(query)-1] == '&' {
		return ""
	}
	return "&"
}

// appendWithValue appends raw with a new value. The bytes of its name are left unchanged.
func appendWithValue(dst []byte, raw urls.Param, value string) []byte {
	return RFC3986.AppendEncodeString(append(append(dst, raw.Name...), '='), value)
}
