package inspect

import (
	"regexp"
	"sort"
	"strings"

	"github.com/percent/percent/internal/urls"
)

// A target is the link or query within what someone pasted. It remembers enough
// to point from its own text back into the original.
type target struct {
	text    string
	isLink  bool
	start   int    // in the original
	others  string // the line of a request that has no query; see Query.MayBeElsewhere
	isRoute bool   // that request is in quotes with no version, as the name of a route is
	dropped []int  // for each byte of the original that is left out, the offset in text that follows it
}

// Unreadable is the fault of a line that is none of the three things that the tools take apart.
const Unreadable = "this is not plainly a link, a query or a line with one request such as GET /s?q=1; cut the field out first, or write a link's spaces as %20"

// findTarget reads text as a line with one request, a link or a raw query. If it is
// not plainly one of those, ok is false and the target is all of it. One of marks
// in what looks like a path makes a link.
func findTarget(text, marks string) (t target, ok bool) {
	if request, count := findRequests(text); count > 0 {
		t, ok = request.target(text)
		if ok && count == 1 {
			return t, true
		}
		return target{text: text}, false
	}
	link := urls.TrimStart(text)
	start := len(text) - len(link)
	link = urls.TrimEnd(link)
	switch head := urls.Cut(link).Head; {
	case startsLikeLink(link):
		// Behind a file's name, a raw query would pass for a path.
		isQueryInAFile := head == link && strings.Contains(link, "=") && afterFileName.MatchString(link[strings.LastIndexByte(link, '/')+1:])
		ok = isOneField(link, head) && !isQueryInAFile
	case hasMarkInPath(link, marks):
		firstSegment, _, _ := strings.Cut(head, "/")
		ok = isOneField(link, head) && !strings.ContainsAny(firstSegment, " ,;|{")
	default:
		name, _, _ := strings.Cut(text, "=")
		return target{text: text}, link == "" || isOneField(text, name) && !strings.Contains(name, " ") && !(strings.Contains(name, ":") && afterFileName.MatchString(name))
	}
	if !ok {
		return target{text: text}, false
	}
	t = target{text: urls.Clean(link), isLink: true, start: start}
	for i := 0; len(t.text)+len(t.dropped) < len(link); i++ {
		if strings.IndexByte(urls.Dropped, link[i]) >= 0 {
			t.dropped = append(t.dropped, i-len(t.dropped))
		}
	}
	return t, true
}

// startsLikeLink reports whether text starts with a slash or with scheme://.
func startsLikeLink(text string) bool {
	h := urls.CutHead(text)
	return strings.HasPrefix(text, "/") || h.Scheme != "" && strings.HasPrefix(h.Slashes, "//")
}

// hasMarkInPath reports whether one of marks comes before any = or &, or after a
// slash that does. So next=/a?b is a query, and example.com/a=b?c is a link.
func hasMarkInPath(text, marks string) bool {
	text, _, _ = strings.Cut(text, "&")
	if name, _, _ := strings.Cut(text, "="); !strings.Contains(name, "/") {
		text = name
	}
	return strings.ContainsAny(text, marks)
}

// People type spaces and commas into links, but seldom as in these signs of a log's other fields.
var (
	// a setting, a path, a link or a version after a space, or a status or an address after the first
	afterSpace = regexp.MustCompile(` ("?/\S|[^ &?=]+(=|://)|HTTP/)|^\S* ([1-5]\d\d|\d+(\.\d+){3})( |$)`)
	// a path or a link after a separator, before any ?
	afterSeparator = regexp.MustCompile(`^[^?]*[,;|](\w+=)?(\w+:/)?/[^?]*\?`)
	// the name of a file or the number of a line, as grep prints it
	afterFileName = regexp.MustCompile(`(\.\w+|^\d+):`)
)

// isOneField reports whether text, which has lead before its first value, shows no sign of being a line of a log.
func isOneField(text, lead string) bool {
	return !hasTabOrColor(text) && !strings.Contains(lead, `"`) && !namesMethod(lead) &&
		!(strings.Contains(text, " ") && afterSpace.MatchString(text)) &&
		!(strings.ContainsAny(text, ",;|") && afterSeparator.MatchString(text))
}

func hasTabOrColor(s string) bool { return strings.Contains(s, "\t") || strings.Contains(s, "\x1b[") }

// query returns the query of a link, or else all of the text.
func (t target) query() slice {
	if !t.isLink {
		return slice{t.text, 0}
	}
	l := urls.Cut(t.text)
	return slice{l.RawQuery(), len(l.Head) + len("?")}
}

// inOriginal returns a problem in t.text as one in the original text. p may be nil.
func (t target) inOriginal(p *Problem) *Problem {
	if p == nil {
		return nil
	}
	return &Problem{
		t.start + p.Start + sort.SearchInts(t.dropped, p.Start+1),
		t.start + p.End + sort.SearchInts(t.dropped, max(p.End, p.Start+1)),
		p.Message,
	}
}
