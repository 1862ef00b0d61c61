package percent

import (
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/links"
	"github.com/percent/percent/internal/pattern"
)

// A linkWriter is the state of one call of FormatURL.
type linkWriter struct {
	out  []byte // the link so far; see extend
	args []any

	pieceStart int  // where the current piece of the query starts in out
	leftOut    bool // that piece is to be left out
}

// writeLink writes the whole link, a part at a time.
func (w *linkWriter) writeLink(text string) *Error {
	p, fault := pattern.Load(text)
	if fault == nil {
		fault = p.CheckCount(len(w.args))
	}
	if fault != nil {
		return patternError(ErrBadPattern, fault)
	}

	var base links.Link
	if p.HasBase {
		text, err := readBase(&p.Placeholders[0], w.args[0])
		if err != nil {
			return err
		}
		base = links.Cut(links.Repair(text))
		w.write(base.Head)
	} else if err := w.writeTemplate(&p.Origin); err != nil {
		return err
	}
	if err := w.writePath(p); err != nil {
		return err
	}
	if err := w.writeQuery(p, base.Query); err != nil {
		return err
	}
	if p.Fragment.IsEmpty() {
		w.write(base.Fragment)
		return nil
	}
	return w.writeTemplate(&p.Fragment)
}

// writePath adds the pattern's path to the origin or base.
func (w *linkWriter) writePath(p *pattern.Pattern) *Error {
	origin := w.since(0)
	if hasPath := len(p.Path) > 0 || p.PathEnd != ""; p.HasBase && hasPath && strings.HasSuffix(origin, "/") {
		w.out = w.out[:len(w.out)-1] // the pattern's path starts with that slash too
	}
	for i := range p.Path {
		segment := &p.Path[i]
		w.write(segment.Lead)
		if err := w.writeSegment(&segment.Template); err != nil {
			return err
		}
	}
	w.write(p.PathEnd)
	if p.MayGainHost && links.BecameHost(origin, w.since(0)) {
		return refuse(hostCulprit(p), ErrBadSegment, links.WhyHost)
	}
	return nil
}

// writeSegment writes a segment that has a placeholder.
func (w *linkWriter) writeSegment(t *pattern.Template) *Error {
	first, start := &t.Placeholders[0], len(w.out)
	if first.Role == pattern.WholeSegment {
		return w.writeArgument(first) // which looks for dots in the value
	}
	if err := w.writeTemplate(t); err != nil {
		return err
	}
	// Values and literal text can make dots together, so look at the finished segment.
	if links.HasEscapedDots(w.since(start)) {
		return refuse(first, ErrBadSegment, links.WhyDots)
	}
	return nil
}

// hostCulprit returns the placeholder to blame when the path became a host: the
// one that the path starts with, or else the base, which was waiting for a host.
func hostCulprit(p *pattern.Pattern) *pattern.Placeholder {
	if len(p.Path) > 0 && strings.Trim(p.Path[0].Lead, "/") == "" {
		return &p.Path[0].Placeholders[0]
	}
	return &p.Placeholders[0]
}

// writeQuery adds the base's query, which has its ?, and then the pattern's.
func (w *linkWriter) writeQuery(p *pattern.Pattern, baseQuery string) *Error {
	w.write(baseQuery)
	separator := "?"
	if baseQuery != "" {
		separator = ampersandAfter(baseQuery[len("?"):])
	}
	for i := range p.Query {
		before := len(w.out)
		w.write(separator)
		w.pieceStart, w.leftOut = len(w.out), false
		if err := w.writeTemplate(&p.Query[i]); err != nil {
			return err
		}
		if w.leftOut {
			w.out = w.out[:before]
		} else {
			separator = "&"
		}
	}
	if len(w.out) == 0 && p.Query != nil {
		w.write("?") // an empty link would inherit the query of its page
	}
	return nil
}

// writeTemplate writes t with an argument in place of each placeholder.
func (w *linkWriter) writeTemplate(t *pattern.Template) *Error {
	for i := range t.Placeholders {
		p := &t.Placeholders[i]
		w.write(p.Before)
		if err := w.writeArgument(p); err != nil {
			return err
		}
	}
	w.write(t.After)
	return nil
}

func (w *linkWriter) writeArgument(p *pattern.Placeholder) *Error {
	// Most arguments are strings and integers, which need no reflection.
	if p.Takes&pattern.Value != 0 {
		switch arg := w.args[p.Index].(type) {
		case string:
			if arg != "" {
				return w.writeValue(p, arg)
			}
		case int:
			return w.writeInteger(p, int64(arg))
		case int64:
			return w.writeInteger(p, arg)
		}
	}
	arg, err := readArgument(p, w.args[p.Index])
	switch {
	case err != nil:
		return err
	case arg.isOmitted:
		w.leftOut = true
		return nil
	case arg.shape == pattern.Value:
		return w.writeValue(p, arg.text)
	case arg.shape == pattern.Pairs:
		w.extend(RFC3986.AppendQuery(w.spare(), arg.pairs))
		return nil
	case p.Role == pattern.Segments:
		return w.writeSegments(p, arg.items)
	case p.IsList:
		return w.writeItems(p, arg.items, ",")
	}
	return w.writeItems(p, arg.items, "&"+w.since(w.pieceStart))
}

func (w *linkWriter) writeInteger(p *pattern.Placeholder, n int64) *Error {
	if p.Role.IsInHost() {
		return w.writeValue(p, strconv.FormatInt(n, 10))
	}
	w.extend(strconv.AppendInt(w.spare(), n, 10)) // there is nothing to escape or refuse
	return nil
}

// writeValue writes the text of one value, if the role of p allows it.
func (w *linkWriter) writeValue(p *pattern.Placeholder, text string) *Error {
	switch {
	case p.Role.IsInHost():
		host, err := spellHost(p, text)
		w.write(host)
		return err
	case p.Role.IsInPath() && links.NamesNothing(text):
		return refuse(p, ErrBadSegment, links.WhyNothing)
	case p.Role == pattern.WholeSegment && links.HasDots(text):
		return refuse(p, ErrBadSegment, links.WhyDots)
	case p.Role == pattern.Segments:
		return w.writeSubpath(p, text)
	}
	w.extend(RFC3986.encoder.Append(w.spare(), text))
	return nil
}

// writeItems writes values with a separator between them.
func (w *linkWriter) writeItems(p *pattern.Placeholder, items []string, separator string) *Error {
	for i, item := range items {
		if i > 0 {
			w.write(separator)
		}
		if err := w.writeValue(p, item); err != nil {
			return err
		}
	}
	return nil
}

// writeSubpath writes the string of an {x...}, whose slashes stay.
func (w *linkWriter) writeSubpath(p *pattern.Placeholder, subpath string) *Error {
	switch {
	case links.FindDoubleSlash(w.since(0), subpath) >= 0:
		return refuse(p, ErrBadSegment, links.WhySlashes)
	case !p.EndsPath && strings.HasSuffix(subpath, "/"):
		return refuse(p, ErrBadSegment, links.WhyGap)
	}
	w.extend(Path.encoder.Append(w.spare(), subpath))
	return nil
}

// writeSegments writes the slice of an {x...}.
func (w *linkWriter) writeSegments(p *pattern.Placeholder, segments []string) *Error {
	switch {
	case !p.EndsPath && (len(segments) == 0 || slices.Contains(segments, "")):
		return refuse(p, ErrBadSegment, links.WhyGap)
	case links.SegmentsNameNothing(segments):
		return refuse(p, ErrBadSegment, links.WhyNoSegment)
	}
	for i, segment := range segments {
		if i > 0 {
			w.write("/")
		}
		w.extend(RFC3986.encoder.Append(w.spare(), segment))
	}
	return nil
}

// since returns what has been written from offset on, without a copy.
func (w *linkWriter) since(offset int) string { return codec.UnsafeString(w.out[offset:]) }

// spare returns the room after the link, to append to and then give to extend.
func (w *linkWriter) spare() []byte { return w.out[len(w.out):] }

// extend adds b, which was appended to the result of spare. To assign what append
// returns to w.out would be simpler, but the compiler would then move the buffer
// of FormatURL from the stack to the heap.
func (w *linkWriter) extend(b []byte) {
	if len(b) > cap(w.out)-len(w.out) {
		w.grow(codec.UnsafeString(b))
		return
	}
	w.out = w.out[:len(w.out)+len(b)]
}

// write adds literal text.
func (w *linkWriter) write(s string) {
	switch n := len(w.out); {
	case len(s) > cap(w.out)-n:
		w.grow(s)
	case len(s) == 1: // most are one delimiter, which is not worth a call of memmove
		w.out = w.out[:n+1]
		w.out[n] = s[0]
	case s != "":
		w.out = w.out[:n+len(s)]
		copy(w.out[n:], s)
	}
}

// grow moves the link to a larger buffer, and adds s.
func (w *linkWriter) grow(s string) {
	w.out = append(append(make([]byte, 0, 2*len(w.out)+len(s)+len(s)/8), w.out...), s...)
}
