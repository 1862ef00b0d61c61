package inspect

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/codec"
)

// maxLayers is how many times one value is decoded.
const maxLayers = 8

// A Layer is the result of decoding a value once more.
type Layer struct{ Value, Note string }

// peel adds the further layers of a part's value. It stops at a URL, whose escapes
// belong to its own parts. It returns the innermost value.
func (r *partReader) peel(part *Part) (value string) {
	for value = part.Value; len(part.Layers) < maxLayers-1 && !startsLikeURL(value); {
		e := r.writerOf(value)
		if e == nil {
			break
		}
		inner, problem := Decode(r.charset, e, value)
		// One escape in lower case is more often a word, as in 100%face, than text in another charset.
		if problem == nil || strings.Count(value, "%") > 1 || hasCapitalEscape(value) {
			r.addSample(part, sample{value, e, false, problem == nil})
		}
		if problem != nil {
			break
		}
		value = inner
		part.Layers = append(part.Layers, Layer{value, noteFor(len(part.Layers) + 2)})
	}
	if legacyEscapes.MatchString(value) {
		// After an error in either call, the two texts differ.
		text, _ := percent.LegacyUnescape(value)
		if written, _ := percent.LegacyEscape(text); written == value {
			part.Layers = append(part.Layers, Layer{text, "as JavaScript's unescape() reads it"})
		}
	}
	return value
}

func hasCapitalEscape(s string) bool {
	digits := s[strings.IndexByte(s, '%'):][:len("%XX")]
	return digits == strings.ToUpper(digits)
}

func noteFor(layers int) string {
	switch layers {
	case 2:
		return "encoded twice"
	case maxLayers:
		return "encoded " + strconv.Itoa(layers) + " times or more"
	}
	return "encoded " + strconv.Itoa(layers) + " times"
}

// writerOf returns an Encoding that could have written s, if s has an escape, or else nil.
func (r *partReader) writerOf(s string) *percent.Encoding {
	if !strings.Contains(s, "%") {
		return nil
	}
	mayBeLegacy := r.charset != UTF8 || !utf8.ValidString(unescaped(s))
	// Form comes before URI, so that a + is a space unless a reserved character beside it is kept too.
	for _, e := range []*percent.Encoding{percent.Component, percent.Form, percent.Path, percent.URI} {
		if couldWrite(e, s, mayBeLegacy) {
			return e
		}
	}
	return nil
}

// disputed are the characters that some encoders of values keep, and others escape.
const disputed = "!'()*~-._:,$@[]"

// couldWrite reports whether s escapes just the bytes that e does. A disputed one may
// go either way, but not both. In a legacy charset, so may a character's second byte.
func couldWrite(e *percent.Encoding, s string, mayBeLegacy bool) bool {
	var buf [len("%XX")]byte
	wasEscaped := make(map[byte]bool)
	for i, afterHigh := 0, false; i < len(s); i++ {
		c, isEscaped := codec.EscapeAt(s, i)
		switch {
		case isEscaped:
			i += len("XX")
		case s[i] == ' ':
			return false
		case s[i] == '+' && e == percent.Form:
			c = ' '
		default:
			c = s[i]
		}
		escapes := len(e.AppendEncode(buf[:0], []byte{c})) > 1
		if strings.IndexByte(disputed, c) >= 0 {
			if _, isSeen := wasEscaped[c]; !isSeen {
				wasEscaped[c] = isEscaped
			}
			escapes = wasEscaped[c]
		}
		if isSecondByte := mayBeLegacy && afterHigh && isAlnum(c); escapes != isEscaped && !isSecondByte {
			return false
		}
		afterHigh = c >= utf8.RuneSelf
	}
	return true
}
