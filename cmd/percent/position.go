package main

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// A position is a place in the input, counted from 0 in lines and characters.
type position struct{ line, column int64 }

func (p position) String() string { return fmt.Sprintf("line %d, column %d", p.line+1, p.column+1) }

// after returns the position at the end of s, which starts at p.
func (p position) after(s string) position {
	if lines := strings.Count(s, "\n"); lines > 0 {
		p, s = position{line: p.line + int64(lines)}, s[strings.LastIndexByte(s, '\n')+1:]
	}
	p.column += characters(s)
	return p
}

// characters counts first bytes, so the sum is the same however a text is cut.
func characters(s string) (n int64) {
	for _, c := range []byte(s) {
		if utf8.RuneStart(c) {
			n++
		}
	}
	return n
}

// A tracker finds the line and column of an error in a stream, in constant
// memory. A decoder finds a bad escape in its latest read or the two bytes before.
type tracker struct {
	in     io.Reader
	recent []byte
	offset int64    // of recent[0]
	start  position // likewise
}

func (t *tracker) Read(p []byte) (int, error) {
	n, err := t.in.Read(p)
	old := max(len(t.recent)-2, 0)
	t.start, t.offset = t.at(t.offset+int64(old)), t.offset+int64(old)
	t.recent = append(append(t.recent[:0], t.recent[old:]...), p[:n]...)
	return n, err
}

func (t *tracker) at(offset int64) position {
	return t.start.after(string(t.recent[:offset-t.offset]))
}
