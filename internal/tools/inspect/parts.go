package inspect

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/percent/percent"
)

const (
	// maxLayers is how many layers of encoding are taken off one value.
	maxLayers = 8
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
	Depth    int // how many values it is inside of
	Place    Place
	IsPair   bool
	Name     string
	Value    string // with all its layers of encoding taken off
	Layers   int
	Fault    *Problem // for a nested part, this covers the outermost value that it is in
	Readings []Reading
}

// Note says how many layers p had, if that is more than one.
func (p Part) Note() string {
	switch {
	case p.Layers < 2:
		return ""
	case p.Layers == 2:
		return "encoded twice"
	case p.Layers == maxLayers:
		return "encoded " + strconv.Itoa(p.Layers) + " times or more"
	}
	return "encoded " + strconv.Itoa(p.Layers) + " times"
}

// Parts takes apart a link, a line of a log, a query or one value. The parts of a
// value that is itself a link follow that value. omitted is how many did not fit.
func Parts(text string, c *percent.Charset) (parts []Part, omitted int) {
	t := findTarget(text, "?#")
	r := partReader{charset: c}
	switch whole := (slice{t.text, 0}); {
	case t.isLink:
		r.link(whole)
	case hasPairs(t.text):
		r.pairs(InQuery, whole)
	default:
		r.add(Part{Place: WholeText}, lenient, whole)
	}
	for i := range r.parts {
		r.parts[i].Fault = t.inOriginal(r.parts[i].Fault)
	}
	return r.parts, r.omitted
}

// hasPairs reports whether text has an = that is not the padding of base64.
func hasPairs(text string) bool { return strings.Contains(strings.TrimRight(text, "="), "=") }

type partReader struct {
	charset *percent.Charset
	parts   []Part
	omitted int
	depth   int
	outer   slice // when depth is not 0, the outermost value as it was pasted
}

// cut cuts s around the first sep. Without one, after is empty.
func (s slice) cut(sep string) (before, after slice) {
	b, a, _ := strings.Cut(s.text, sep)
	return slice{b, s.start}, slice{a, s.start + len(s.text) - len(a)}
}

func (r *partReader) link(link slice) {
	rest, fragment := link.cut("#")
	path, query := rest.cut("?")
	hostStart := schemeLength(path.text)
	if strings.HasPrefix(path.text, "//") {
		hostStart = len("//")
	}
	if hostStart > 0 {
		var host slice
		host, path = slice{path.text[hostStart:], path.start + hostStart}.cut("/")
		if strings.Contains(host.text, "%") {
			r.add(Part{Place: InHost}, lenient, host)
		}
	}
	for path.text != "" {
		var segment slice
		// A nested link is shown whole already, so its plain segments would say nothing new.
		if segment, path = path.cut("/"); segment.text != "" && (r.depth == 0 || strings.Contains(segment.text, "%")) {
			r.add(Part{Place: InPath}, lenient, segment)
		}
	}
	r.pairs(InQuery, query)

	// A fragment may be pairs, as in OAuth, or a hash router's path and query.
	route, pairs := fragment.cut("?")
	if hasPairs(route.text) && !strings.HasPrefix(route.text, "/") {
		route, pairs = slice{}, fragment
	}
	if route.text != "" {
		r.add(Part{Place: InFragment}, lenient, route)
	}
	r.pairs(InFragment, pairs)
}

func (r *partReader) pairs(place Place, query slice) {
	for rawName, rawValue := range rawPairs(query.text) {
		name, problem := Decode(r.charset, percent.Form, rawName.text)
		part := Part{Place: place, IsPair: true, Name: name, Fault: problem.shifted(query.start + rawName.start)}
		r.add(part, percent.Form, slice{rawValue.text, query.start + rawValue.start})
	}
}

// add completes part with the value that raw stands for, and lists it.
func (r *partReader) add(part Part, e *percent.Encoding, raw slice) {
	if len(r.parts) == maxParts {
		r.omitted++
		return
	}
	var problem *Problem
	if part.Value, problem = Decode(r.charset, e, raw.text); part.Value != raw.text {
		part.Layers = 1
	}
	if problem != nil || r.charset == UTF8 {
		part.Readings = readings(raw.text, e, part.Value)
	}
	if problem == nil {
		r.peel(&part)
	} else if part.Fault == nil {
		part.Fault = problem.shifted(raw.start)
	}
	if part.Layers > 0 && legacyEscapes.MatchString(part.Value) {
		text, _ := percent.LegacyUnescape(part.Value) // any fault shows as U+FFFD
		part.Readings = append(part.Readings, Reading{[]string{"unescape()"}, shorten(text, readingLength)})
	}

	if r.depth == 0 {
		r.outer = raw
	} else if part.Fault != nil {
		part.Fault.Start, part.Fault.End = r.outer.start, r.outer.start+len(r.outer.text)
	}
	part.Depth = r.depth
	r.parts = append(r.parts, part)

	if r.depth < maxDepth && isLinkValue(part.Value) && (part.IsPair || part.Layers > 0) {
		r.depth++
		r.link(slice{part.Value, 0})
		r.depth--
	}
}

// peel takes further layers off a value, as long as each decodes strictly to
// text. It stops at a link: the escapes in that belong to the link's own parts.
func (r *partReader) peel(part *Part) {
	for part.Layers > 0 && part.Layers < maxLayers && !isLinkValue(part.Value) {
		inner, problem := Decode(r.charset, percent.Component, part.Value)
		if problem != nil || !strings.Contains(part.Value, "%") {
			return
		}
		part.Value = inner
		part.Layers++
	}
}

var pathAndQuery = regexp.MustCompile(`^[^\s=&]*\?[^\s=&]+=`)

// isLinkValue reports whether a decoded value is a link. It asks for more than
// findTarget does, because a value with a question mark is most often prose.
func isLinkValue(value string) bool {
	return startsLikeLink(value) || strings.Contains(value, "?") && pathAndQuery.MatchString(value)
}
