package urls

import (
	"iter"
	"strings"
)

// A Param is a parameter as it is written in a query, still escaped.
type Param struct {
	Text        string // the whole parameter
	Name, Value string // what is before and after its first =
	Start       int    // its offset in the query
	Index       int    // how many parameters come before it
}

// Params splits a query into its parameters, and skips empty ones (WHATWG URL, section 5.1).
func Params(query string) iter.Seq[Param] {
	return func(yield func(Param) bool) {
		for start, index := 0, 0; start < len(query); start++ {
			if query[start] == '&' {
				continue
			}
			text := query[start:]
			if end := strings.IndexByte(text, '&'); end >= 0 {
				text = text[:end]
			}
			name, value := text, ""
			if equals := strings.IndexByte(text, '='); equals >= 0 {
				name, value = text[:equals], text[equals+1:]
			}
			if !yield(Param{text, name, value, start, index}) {
				return
			}
			start, index = start+len(text), index+1
		}
	}
}

// ValueStart returns the offset of the value in the query.
func (p *Param) ValueStart() int { return p.End() - len(p.Value) }

// End returns the offset in the query of the first byte after the parameter.
func (p *Param) End() int { return p.Start + len(p.Text) }
