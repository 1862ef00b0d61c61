package inspect

import (
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/urls"
)

const (
	// maxDepth is how far links within links are opened.
	maxDepth = 3
	// maxParts is how many parts are listed, nested ones included.
	maxParts = 1000
)

// A Place says where in a link a Part is.
type Place string

const (
	InHost     Place = "host"
	InPath     Place = "path"
	InQuery    Place = "query"
	InFragment Place = "fragment"
	WholeText  Place = "text" // the text is no link or query, but one value
)

// A Part is a segment, a pair or the like, decoded.
type Part struct {
	Depth     int // how many values it is inside of
	Place     Place
	IsPair    bool
	Name      string
	Value     string // as the server gets it: decoded once
	IsEncoded bool   // that changed it
	Layers    []Layer
	Fault     *Problem // for a nested part, this covers the outermost value that it is in

	samples []sample // what another charset would read differently
}

// Parts takes apart a link, a line with one request, a query or one value. The parts
// of a value that is itself a link follow that value. omitted is how many did not fit.
func Parts(text string, c *percent.Charset) (parts []Part, omitted int) {
	t, ok := findTarget(text, "?#")
	r := partReader{charset: c}
	switch whole := (slice{t.text, 0}); {
	case t.isLink && isMoreThanAWord(t.text):
		r.link(whole.text)
	case ok && !t.isLink && hasPairs(t.text):
		r.pairs(InQuery, whole)
	default:
		r.isDoubtful = !ok && strings.Contains(t.text, "?")
		r.add(Part{Place: WholeText}, lenient, whole)
	}
	for i := range r.parts {
		r.parts[i].Fault = t.inOriginal(r.parts[i].Fault)
	}
	return r.parts, r.omitted
}

// isMoreThanAWord tells a link with no scheme from text such as C# or Really?.
func isMoreThanAWord(link string) bool {
	head := urls.Cut(link).Head
	return head == "" || strings.Contains(head, "/") || hasPairs(link)
}

// hasPairs reports whether text has an = that is not the padding of base64.
func hasPairs(text string) bool { return strings.Contains(strings.TrimRight(text, "="), "=") }

type partReader struct {
	charset    *percent.Charset
	parts      []Part
	isDoubtful bool // the text may be a link with more after it; to decode it whole and then open it would invent pairs
	omitted    int
	depth      int
	outer      slice // when depth is not 0, the outermost value as it was pasted
}

// link lists the parts of a clean link.
func (r *partReader) link(link string) {
	l := urls.Cut(urls.WithForwardSlashes(link))
	h := urls.CutHead(l.Head)
	if strings.Contains(h.Authority, "%") {
		r.add(Part{Place: InHost}, lenient, slice{h.Authority, h.AuthorityStart()})
	}
	path := slice{h.Path, h.PathStart()}
	if h.Slashes == "" {
		path = slice{l.Head, 0} // in localhost:8080/a, the start is no scheme to leave out
	}
	for segment := range strings.SplitSeq(path.text, "/") {
		// A nested link is shown whole already, so its plain segments would say nothing new.
		if segment != "" && (r.depth == 0 || strings.Contains(segment, "%")) {
			r.add(Part{Place: InPath}, lenient, slice{segment, path.start})
		}
		path.start += len(segment) + len("/")
	}
	r.pairs(InQuery, slice{l.RawQuery(), len(l.Head) + len("?")})

	// A fragment may be pairs, as in OAuth, or a hash router's path and query.
	fragment := strings.TrimPrefix(l.Fragment, "#")
	route, pairs, _ := strings.Cut(fragment, "?")
	if hasPairs(route) && !strings.HasPrefix(route, "/") {
		route, pairs = "", fragment
	}
	if route != "" {
		r.add(Part{Place: InFragment}, lenient, slice{route, len(link) - len(fragment)})
	}
	r.pairs(InFragment, slice{pairs, len(link) - len(pairs)})
}

func (r *partReader) pairs(place Place, query slice) {
	for raw := range urls.Params(query.text) {
		name, problem := Decode(r.charset, percent.Form, raw.Name)
		part := Part{Place: place, IsPair: true, Name: name, Fault: problem.shifted(query.start + raw.Start)}
		r.addSample(&part, sample{raw.Name, percent.Form, true, problem == nil})
		r.add(part, percent.Form, slice{raw.Value, query.start + raw.ValueStart()})
	}
}

// add completes part with the value that raw stands for, and lists it.
func (r *partReader) add(part Part, e *percent.Encoding, raw slice) {
	if len(r.parts) == maxParts {
		r.omitted++
		return
	}
	innermost, problem := Decode(r.charset, e, raw.text)
	part.Value, part.IsEncoded = innermost, innermost != raw.text
	r.addSample(&part, sample{raw.text, e, false, problem == nil})
	if problem == nil && part.IsEncoded {
		innermost = r.peel(&part)
	} else if part.Fault == nil {
		part.Fault = problem.shifted(raw.start)
	}

	if r.depth == 0 {
		r.outer = raw
	} else if part.Fault != nil {
		part.Fault.Start, part.Fault.End = r.outer.start, r.outer.start+len(r.outer.text)
	}
	part.Depth = r.depth
	r.parts = append(r.parts, part)

	if r.depth < maxDepth && !r.isDoubtful && (part.IsPair || part.IsEncoded) && (startsLikeLink(innermost) || strings.HasPrefix(innermost, "?")) {
		r.depth++
		r.link(urls.Clean(innermost))
		r.depth--
	}
}
