package inspect

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
)

// A Character is one that is escaped: "€", "E2 82 AC" and "%E2%82%AC".
// Char is one byte, if that is no character.
type Character struct{ Char, Bytes, Escaped string }

// A Direction says whether a text is to be encoded, decoded, or either.
type Direction uint8

const (
	Encoding Direction = 1 << iota
	Decoding
)

const maxCharacters = 1000

var everything = percent.RFC3986.Escaping(percent.Unreserved)

// Characters lists characters of text, once each, with their bytes in c. For
// Encoding they are the characters that some mode would escape, and for Decoding the
// characters that are escaped in text. omitted is the number of characters over the limit.
func Characters(text string, c *percent.Charset, d Direction) (list []Character, omitted int) {
	t := characterTable{charset: c, seen: make(map[string]bool)}
	if d&Decoding != 0 && c.Name() == "ISO-2022-JP" && lastShift(unescaped(text)) != "" {
		// Its bytes mean nothing without the shifts around them, so go by the decoded text.
		text, _ = Decode(c, lenient, text)
		d = Encoding
	}
	for text != "" {
		_, size := utf8.DecodeRuneInString(text)
		if d&Decoding != 0 && startsWithEscape(text) {
			size = t.addEscaped(text)
		} else if d&Encoding != 0 {
			t.addUnescaped(text[:size])
		}
		text = text[size:]
	}
	listed := min(len(t.list), maxCharacters)
	return t.list[:listed], len(t.list) - listed
}

func startsWithEscape(text string) bool {
	return len(text) >= 3 && text[0] == '%' && len(unescaped(text[:3])) == 1
}

type characterTable struct {
	charset *percent.Charset
	seen    map[string]bool
	list    []Character
}

// addUnescaped lists a character that is not escaped yet, unless every mode keeps it.
func (t *characterTable) addUnescaped(char string) {
	if t.seen[char] || !slices.ContainsFunc(Modes, func(m Mode) bool { return m.Encoding.Encode(char) != char }) {
		return
	}
	escaped, err := t.charset.Encode(everything, char)
	if err != nil {
		reference, _ := t.charset.Encode(percent.Component, char)
		t.seen[char], t.list = true, append(t.list, Character{char, "none", reference})
		return
	}
	t.add(char, unescaped(escaped))
}

// addEscaped lists the character that text starts with, and returns how much of
// text encodes it. Its later bytes need not be escaped: %83J is one in Shift_JIS.
func (t *characterTable) addEscaped(text string) (size int) {
	for n := 0; n < utf8.UTFMax && size < len(text) && text[size] < utf8.RuneSelf; n++ {
		size++
		if startsWithEscape(text[size-1:]) {
			size += 2
		}
		if char, err := t.charset.Decode(percent.Component, text[:size]); err == nil {
			t.add(char, unescaped(text[:size]))
			return size
		}
	}
	t.add(unescaped(text[:3]), unescaped(text[:3])) // a byte that is no character
	return 3
}

func (t *characterTable) add(char, bytes string) {
	if t.seen[char] {
		return
	}
	// Write a byte that stands alone as an escape even if some mode keeps it.
	escaped := percent.Component.Encode(bytes)
	if len(bytes) == 1 {
		escaped = everything.Encode(bytes)
	}
	t.seen[char], t.list = true, append(t.list, Character{char, fmt.Sprintf("% X", bytes), escaped})
}

// Label returns the character as a terminal can show it.
func (c Character) Label() string {
	if c.Char == `\` {
		return c.Char
	}
	return strings.ReplaceAll(Visible(c.Char), " ", "space")
}
