package inspect

import (
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/urls"
)

const (
	// maxDepth is how deep URLs inside URLs are opened.
	maxDepth = 3
	// maxParts is how many parts are listed, nested ones included.
	maxParts = 1000
)

// A Place says where in a URL a Part is.
type Place string

const (
	InHost     Place = "host"
	InPath     Place = "path"
	InQuery    Place = "query"
	InFragment Place = "fragment"
	WholeText  Place = "text" // the text is one value, and not a URL or a query
)

// A Part is a decoded part of a URL, such as a segment or a parameter.
type Part struct {
	Depth     int // how many values it is inside of
	Place     Place
	IsParam   bool
	Name      string
	Value     string // as the server gets it: decoded once
	IsEncoded bool   // that changed it
	Layers    []Layer
	Error     *Problem // for a nested part, this covers the outermost value that it is in

	samples []sample // what another charset would read differently
}

// Parts splits a URL, a request or a query into parts. Any other text is one part. If a
// value is itself a URL, its parts follow it. omitted is the number of parts over the limit.
func Parts(text string, source Source, c *percent.Charset) (parts []Part, omitted int) {
	t, err := findTarget(text, source, "?#")
	r := partReader{charset: c}
	switch {
	case err == errSeveralURLs:
	case t.isURL && isMoreThanAWord(t.text):
		r.addURL(t.text)
	case !t.isURL && hasParams(t.text):
		r.addParams(InQuery, slice{t.text, 0})
	default:
		t, r.isDoubtful = target{}, err != nil && strings.Contains(text, "?")
		r.add(Part{Place: WholeText}, lenient, slice{text, 0})
	}
	for i := range r.parts {
		r.parts[i].Error = t.inOriginal(r.parts[i].Error)
	}
	return r.parts, r.omitted
}

// isMoreThanAWord tells a URL without a scheme from text such as C# or Really?.
func isMoreThanAWord(rawURL string) bool {
	head := urls.Cut(rawURL).Head
	return head == "" || strings.Contains(head, "/") || hasParams(rawURL)
}

// hasParams reports whether text has an = that is not the padding of base64.
func hasParams(text string) bool { return strings.Contains(strings.TrimRight(text, "="), "=") }

type partReader struct {
	charset    *percent.Charset
	parts      []Part
	isDoubtful bool // the text may be a URL followed by other text; splitting it after decoding would invent parameters
	omitted    int
	depth      int
	outer      slice // when depth is not 0, the outermost value as it was pasted
}

// addURL lists the parts of a clean URL.
func (r *partReader) addURL(rawURL string) {
	l := urls.Cut(urls.WithForwardSlashes(rawURL))
	h := urls.CutHead(l.Head)
	if strings.Contains(h.Authority, "%") {
		r.add(Part{Place: InHost}, lenient, slice{h.Authority, h.AuthorityStart()})
	}
	path := slice{h.Path, h.PathStart()}
	if h.Slashes == "" {
		path = slice{l.Head, 0} // in localhost:8080/a, the start is no scheme to leave out
	}
	for segment := range strings.SplitSeq(path.text, "/") {
		// A nested URL is shown whole already, so its plain segments would say nothing new.
		if segment != "" && (r.depth == 0 || strings.Contains(segment, "%")) {
			r.add(Part{Place: InPath}, lenient, slice{segment, path.start})
		}
		path.start += len(segment) + len("/")
	}
	r.addParams(InQuery, slice{l.RawQuery(), len(l.Head) + len("?")})

	// A fragment may contain parameters, as in OAuth, or a hash router's path and query.
	fragment := strings.TrimPrefix(l.Fragment, "#")
	route, params, _ := strings.Cut(fragment, "?")
	if hasParams(route) && !strings.HasPrefix(route, "/") {
		route, params = "", fragment
	}
	if route != "" {
		r.add(Part{Place: InFragment}, lenient, slice{route, len(rawURL) - len(fragment)})
	}
	r.addParams(InFragment, slice{params, len(rawURL) - len(params)})
}

func (r *partReader) addParams(place Place, query slice) {
	for raw := range urls.Params(query.text) {
		name, problem := Decode(r.charset, percent.Form, raw.Name)
		part := Part{Place: place, IsParam: true, Name: name, Error: problem.shifted(query.start + raw.Start)}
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
	} else if part.Error == nil {
		part.Error = problem.shifted(raw.start)
	}

	if r.depth == 0 {
		r.outer = raw
	} else if part.Error != nil {
		part.Error.Start, part.Error.End = r.outer.start, r.outer.start+len(r.outer.text)
	}
	part.Depth = r.depth
	r.parts = append(r.parts, part)

	if r.depth < maxDepth && !r.isDoubtful && (part.IsParam || part.IsEncoded) && (startsLikeURL(innermost) || strings.HasPrefix(innermost, "?")) {
		r.depth++
		r.addURL(urls.Clean(innermost))
		r.depth--
	}
}
