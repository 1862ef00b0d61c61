package inspect

import (
	"regexp"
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
	isValid  bool // the chosen charset can decode it
}

// isUTF8 reports whether s stands for UTF-8 that contains no shifts.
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

// in returns the text of s in c, or "" if it is invalid in c.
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

// Readings returns the other readings of p's name and value, if the chosen charset is in doubt.
// It is in doubt if it cannot decode the bytes, if the bytes are valid UTF-8, or if it is
// UTF-8 and the bytes contain the shifts of ISO-2022-JP.
func (p *Part) Readings(chosen *percent.Charset) (list []Reading) {
	for _, s := range p.samples {
		if !s.isValid || s.isUTF8() || chosen == UTF8 {
			list = append(list, readings([]sample{s}, 200)...)
		}
	}
	return slices.DeleteFunc(list, func(r Reading) bool { return slices.Contains(r.Charsets, chosen.Name()) })
}

// readings returns the text of samples in UTF-8, if they are valid UTF-8. Otherwise it returns
// their text in each common charset that can decode them. Texts are cut to about length characters.
func readings(samples []sample, length int) (list []Reading) {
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
	for _, name := range candidates {
		text := textIn(mustLookUp(name))
		if text == "" {
			continue
		}
		if i := slices.IndexFunc(list, func(r Reading) bool { return r.Text == text }); i >= 0 {
			list[i].Charsets = append(list[i].Charsets, name)
		} else {
			list = append(list, Reading{[]string{name}, text, samples[0].isName})
		}
	}
	showDifferences(list, length)
	return list
}

// longASCII matches a long run of characters that every charset reads alike.
var longASCII = regexp.MustCompile(`([ -~]{8})[ -~]{8,}([ -~]{8})`)

// showDifferences shortens the texts that are longer than length. It first removes what all the readings have in common.
func showDifferences(list []Reading, length int) {
	const context = 12 // characters before the first difference
	texts, common := make([][]rune, len(list)), 0
	for i, reading := range list {
		texts[i] = []rune(reading.Text)
	}
	for len(list) > 1 && !slices.ContainsFunc(texts, func(text []rune) bool { return common == len(text) || text[common] != texts[0][common] }) {
		common++
	}
	for i, text := range texts {
		if len(text) <= length {
			continue
		}
		if common > context {
			list[i].Text = "…" + string(text[common-context:])
		}
		list[i].Text = shorten(longASCII.ReplaceAllString(list[i].Text, "$1…$2"), length)
	}
}
