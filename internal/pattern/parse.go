package pattern

import (
	"strings"
	"unicode"

	"github.com/percent/percent/internal/urls"
)

// A parser contains what is known about a pattern while it is parsed.
type parser struct {
	*Pattern
	outline string
	anchors []Placeholder // each {$}
	err     *Error        // the error with the lowest offset so far

	parts     urls.Parts // the outline, cut
	head      urls.Head  // its head, cut
	hostStart int        // where its userinfo ends

	done int           // how much of the outline is in templates
	rest []Placeholder // the placeholders that are not in a template yet
}

// Parse parses a pattern. If there are several errors, it returns the first.
func Parse(text string) (*Pattern, *Error) {
	r := parser{Pattern: &Pattern{Text: text}}
	r.scan()
	r.cut()
	r.classify()
	if r.err != nil {
		return nil, r.err
	}
	return r.Pattern, nil
}

func (r *parser) fail(e *Error) {
	if r.err == nil || e.Offset < r.err.Offset {
		r.err = e
	}
}

// scan finds the placeholders, and writes the outline.
func (r *parser) scan() {
	var outline strings.Builder
	offset := 0 // how much of r.Text has been searched for braces
	for rest := urls.Clean(r.Text); ; {
		open := strings.IndexAny(rest, "{}")
		if open < 0 {
			r.outline = urls.WithForwardSlashes(outline.String() + rest)
			return
		}
		outline.WriteString(rest[:open])
		rest = rest[open:]

		// Errors point into r.Text, which has the same braces as its clean form.
		offset += strings.IndexAny(r.Text[offset:], "{}")
		next := 1 + strings.IndexAny(rest[1:], "{}")
		if isPair := rest[0] == '{' && rest[next] == '}'; !isPair {
			r.fail(&Error{Offset: offset, Length: 1, Why: "unmatched brace; write a literal brace as %7B or %7D"})
			rest, offset = rest[1:], offset+1
			continue
		}
		end := offset + strings.IndexByte(r.Text[offset:], '}') + 1
		p := Placeholder{Text: r.Text[offset:end], Offset: offset, Index: len(r.Placeholders), at: outline.Len()}
		if inside := rest[1:next]; inside == "$" {
			r.anchors = append(r.anchors, p)
		} else {
			r.readForm(&p, inside)
			r.Placeholders = append(r.Placeholders, p)
			outline.WriteByte('x')
		}
		rest, offset = rest[next+1:], end
	}
}

// readForm reads what is between the braces of p.
func (r *parser) readForm(p *Placeholder, inside string) {
	p.Name, p.IsOptional = strings.CutSuffix(inside, "?")
	p.Name, p.IsSpread = strings.CutSuffix(p.Name, "...")
	if !p.IsSpread {
		p.Name, p.IsList = strings.CutSuffix(p.Name, ",")
	}
	if strings.ContainsFunc(p.Name, func(c rune) bool { return !isNameChar(c) }) {
		// What is between the braces is not quoted: it may be data, such as JSON.
		r.fail(&Error{Offset: p.Offset, Length: len(p.Text),
			Why: "invalid placeholder; write {name}, {name?}, {name,} or {name...}, with a name of letters, digits, _ and -"})
	}
}

func isNameChar(c rune) bool {
	return unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_' || c == '-'
}

// cut cuts the outline into templates.
func (r *parser) cut() {
	r.parts, r.rest = urls.Cut(r.outline), r.Placeholders
	r.head = urls.CutHead(r.parts.Head)
	userinfo, _ := urls.CutUserinfo(r.head.Authority)
	r.hostStart = r.head.AuthorityStart() + len(userinfo)

	r.HasBase = len(r.rest) > 0 && r.rest[0].at == 0
	if r.HasBase {
		r.Origin = r.take(1)
	} else {
		r.Origin = r.take(r.head.PathStart())
	}
	for pathEnd := len(r.parts.Head); len(r.rest) > 0 && r.rest[0].at < pathEnd; {
		at := r.rest[0].at
		start := r.done + strings.LastIndexByte(r.outline[r.done:at], '/') + 1
		tail, _, _ := strings.Cut(r.outline[at:pathEnd], "/")
		r.Path = append(r.Path, Segment{r.literal(start), r.take(at + len(tail))})
	}
	r.PathEnd = r.literal(len(r.parts.Head))
	if r.parts.Query != "" {
		for param := range strings.SplitSeq(r.parts.RawQuery(), "&") {
			r.done++ // the ? or &
			r.Query = append(r.Query, r.take(r.done+len(param)))
		}
	}
	r.Fragment = r.take(len(r.outline))
}

// take returns the template for the outline from where the last one ended, up to end.
func (r *parser) take(end int) Template {
	n := 0
	for ; n < len(r.rest) && r.rest[n].at < end; n++ {
		r.rest[n].Before = r.literal(r.rest[n].at)
		r.done++ // its x
	}
	t := Template{r.rest[:n], r.literal(end)}
	r.rest = r.rest[n:]
	return t
}

// literal returns the outline from where the last template ended up to end,
// escaped. Only the host keeps its brackets: Tomcat answers ?tags[]=a with 400.
func (r *parser) literal(end int) string {
	start := r.done
	r.done = end
	if start >= r.head.PathStart() {
		return urls.RepairOutsideHost(r.outline[start:end])
	}
	host := min(max(start, r.hostStart), end)
	return urls.RepairOutsideHost(r.outline[start:host]) + urls.RepairText(r.outline[host:end])
}
