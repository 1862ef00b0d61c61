package main

import (
	"fmt"
	"slices"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/workload"
)

// kernelSuite times the fastest level against the next, through the thinnest
// call that reaches each kernel. A kernel earns its place by a third or more.
func kernelSuite() {
	levels := codec.Levels()
	if len(levels) < 2 {
		fmt.Println("This build has only the portable kernels.")
		return
	}
	at := func(level codec.Level, p pass) pass {
		return func() int {
			defer codec.SetLevel(codec.SetLevel(level))
			return p()
		}
	}
	encoder := codec.NewEncoder(codec.Set{}.With(percent.Unreserved), false, false)
	text, binary := codec.NewDecoder(codec.Rules{}), codec.NewDecoder(codec.Rules{Binary: true})
	decode := func(s string) int { s, _ = text.Decode(s); return len(s) }
	same := func(s string) string { return s }
	short, long, clean := classes[0].kinds, classes[1].kinds, classes[2].kinds

	t := newTable(fmt.Sprint(levels[0], " : ", levels[1]), "time")
	for _, c := range []struct {
		name    string
		kinds   []kind
		prepare func(string) string
		f       func(string) int
	}{
		{"span", clean, same, encoder.Span},
		{"escapedLen", long, same, encoder.Len},
		{"escape", slices.Concat(short, long), same, func(s string) int { return len(encoder.Append(scratch, s)) }},
		{"scan", clean, same, decode},
		{"unescape", slices.Concat(short, long), encoder.Encode, func(s string) int { out, _ := binary.Append(scratch, s); return len(out) }},
		{"scan and valid", []kind{short[1], long[3]}, same, decode},
	} {
		for _, k := range c.kinds {
			p := each(workload.Map(workload.Make(k.next), c.prepare), c.f)
			t.row(c.name+", "+k.name, compare(at(levels[0], p), at(levels[1], p)))
		}
		t.mean(c.name)
	}
}
