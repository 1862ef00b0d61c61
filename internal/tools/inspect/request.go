package inspect

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/urls"
)

// methods are those of RFC 9110 and RFC 5789. Before an HTTP version, any word in capitals is one.
var methods = []string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "CONNECT", "TRACE"}

// A request is a method, a space and a target, somewhere in a line (RFC 9112, section 3).
type request struct {
	method, start, end int // the offsets of the method, and of the target
	isQuoted           bool
	hasVersion         bool
}

func isCapital(c byte) bool { return 'A' <= c && c <= 'Z' }
func isAlnum(c byte) bool   { return urls.IsLetter(c) || urls.IsDigit(c) }

// namesMethod reports whether a method is a word of s, other than a segment of a path or a whole name.
func namesMethod(s string) bool {
	return strings.ContainsAny(s, "ET") && slices.ContainsFunc(methods, func(method string) bool { // each has one of those letters
		before, after, found := strings.Cut(s, method)
		return found && after != "" && !isAlnum(after[0]) && after[0] != '_' &&
			(before == "" || strings.ContainsAny(before[len(before)-1:], " ,;:|["))
	})
}

// findRequests returns the first request of a line, and counts up to two.
func findRequests(line string) (first request, count int) {
	line = urls.TrimEnd(line)
	for from := 0; count < 2; from++ {
		space := strings.IndexByte(line[min(from, len(line)):], ' ')
		if space < 0 {
			break
		}
		from += space
		if from == 0 || !isCapital(line[from-1]) {
			continue
		}
		if r, ok := readRequest(line, from); ok {
			count++
			if count == 1 {
				first = r
			}
			from = r.end - 1
		}
	}
	return first, count
}

// readRequest reads the request whose method ends at line[space], if there is one.
func readRequest(line string, space int) (r request, ok bool) {
	for r.method = space; r.method > 0 && isCapital(line[r.method-1]); {
		r.method--
	}
	if r.method > 0 && isAlnum(line[r.method-1]) {
		return r, false
	}
	r.start, r.isQuoted = space+1, strings.HasSuffix(line[:r.method], `"`)
	word, _, _ := strings.Cut(line[r.start:], " ")
	word, _, _ = strings.Cut(word, "\t")
	if r.isQuoted {
		word = quotedField(word)
	}
	r.end = r.start + len(word)
	r.hasVersion = strings.HasPrefix(line[r.end:], " HTTP/")

	// A target may hold spaces only if a version ends the line, or its quotes. Escaped quotes
	// do not count: they end no field, so the rest of the line would be searched after each one.
	if !r.hasVersion && (r.method == 0 || r.isQuoted && !strings.HasSuffix(line[:r.method], `\"`)) {
		field := line[r.start:]
		if r.isQuoted {
			field = quotedField(field)
		}
		target, version, found := strings.Cut(field, " HTTP/")
		if found && strings.Trim(version, "0123456789.") == "" && (r.isQuoted || isOneField(target, "")) {
			r.end, r.hasVersion = r.start+len(target), true
		}
	}
	return r, word != "" && (r.hasVersion || startsLikeLink(word) && slices.Contains(methods, line[r.method:space]))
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

var (
	escapedEscape = regexp.MustCompile(`\\\\[xu]`)
	// notATargetsEnd matches a sentence's punctuation, or a query that a logger has taken out.
	notATargetsEnd = regexp.MustCompile(`([,;:.)\]'?]|\?\*)$`)
)

// isCertain reports whether r is a request of the line's own, whose target ends where r says and has the query.
func (r request) isCertain(line string) bool {
	before, target, after := line[:r.method], line[r.start:r.end], line[r.end:]
	next, _, _ := strings.Cut(strings.TrimLeft(after, " \t"), " ")
	var (
		isInAValue     = !r.isQuoted && strings.ContainsAny(before, "?=") || strings.Contains(next, `"&`)
		isEscapedTwice = strings.Contains(target, `\\`) && (strings.HasSuffix(before, `\"`) || escapedEscape.MatchString(target))
	)
	if isDoubtful := isInAValue || isEscapedTwice || hasTabOrColor(target); isDoubtful || r.hasVersion {
		return !isDoubtful
	}
	var (
		startsAField     = before == "" || strings.ContainsAny(before[len(before)-1:], " \t:\"")
		endsInQuotes     = strings.HasPrefix(after, `"`) && (len(after) == 1 || strings.ContainsAny(after[1:2], " \t,}"))
		endsAtASpace     = !strings.HasPrefix(after, `"`) && !strings.ContainsAny(target, `"|<`) && !notATargetsEnd.MatchString(target[max(len(target)-2, 0):])
		isCutShort       = r.isQuoted && after == "" || strings.Contains(after, " HTTP/")
		hasQueryAsAField = !strings.Contains(target, "?") && strings.Contains(next, "=") && !endsInQuotes
	)
	return startsAField && (endsInQuotes || endsAtASpace) && !isCutShort && !hasQueryAsAField
}

// target returns the target of r, with the log's own escapes undone. nginx and Apache
// write \xHH for a byte, and Apache and JSON write \" and \\. JSON also has \/ and \uHHHH.
func (r request) target(line string) (t target, ok bool) {
	t = target{text: line[r.start:r.end], isLink: true, start: r.start}
	if !strings.Contains(t.text, "?") {
		t.others, t.isRoute = line, r.isQuoted && !r.hasVersion
	}
	ok = r.isCertain(line)
	if !strings.Contains(t.text, `\`) {
		return t, ok
	}
	var out []byte
	for rest := t.text; rest != ""; {
		text, tail := rest[:1], rest[1:]
		if after, isSlash := strings.CutPrefix(rest, `\/`); isSlash {
			text, tail = "/", after
		} else if text == `\` {
			c, _, after, err := strconv.UnquoteChar(rest, '"')
			if err != nil || !r.hasVersion && !strings.ContainsAny(rest[1:2], `xu"\`) {
				return t, false // it may as well be a tab or a newline that ends the target
			}
			text, tail = string(c), after
			if rest[1] == 'x' {
				text = "%" + rest[2:4]
			}
		}
		for range len(rest) - len(tail) - len(text) {
			t.dropped = append(t.dropped, len(out))
		}
		out, rest = append(out, text...), tail
	}
	t.text = string(out)
	return t, ok
}
