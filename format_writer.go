package percent

import (
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/pattern"
	"github.com/percent/percent/internal/urls"
)

// A urlWriter is the state of one call of FormatURL.
type urlWriter struct {
	out  []byte // the URL so far; see extend
	args []any

	paramStart int  // where the current parameter starts in out
	leftOut    bool // the current parameter must be left out
}

// writeURL writes the whole URL, one part at a time.
func (w *urlWriter) writeURL(text string) *Error {
	p, invalid := pattern.Load(text)
	if invalid == nil {
		invalid = p.CheckCount(len(w.args))
	}
	if invalid != nil {
		return patternError(ErrBadPattern, invalid)
	}

	var base urls.Parts
	if p.HasBase {
		text, err := readBase(&p.Placeholders[0], w.args[0])
		if err != nil {
			return err
		}
		base = urls.ReadBase(text)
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
func (w *urlWriter) writePath(p *pattern.Pattern) *Error {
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
	if p.MayGainHost && urls.BecameHost(origin, w.since(0)) {
		return argumentError(hostCulprit(p), ErrBadSegment, "the path "+urls.WhyHost)
	}
	return nil
}

// writeSegment writes a segment that has a placeholder.
func (w *urlWriter) writeSegment(t *pattern.Template) *Error {
	first, start := &t.Placeholders[0], len(w.out)
	if first.Role == pattern.WholeSegment {
		return w.writeArgument(first) // which looks for dots in the value
	}
	if err := w.writeTemplate(t); err != nil {
		return err
	}
	// Values and literal text can make dots together, so look at the finished segment.
	if urls.HasEscapedDots(w.since(start)) {
		return argumentError(first, ErrBadSegment, "the segment "+urls.WhyDots)
	}
	return nil
}

// hostCulprit returns the placeholder to report when the path became a host. This
// is the placeholder at the start of the path, or else the base, which had no host.
func hostCulprit(p *pattern.Pattern) *pattern.Placeholder {
	if len(p.Path) > 0 && strings.Trim(p.Path[0].Lead, "/") == "" {
		return &p.Path[0].Placeholders[0]
	}
	return &p.Placeholders[0]
}

// writeQuery adds the base's query, which has its ?, and then the pattern's.
func (w *urlWriter) writeQuery(p *pattern.Pattern, baseQuery string) *Error {
	w.write(baseQuery)
	separator := "?"
	names := nameChecker{pattern: p, unchecked: p.NameSources}
	if baseQuery != "" {
		separator = ampersandAfter(baseQuery[len("?"):])
		names.unchecked++
	}
	checksNames := names.isNeeded()
	if checksNames && baseQuery != "" {
		if err := names.check(&p.Placeholders[0], baseQuery[len("?"):]); err != nil {
			return err
		}
	}
	for i := range p.Query {
		before := len(w.out)
		w.write(separator)
		w.paramStart, w.leftOut = len(w.out), false
		if err := w.writeTemplate(&p.Query[i]); err != nil {
			return err
		}
		if t := &p.Query[i]; checksNames && t.IsNameSource() {
			// The checker keeps parts of its input, so it needs a copy.
			if err := names.check(&t.Placeholders[0], string(w.out[w.paramStart:])); err != nil {
				return err
			}
		}
		if w.leftOut {
			w.out = w.out[:before]
		} else {
			separator = "&"
		}
	}
	if len(w.out) == 0 && p.Query != nil {
		w.write("?") // an empty URL would refer to the current page with its old query
	}
	return nil
}

// writeTemplate writes t with an argument in place of each placeholder.
func (w *urlWriter) writeTemplate(t *pattern.Template) *Error {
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

func (w *urlWriter) writeArgument(p *pattern.Placeholder) *Error {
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
	case arg.shape == pattern.Params:
		w.extend(RFC3986.AppendQuery(w.spare(), arg.params))
		return nil
	case p.Role == pattern.Segments:
		return w.writeSegments(p, arg.items)
	case p.IsList:
		return w.writeItems(p, arg.items, ",")
	}
	return w.writeItems(p, arg.items, "&"+w.since(w.paramStart))
}

func (w *urlWriter) writeInteger(p *pattern.Placeholder, n int64) *Error {
	if p.Role.IsInHost() {
		return w.writeValue(p, strconv.FormatInt(n, 10))
	}
	w.extend(strconv.AppendInt(w.spare(), n, 10)) // there is nothing to escape or reject
	return nil
}

// writeValue writes the text of one value, if the role of p allows it.
func (w *urlWriter) writeValue(p *pattern.Placeholder, text string) *Error {
	switch {
	case p.Role.IsInHost():
		host, err := formatHost(p, text)
		w.write(host)
		return err
	case p.Role.IsInPath() && urls.IsEmptyName(text):
		return emptySegmentError(p, text)
	case p.Role == pattern.WholeSegment && urls.HasDots(text):
		return argumentError(p, ErrBadSegment, "the value "+urls.WhyDots)
	case p.Role == pattern.Segments:
		return w.writeSubpath(p, text)
	}
	w.extend(RFC3986.encoder.Append(w.spare(), text))
	return nil
}

// emptySegmentError returns the error for a value that a server could read as an empty segment.
func emptySegmentError(p *pattern.Placeholder, text string) *Error {
	why := "the value " + urls.WhyEmpty(text)
	if text == "" && p.IsLastSegment() {
		why += "; write " + p.OptionalText() + " if the segment is optional"
	}
	return argumentError(p, ErrBadSegment, why)
}

// writeItems writes values with a separator between them.
func (w *urlWriter) writeItems(p *pattern.Placeholder, items []string, separator string) *Error {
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

// writeSubpath writes the string of an {x...}, whose slashes are kept.
func (w *urlWriter) writeSubpath(p *pattern.Placeholder, subpath string) *Error {
	switch {
	case urls.FindDoubleSlash(w.since(0), subpath) >= 0:
		return argumentError(p, ErrBadSegment, "the value "+urls.WhySlashes)
	case !p.EndsPath && strings.HasSuffix(subpath, "/"):
		return argumentError(p, ErrBadSegment, "the value "+urls.WhyGap)
	}
	w.extend(Path.encoder.Append(w.spare(), subpath))
	return nil
}

// writeSegments writes the slice of an {x...}.
func (w *urlWriter) writeSegments(p *pattern.Placeholder, segments []string) *Error {
	switch {
	case !p.EndsPath && (len(segments) == 0 || slices.Contains(segments, "")):
		return argumentError(p, ErrBadSegment, "the value "+urls.WhyGap)
	case urls.AreEmptyNames(segments):
		return argumentError(p, ErrBadSegment, "the value "+urls.WhyAllEmpty)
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
func (w *urlWriter) since(offset int) string { return codec.UnsafeString(w.out[offset:]) }

// spare returns the unused part of the buffer. Append to it, and pass the result to extend.
func (w *urlWriter) spare() []byte { return w.out[len(w.out):] }

// extend adds b, which was appended to the result of spare. To assign what append
// returns to w.out would be simpler, but the compiler would then move the buffer
// of FormatURL from the stack to the heap.
func (w *urlWriter) extend(b []byte) {
	if len(b) > cap(w.out)-len(w.out) {
		w.grow(codec.UnsafeString(b))
		return
	}
	w.out = w.out[:len(w.out)+len(b)]
}

// write adds literal text.
func (w *urlWriter) write(s string) {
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

// grow moves the URL to a larger buffer, and adds s.
func (w *urlWriter) grow(s string) {
	w.out = append(append(make([]byte, 0, 2*len(w.out)+len(s)+len(s)/8), w.out...), s...)
}
