package inspect

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
)

// A sample is a name or value, still escaped, whose text depends on the charset.
type sample struct {
	escaped  string
	encoding *percent.Encoding
	isName   bool
	isSound  bool // the chosen charset finds no fault in it
}

// isUTF8 reports whether s stands for UTF-8 that holds no shifts.
func (s sample) isUTF8() bool {
	bytes := unescaped(s.escaped)
	return utf8.ValidString(bytes) && lastShift(bytes) == ""
}

// addSample keeps s, unless it is UTF-8 and the chosen charset reads it the same.
func (r *partReader) addSample(part *Part, s sample) {
	if s.isUTF8() && (r.charset == UTF8 || s.in(r.charset) == s.in(UTF8)) {
		return
	}
	part.samples = append(part.samples, s)
}

// in returns the text of s in c, or "" if it has a fault there.
func (s sample) in(c *percent.Charset) string {
	if text, problem := Decode(c, s.encoding, s.escaped); problem == nil {
		return text
	}
	return ""
}

// A Reading is what some bytes say in one or more charsets.
type Reading struct {
	Charsets []string
	Text     string // cut short if it is long
	IsName   bool
}

const readingLength = 200

// Readings returns the other readings of p's name and value, where there is reason to
// doubt the chosen charset: it finds a fault, or the bytes are UTF-8, or it is UTF-8 and they hold shifts.
func (p *Part) Readings(chosen *percent.Charset) (list []Reading) {
	for _, s := range p.samples {
		if !s.isSound || s.isUTF8() || chosen == UTF8 {
			list = append(list, readings([]sample{s}, chosen)...)
		}
	}
	return list
}

// readings returns what samples say in UTF-8 if they are that, and else in each common
// charset that finds no fault in them. It leaves out what the chosen charset says.
func readings(samples []sample, chosen *percent.Charset) (list []Reading) {
	textIn := func(c *percent.Charset) string {
		var texts []string
		for _, s := range samples {
			text := s.in(c)
			texts = append(texts, text)
			if text == "" {
				return ""
			}
		}
		return strings.Join(texts, " … ")
	}
	candidates := []string{UTF8.Name()}
	if slices.ContainsFunc(samples, func(s sample) bool { return !s.isUTF8() }) {
		for _, l := range Languages {
			candidates = append(candidates, l.Charsets[:l.Common]...)
		}
	}
	shown := textIn(chosen)
	for _, name := range candidates {
		text := textIn(mustLookUp(name))
		if text == "" || text == shown {
			continue
		}
		if i := slices.IndexFunc(list, func(r Reading) bool { return r.Text == text }); i >= 0 {
			list[i].Charsets = append(list[i].Charsets, name)
		} else {
			list = append(list, Reading{[]string{name}, text, samples[0].isName})
		}
	}
	for i := range list {
		list[i].Text = shorten(list[i].Text, readingLength)
	}
	return list
}
