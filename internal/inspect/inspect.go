// Package inspect is what the command and the page share: the modes, finding
// the query in what someone pasted, and saying what is wrong with it.
package inspect

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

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
	e, ok := errors.AsType[*percent.Error](err)
	if !ok {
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
var linkStart = regexp.MustCompile(`^\s*(/|[A-Za-z][A-Za-z0-9+.-]*://|[^=&]*(\?|/.*\?))`)

// Pairs parses the query of a link, or a query with or without its ?.
func Pairs(text string, c *percent.Charset) (percent.Params, *Problem) {
	start := 0
	if linkStart.MatchString(text) {
		start = strings.IndexByte(text, '?') + 1
		text = percent.QueryOf(strings.TrimRight(text, " \t\r\n")) // as a browser trims a link
	}
	p, err := c.ParseQuery(percent.Form, text)
	return p, ProblemOf(err, start)
}
