package inspect

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func (s Shown) text() (text string) {
	for _, run := range s {
		text += run.Text
	}
	return text
}

func TestShownKeepsAllOfALongText(t *testing.T) {
	text := strings.Repeat("a\x00", 5000)
	if shown := show(text); shown.text() != text || len(shown) != maxRuns+1 || !shown[maxRuns].Cut {
		t.Errorf("%d runs contain %d bytes", len(shown), len(shown.text()))
	}
}

// checkAnyText checks that nothing panics, that errors lie within the text, and
// that no control is shown without a label or an escape.
func checkAnyText(t *testing.T, n uint8, text string) {
	names := CharsetNames()
	c := mustLookUp(names[int(n/2)%len(names)])
	var plain string
	q, _ := FindQuery(text, Typed)
	for param, problem := range q.Params(c) {
		plain += Visible(param.Name) + OneLine(param.Value)
		if problem != nil {
			plain += Visible(text[problem.Start:problem.End]) + problem.Message
		}
	}
	if q, problem := FindQuery(text, Line); problem == nil {
		if problem := q.EachValue(c, "a", func(value string) { plain += OneLine(value) }); problem != nil {
			plain += Visible(text[problem.Start:problem.End])
		}
	}
	page := NewPage(text, []Direction{Encoding, Decoding}[n%2], c)
	var shown []Shown
	for _, c := range page.Characters {
		shown = append(shown, c.Char)
	}
	for _, r := range page.Readings {
		shown = append(shown, r.Text)
	}
	marks := append(page.Findings, page.Errors...)
	for _, r := range page.Results {
		shown, marks = append(shown, r.Text), append(marks, r.Error)
	}
	for _, p := range page.Parts {
		shown, marks = append(shown, p.Name, p.Value), append(marks, p.Error)
		plain += p.Title
		for _, layer := range p.Layers {
			shown = append(shown, layer.Value)
		}
	}
	for _, m := range marks {
		if m != nil {
			shown, plain = append(shown, m.Before, m.At, m.After), plain+m.Message
		}
	}
	for _, runs := range shown {
		for _, run := range runs {
			if run.Label == "" && !run.Cut {
				plain += run.Text
			}
		}
	}
	if strings.ContainsFunc(plain, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) || !utf8.ValidString(plain) {
		t.Fatalf("in %s, %q is shown as %q", c, text, plain)
	}
}

func TestAnyText(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	scraps := strings.Split(`https://|/|?|#|&|=|%|%25|%2F|%3F|%3D|%FF|%83|%1B$B|%u001B|%E2%80%AE|a|é| |"|] "|GET |<|>| HTTP/1.1|\x|\u00|41|\`+"|\t|\n|\xff", "|")
	for range 5000 {
		var text string
		for range r.IntN(14) {
			text += scraps[r.IntN(len(scraps))]
		}
		checkAnyText(t, uint8(r.IntN(12)), text)
	}
}

func FuzzPage(f *testing.F) {
	f.Add(uint8(1), " https://h/\x1b?a=%251B%u001B%1B\xff%zz+%C2%9B#")
	f.Add(uint8(7), "%1B$Bé%83\x83=&%")
	f.Add(uint8(1), `[] "GET /\x22?q=\u00e9%FF HTTP/1.1"`)
	f.Add(uint8(160), "\x80") // gb18030 sends U+FFFD for it, in bytes that are not text
	f.Fuzz(checkAnyText)
}
