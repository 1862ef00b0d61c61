package inspect

import (
	"cmp"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/urls"
)

var (
	escapesOnly = percent.Component.Binary() // its one fault is a stray %
	anyBytes    = escapesOnly.Lenient()
	lenient     = percent.Component.Lenient()
)

// unescaped returns the bytes that text stands for, with + left as it is.
func unescaped(text string) string {
	s, _ := anyBytes.Decode(text) // it has no faults
	return s
}

// Decode is c.Decode for text that someone pasted. A character beyond ASCII that
// is not escaped is already text, and not bytes of c, so it stays as it is.
func Decode(c *percent.Charset, e *percent.Encoding, text string) (string, *Problem) {
	if !hasPasted(c, text) {
		decoded, err := c.Decode(e, text)
		return decoded, ProblemOf(err)
	}
	var out strings.Builder
	var first *Problem
	shift := "" // ISO-2022-JP stays in its shift across a pasted character
	for start, run := range runs(text) {
		if run[0] >= utf8.RuneSelf {
			out.WriteString(run)
			continue
		}
		carried := ""
		if c.Name() == "ISO-2022-JP" {
			if !strings.HasPrefix(unescaped(run), "\x1b") {
				carried = shift
			}
			shift = lastShift(carried + unescaped(run))
		}
		decoded, err := c.Decode(e, carried+run)
		if first == nil {
			first = ProblemOf(err).shifted(start - len(carried))
		}
		if err != nil && decoded == "" {
			return "", first // e is strict
		}
		out.WriteString(decoded)
	}
	return out.String(), first
}

// hasPasted reports whether text has characters that c must not read as its own
// bytes. Text that is not UTF-8 was not pasted: it is bytes of c.
func hasPasted(c *percent.Charset, text string) bool {
	return c != UTF8 && utf8.RuneCountInString(text) < len(text) && utf8.ValidString(text)
}

// runs cuts text into runs of ASCII and runs of anything else, and gives the offset of each.
func runs(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start := 0
		for end := 1; end <= len(text); end++ {
			if end == len(text) || (text[end] < utf8.RuneSelf) != (text[start] < utf8.RuneSelf) {
				if !yield(start, text[start:end]) {
					return
				}
				start = end
			}
		}
	}
}

// A slice is a part of a text, and its offset there.
type slice struct {
	text  string
	start int
}

// A Query is the query in what someone pasted.
type Query struct{ target target }

// FindQuery finds the query of a link or of a line with one request, or takes text
// as a query with or without its ?. For other text, ok is false and there are no pairs.
func FindQuery(text string) (q Query, ok bool) {
	q.target, ok = findTarget(text, "?")
	if !ok {
		return Query{}, false
	}
	return q, true
}

// MayBeElsewhere reports whether the request has no query, while another field of its line has
// a pair of that name. Some logs keep the query apart. A whole link is taken for the referrer,
// unless the request may be only the name of a route.
func (q *Query) MayBeElsewhere(name string) bool {
	if !strings.Contains(q.target.others, name+"=") {
		return false
	}
	for field := range strings.FieldsFuncSeq(q.target.others, func(r rune) bool { return r <= ' ' || r == '"' }) {
		hasPair := strings.HasPrefix(field, name+"=") || strings.Contains(field, "?"+name+"=") || strings.Contains(field, "&"+name+"=")
		if hasPair && (q.target.isRoute || !strings.Contains(field, "://")) {
			return true
		}
	}
	return false
}

// Pairs gives the pairs of q. With each comes its first fault, or nil.
func (q *Query) Pairs(c *percent.Charset) iter.Seq2[percent.Param, *Problem] {
	return func(yield func(percent.Param, *Problem) bool) { q.eachPair(c, yield) }
}

// eachPair is apart from Pairs, so that the compiler inlines that and a line of a log costs no closure.
func (q *Query) eachPair(c *percent.Charset, yield func(percent.Param, *Problem) bool) {
	query := q.target.query()
	if c == UTF8 {
		for pair, err := range percent.Form.Pairs(query.text) {
			if !yield(pair, q.target.inOriginal(ProblemOf(err).shifted(query.start))) {
				return
			}
		}
		return
	}
	for raw := range urls.Params(query.text) {
		name, inName := Decode(c, percent.Form, raw.Name)
		value, inValue := Decode(c, percent.Form, raw.Value)
		problem := cmp.Or(inName.shifted(query.start+raw.Start), inValue.shifted(query.start+raw.ValueStart()))
		if !yield(percent.Param{Name: name, Value: value}, q.target.inOriginal(problem)) {
			return
		}
	}
}
