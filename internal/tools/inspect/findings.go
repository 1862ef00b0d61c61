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
	IsFault bool // a decoder's error would say the same
}

// Findings says what is suspicious about text as encoded input in c: the first
// case of each kind, in order. remedy tells how to choose another charset.
func Findings(text string, c *percent.Charset, remedy string) (found []Finding) {
	t, ok := findTarget(text, "?#")
	text = t.text
	// add reports the first case that find locates in the text from offset on.
	add := func(offset int, find func(string) []int, isFault bool, message func(at string) string) {
		at := find(text[offset:])
		if at == nil {
			return
		}
		start, end := offset+at[0], offset+at[1]
		said := quote(text[start:end]) + " " + message(text[start:end])
		if find(text[end:]) != nil {
			said += moreLikeIt
		}
		found = append(found, Finding{*t.inOriginal(&Problem{start, end, said}), isFault})
	}
	say := func(message string) func(string) string { return func(string) string { return message } }

	afterPath := 0 // in a path, a + is always a plus
	if t.isLink {
		afterPath = len(urls.Cut(text).Head)
	}
	add(afterPath, plus.FindStringIndex, false, say("may be a space: a form reads it as one, and decodeURIComponent does not. A real plus is %2B."))
	add(0, htmlAmpersand.FindStringIndex, false, say("is how HTML writes &. A server reads the amp; as part of the next name."))
	add(0, legacyEscapes.FindStringIndex, true, func(escapes string) string {
		meaning, _ := percent.LegacyUnescape(escapes) // any fault shows as U+FFFD
		return "comes from JavaScript's old escape(), and URL decoders do not read it. It means " + quote(meaning) + "."
	})
	add(0, findStray, true, say("is not an escape, and strict decoders refuse a stray %. Write a percent sign as %25."))
	add(0, func(s string) []int { _, p := Decode(c, percent.Form, s); return p.extent() }, true,
		say("is not "+c.Name()+". If a character was cut short, restore its other bytes or delete these. If the text is in another charset, "+remedy))
	if !ok && strings.ContainsAny(text, "?=") && strings.ContainsAny(text, "/&") {
		found = append(found, Finding{Problem{Message: "It is read as one value, since " + Unreadable + "."}, false})
	}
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
