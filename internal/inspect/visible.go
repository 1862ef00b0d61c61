package inspect

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Visible returns s with Go's escapes for all that would not show as itself:
// controls, invisible and direction marks, bytes that are not UTF-8, and \.
func Visible(s string) string {
	return escapeIf(s, goEscape, func(r rune) bool { return r == '\\' || isInvisible(r) })
}

// Harmless is like Visible, but escapes only what could drive a terminal.
func Harmless(s string) string {
	return escapeIf(s, goEscape, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' })
}

// VisibleJSON returns the same JSON, with escapes for what would not show as itself.
func VisibleJSON(s string) string {
	return escapeIf(s, jsonEscape, func(r rune) bool { return r != '\n' && isInvisible(r) })
}

func isInvisible(r rune) bool {
	return !unicode.IsPrint(r) || unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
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

func escapeIf(s string, escape func(char string) string, hidden func(rune) bool) string {
	var b strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if hidden(r) || r == utf8.RuneError && size == 1 {
			b.WriteString(escape(s[:size]))
		} else {
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}
