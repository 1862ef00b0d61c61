package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"github.com/percent/percent/internal/inspect"
	"golang.org/x/text/width"
)

func (r *runner) query(text string) *inspect.Problem {
	p, problem := inspect.Pairs(text, r.charset)
	if r.json {
		pairs := make([][2]string, len(p))
		for i, pair := range p {
			pairs[i] = [2]string{pair.Name, pair.Value}
		}
		var b strings.Builder
		encoder := json.NewEncoder(&b)
		encoder.SetEscapeHTML(false)
		encoder.Encode(pairs) // strings to a Builder cannot fail
		r.out.WriteString(inspect.VisibleJSON(b.String()))
		return problem
	}
	rows := [][]string{{"NAME", "VALUE"}}
	for _, pair := range p {
		rows = append(rows, []string{inspect.Visible(pair.Name), inspect.Visible(pair.Value)})
	}
	r.table(rows)
	return problem
}

func (r *runner) explain(text string) {
	rows := [][]string{{"text", inspect.Visible(text)}}
	if unescaped := inspect.Unescaped(text); unescaped != text {
		rows = append(rows, []string{"decoded", inspect.Visible(unescaped)})
	}
	rows = append(rows, nil, []string{"MODE", "ENCODED"})
	for _, m := range inspect.Modes {
		rows = append(rows, []string{m.Name, m.Encoding.Encode(text)})
	}
	r.table(rows)

	if characters := inspect.Characters(text); characters != nil {
		rows = [][]string{nil, {"CHARACTER", "UTF-8", "ESCAPED"}}
		for _, c := range characters {
			rows = append(rows, []string{c.Char, c.Bytes, c.Triplets})
		}
		r.table(rows)
	}
	for i, f := range inspect.Findings(text, inspect.UTF8, "Try decode with -charset.") {
		if i == 0 {
			r.out.WriteString("\nIF THIS IS ENCODED TEXT\n")
		}
		fmt.Fprintf(r.out, "column %d: %s\n", characters(text[:f.Start])+1, f.Message)
	}
}

// table writes rows in columns. Unlike text/tabwriter it knows wide characters,
// and does not pad every row to one very long cell.
func (r *runner) table(rows [][]string) {
	const widest = 40
	widths := make(map[int]int)
	for _, row := range rows {
		for i, cell := range row {
			if w := cells(cell); w <= widest {
				widths[i] = max(widths[i], w)
			}
		}
	}
	for _, row := range rows {
		pad := 0
		for i, cell := range row {
			if cell != "" {
				r.out.WriteString(strings.Repeat(" ", pad) + cell)
				pad = 0
			}
			pad += max(widths[i]-cells(cell), 0) + 2
		}
		r.out.WriteByte('\n')
	}
}

// cells returns the width of s in a terminal.
func cells(s string) (n int) {
	for _, c := range s {
		if kind := width.LookupRune(c).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n += 2
		} else if !unicode.Is(unicode.Mn, c) {
			n++
		}
	}
	return n
}
