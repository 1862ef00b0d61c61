package main

import (
	"fmt"
	"strings"

	"github.com/percent/percent"
)

// scalingSuite shows that hostile queries cost linear time and memory.
func scalingSuite() {
	newTable("input", "call", "10 MB", "100 MB")
	for _, unit := range []string{"%zz", "%FF", "&", "k&"} {
		for _, c := range []struct {
			name string
			f    func(string)
		}{
			{"ParseQuery", func(q string) { p, _ := percent.ParseQuery(q); sink += len(p) }},
			{"Pairs", func(q string) {
				for range percent.Form.Pairs(q) {
					sink++
				}
			}},
			{"SetURLParams", func(q string) { sink += len(percent.SetURLParams("?"+q, percent.NewParams("a", "1"))) }},
			{"RewriteQuery", func(q string) {
				sink += len(percent.RewriteQuery(q, func(p percent.Param) (string, bool) { return p.Value, true }))
			}},
			{"RepairURI", func(q string) { sink += len(percent.RepairURI(q)) }},
		} {
			cells := []string{"`" + unit + "`", c.name}
			for _, size := range []int{10e6, 100e6} {
				q := strings.Repeat(unit, size/len(unit))
				ns, bytes := once(func() { c.f(q) })
				cells = append(cells, fmt.Sprintf("%s, %.0f MB", duration(ns), bytes/1e6))
			}
			printRow(cells...)
		}
	}
}
