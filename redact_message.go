package percent

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/percent/percent/internal/links"
)

// A messageRedactor finds the links in the messages of a tree of errors.
type messageRedactor struct {
	keep  []string
	known *strings.Replacer // the URL of each *url.Error that the text alone does not show to be a link
}

func newMessageRedactor(tree []error, keep []string) messageRedactor {
	var replacements []string
	for _, err := range tree {
		e, ok := err.(*url.Error)
		if !ok || links.LeadingScheme(e.URL) != "" && !strings.ContainsFunc(e.URL, unicode.IsSpace) {
			continue
		}
		if redacted := RedactURL(e.URL, keep...); redacted != e.URL {
			replacements = append(replacements, strconv.Quote(e.URL), strconv.Quote(redacted), e.URL, redacted)
		}
	}
	r := messageRedactor{keep: slices.Clone(keep)}
	if replacements != nil {
		r.known = strings.NewReplacer(replacements...)
	}
	return r
}

// changes reports whether the message of err has anything to hide.
func (r messageRedactor) changes(err error) bool {
	message := err.Error()
	return r.redact(message, false) != message
}

// redact returns message with its links redacted. afterParse says that it goes on
// from a parse " on the same line.
func (r messageRedactor) redact(message string, afterParse bool) string {
	if r.known != nil {
		message = r.known.Replace(message)
	}
	var out strings.Builder
	for line := range strings.Lines(message) {
		r.writeLine(&out, line, afterParse)
		afterParse = false
	}
	return out.String()
}

// writeLine goes from link to link. It does not pair up other quotes, since one
// stray quote would then turn all the later ones inside out.
func (r messageRedactor) writeLine(out *strings.Builder, line string, afterParse bool) {
	done := 0 // how much of line is written
	replace := func(start, end int, text string) {
		out.WriteString(line[done:start])
		out.WriteString(text)
		done = end
	}
	for i := 0; i < len(line); i = max(i+1, done) {
		switch {
		case line[i] == '"':
			afterParse = afterParse || followsParse(line[:i])
			// A quote is escaped if the whole message was quoted once more. A scheme:// after it is found below.
			if isEscaped := i > 0 && line[i-1] == '\\'; isEscaped && !afterParse && !strings.HasPrefix(line[i+1:], "/") {
				continue
			}
			switch end := quoteEnd(line, i); {
			case afterParse:
				replace(i, end, `"`+hidden+`"`)
			case isQuotedLink(line[i+1:end], line[end:]):
				replace(i, end, r.redactQuoted(line[i:end]))
			}
		case strings.HasPrefix(line[i:], "://"):
			start, end := done+schemeStart(line[done:i]), len(line)
			if start == i {
				continue
			}
			if space := strings.IndexFunc(line[i:], unicode.IsSpace); space >= 0 {
				end = i + space
			}
			replace(start, end, RedactURL(line[start:end], r.keep...))
		}
	}
	out.WriteString(line[done:])
}

// quoteEnd returns where the quoted string that opens at line[open] ends: after
// its closing quote. One that is never closed ends with the line, or where the next link opens.
func quoteEnd(line string, open int) int {
	for i := open + 1; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case '"':
			if followsParse(line[open:i]) || startsLikeLink(line[i+1:]) {
				return len(links.TrimEnd(line[:i]))
			}
			return i + 1
		}
	}
	return len(links.TrimEnd(line))
}

func followsParse(before string) bool {
	return strings.HasSuffix(strings.TrimRight(before, `\`), "parse ")
}

func startsLikeLink(s string) bool { return strings.HasPrefix(s, "/") || links.LeadingScheme(s) != "" }

// isQuotedLink reports whether the text after an opening quote is a link. If it
// does not start like one, http.Client says so right after it.
func isQuotedLink(text, after string) bool {
	return startsLikeLink(text) ||
		strings.HasPrefix(after, ": unsupported protocol scheme") || strings.HasPrefix(after, ": http: no Host")
}

func (r messageRedactor) redactQuoted(quoted string) string {
	link, err := strconv.Unquote(quoted)
	if err != nil { // it was put between quotes by hand, or is cut short
		link, isClosed := strings.CutSuffix(quoted[1:], `"`)
		if link = `"` + RedactURL(link, r.keep...); isClosed {
			return link + `"`
		}
		return link
	}
	if redacted := RedactURL(link, r.keep...); redacted != link {
		return strconv.Quote(redacted)
	}
	return quoted
}

// schemeStart returns where the name of a scheme starts that ends text, or len(text).
func schemeStart(text string) int {
	start := len(text)
	for i := len(text) - 1; i >= 0 && links.IsSchemeChar(text[i]); i-- {
		if links.IsLetter(text[i]) {
			start = i
		}
	}
	return start
}
