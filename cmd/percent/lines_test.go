package main

import (
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

var lineBreak = regexp.MustCompile("\r\n|\r|\n")

func checkLines(t *testing.T, text string, limit uint16) {
	want := lineBreak.Split(text, -1)
	if want[len(want)-1] == "" {
		want = want[:len(want)-1]
	}
	for i, line := range want {
		want[i] = line[:min(len(line), int(limit)+1)]
	}
	for _, in := range []io.Reader{strings.NewReader(text), iotest.DataErrReader(iotest.OneByteReader(strings.NewReader(text)))} {
		var got []string
		if err := eachLine(in, int(limit)+1, func(line string) { got = append(got, line) }); !slices.Equal(got, want) || err != nil {
			t.Fatalf("%q gives %q, %v, want %q", text, got, err, want)
		}
	}
}

func TestLines(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var text string
		for range r.IntN(10) {
			text += []string{"\r", "\n", "a", strings.Repeat("b", 250+r.IntN(10))}[r.IntN(4)]
		}
		checkLines(t, text, uint16(r.IntN(1000)))
	}
}

func FuzzLines(f *testing.F) {
	f.Add("a\r\n\rb\n\ncdef", uint16(2))
	f.Fuzz(checkLines)
}
