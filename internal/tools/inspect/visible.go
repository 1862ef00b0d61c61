package inspect

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/percent/percent/internal/visible"
)

// Visible returns s with Go's escapes for all that would not show as itself:
// controls, invisible and direction marks, bytes that are not UTF-8, and \.
func Visible(s string) string {
	return escapeIf(s, goEscape, func(before, r rune) bool { return r == '\\' || isHidden(before, r) })
}

// Harmless is like Visible, but escapes only what could drive a terminal or
// reorder the text on it. It leaves tabs and newlines.
func Harmless(s string) string {
	return escapeIf(s, goEscape, func(_, r rune) bool { return isControl(r) && r != '\n' && r != '\t' })
}

// OneLine is like Harmless, but escapes tabs and newlines too. s must be valid UTF-8.
func OneLine(s string) string {
	if !hasControl(s) {
		return s // query -get asks this of every line of a log
	}
	return escapeIf(s, goEscape, func(_, r rune) bool { return isControl(r) })
}

// hasControl is a faster strings.ContainsFunc(s, isControl).
func hasControl(s string) bool {
	for i, c := range []byte(s) {
		if startsControl[c] && (c < utf8.RuneSelf || isControl(firstRune(s[i:]))) {
			return true
		}
	}
	return false
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

// startsControl marks the bytes that start U+0000 to U+001F, U+007F to U+009F, U+061C, and the direction marks from U+200E on.
var startsControl = func() (table [256]bool) {
	for c := range table {
		table[c] = c < ' ' || c == 0x7F || c == 0xC2 || c == 0xD8 || c == 0xE2
	}
	return table
}()

// VisibleJSON returns the same JSON, with escapes for what would not show as itself.
func VisibleJSON(s string) string {
	return escapeIf(s, jsonEscape, func(before, r rune) bool { return r != '\n' && isHidden(before, r) })
}

func isControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

const (
	nonJoiner     = '\u200C'
	joiner        = '\u200D'
	emojiSelector = '\uFE0F'
)

// isHidden reports whether r would go unseen after the character before it.
// A selector or joiner does show, in the shape of an emoji or a letter that it follows.
func isHidden(before, r rune) bool {
	if r == ' ' || visible.Is(r) {
		return false
	}
	shapes := r == joiner || r == nonJoiner || unicode.Is(unicode.Variation_Selector, r)
	hasShape := before > unicode.MaxASCII && visible.Is(before) || before == emojiSelector && r == joiner
	return !shapes || !hasShape
}

func goEscape(char string) string {
	quoted := strconv.QuoteToASCII(char)
	return quoted[1 : len(quoted)-1]
}

func jsonEscape(char string) (escaped string) {
	for _, unit := range utf16.Encode([]rune(char)) {
		escaped += fmt.Sprintf(`\u%04x`, unit)
	}
	return escaped
}

// singledOut cuts s into each character that is picked or is not UTF-8, for
// which it gives true, and the stretches between those.
func singledOut(s string, picked func(before, r rune) bool) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		done, before := 0, rune(0)
		for i := 0; i < len(s); {
			r, size := utf8.DecodeRuneInString(s[i:])
			if picked(before, r) || r == utf8.RuneError && size == 1 {
				if done < i && !yield(s[done:i], false) || !yield(s[i:i+size], true) {
					return
				}
				done = i + size
			}
			i, before = i+size, r
		}
		if done < len(s) {
			yield(s[done:], false)
		}
	}
}

func escapeIf(s string, escape func(char string) string, picked func(before, r rune) bool) string {
	var b strings.Builder
	for text, isPicked := range singledOut(s, picked) {
		if isPicked {
			text = escape(text)
		} else if len(text) == len(s) {
			return s
		}
		b.WriteString(text)
	}
	return b.String()
}
