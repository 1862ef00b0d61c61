package inspect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/urls"
)

var (
	legacyEscapes = regexp.MustCompile(`(%u[[:xdigit:]]{4})+`)
	plus          = regexp.MustCompile(`\+`)
	htmlAmpersand = regexp.MustCompile(`&amp;`)
)

// A Finding is something suspicious about encoded text.
type Finding struct {
	Problem
	IsError bool // it is an error, and not only a warning
}

// Findings lists what is suspicious about text as encoded input in c. It reports the
// first case of each kind, in order. remedy tells the user how to choose another charset.
func Findings(text string, source Source, c *percent.Charset, remedy string) (found []Finding) {
	t, err := findTarget(text, source, "?#")
	switch {
	case err == errSeveralURLs:
		found = append(found, Finding{Problem{Message: "This text contains more than one URL. Enter one URL at a time."}, true})
	case err != nil && strings.ContainsAny(text, "?=") && strings.ContainsAny(text, "/&"):
		found = append(found, Finding{Problem{Message: "This is read as one value, because " + err.Error() + ". To see the parts of a URL, enter only that URL."}, false})
	case len(t.dropped) > 0:
		if at := t.start + t.dropped[0]; text[at] < ' ' {
			what := "A line break"
			if text[at] == '\t' {
				what = "A tab"
			}
			found = append(found, Finding{Problem{at, at + 1, what + " was removed, as a browser removes it from a URL. To keep it, write " + percent.RFC3986.Encode(text[at:at+1]) + "."}, false})
		}
	}
	if err != nil {
		t = target{text: text}
	}
	text = t.text
	// add reports the first case that find locates in the text from offset on.
	add := func(offset int, find func(string) []int, isError bool, message func(at string) string) {
		at := find(text[offset:])
		if at == nil {
			return
		}
		start, end := offset+at[0], offset+at[1]
		said := quote(text[start:end]) + " " + message(text[start:end])
		if find(text[end:]) != nil {
			said += moreLikeIt
		}
		found = append(found, Finding{*t.inOriginal(&Problem{start, end, said}), isError})
	}
	say := func(message string) func(string) string { return func(string) string { return message } }

	afterPath := 0 // in a path, a + is always a plus
	if t.isURL {
		afterPath = len(urls.Cut(text).Head)
	}
	add(afterPath, plus.FindStringIndex, false, say("may be a space. A form decoder reads it as a space, and decodeURIComponent does not. Write a plus sign as %2B."))
	add(0, htmlAmpersand.FindStringIndex, false, say("is how HTML writes &. A server reads amp; as part of the next name, so replace it with &."))
	add(0, legacyEscapes.FindStringIndex, true, func(escapes string) string {
		meaning, _ := percent.LegacyUnescape(escapes) // invalid input shows as U+FFFD
		return "comes from JavaScript's old escape(), and URL decoders do not read it. It means " + quote(meaning) + "."
	})
	add(0, findStray, true, say("is not an escape, and strict decoders reject it. Write a percent sign as %25."))
	add(0, func(s string) []int { _, p := Decode(c, percent.Form, s); return p.extent() }, true,
		say("is not valid "+c.Name()+". If a character was cut short, restore its missing bytes or delete these bytes. If the text is in another charset, "+remedy))
	slices.SortStableFunc(found, func(a, b Finding) int { return cmp.Compare(a.Start, b.Start) })
	return found
}

const moreLikeIt = " There are more like it."

// findStray locates the first stray % that is not one of legacyEscapes.
func findStray(s string) []int {
	_, err := escapesOnly.Decode(legacyEscapes.ReplaceAllStringFunc(s, func(s string) string { return strings.Repeat(" ", len(s)) }))
	return ProblemOf(err).extent()
}

// extent returns the start and end of p, or nil if p is nil.
func (p *Problem) extent() []int {
	if p == nil {
		return nil
	}
	return []int{p.Start, p.End}
}

// quote returns s in quotes, cut short if it is long.
func quote(s string) string { return `"` + Visible(shorten(s, 45)) + `"` }
