package main

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/percent/percent/internal/tools/inspect"
)

// query prints the parameters in text, or the values for one name, and returns the first error.
func (r *runner) query(text string) *inspect.Problem {
	if r.get == nil {
		return r.printParams(text)
	}
	found, unreadable := inspect.FindQuery(text, r.source())
	return cmp.Or(unreadable, found.EachValue(r.charset, *r.get, r.printValue))
}

func (r *runner) printParams(text string) *inspect.Problem {
	found, unreadable := inspect.FindQuery(text, r.source())
	params, first := [][2]string{}, unreadable
	for param, problem := range found.Params(r.charset) {
		params, first = append(params, [2]string{param.Name, param.Value}), cmp.Or(first, problem)
	}
	if r.json {
		r.out.WriteString(jsonLine(params)) // also for an unreadable line, so that input and output lines still match
	}
	if r.json || unreadable != nil {
		return first
	}
	r.startTables()
	rows := [][]string{{"NAME", "VALUE"}}
	for _, param := range params {
		rows = append(rows, []string{inspect.Visible(param[0]), inspect.Visible(param[1])})
	}
	r.table(rows)
	return first
}

func (r *runner) printValue(value string) {
	if r.json {
		r.out.WriteString(jsonLine(value))
		return
	}
	r.out.WriteString(inspect.OneLine(value))
	r.out.WriteByte('\n')
}

func jsonLine[T string | [][2]string](v T) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.Encode(v) // writing strings to a Builder cannot fail
	return inspect.VisibleJSON(b.String())
}
