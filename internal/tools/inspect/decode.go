package inspect

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
)

var (
	escapesOnly = percent.Component.Binary() // its only error is a stray %
	anyBytes    = escapesOnly.Lenient()
	lenient     = percent.Component.Lenient()
)

// unescaped returns the bytes that text stands for, with + left unchanged.
func unescaped(text string) string {
	s, _ := anyBytes.Decode(text) // this decoder cannot fail
	return s
}

// Decode is like c.Decode, for text that someone pasted. An unescaped non-ASCII
// character is already text, and not bytes in c, so it is left unchanged.
func Decode(c *percent.Charset, e *percent.Encoding, text string) (string, *Problem) {
	if !hasPasted(c, text) {
		decoded, err := c.Decode(e, text)
		return decoded, ProblemOf(err)
	}
	var out strings.Builder
	var first *Problem
	shift := "" // ISO-2022-JP stays in its shift across a pasted character
	for start, run := range runs(text) {
		if run[0] >= utf8.RuneSelf {
			out.WriteString(run)
			continue
		}
		carried := ""
		if c.Name() == "ISO-2022-JP" {
			if !strings.HasPrefix(unescaped(run), "\x1b") {
				carried = shift
			}
			shift = lastShift(carried + unescaped(run))
		}
		decoded, err := c.Decode(e, carried+run)
		if first == nil {
			first = ProblemOf(err).shifted(start - len(carried))
		}
		if err != nil && decoded == "" {
			return "", first // e is strict
		}
		out.WriteString(decoded)
	}
	return out.String(), first
}

// hasPasted reports whether text has characters that c must not read as its own
// bytes. Text that is not UTF-8 was not pasted: it is bytes of c.
func hasPasted(c *percent.Charset, text string) bool {
	return c != UTF8 && utf8.RuneCountInString(text) < len(text) && utf8.ValidString(text)
}

// runs cuts text into runs of ASCII and runs of anything else, and gives the offset of each.
func runs(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start := 0
		for end := 1; end <= len(text); end++ {
			if end == len(text) || (text[end] < utf8.RuneSelf) != (text[start] < utf8.RuneSelf) {
				if !yield(start, text[start:end]) {
					return
				}
				start = end
			}
		}
	}
}

// A slice is a part of a text, and its offset there.
type slice struct {
	text  string
	start int
}
