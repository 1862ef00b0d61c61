// Package inspect contains the code that the command and the page share. It finds
// the URL in a pasted text, splits it into parts, and explains what is wrong with it.
// Unlike most internal packages, it imports package percent.
package inspect

import (
	"errors"
	"fmt"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/urls"
)

// MaxText is the most bytes that the tools explain. Doing so takes many passes,
// and nobody can read a longer explanation.
const MaxText = 1 << 20

// TooLong is the error message for a longer text.
const TooLong = "the text is over 1 MB, which is too long to explain"

// A Mode is an Encoding as the tools offer it.
type Mode struct {
	Name             string // for the command's -mode
	Encoder, Decoder string // as people know it, in UTF-8
	Purpose          string
	Encoding         *percent.Encoding
}

// Modes lists the modes, the default first.
var Modes = []Mode{
	{"component", "encodeURIComponent", "decodeURIComponent", "for a query value, or any other single value in a URL", percent.Component},
	{"uri", "encodeURI", "decodeURI", "for a whole URL, never for a value", percent.URI},
	{"form", "URLSearchParams", "URLSearchParams", "for a form field; + is a space", percent.Form},
	{"rfc3986", "RFC 3986", "RFC 3986", "for signatures and passwords", percent.RFC3986},
	{"path", "RFC 3986 path", "RFC 3986 path", "for a whole path; slashes are kept", percent.Path},
}

// A Problem is a message about the bytes from Start to End of a text.
type Problem struct {
	Start, End int
	Message    string
}

// ProblemOf returns what an error of package percent says, or nil for any other
// error or none.
func ProblemOf(err error) *Problem {
	if err == nil {
		return nil
	}
	var e *percent.Error
	if !errors.As(err, &e) {
		return nil
	}
	// The tools show a column. An Error that covers nothing leaves its offset out of its message.
	bare := *e
	bare.Offset, bare.Length = 0, 0
	return &Problem{int(e.Offset), int(e.Offset) + e.Length, strings.TrimPrefix(bare.Error(), "percent: ")}
}

// shifted returns p as seen from a text that has n more bytes in front. p may be nil.
func (p *Problem) shifted(n int) *Problem {
	if p == nil {
		return nil
	}
	return &Problem{p.Start + n, p.End + n, p.Message}
}

func isAlnum(c byte) bool { return urls.IsLetter(c) || urls.IsDigit(c) }

// shorten returns s, or its first n characters and an ellipsis.
func shorten(s string, n int) string {
	if short := fmt.Sprintf("%.*s", n, s); len(short) < len(s) {
		return short + "…"
	}
	return s
}
