package inspect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/percent/percent"
)

var legacyEscapes = regexp.MustCompile(`(%u[[:xdigit:]]{4})+`)

// A Finding is something suspicious about encoded text.
type Finding struct {
	Problem
	IsFault bool // a decoder's error would say the same
}

// Findings says what is suspicious about text as encoded input in c: the first
// case of each kind, in order. remedy tells how to choose another charset.
func Findings(text string, c *percent.Charset, remedy string) (found []Finding) {
	t := findTarget(text, "?#")
	text = t.text
	add := func(start, end int, isFault bool, message string) {
		found = append(found, Finding{*t.inOriginal(&Problem{start, end, quote(text[start:end]) + " " + message}), isFault})
	}
	afterPath := 0 // in a path, a + is always a plus
	if t.isLink {
		afterPath = strings.IndexAny(text+"?", "?#")
	}
	if i := strings.IndexByte(text[afterPath:], '+'); i >= 0 {
		add(afterPath+i, afterPath+i+1, false, "may be a space: a form reads it as one, and decodeURIComponent does not. A real plus is %2B.")
	}
	if i := strings.Index(text, "&amp;"); i >= 0 {
		add(i, i+len("&amp;"), false, "is how HTML writes &. A server reads the amp; as part of the next name.")
	}
	if at := legacyEscapes.FindStringIndex(text); at != nil {
		meaning, _ := percent.LegacyUnescape(text[at[0]:at[1]]) // any fault shows as U+FFFD
		add(at[0], at[1], false, "comes from JavaScript's old escape(), and URL decoders do not read it. It means "+quote(meaning)+".")
	}
	// Blank out what the last finding covers, so that it is not also a stray %.
	blanked := legacyEscapes.ReplaceAllStringFunc(text, func(s string) string { return strings.Repeat(" ", len(s)) })
	if _, err := escapesOnly.Decode(blanked); err != nil {
		p := ProblemOf(err)
		add(p.Start, p.End, true, "is not an escape, and strict decoders refuse a stray %. A real percent sign is %25.")
	}
	if _, p := Decode(c, percent.Form, text); p != nil {
		add(p.Start, p.End, true, "is not "+c.Name()+": the text is cut short, binary, or in another charset. "+remedy)
	}
	slices.SortStableFunc(found, func(a, b Finding) int { return cmp.Compare(a.Start, b.Start) })
	return found
}

// quote returns s in quotes, cut short if it is long.
func quote(s string) string { return `"` + Visible(shorten(s, 45)) + `"` }
