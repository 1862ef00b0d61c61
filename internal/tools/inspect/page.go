package inspect

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
)

// A Page is all that the playground shows about a text, in order. Its script only lays this out.
type Page struct {
	Rejection  string // why there is nothing else
	Readings   []PageReading
	Errors     []*Mark
	Parts      []PagePart
	Results    []Result
	Findings   []*Mark
	Characters []PageCharacter

	OmittedParts, OmittedCharacters int // how many are over the limits
}

// A PagePart is a Part, ready to show.
type PagePart struct {
	Depth       int
	Place       Place
	IsParam     bool
	Name, Value Shown
	Title       string // what to call its value
	Layers      []PageLayer
	Error       *Mark // of a nested part, whose errors are not in Page.Errors
}

// A PageLayer is a Layer, ready to show.
type PageLayer struct {
	Value Shown
	Note  string
}

// A PageReading is a Reading, ready to show.
type PageReading struct {
	Charsets []string
	Text     Shown
}

// A PageCharacter is a Character, ready to show.
type PageCharacter struct {
	Char           Shown
	Bytes, Escaped string
}

// A Result is what one or more modes make of the text.
type Result struct {
	Modes     []PageMode
	Text      Shown
	IsDefault bool  // it is the one that most people want
	Rejected  bool  // there is no result
	Error     *Mark // nil if the page shows it further up

	problem Problem
}

// A PageMode is what the page calls a Mode.
type PageMode struct{ Name, Purpose string }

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
		return Page{Rejection: TooLong}
	}
	m := marker{text: text, marked: make(map[int]bool)}
	if d == Decoding {
		for _, f := range Findings(text, Typed, c, "choose that charset.") {
			if f.IsError {
				m.marked[f.Start], p.Errors = true, append(p.Errors, m.mark(&f.Problem))
			} else {
				p.Findings = append(p.Findings, m.mark(&f.Problem))
			}
		}
		p.addParts(text, c, m)
	}
	p.addResults(text, d, c, m)
	characters, omitted := Characters(text, c, d)
	p.OmittedCharacters = omitted
	for _, char := range characters {
		shown := show(char.Char)
		if char.Char == " " {
			shown = show("space")
		} else if !utf8.ValidString(char.Char) {
			shown = show("none")
		}
		p.Characters = append(p.Characters, PageCharacter{shown, char.Bytes, char.Escaped})
	}
	return p
}

// maxSamples is how many names and values the readings show. A URL has one charset, so a few are enough to choose by.
const maxSamples = 3

func (p *Page) addParts(text string, c *percent.Charset, m marker) {
	parts, omitted := Parts(text, Typed, c)
	p.addReadings(parts)
	if len(parts) == 1 && parts[0].Place == WholeText && parts[0].Layers == nil {
		return // the results say as much
	}
	p.OmittedParts = omitted
	for _, part := range parts {
		shown := PagePart{Depth: part.Depth, Place: part.Place, IsParam: part.IsParam, Name: show(part.Name), Value: show(part.Value), Title: part.title()}
		if part.Depth > 0 {
			shown.Error = m.markOnce(part.Error)
		}
		for _, layer := range part.Layers {
			shown.Layers = append(shown.Layers, PageLayer{show(layer.Value), layer.Note})
		}
		p.Parts = append(p.Parts, shown)
	}
}

// addReadings also lists the chosen charset, so that choosing a reading does not change the list.
func (p *Page) addReadings(parts []Part) {
	var samples []sample
	for _, part := range parts {
		samples = append(samples, part.samples...)
	}
	if samples == nil {
		return
	}
	// The texts are short, so that all the readings fit on the screen.
	for _, r := range readings(samples[:min(len(samples), maxSamples)], 40) {
		p.Readings = append(p.Readings, PageReading{r.Charsets, show(r.Text)})
	}
}

func (p *Part) title() string {
	switch {
	case p.IsParam:
		return "the value of " + quote(p.Name)
	case p.Place == InPath:
		return "the path segment " + quote(p.Value)
	}
	return "the " + string(p.Place)
}

// addResults gives one row to the modes that have the same result and error.
func (p *Page) addResults(text string, d Direction, c *percent.Charset, m marker) {
	for _, mode := range Modes {
		name, result, problem := mode.Decoder, "", (*Problem)(nil)
		if d == Decoding {
			result, problem = Decode(c, mode.Encoding, text)
		} else {
			name = mode.Encoder
			result, problem = encode(c, mode.Encoding, text)
		}
		purpose := mode.Purpose
		if d == Decoding && mode.Encoding == percent.Component {
			purpose = "for one value; + is not a space" // where a server reads a space
		}
		if c != UTF8 { // JavaScript's functions know only UTF-8
			name = mode.Name + ", in " + c.Name()
		}
		row := Result{Text: show(result), IsDefault: d == Encoding && p.Results == nil}
		if problem != nil {
			row.Rejected, row.problem = result == "", *problem
		}
		i := slices.IndexFunc(p.Results, func(r Result) bool { return r.problem == row.problem && slices.Equal(r.Text, row.Text) })
		if i < 0 {
			row.Error = m.markOnce(problem)
			i, p.Results = len(p.Results), append(p.Results, row)
		}
		p.Results[i].Modes = append(p.Results[i].Modes, PageMode{name, purpose})
	}
}

// encode is c.Encode, with an error that says what was sent for the character.
func encode(c *percent.Charset, e *percent.Encoding, text string) (string, *Problem) {
	encoded, err := c.Encode(e, text)
	problem := ProblemOf(err)
	if problem != nil && !errors.Is(err, percent.ErrInvalidText) { // an invalid byte is not a character
		char := text[problem.Start:problem.End]
		reference, _ := c.Encode(percent.Component, char)
		problem.Message = c.Name() + " cannot encode " + quote(char) + ". It is sent as " + unescaped(reference) +
			", as a browser would send it. Delete it, or choose another charset."
		if _, err := c.Encode(e, text[problem.End:]); err != nil {
			problem.Message += moreLikeIt
		}
	}
	return encoded, problem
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
	if p.End == 0 {
		return &Mark{Message: p.Message} // it is about the whole text
	}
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
