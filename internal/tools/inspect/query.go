package inspect

import (
	"cmp"
	"iter"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/urls"
)

// A Query is the query of a URL or a request, or a query by itself.
type Query struct {
	target target
	raw    slice // the query within the target
}

// FindQuery finds the query in text. If it returns a problem, the Query has no parameters.
func FindQuery(text string, source Source) (Query, *Problem) {
	t, err := findTarget(text, source, "?")
	switch {
	case err == errSeveralURLs:
		return Query{}, &Problem{Message: err.Error()}
	case err != nil:
		return Query{}, &Problem{Message: err.Error() + "; cut out the URL first, for example with awk '{print $7}', cut -f or jq -r .uri"}
	case !t.isURL:
		return Query{t, slice{t.text, 0}}, nil
	}
	u := urls.Cut(t.text)
	return Query{t, slice{u.RawQuery(), len(u.Head) + len("?")}}, nil
}

// Params yields each parameter of q, together with its first error or nil.
func (q *Query) Params(c *percent.Charset) iter.Seq2[percent.Param, *Problem] {
	return func(yield func(percent.Param, *Problem) bool) {
		for raw := range urls.Params(q.raw.text) {
			name, inName := Decode(c, percent.Form, raw.Name)
			value, inValue := Decode(c, percent.Form, raw.Value)
			problem := cmp.Or(inName.shifted(raw.Start), inValue.shifted(raw.ValueStart()))
			if !yield(percent.Param{Name: name, Value: value}, q.target.inOriginal(problem.shifted(q.raw.start))) {
				return
			}
		}
	}
}

// EachValue calls f with each value for name, and returns the first error in those values.
// It is faster than Params, because it does not decode the other values.
func (q *Query) EachValue(c *percent.Charset, name string, f func(value string)) (first *Problem) {
	for raw := range urls.Params(q.raw.text) {
		if decoded, inName := Decode(c, percent.Form, raw.Name); decoded == name {
			value, inValue := Decode(c, percent.Form, raw.Value)
			first = cmp.Or(first, inName.shifted(raw.Start), inValue.shifted(raw.ValueStart()))
			f(value)
		}
	}
	return q.target.inOriginal(first.shifted(q.raw.start))
}
