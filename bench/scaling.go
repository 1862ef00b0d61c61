package main

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/percent/percent"
)

// scalingSuite shows that hostile queries cost linear time and memory.
func scalingSuite() {
	newTable("input", "call", "10 MB", "100 MB")
	for _, unit := range []string{"%zz", "%FF", "&", "k&", "%C3%A9/", `"a://`} {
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
			{"Rewriting", func(q string) {
				sink += len(percent.RawQuery(q).Rewriting(func(p percent.Param) (string, bool) { return p.Value, true }))
			}},
			{"RepairURI", func(q string) { sink += len(percent.RepairURI(q)) }},
			{"NormalizeURI", func(q string) { sink += len(percent.NormalizeURI("?" + q)) }},
			{"DisplayURI", func(q string) { sink += len(percent.DisplayURI("?" + q)) }},
			{"RedactURL", func(q string) { sink += len(percent.RedactURL("?" + q)) }},
			{"RedactError", func(q string) {
				sink += len(percent.RedactError(&url.Error{Op: "Get", URL: "/?" + q, Err: errors.New(q)}).Error())
			}},
			{"IsLocalURL", func(q string) {
				if percent.IsLocalURL("/" + q) {
					sink++
				}
			}},
			{"SplitPath", func(q string) { segments, _ := percent.SplitPath(q); sink += len(segments) }},
		} {
			cells := []string{"`" + unit + "`", c.name}
			for _, size := range []int{10e6, 100e6} {
				q := strings.Repeat(unit, size/len(unit))
				cells = append(cells, cost(func() { c.f(q) }))
			}
			printRow(cells...)
		}
	}

	fmt.Println()
	newTable("FormatURL", "100,000 values", "1,000,000 values")
	for _, c := range []struct {
		start, unit string
		asSlice     bool
	}{{"", "/{x}", false}, {"/", "{x}", false}, {"?", "k={x?}&", false}, {"/{x...}", "", true}, {"?k={x}", "", true}, {"?k={x,}", "", true}} {
		cells := []string{"`" + c.start + strings.Repeat(c.unit, 2) + "`"}
		for _, n := range []int{1e5, 1e6} {
			pattern, args := c.start+strings.Repeat(c.unit, n), slices.Repeat([]any{"a.b c"}, n)
			if c.asSlice {
				args = []any{args}
			}
			cells = append(cells, cost(func() { sink += len(must(percent.FormatURL(pattern, args...))) }))
		}
		printRow(cells...)
	}
}

// cost returns the time of one call of f, and the memory that it allocates.
func cost(f func()) string {
	ns, bytes := once(f)
	return fmt.Sprintf("%s, %.0f MB", duration(ns), bytes/1e6)
}
