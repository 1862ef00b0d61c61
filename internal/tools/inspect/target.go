package inspect

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/percent/percent"
)

// A target is the link or query within what someone pasted. It remembers enough
// to point from its own text back into the original.
type target struct {
	text    string
	isLink  bool
	start   int   // in the original
	dropped []int // for each byte of the original that is left out, the offset in text that follows it
}

// findTarget finds the link in a line of a log. Any other text is a link if it
// starts like one, or has one of marks in what looks like a path.
func findTarget(text, marks string) target {
	if request, ok := requestTarget(text); ok {
		return newLinkTarget(request, true)
	}
	trimmed := strings.TrimLeft(text, " \t\r\n\f")
	if !startsLikeLink(trimmed) && !hasMarkInPath(trimmed, marks) {
		return target{text: text}
	}
	// A browser trims spaces and controls from a link.
	start := len(text) - len(trimmed)
	return newLinkTarget(slice{strings.TrimRightFunc(trimmed, func(r rune) bool { return r <= ' ' }), start}, false)
}

// startsLikeLink reports whether text starts with a slash or with scheme://.
func startsLikeLink(text string) bool { return strings.HasPrefix(text, "/") || schemeLength(text) > 0 }

// schemeLength returns the length of the scheme:// that text starts with, or 0.
func schemeLength(text string) int {
	for i, c := range []byte(text) {
		isLetter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		if !isLetter && (i == 0 || !strings.ContainsRune("0123456789+-.:", rune(c))) {
			if i > 1 && strings.HasPrefix(text[i-1:], "://") {
				return i + len("//")
			}
			break
		}
	}
	return 0
}

// hasMarkInPath reports whether one of marks comes before any = or &, or after a
// slash that does. So next=/a?b is a query, and example.com/a=b?c is a link.
func hasMarkInPath(text, marks string) bool {
	text, _, _ = strings.Cut(text, "&")
	if name, _, _ := strings.Cut(text, "="); !strings.Contains(name, "/") {
		text = name
	}
	return strings.ContainsAny(text, marks)
}

// requestTarget returns the target of the request line that text is, or that it
// holds in quotes: GET /s?q=1 HTTP/1.1.
func requestTarget(text string) (request slice, ok bool) {
	if request, ok := readRequestLine(strings.TrimRight(text, " \r\n")); ok {
		return request, true
	}
	for end := 0; ; {
		open := strings.IndexByte(text[end:], '"')
		if open < 0 {
			return unquotedTarget(text)
		}
		start := end + open + 1
		field := quotedField(text[start:])
		request, ok := readRequestLine(field)
		// In the Common Log Format the request follows the date. If it is garbage,
		// the line has no target, and its referrer must not be taken for one.
		if followsDate := end == 0 && strings.HasSuffix(text[:start], `] "`); ok || followsDate {
			return slice{request.text, start + request.start}, true
		}
		end = min(start+len(field)+1, len(text))
	}
}

// unquotedTarget returns the path after a method, in a line such as
// 10:00:00 GET /s?q=1 200. A method after a ? is part of someone's query.
func unquotedTarget(text string) (request slice, ok bool) {
	before, _, _ := strings.Cut(text, "?")
	space := strings.Index(before, " /")
	if space < 0 || strings.Contains(before[:space], "=") {
		return slice{}, false
	}
	method := before[strings.LastIndexAny(before[:space], " \t")+1 : space]
	target, _, _ := strings.Cut(text[space+1:], " ")
	return slice{target, space + 1}, slices.Contains([]string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}, method)
}

// UnknownLog returns a problem if text looks like a line of a log that has a link
// in quotes, but no request line. That link might be the referrer, so its pairs
// must not be taken for the request's.
func UnknownLog(text string) *Problem {
	before, _, hasQuery := strings.Cut(text, "?")
	quote := strings.LastIndexByte(before, '"')
	if !hasQuery || quote < 0 || startsLikeLink(text) || !startsLikeLink(before[quote+1:]) {
		return nil
	}
	if _, ok := requestTarget(text); ok {
		return nil
	}
	return &Problem{quote, quote + 1, `a link in quotes, but no request line such as "GET /s?q=1 HTTP/1.1": cut the link out first`}
}

// quotedField returns s up to the first quote that no backslash escapes.
func quotedField(s string) string {
	for from := 0; ; {
		quote := strings.IndexByte(s[from:], '"')
		if quote < 0 {
			return s
		}
		field := s[:from+quote]
		if backslashes := len(field) - len(strings.TrimRight(field, `\`)); backslashes%2 == 0 {
			return field
		}
		from += quote + 1
	}
}

// readRequestLine returns the target of a request line (RFC 9112, section 3).
func readRequestLine(line string) (request slice, ok bool) {
	method, rest, _ := strings.Cut(line, " ")
	space := strings.LastIndexByte(rest, ' ')
	if method == "" || strings.ContainsFunc(method, func(r rune) bool { return r < 'A' || r > 'Z' }) || space < 0 {
		return slice{}, false
	}
	version, ok := strings.CutPrefix(rest[space+1:], "HTTP/")
	if !ok || strings.Trim(version, "0123456789.") != "" {
		return slice{}, false
	}
	return slice{rest[:space], len(method) + 1}, true
}

// newLinkTarget drops the tabs and newlines of a link, as a browser does.
// If the link is from a log, it also undoes the log's own escapes.
func newLinkTarget(link slice, fromLog bool) target {
	t := target{text: link.text, isLink: true, start: link.start}
	if !strings.ContainsAny(link.text, "\\\t\r\n") {
		return t
	}
	var out []byte
	for rest := link.text; rest != ""; {
		text, size := rest[:1], 1
		if strings.Contains("\t\r\n", text) {
			text = ""
		} else if fromLog && text == `\` {
			text, size = readLogEscape(rest)
		}
		for range size - len(text) {
			t.dropped = append(t.dropped, len(out))
		}
		out, rest = append(out, text...), rest[size:]
	}
	t.text = string(out)
	return t
}

// readLogEscape reads the backslash that s starts with. nginx and Apache write
// \xHH for a byte, and Apache and JSON write \" and \\. JSON may also have \/ and \u0026.
func readLogEscape(s string) (text string, size int) {
	hexAfter := func(prefix string) (c byte, ok bool) {
		digits, found := strings.CutPrefix(s, prefix)
		if !found || len(digits) < 2 {
			return 0, false
		}
		n, err := strconv.ParseUint(digits[:2], 16, 8)
		return byte(n), err == nil
	}
	if _, ok := hexAfter(`\x`); ok {
		return "%" + s[2:4], 4
	}
	if c, ok := hexAfter(`\u00`); ok {
		return string(rune(c)), 6
	}
	if len(s) > 1 && strings.Contains(`"\/`, s[1:2]) {
		return s[1:2], 2
	}
	return `\`, 1
}

// query returns the query of a link, or else all of the text.
func (t target) query() slice {
	if !t.isLink {
		return slice{t.text, 0}
	}
	return slice{percent.QueryOf(t.text), strings.IndexByte(t.text, '?') + 1}
}

// inOriginal returns a problem in t.text as one in the original text. p may be nil.
func (t target) inOriginal(p *Problem) *Problem {
	if p == nil {
		return nil
	}
	return &Problem{
		t.start + p.Start + sort.SearchInts(t.dropped, p.Start+1),
		t.start + p.End + sort.SearchInts(t.dropped, max(p.End, p.Start+1)),
		p.Message,
	}
}
