package percent

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/percent/percent/internal/urls"
)

// A messageRedactor hides the secrets in the messages of one tree of errors.
type messageRedactor struct {
	keep      []string
	knownURLs []string // URLs with a secret, which redactWords might not find whole
	causes    []string // the causes of errors of url.Parse, which quote parts of the URL
	hosts     []string // schemes, hosts and ports that may be parts of a password
}

const (
	quotes   = "\"'`"
	punycode = "xn--" // starts the form in which a client looks up a non-ASCII host
)

// redact returns message without its secrets. It also looks inside quoted strings, up to three deep.
func (r *messageRedactor) redact(message string) string { return r.redactToDepth(message, 3) }

func (r *messageRedactor) redactToDepth(message string, depth int) string {
	message = r.redactQuoted(message, depth)
	for _, cause := range r.causes {
		message = strings.ReplaceAll(message, cause, hideQuoted(cause))
	}
	message = r.redactKnown(message, r.knownURLs, true)
	message = r.redactWords(message)
	return r.redactKnown(message, r.hosts, false)
}

// learn returns the redacted URL of a *url.Error, and remembers what to hide elsewhere in the message.
func (r *messageRedactor) learn(op, rawURL string) string {
	redacted, scheme := RedactURL(rawURL, r.keep...), urls.LeadingScheme(rawURL)
	if (scheme == "" || !urls.AllURIChars(rawURL)) && (op == "parse" || strings.Contains(redacted, hidden)) {
		quoted := strconv.Quote(rawURL)
		r.knownURLs = remember(remember(r.knownURLs, rawURL), quoted[1:len(quoted)-1])
	}
	if op == "parse" {
		return hidden
	}
	if name, ok := urls.SchemeName(rawURL); ok && strings.HasPrefix(redacted, hidden) {
		r.hosts = remember(r.hosts, name) // for token:password@h, the client quotes the scheme "token"
	}
	if strings.TrimPrefix(redacted, scheme) == hidden { // for https://u:p@ss#1@h, the client says "lookup ss"
		_, hostAndPort := urls.CutUserinfo(urls.CutHead(urls.Cut(rawURL).Head).Authority)
		host, port, _ := urls.CutPort(hostAndPort)
		r.hosts = remember(remember(r.hosts, host), port)
		if strings.Contains(host, "%") {
			r.hosts = remember(r.hosts, punycode)
		}
	}
	return redacted
}

// remember adds text to list. Longer texts go first, because a shorter one may be part of them.
// The limit keeps the time linear, because a message is searched for each text.
func remember(list []string, text string) []string {
	if text != "" && len(list) < 128 && !slices.Contains(list, text) {
		list = append(list, text)
		slices.SortStableFunc(list, func(a, b string) int { return len(b) - len(a) })
	}
	return list
}

// redactQuoted finds the messages of *url.Errors, which have the form Op "URL": cause.
// A string with escapes may be a whole quoted message, so it is unquoted and redacted.
func (r *messageRedactor) redactQuoted(message string, depth int) string {
	return rewrite(message, func(before, rest string) (int, int, string) {
		if rest[0] != '"' || strings.HasSuffix(before, `\`) {
			return 0, 0, ""
		}
		quoted, _ := strconv.QuotedPrefix(rest)
		text, _ := strconv.Unquote(quoted)
		redacted, after := text, rest[len(quoted):]
		if cause := parseErrorAt(before, text, after); cause != "" {
			r.causes = remember(r.causes, cause[len(": "):])
			return 0, len(quoted + cause), strconv.Quote(r.learn("parse", text)) + hideQuoted(cause)
		} else if isClientURL(before, text, after) {
			redacted = r.learn("Get", text)
		} else if hasEscapes := strings.Contains(quoted, `\`); hasEscapes && urls.LeadingScheme(text) != "" {
			redacted = RedactURL(text, r.keep...) // a newline or a tab in it does not end the URL
		} else if hasEscapes && depth > 0 {
			redacted = r.redactToDepth(text, depth-1)
		}
		if redacted == text {
			return 0, 0, ""
		}
		return 0, len(quoted), strconv.Quote(redacted)
	})
}

// parseErrorAt returns the start of after, if that is the very error that net/url gives for text.
func parseErrorAt(before, text, after string) (cause string) {
	if !strings.HasSuffix(before, "parse ") {
		return ""
	}
	for _, parse := range [...]func(string) (*url.URL, error){url.Parse, url.ParseRequestURI} {
		_, err := parse(text)
		if e, ok := err.(*url.Error); ok && strings.HasPrefix(after, ": "+e.Err.Error()) {
			return ": " + e.Err.Error()
		}
	}
	return ""
}

// hideQuoted hides every quoted string in the cause of an error of url.Parse.
func hideQuoted(cause string) string {
	return rewrite(cause, func(_, rest string) (int, int, string) {
		if rest[0] != '"' {
			return 0, 0, ""
		}
		quoted, _ := strconv.QuotedPrefix(rest)
		return 0, len(cmp.Or(quoted, rest)), `"` + hidden + `"`
	})
}

// isClientURL reports whether a quoted text is the URL in an error of http.Client.
func isClientURL(before, text, after string) bool {
	before, hasSpace := strings.CutSuffix(before, " ")
	op := before[max(len(strings.TrimRight(before, "abcdefghijklmnopqrstuvwxyz-"))-1, 0):]
	switch head, _, hasQuery := strings.Cut(text, "?"); {
	case !hasSpace || !strings.HasPrefix(after, ": "):
		return false
	case strings.HasPrefix(after, ": unsupported protocol scheme "), strings.HasSuffix(before, "Location header"):
		return true
	case slices.Contains([]string{"Get", "Head", "Post", "Put", "Patch", "Delete", "Options"}, op):
		return strings.HasPrefix(text, "/") || strings.ContainsAny(text, "?#@")
	default: // op may be another method, or a word before a sentence, an e-mail address or SQL
		return op != "" && 'A' <= op[0] && op[0] <= 'Z' && (strings.HasPrefix(text, "/") || hasQuery && !strings.ContainsAny(head, " ="))
	}
}

// redactKnown redacts each URL in list where it starts a word, or hides each other text where it is a whole word.
func (r *messageRedactor) redactKnown(message string, list []string, areURLs bool) string {
	for _, text := range list {
		var out strings.Builder
		for start := strings.Index(message, text); start >= 0; start = strings.Index(message, text) {
			before, after, with := message[:start], message[start+len(text):], text
			switch {
			case before != "" && isAlnum(rune(before[start-1])):
			case text == punycode:
				with, after = hidden, after[wordLength(after):]
			case areURLs && (before == "" || strings.Contains(" \t\n=(<["+quotes, before[start-1:])):
				more := wordLength(after) // url.Parse leaves the fragment out of its error
				with, after = RedactURL(text+after[:more], r.keep...), after[more:]
			case !areURLs && (after == "" || !isAlnum(rune(after[0]))):
				with = hidden
			}
			out.WriteString(before + with)
			message = after
		}
		message = out.String() + message
	}
	return message
}

// redactWords redacts each word that contains scheme://, or a parameter such as ?name=.
func (r *messageRedactor) redactWords(message string) string {
	return rewrite(message, func(before, rest string) (int, int, string) {
		start := ""
		switch {
		case strings.HasPrefix(rest, "://"):
			notScheme := strings.TrimRightFunc(before, func(c rune) bool { return c < 0x80 && urls.IsSchemeChar(byte(c)) })
			start = strings.TrimLeft(before[len(notScheme):], "0123456789+-.")
			if start == "" {
				return 0, 0, ""
			}
		case startsWithParam(rest):
			start = lastWord(before)
			mediaType, _, _ := strings.Cut(start, "/")
			if rest[0] == '&' && !strings.ContainsAny(start, "?=") || rest[0] == ';' && slices.Contains(mediaTypes, mediaType) {
				return 0, 0, "" // as in /R&D=1/a.csv and text/html;charset=utf-8
			}
		default:
			return 0, 0, ""
		}
		length := quotedLength(before[:len(before)-len(start)], rest)
		return len(start), length, RedactURL(start+rest[:length], r.keep...)
	})
}

var mediaTypes = []string{"application", "audio", "image", "multipart", "text", "video"}

func startsWithParam(s string) bool {
	if s[0] != '?' && s[0] != '&' && s[0] != '#' && s[0] != ';' {
		return false
	}
	afterName := strings.TrimLeftFunc(s[1:], func(c rune) bool { return isAlnum(c) || strings.ContainsRune("_.-%[]", c) })
	return len(afterName) < len(s[1:]) && strings.HasPrefix(afterName, "=")
}

func isAlnum(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// lastWord returns the word that s ends with, without the quote or brackets that open it. The ' in it's opens nothing.
func lastWord(s string) string {
	i := len(s)
	for i > 0 && s[i-1] > ' ' && (!strings.Contains(quotes, s[i-1:i]) || i > 1 && isAlnum(rune(s[i-2]))) {
		i--
	}
	return strings.TrimLeft(s[i:], "(<[")
}

// quotedLength returns the length of s up to the quote that closes the one at the end
// of before, or else up to the end of the line. Without an opening quote, it is wordLength.
func quotedLength(before, s string) int {
	closer := before[max(len(before)-1, 0):]
	if closer == "" || !strings.Contains(quotes, closer) {
		return wordLength(s)
	} else if strings.HasSuffix(before, `\"`) {
		closer = `\"`
	}
	for i := 0; i < len(s); i++ {
		if after, closes := strings.CutPrefix(s[i:], closer); closes && (after == "" || !isAlnum(rune(after[0]))) || s[i] == '\n' || s[i] == '\r' {
			return i
		} else if strings.HasPrefix(s[i:], `\\`) || strings.HasPrefix(s[i:], `\"`) {
			i++
		}
	}
	return len(s)
}

// wordLength returns the length of s up to white space, without closing punctuation.
func wordLength(s string) int {
	if space := strings.IndexFunc(s, unicode.IsSpace); space >= 0 {
		s = s[:space]
	}
	word := strings.TrimRight(s, quotes+":;,.)>]}")
	if strings.HasPrefix(s[len(word):], "]") && strings.Count(word, "[") > strings.Count(word, "]") {
		return len(word) + len("]") // as in http://[::1]
	}
	return len(word)
}

// rewrite calls match at each byte of s, with the unchanged text before that byte and the rest of s.
// If forward is not 0, that many bytes of rest and the last back bytes of before are replaced.
func rewrite(s string, match func(before, rest string) (back, forward int, with string)) string {
	var out []byte
	done := 0
	for i := 0; i < len(s); i = max(i+1, done) {
		if back, forward, with := match(s[done:i], s[i:]); forward > 0 {
			out, done = append(append(out, s[done:i-back]...), with...), i+forward
		}
	}
	if done == 0 {
		return s
	}
	return string(append(out, s[done:]...))
}
