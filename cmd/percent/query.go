package main

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/percent/percent/internal/tools/inspect"
)

// query prints the pairs of text, or the values of one name, and returns its first fault.
func (r *runner) query(text string) (first *inspect.Problem) {
	found, ok := inspect.FindQuery(text)
	if !ok || r.get != nil && found.MayBeElsewhere(*r.get) {
		first = &inspect.Problem{Message: inspect.Unreadable}
	}
	if r.get != nil {
		return cmp.Or(first, r.queryGet(&found))
	}
	pairs := [][2]string{}
	for pair, problem := range found.Pairs(r.charset) {
		pairs, first = append(pairs, [2]string{pair.Name, pair.Value}), cmp.Or(first, problem)
	}
	if r.json {
		r.out.WriteString(jsonLine(pairs)) // even for a line that cannot be read, so that the lines still match
	}
	if r.json || !ok {
		return first
	}
	r.startTables()
	rows := [][]string{{"NAME", "VALUE"}}
	for _, pair := range pairs {
		rows = append(rows, []string{inspect.Visible(pair[0]), inspect.Visible(pair[1])})
	}
	r.table(rows)
	return first
}

// queryGet prints the values of one name, and returns the first fault in them.
func (r *runner) queryGet(found *inspect.Query) (first *inspect.Problem) {
	for pair, problem := range found.Pairs(r.charset) {
		if pair.Name != *r.get {
			continue
		}
		first = cmp.Or(first, problem)
		if r.json {
			r.out.WriteString(jsonLine(pair.Value))
		} else {
			r.out.WriteString(inspect.OneLine(pair.Value))
			r.out.WriteByte('\n')
		}
	}
	return first
}

func jsonLine[T string | [][2]string](v T) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.Encode(v) // strings to a Builder cannot fail
	return inspect.VisibleJSON(b.String())
}
