package inspect

import (
	"strconv"
	"strings"

	"github.com/percent/percent/internal/urls"
)

// findRequest returns the target of the request in text, which starts at offset start
// in the original (RFC 9112, section 3). The target is empty if there is no request.
func findRequest(text string, start int) (t target, err error) {
	requests, hasVersion := 0, false
	for from := 0; ; from += len("HTTP/") {
		next := strings.Index(text[from:], "HTTP/") // with a space in front, the search takes twice as long
		if next < 0 {
			break
		}
		from += next
		before, isWord := strings.CutSuffix(text[:from], " ")
		if after := text[from+len("HTTP/"):]; !isWord || after == "" || !urls.IsDigit(after[0]) {
			continue
		}
		hasVersion = true
		if found, ok := readTarget(text, strings.LastIndexByte(before, ' ')+1, len(before)); ok {
			t, requests = found, requests+1
		}
	}
	if hasVersion && (requests != 1 || strings.Contains(text[:t.start], "?")) {
		return target{}, errNotOneRequest
	}
	if !hasVersion && strings.HasPrefix(strings.TrimLeft(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), " ") {
		_, rest, _ := strings.Cut(text, " ")
		t, _ = readTarget(text, len(text)-len(rest), len(text)-len(rest)+strings.IndexAny(rest+" ", " \t\r\n"))
	}
	t.start += start
	return t, nil
}

// readTarget reads text[start:end], if it is a valid target and follows a method.
func readTarget(text string, start, end int) (t target, ok bool) {
	method := start - len(" ")
	for method > 0 && 'A' <= text[method-1] && text[method-1] <= 'Z' {
		method--
	}
	if method >= start-len(" ") || method > 0 && isAlnum(text[method-1]) {
		return target{}, false
	}
	t = target{text: text[start:end], isURL: true, start: start}
	if !urls.AllURIChars(t.text) && !t.undoLogEscapes(strings.HasSuffix(text[:method], `\"`)) || t.text != "*" && !startsLikeURL(t.text) {
		return target{}, false
	}
	return t, true
}

// undoLogEscapes decodes the escapes that a log added. nginx and Apache write \xHH for a
// byte, and Apache and JSON write \" and \\. JSON also has \/ and \uHHHH. It returns false
// for a control character or a bare quote, and if a second log has escaped the escapes.
func (t *target) undoLogEscapes(isInTwoLogs bool) bool {
	var out []byte
	for rest := t.text; rest != ""; {
		text, tail := rest[:1], rest[1:]
		switch {
		case rest[0] < ' ' || rest[0] == 0x7F || text == `"`,
			strings.HasPrefix(rest, `\\x`), strings.HasPrefix(rest, `\\u`), isInTwoLogs && strings.HasPrefix(rest, `\\`):
			return false
		case strings.HasPrefix(rest, `\/`):
			text, tail = "/", rest[len(`\/`):]
		case text == `\`:
			c, _, after, err := strconv.UnquoteChar(rest, '"')
			if err != nil {
				return false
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
	return true
}
