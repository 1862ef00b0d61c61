package inspect

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
)

// A Page is all that the playground shows about a text. Its script only lays this out.
type Page struct {
	Refusal    string
	Parts      []PagePart
	Omitted    int // parts that are not listed
	Results    []Result
	Findings   []*Mark
	Characters []Character
}

// A PagePart is a Part, ready to show.
type PagePart struct {
	Depth       int
	Place       Place
	IsPair      bool
	Name, Value Shown
	Note        string
	Fault       *Mark
	Readings    []PageReading
}

// A PageReading is a Reading, ready to show.
type PageReading struct {
	Charsets []string
	Text     Shown
}

// A Result is what one or more modes make of the text.
type Result struct {
	Modes   []string
	Text    Shown
	Refused bool  // there is no result
	Fault   *Mark // nil if the page shows it further up

	problem Problem
}

// Shown is a text exactly as it is, in runs. Each character that would go unseen,
// or would reorder its neighbours, is a run of its own with a label.
type Shown []Run

// A Run is a stretch of text, or one character and its label.
type Run struct {
	Text  string
	Label string `json:",omitempty"`
	Cut   bool   `json:",omitempty"` // the rest of the text, which is copied but not shown
}

// maxRuns keeps a text that is full of controls from filling the page with elements.
const maxRuns = 2000

func show(s string) (shown Shown) {
	done := 0
	for text, hidden := range singledOut(s, isHidden) {
		switch {
		case len(shown) == maxRuns:
			return append(shown, Run{Text: s[done:], Cut: true})
		case hidden:
			r, _ := utf8.DecodeRuneInString(text)
			shown = append(shown, Run{Text: text, Label: fmt.Sprintf("U+%04X", r)})
		default:
			shown = append(shown, Run{Text: text})
		}
		done += len(text)
	}
	return shown
}

// A Mark is a Problem with the text that it is about, and some around that.
type Mark struct {
	Before, At, After Shown
	Message           string
	Position          string // if the text is too long to be shown whole
}

// NewPage encodes or decodes text in every mode, and explains it.
func NewPage(text string, d Direction, c *percent.Charset) (p Page) {
	if len(text) > MaxText {
		return Page{Refusal: TooLong}
	}
	m := marker{text: text, marked: make(map[int]bool)}
	if d == Decoding {
		p.addParts(text, c, m)
	}
	p.addResults(text, d, c, m)
	if d == Decoding {
		for _, f := range Findings(text, c, "Try another charset.") {
			if !f.IsFault || !m.marked[f.Start] {
				p.Findings = append(p.Findings, m.mark(&f.Problem))
			}
		}
	}
	p.Characters = Characters(text, c, d)
	return p
}

func (p *Page) addParts(text string, c *percent.Charset, m marker) {
	parts, omitted := Parts(text, c)
	if len(parts) == 1 && parts[0].Place == WholeText && parts[0].Layers < 2 && parts[0].Readings == nil {
		return // the results say as much
	}
	p.Omitted = omitted
	for _, part := range parts {
		shown := PagePart{part.Depth, part.Place, part.IsPair, show(part.Name), show(part.Value), part.Note(), m.markOnce(part.Fault), nil}
		for _, r := range part.Readings {
			shown.Readings = append(shown.Readings, PageReading{r.Charsets, show(r.Text)})
		}
		p.Parts = append(p.Parts, shown)
	}
}

// addResults gives one row to the modes that have the same result and fault.
func (p *Page) addResults(text string, d Direction, c *percent.Charset, m marker) {
	for _, mode := range Modes {
		var result string
		var problem *Problem
		name := mode.Encoder
		if d == Decoding {
			name = mode.Decoder
			result, problem = Decode(c, mode.Encoding, text)
		} else {
			var err error
			result, err = c.Encode(mode.Encoding, text)
			problem = ProblemOf(err)
		}
		row := Result{Text: show(result)}
		if problem != nil {
			row.Refused, row.problem = result == "", *problem
		}
		i := slices.IndexFunc(p.Results, func(r Result) bool { return r.problem == row.problem && slices.Equal(r.Text, row.Text) })
		if i < 0 {
			row.Fault = m.markOnce(problem)
			i, p.Results = len(p.Results), append(p.Results, row)
		}
		p.Results[i].Modes = append(p.Results[i].Modes, name)
	}
}

// A marker makes the Marks of one text, and remembers where they start.
type marker struct {
	text   string
	marked map[int]bool
}

// markOnce is mark, but returns nil if p is nil or its place has a mark already.
func (m marker) markOnce(p *Problem) *Mark {
	if p == nil || m.marked[p.Start] {
		return nil
	}
	m.marked[p.Start] = true
	return m.mark(p)
}

func (m marker) mark(p *Problem) *Mark {
	const context = 14 // characters on each side
	before := m.text[:p.Start]
	start := len(before)
	for n := 0; n < context && start > 0; n++ {
		_, size := utf8.DecodeLastRuneInString(before[:start])
		start -= size
	}
	mark := &Mark{At: show(shorten(m.text[p.Start:p.End], 45)), After: show(shorten(m.text[p.End:], context)), Message: p.Message}
	if start == 0 {
		mark.Before = show(before)
		return mark
	}
	mark.Before = show("…" + before[start:])
	line := before[strings.LastIndexByte(before, '\n')+1:]
	mark.Position = fmt.Sprintf("line %d, column %d", strings.Count(before, "\n")+1, utf8.RuneCountInString(line)+1)
	return mark
}
