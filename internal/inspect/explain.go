package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
)

// A Character is one that is escaped: "€", "E2 82 AC" and "%E2%82%AC".
type Character struct{ Char, Bytes, Triplets string }

var (
	escapesOnly = percent.Component.Binary() // its one fault is a stray %
	anyBytes    = escapesOnly.Lenient()
)

// Unescaped returns the bytes that text stands for, with + left as it is.
func Unescaped(text string) string {
	s, _ := anyBytes.Decode(text) // it has no faults
	return s
}

var (
	escapeRun  = regexp.MustCompile(`(%[[:xdigit:]]{2})+`)
	everything = percent.RFC3986.Escaping(percent.Unreserved)
)

// Characters lists once each character that text holds as an escape, and each
// other one that some mode would escape.
func Characters(text string) (list []Character) {
	seen := make(map[string]bool)
	add := func(s string, escaped bool) {
		for s != "" {
			_, size := utf8.DecodeRuneInString(s)
			char := s[:size]
			if s = s[size:]; seen[char] || !escaped && isKept(char) {
				continue
			}
			seen[char] = true
			shown := strings.ReplaceAll(Visible(char), " ", "space")
			list = append(list, Character{shown, fmt.Sprintf("% X", char), everything.Encode(char)})
		}
	}
	done := 0
	for _, run := range escapeRun.FindAllStringIndex(text, -1) {
		add(text[done:run[0]], false)
		add(Unescaped(text[run[0]:run[1]]), true)
		done = run[1]
	}
	add(text[done:], false)
	return list
}

func isKept(char string) bool {
	return !slices.ContainsFunc(Modes, func(m Mode) bool { return m.Encoding.Encode(char) != char })
}

var (
	twice  = regexp.MustCompile(`(%(25)+([[:xdigit:]]{2}|u[[:xdigit:]]{4}))+`)
	legacy = regexp.MustCompile(`(%u[[:xdigit:]]{4})+`)
)

// Findings says what is suspicious about text as encoded input in c: the first
// case of each kind, in order. remedy tells how to choose another charset.
func Findings(text string, c *percent.Charset, remedy string) (found []Problem) {
	add := func(start, end int, format string, args ...any) {
		found = append(found, Problem{start, end, quote(text[start:end]) + " " + fmt.Sprintf(format, args...)})
	}
	if at := twice.FindStringIndex(text); at != nil {
		once := Unescaped(text[at[0]:at[1]])
		add(at[0], at[1], "looks encoded twice: it decodes to %s, and that to %s.", quote(once), quote(decodeAgain(once, c)))
	}
	if i := strings.IndexByte(text, '+'); i >= 0 {
		add(i, i+1, "may be a space: a form reads it as one, and decodeURIComponent does not. A real plus is %%2B.")
	}
	if at := legacy.FindStringIndex(text); at != nil {
		add(at[0], at[1], "comes from JavaScript's old escape(), and URL decoders do not read it. It means %s.", quote(decodeAgain(text[at[0]:at[1]], c)))
	}
	// Blank out what the last finding covers, so that it is not also a stray %.
	if _, err := escapesOnly.Decode(blank(legacy, text)); err != nil {
		p := ProblemOf(err, 0)
		add(p.Start, p.End, "is not an escape, and strict decoders refuse a stray %%. A real percent sign is %%25.")
	}
	if _, err := Decode(c, percent.Form, text); errors.Is(err, percent.ErrInvalidText) {
		p := ProblemOf(err, 0)
		add(p.Start, p.End, "is not %s: the text is cut short, binary, or in another charset. %s", c.Name(), remedy)
	}
	slices.SortStableFunc(found, func(a, b Problem) int { return cmp.Compare(a.Start, b.Start) })
	return found
}

// decodeAgain gives its best reading of s. Any fault shows in it as U+FFFD.
func decodeAgain(s string, c *percent.Charset) string {
	if legacy.MatchString(s) {
		s, _ = percent.LegacyUnescape(s)
	} else {
		s, _ = c.Decode(percent.Form, s)
	}
	return s
}

// quote returns s in quotes, cut short if it is long.
func quote(s string) string {
	if short := fmt.Sprintf("%.45s", s); short != s {
		s = short + "…"
	}
	return `"` + Visible(s) + `"`
}
