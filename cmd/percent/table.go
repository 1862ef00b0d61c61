package main

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// startTables puts an empty line between the tables of one value and those of the next.
func (r *runner) startTables() {
	if r.hasTables {
		r.out.WriteByte('\n')
	}
	r.hasTables = true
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
