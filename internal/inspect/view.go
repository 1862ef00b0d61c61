package inspect

import (
	"strings"

	"github.com/percent/percent"
)

// A View is all that the page shows about a text.
type View struct {
	Results    []Result
	Pairs      percent.Params // made Visible
	Characters []Character
	Findings   []Mark
	PairsFault *Mark
}

// A Result is the text under one mode.
type Result struct {
	Text  string // to copy
	Shown string
	Fault *Mark
}

// A Mark is a Problem with the text that it is about, and some around that.
type Mark struct{ Before, At, After, Message string }

// NewView encodes or decodes text in every mode, and explains it.
func NewView(text string, decode bool, c *percent.Charset) View {
	v := View{Characters: Characters(text)}
	convert := (*percent.Charset).Encode
	if decode {
		convert = Decode
	}
	for _, m := range Modes {
		result, err := convert(c, m.Encoding, text)
		v.Results = append(v.Results, Result{result, Harmless(result), mark(text, ProblemOf(err, 0))})
	}
	if strings.Contains(text, "=") || linkStart.MatchString(text) {
		pairs, problem := Pairs(text, c)
		for _, pair := range pairs {
			v.Pairs.Add(Visible(pair.Name), Visible(pair.Value))
		}
		v.PairsFault = mark(text, problem)
	}
	for _, p := range Findings(text, c, "Try another charset.") {
		v.Findings = append(v.Findings, *mark(text, &p))
	}
	return v
}

func mark(text string, p *Problem) *Mark {
	if p == nil {
		return nil
	}
	const context = 14
	before, after := []rune(text[:p.Start]), []rune(text[p.End:])
	if len(before) > context {
		before = append([]rune("…"), before[len(before)-context:]...)
	}
	if len(after) > context {
		after = append(after[:context], '…')
	}
	return &Mark{Visible(string(before)), Visible(text[p.Start:p.End]), Visible(string(after)), p.Message}
}
