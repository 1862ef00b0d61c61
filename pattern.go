package percent

import (
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
)

// A pattern is a pattern of FormatURL, parsed. It is immutable.
type pattern struct {
	text         string
	placeholders []placeholder // one for each argument

	hasBase   bool     // the first placeholder is {base}
	lacksHost bool     // the pattern has no host, so a value at the start of its path could become one
	origin    template // the scheme and authority
	path      []pathPart
	query     []template // the query, cut at its ampersands; nil without a ?
	fragment  template   // with its #
}

// A template is a part of a pattern: some placeholders, each with the text that
// is before it, and then the text after the last. The text is already escaped.
type template struct {
	placeholders []placeholder
	after        string
}

// A pathPart is a stretch of a pattern's path. In most, each placeholder is a whole
// segment, whose value can be checked by itself. Any other segment with a
// placeholder, such as {id}.json or {path...}, is a part of its own, which is
// checked once it is finished.
type pathPart struct {
	template
	isCompound bool
}

// A placeholder is a pair of braces in a pattern.
type placeholder struct {
	text   string // as written, such as "{id}"
	offset int    // in the caller's pattern
	index  int    // of its argument
	before string // the literal text since the placeholder before, or the start of the template

	isList     bool // it has a comma
	isOptional bool // it has a ?
	isSpread   bool // it has ...
	role       role
}

// A role is the place of a placeholder in the link, which decides what it takes.
type role uint8

const (
	plainText   role = iota // anywhere that the roles below do not cover
	hostAndPort             // the whole host, where the pattern has no port
	hostOnly                // the whole host, before the pattern's port
	hostPart
	port
	wholeSegment
	inCompoundSegment
	pairValue // the whole value of a pair
)

func (r role) isInHost() bool { return hostAndPort <= r && r <= port }

// fail returns an error about the placeholder, which never quotes its argument.
func (p *placeholder) fail(cause error, why string) *Error {
	return &Error{Offset: int64(p.offset), Length: len(p.text), Err: cause, place: cleanLink(p.text), why: why}
}

// patterns remembers recent patterns, since a program has few and parsing one
// costs more than using it. A new pattern takes the slot of any old one with the
// same hash, so patterns that are made at run time cannot fill the memory.
var patterns struct {
	sync.Once
	seed  maphash.Seed
	slots [1024]atomic.Pointer[pattern]
}

const maxRememberedPattern = 512

func loadPattern(text string) (*pattern, *Error) {
	if len(text) > maxRememberedPattern {
		return parsePattern(text)
	}
	patterns.Do(func() { patterns.seed = maphash.MakeSeed() })
	slot := &patterns.slots[maphash.String(patterns.seed, text)%uint64(len(patterns.slots))]
	if p := slot.Load(); p != nil && p.text == text {
		return p, nil
	}
	p, err := parsePattern(strings.Clone(text))
	if err == nil {
		slot.Store(p)
	}
	return p, err
}

// A patternParser reads the structure of a pattern from its outline: the link
// that results if each placeholder is one letter. The outline of
// "https://{host}/a/{id}" is "https://x/a/x", which the link reader can cut.
type patternParser struct {
	outline      string
	placeholders []placeholder // those that are in no template yet
	positions    []int         // where each of them stands in the outline
	done         int           // how much of the outline is in templates
}

func parsePattern(text string) (*pattern, *Error) {
	var r patternParser
	if err := r.scan(text); err != nil {
		return nil, err
	}
	p := &pattern{text: text, placeholders: r.placeholders}
	l := cutLink(r.outline)
	h := cutHead(l.head)

	var err *Error
	if p.hasBase = len(r.positions) > 0 && r.positions[0] == 0; p.hasBase {
		err = r.parseBase(l.head)
	} else {
		p.origin, err = r.parseOrigin(h)
		p.lacksHost = h.authority == "" && !h.isUNC()
	}
	if err != nil {
		return nil, err
	}
	if p.path, err = r.parsePath(len(l.head)); err != nil {
		return nil, err
	}
	if l.query != "" {
		if p.query, err = r.parseQuery(l.rawQuery()); err != nil {
			return nil, err
		}
	}
	p.fragment = r.take(len(r.outline))
	return p, requirePlain(p.fragment.placeholders)
}

// scan finds the placeholders of text, and makes its outline.
func (r *patternParser) scan(text string) *Error {
	var outline strings.Builder
	offset := 0 // how much of text has been searched for braces
	for rest := cleanLink(text); ; {
		open := strings.IndexAny(rest, "{}")
		if open < 0 {
			r.outline = withForwardSlashes(outline.String() + rest)
			return nil
		}
		outline.WriteString(rest[:open])

		// Errors point into text, which has the same braces as its clean form.
		offset += strings.IndexAny(text[offset:], "{}")
		name, after, closed := strings.Cut(rest[open+1:], "}")
		if rest[open] == '}' || !closed || strings.Contains(name, "{") {
			return &Error{Offset: int64(offset), Length: 1, Err: ErrBadPattern, why: "a brace has no partner; write a literal one as %7B or %7D"}
		}
		length := strings.IndexByte(text[offset:], '}') + 1
		if name != "$" {
			p := placeholder{text: text[offset : offset+length], offset: offset, index: len(r.placeholders)}
			if !p.readName(name) {
				// What is between the braces is not quoted: it may be data, such as JSON.
				return &Error{Offset: int64(offset), Length: length, Err: ErrBadPattern,
					why: "a placeholder is {name}, {name,}, {name?}, {name,?} or {name...}, with letters, digits, _ and - in its name"}
			}
			r.placeholders, r.positions = append(r.placeholders, p), append(r.positions, outline.Len())
			outline.WriteByte('x')
		}
		rest, offset = after, offset+length
	}
}

// readName reads what is between the braces, and reports whether it is valid.
func (p *placeholder) readName(name string) bool {
	if name, p.isSpread = strings.CutSuffix(name, "..."); !p.isSpread {
		name, p.isOptional = strings.CutSuffix(name, "?")
		name, p.isList = strings.CutSuffix(name, ",")
	}
	return !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' })
}

// take returns the template for the outline from where the last one ended, up to end.
func (r *patternParser) take(end int) template {
	n := 0
	for ; n < len(r.positions) && r.positions[n] < end; n++ {
		r.placeholders[n].before = repairText(r.outline[r.done:r.positions[n]])
		r.done = r.positions[n] + 1
	}
	t := template{r.placeholders[:n], repairText(r.outline[r.done:end])}
	r.placeholders, r.positions, r.done = r.placeholders[n:], r.positions[n:], end
	return t
}

// parseBase reads the placeholder that the outline's head starts with.
func (r *patternParser) parseBase(head string) *Error {
	base := &r.take(1).placeholders[0]
	switch {
	case cleanLink(base.text) != "{base}":
		return base.fail(ErrBadPattern, "only {base} may start a pattern; begin with a scheme or a slash")
	case len(r.positions) > 0 && r.positions[0] == 1:
		return r.placeholders[0].fail(ErrBadPattern, "it could extend the host; write a slash before it")
	case len(head) > 1 && head[1] != '/':
		return base.fail(ErrBadPattern, "only a /, ? or # may follow it")
	}
	return nil
}

// parseOrigin reads the scheme and the authority.
func (r *patternParser) parseOrigin(h head) (template, *Error) {
	positions := r.positions
	t := r.take(h.pathStart())
	hostStart, hostEnd := h.hostExtent()
	host := r.outline[hostStart:hostEnd]
	lastDot := hostStart + strings.LastIndexByte(host, '.')

	for i := range t.placeholders {
		p, at := &t.placeholders[i], positions[i]
		switch {
		case at < len(h.scheme):
			return t, p.fail(ErrBadPattern, "it would be part of the scheme")
		case at < hostStart:
			p.role = plainText
		case h.kind == noScheme || h.slashes != "//":
			return t, p.fail(ErrBadPattern, "a host needs a literal scheme and two slashes before it")
		case at == hostEnd+len(":") && at == h.pathStart()-1:
			p.role = port
		case at < hostEnd && len(host) == 1 && hostEnd == h.pathStart():
			p.role = hostAndPort
		case at < hostEnd && len(host) == 1:
			p.role = hostOnly
		case at < lastDot && host[0] != '[':
			p.role = hostPart
		default:
			return t, p.fail(ErrBadPattern, "it could extend the host or port; for a path, write a slash before it")
		}
	}
	return t, requirePlain(t.placeholders)
}

// parsePath reads the outline up to end, which is the end of the path.
func (r *patternParser) parsePath(end int) (path []pathPart, err *Error) {
	start := r.done // of the segment
	next := 0       // the index in r.placeholders of the first one from there on
	for segment := range strings.SplitSeq(r.outline[start:end], "/") {
		isCompound := false
		for ; next < len(r.positions) && r.positions[next] < start+len(segment); next++ {
			p := &r.placeholders[next]
			if p.isOptional || p.isSpread && len(segment) > 1 {
				return nil, p.misplaced()
			}
			p.role = wholeSegment
			if isCompound = len(segment) > 1 || p.isList || p.isSpread; isCompound {
				p.role = inCompoundSegment
			}
		}
		if isCompound {
			path = append(path, pathPart{r.take(start), false}, pathPart{r.take(start + len(segment)), true})
			next = 0 // take has removed those before it from the list
		}
		start += len(segment) + len("/")
	}
	if r.done < end {
		path = append(path, pathPart{r.take(end), false})
	}
	return path, nil
}

// parseQuery reads the query of the outline, and the ? before it.
func (r *patternParser) parseQuery(query string) (pieces []template, err *Error) {
	for piece := range strings.SplitSeq(query, "&") {
		r.done++ // the ? or &
		t := r.take(r.done + len(piece))
		if err := assignInPiece(t); err != nil {
			return nil, err
		}
		pieces = append(pieces, t)
	}
	return pieces, nil
}

// assignInPiece finds the placeholder that is a pair's whole value, if a piece of
// a query has one, and refuses any form that may not stand where it is.
func assignInPiece(t template) *Error {
	inValue := false
	for i := range t.placeholders {
		p := &t.placeholders[i]
		_, valueBefore, startsValue := strings.Cut(p.before, "=")
		if isLast := i == len(t.placeholders)-1 && t.after == ""; isLast && !inValue && startsValue && valueBefore == "" {
			p.role = pairValue
		}
		inValue = inValue || startsValue
		if p.isOptional && p.role != pairValue || p.isSpread && !t.isOnePlaceholder() {
			return p.misplaced()
		}
	}
	return nil
}

// requirePlain refuses any placeholder that is more than {name}.
func requirePlain(placeholders []placeholder) *Error {
	for i := range placeholders {
		if p := &placeholders[i]; p.isList || p.isOptional || p.isSpread {
			return p.misplaced()
		}
	}
	return nil
}

// misplaced says where a placeholder of this form can stand.
func (p *placeholder) misplaced() *Error {
	switch {
	case p.isSpread:
		return p.fail(ErrBadPattern, "with ... it must be a whole segment of the path, or a whole piece of the query")
	case p.isOptional:
		return p.fail(ErrBadPattern, "with ? it must be the whole value of a query's pair")
	}
	return p.fail(ErrBadPattern, "with a comma it must be in the path or the query")
}

// isOnePlaceholder reports whether t is a placeholder and nothing else.
func (t *template) isOnePlaceholder() bool {
	return len(t.placeholders) == 1 && t.placeholders[0].before == "" && t.after == ""
}
