// Package inspect is what the command and the page share: the modes, finding
// the query in what someone pasted, and saying what is wrong with it.
package inspect

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/charset"
)

// A Mode is an Encoding as the tools offer it.
type Mode struct {
	Name, Use string
	Encoding  *percent.Encoding
}

// Modes lists the modes, the default first.
var Modes = []Mode{
	{"component", "one value", percent.Component},
	{"uri", "a whole address", percent.URI},
	{"form", "a form field", percent.Form},
	{"rfc3986", "for signatures", percent.RFC3986},
	{"path", "a whole path", percent.Path},
}

// UTF8 is the default charset. Its label cannot be unknown.
var UTF8, _ = percent.LookupCharset("utf-8")

// CharsetNames lists the charsets, UTF-8 first.
func CharsetNames() (names []string) {
	for _, c := range charset.All() {
		names = append(names, c.Name())
	}
	return names
}

// A Problem is something to say about the bytes from Start to End of a text.
type Problem struct {
	Start, End int
	Message    string
}

// ProblemOf returns what an error of package percent says about the part of a
// text that starts at base. It returns nil for any other error, or none.
func ProblemOf(err error, base int) *Problem {
	var e *percent.Error
	if !errors.As(err, &e) {
		return nil
	}
	// The tools show a column in place of the offset, and mark what is quoted.
	cause, rest, _ := strings.Cut(strings.TrimPrefix(e.Error(), "percent: "), fmt.Sprint(" at offset ", e.Offset))
	quote, _ := strconv.Unquote(strings.TrimPrefix(cause, e.Err.Error()+" "))
	start := base + int(e.Offset)
	return &Problem{start, start + len(quote), cause + rest}
}

// A text is a link if it starts like one, or if its path or its ? comes before
// any = or &. So next=/a?b is a query, and example.com/a=b?c a link.
var linkStart = regexp.MustCompile(`^\s*(/|[A-Za-z][A-Za-z0-9+.-]*://|[^=&]*(\?|/[^&]*\?))`)

// Pairs parses the query of a link, or a query with or without its ?.
func Pairs(text string, c *percent.Charset) (percent.Params, *Problem) {
	start := 0
	if linkStart.MatchString(text) {
		start = strings.IndexByte(text, '?') + 1
		text = percent.QueryOf(strings.TrimRight(text, " \t\r\n")) // as a browser trims a link
	}
	p, err := read(c, text, func(s string) (percent.Params, error) { return c.ParseQuery(percent.Form, s) })
	return p, ProblemOf(err, start)
}

// Decode is c.Decode for text that someone pasted.
func Decode(c *percent.Charset, e *percent.Encoding, text string) (string, error) {
	return read(c, text, func(s string) (string, error) { return c.Decode(e, s) })
}

var nonASCII = regexp.MustCompile(`[[:^ascii:]]+`)

// read decodes pasted text. Its unescaped characters are UTF-8, not bytes of c,
// so they are first encoded in c, as a browser would before it sent them.
func read[T any](c *percent.Charset, text string, decode func(string) (T, error)) (T, error) {
	if c == UTF8 || utf8.RuneCountInString(text) == len(text) || !utf8.ValidString(text) {
		return decode(text)
	}
	result, _ := decode(nonASCII.ReplaceAllStringFunc(text, func(s string) string {
		s, _ = c.Encode(percent.RFC3986, s)
		return s
	}))
	// Those calls' offsets are not the text's, so find the faults on their own.
	_, err := decode(blank(nonASCII, text))
	if err == nil {
		_, err = c.Encode(percent.RFC3986, text)
	}
	return result, err
}

// blank returns text with a space for each byte that re matches.
func blank(re *regexp.Regexp, text string) string {
	return re.ReplaceAllStringFunc(text, func(s string) string { return strings.Repeat(" ", len(s)) })
}
