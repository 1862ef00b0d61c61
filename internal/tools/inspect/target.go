package inspect

import (
	"errors"
	"regexp"
	"sort"
	"strings"

	"github.com/percent/percent/internal/urls"
)

// A Source says where a text comes from. That decides what white space in it means.
type Source uint8

const (
	Typed Source = iota // an argument or the page, where a space is part of the URL
	Line                // a line of standard input, where a space probably starts a log's next field
)

// A target is the URL or query in a text. It can map its offsets back to that original text.
type target struct {
	text    string
	isURL   bool
	start   int   // in the original
	dropped []int // for each byte of the original that is left out, the offset in text that follows it
}

var (
	errNotOneRequest = errors.New("the text contains an HTTP version, but not exactly one valid request such as GET /s?q=1 HTTP/1.1")
	errNotURL        = errors.New("the text is not a URL, a query or a request")
	errSeveralFields = errors.New("the line seems to contain several fields of a log")
	errSeveralURLs   = errors.New("the text contains more than one URL; enter one URL at a time")

	// grep puts a file name before a line, so /var/a.csv:GET,/s?q=1,200 starts like a path.
	fieldsInPath = regexp.MustCompile(`^[^?:]*:[^/?][^?]*[,|](\w+=)?(\w+:/)?/`)
	laterURL     = regexp.MustCompile(`[\r\n][ \t<"]*[A-Za-z][A-Za-z0-9+.:-]*://`)
)

// findTarget reads text as a request, or else as one URL or query, by the rules in docs/tools.md.
// Text without a scheme or a leading slash is a URL if its path ends with one of marks.
func findTarget(text string, source Source, marks string) (target, error) {
	start := len(text) - len(urls.TrimStart(text))
	text = urls.TrimEnd(text[start:])
	if source == Typed && laterURL.MatchString(text) {
		return target{}, errSeveralURLs
	}
	if t, err := findRequest(text, start); err != nil || t.text != "" {
		return t, err
	}
	if n := len(text); n >= 2 && (text[0] == '<' && text[n-1] == '>' || text[0] == '"' && text[n-1] == '"') {
		text, start = text[1:n-1], start+1 // RFC 3986, appendix C
	}
	t := target{isURL: startsLikeURL(text) || hasMarkInPath(text, marks), start: start}
	if lead := text[:strings.IndexAny(text+"=", "?=")]; !startsLikeURL(text) && (strings.ContainsAny(lead, `,;|{`) || hasSpaceOrQuote(lead)) {
		return target{}, errNotURL
	}
	if source == Line && (hasSpaceOrQuote(text) || t.isURL && fieldsInPath.MatchString(text)) {
		return target{}, errSeveralFields
	}
	kept := make([]byte, 0, len(text))
	for _, c := range []byte(text) {
		if c == '\r' || c == '\n' || c == '\t' && t.isURL {
			t.dropped = append(t.dropped, len(kept))
		} else {
			kept = append(kept, c)
		}
	}
	t.text = string(kept)
	return t, nil
}

func hasSpaceOrQuote(s string) bool {
	return strings.ContainsFunc(s, func(c rune) bool { return c <= ' ' || c == '"' })
}

// startsLikeURL reports whether text starts with a slash or with scheme://.
func startsLikeURL(text string) bool {
	return strings.HasPrefix(text, "/") || hasScheme(urls.CutHead(text))
}

func hasScheme(h urls.Head) bool { return h.Scheme != "" && strings.HasPrefix(h.Slashes, "//") }

// hasMarkInPath reports whether one of marks comes before any = or &, or after a
// slash that does. So next=/a?b is a query, and example.com/a=b?c is a URL.
func hasMarkInPath(text, marks string) bool {
	text, _, _ = strings.Cut(text, "&")
	if name, _, _ := strings.Cut(text, "="); !strings.Contains(name, "/") {
		text = name
	}
	return strings.ContainsAny(text, marks)
}

// inOriginal converts a problem in t.text to a problem in the original text. p may be nil.
func (t *target) inOriginal(p *Problem) *Problem {
	if p == nil {
		return nil
	}
	return &Problem{
		t.start + p.Start + sort.SearchInts(t.dropped, p.Start+1),
		t.start + p.End + sort.SearchInts(t.dropped, max(p.End, p.Start+1)),
		p.Message,
	}
}
