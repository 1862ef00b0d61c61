package percent

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/percent/percent/internal/urls"
)

// A messageRedactor finds the links in the messages of a tree of errors.
type messageRedactor struct {
	keep  []string
	known map[string]bool // the URL of each *url.Error
	odd   []string        // those that have a secret, and whose start or end a message may not show
}

// maxOddURLs keeps the time linear, since a message is searched once for each.
const maxOddURLs = 64

func newMessageRedactor(tree []error, keep []string) *messageRedactor {
	r := &messageRedactor{keep: slices.Clone(keep), known: make(map[string]bool)}
	for _, err := range tree {
		e, ok := err.(*url.Error)
		if !ok || r.known[e.URL] {
			continue
		}
		r.known[e.URL] = true
		isOdd := urls.LeadingScheme(e.URL) == "" || !urls.AllURIChars(e.URL)
		if isOdd && len(r.odd) < maxOddURLs && strings.Contains(RedactURL(e.URL, keep...), hidden) {
			r.odd = append(r.odd, e.URL)
		}
	}
	return r
}

// oddEnds maps each offset in message at which an odd URL starts a word to where it ends.
func (r *messageRedactor) oddEnds(message string) (ends map[int]int) {
	for _, rawURL := range r.odd {
		for from := 0; ; {
			next := strings.Index(message[from:], rawURL)
			if next < 0 {
				break
			}
			start := from + next
			from = start + len(rawURL)
			if start == 0 || strings.Contains(" \t\n\"'(<[=", message[start-1:start]) {
				if ends == nil {
					ends = make(map[int]int)
				}
				ends[start] = max(ends[start], from)
			}
		}
	}
	return ends
}

// A position is what the text so far means for the rest of a message.
type position struct {
	afterParse    bool // this line has had a parse "
	startIsHidden bool // that of the last quoted link
}

// redact returns message with its links redacted.
func (r *messageRedactor) redact(message string) string { return r.redactFrom(position{}, message) }

// redactFrom is redact for the rest of a message. It goes from link to link, and does not
// pair up other quotes, since one stray quote would turn all later ones inside out.
func (r *messageRedactor) redactFrom(at position, message string) string {
	var out strings.Builder
	done := 0 // how much of message is written
	replace := func(start, end int, text string) {
		out.WriteString(message[done:start])
		out.WriteString(text)
		done = end
	}
	oddEnds := r.oddEnds(message)
	for i := 0; i < len(message); i = max(i+1, done) {
		switch c := message[i]; {
		case oddEnds != nil && oddEnds[i] > 0:
			end := oddEnds[i] + len(strings.TrimRight(firstWord(message[oddEnds[i]:]), closers))
			replace(i, end, RedactURL(message[i:end], r.keep...))
		case c == '\n':
			at.afterParse = false
		case c == ':' && strings.HasPrefix(message[i:], "://"):
			if start := done + schemeStart(message[done:i]); start < i {
				rawURL := message[start : i+len(bareLink(message[i:]))]
				replace(start, start+len(rawURL), RedactURL(rawURL, r.keep...))
			}
		case c == '"':
			before := message[:i]
			at.afterParse = at.afterParse || followsParse(before)
			if !at.afterParse && !mayOpenLink(before, message[i+1:]) {
				continue
			}
			end := i + quotedLength(message[i:])
			quoted := message[i:end]
			switch {
			case at.afterParse && strings.HasPrefix(quoted, `": `):
				// This quote may as well close a link that ends in "parse ", so no later one is certain.
				line, _, _ := strings.Cut(message[i:], "\n")
				replace(i, i+len(line), `"`+hidden+`"`)
			// http.Client takes the user of token:password@h for a scheme, and quotes it.
			case at.afterParse || at.startIsHidden && strings.TrimPrefix(message[done:i], ": ") == "unsupported protocol scheme " && quoted != `""`:
				replace(i, end, `"`+hidden+`"`)
			case oddEnds[i+1] < end && r.isQuotedLink(before, quoted):
				redacted := r.redactQuoted(quoted)
				replace(i, end, redacted)
				at.startIsHidden = strings.HasPrefix(redacted[1:], hidden)
			}
		}
	}
	if done == 0 {
		return message
	}
	out.WriteString(message[done:])
	return out.String()
}

// closers are what a sentence may put right after a link.
const closers = `"':;,.)>]`

func firstWord(s string) string {
	if space := strings.IndexFunc(s, unicode.IsSpace); space >= 0 {
		return s[:space]
	}
	return s
}

// bareLink returns the rest of a link that goes on from the :// that s starts with.
func bareLink(s string) string {
	word := firstWord(s)
	if strings.ContainsAny(word[len("://"):], "/?#") {
		return word
	}
	// In "GET http://h:80: 503" the last colon is no part of the port.
	return word[:len("://")+len(strings.TrimRight(word[len("://"):], `"':;,.)>`))]
}

// schemeStart returns where the name of a scheme starts that ends text, or len(text).
func schemeStart(text string) int {
	start := len(text)
	for i := len(text) - 1; i >= 0 && urls.IsSchemeChar(text[i]); i-- {
		if urls.IsLetter(text[i]) {
			start = i
		}
	}
	return start
}

// followsParse allows for a backslash, which a quote has if the whole message was quoted once more.
func followsParse(before string) bool {
	return strings.HasSuffix(strings.TrimRight(before, `\`), "parse ")
}

func startsLikeLink(s string) bool { return strings.HasPrefix(s, "/") || urls.LeadingScheme(s) != "" }

// mayOpenLink reports whether a quote between those texts may open a link. One that ends a word does not.
func mayOpenLink(before, after string) bool {
	if before == "" {
		return true
	}
	last := before[len(before)-1]
	return !urls.IsLetter(last) && !urls.IsDigit(last) && (last != '\\' || startsLikeLink(after))
}

// quotedLength returns the length of the quoted string that s starts with. One that
// is never closed ends with its line, or where the next link opens.
func quotedLength(s string) int {
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '\n':
			return len(urls.TrimEnd(s[:i]))
		case '"':
			if startsLikeLink(s[i+1:]) || followsParse(s[:i]) || followsClientOp(s[:i]) {
				return len(urls.TrimEnd(s[:i]))
			}
			return i + 1
		}
	}
	return len(urls.TrimEnd(s))
}

// clientOps are how the messages of http.Client introduce a link.
var clientOps = []string{"Get ", "Head ", "Post ", "Put ", "Patch ", "Delete ", "Options ", "Location header "}

func followsClientOp(before string) bool {
	return slices.ContainsFunc(clientOps, func(op string) bool { return strings.HasSuffix(before, op) })
}

// isQuotedLink reports whether a quoted string that follows before is a link.
func (r *messageRedactor) isQuotedLink(before, quoted string) bool {
	if startsLikeLink(quoted[1:]) {
		return true
	}
	if rawURL, err := strconv.Unquote(quoted); err == nil && r.known[rawURL] {
		return true
	}
	return strings.ContainsAny(quoted, "?#@") && followsClientOp(before)
}

func (r *messageRedactor) redactQuoted(quoted string) string {
	rawURL, err := strconv.Unquote(quoted)
	if err != nil { // it was put between quotes by hand, or is cut short
		rawURL, isClosed := strings.CutSuffix(quoted[1:], `"`)
		rawURL = `"` + RedactURL(rawURL, r.keep...)
		if isClosed {
			return rawURL + `"`
		}
		return rawURL
	}
	if redacted := RedactURL(rawURL, r.keep...); redacted != rawURL {
		return strconv.Quote(redacted)
	}
	return quoted
}
