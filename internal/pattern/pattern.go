// Package pattern parses the patterns of percent.FormatURL, for that function and
// for the analyzer.
//
// A pattern is a URL with placeholders in it:
//
//	pattern     = { text | placeholder | "{$}" }
//	placeholder = "{" name [ "," | "..." ] [ "?" ] "}"
//	name        = { letter | digit | "_" | "-" }
//
// The position of a placeholder gives it a [Role], and each role allows only some forms.
//
// [Parse] works in three steps. It scans the pattern for placeholders and writes
// its outline, which is the URL with an x for each placeholder. It splits the outline
// into templates with package urls. Then it classifies each placeholder by its
// place in its template:
//
//	pattern    https://{host}/v1/{name...}:cancel?tag={tags?}&n=1
//	outline    https://x/v1/x:cancel?tag=x&n=1
//	templates  origin "https://x", segment "x:cancel" led by "/v1/", parameters "tag=x" and "n=1"
//	roles      HostAndPort, Segments, ParamValue
package pattern

import (
	"strconv"
	"strings"

	"github.com/percent/percent/internal/urls"
)

// A Pattern is a parsed pattern. It is immutable, and all the literal text in it
// is already escaped.
type Pattern struct {
	Text         string        // as it was given
	Placeholders []Placeholder // one for each argument; the templates contain parts of this slice

	Origin   Template   // the scheme and authority, or {base}
	Path     []Segment  // those that have a placeholder
	PathEnd  string     // the rest of the path
	Query    []Template // the query, cut at its ampersands; nil without a ?
	Fragment Template   // with its #

	LiteralNames map[string]bool // the decoded parameter names that contain no placeholder; nil if there are none
	NameSources  int             // how many templates of the query take names from their arguments

	HasBase     bool // the origin is {base}
	MayGainHost bool // some arguments could make the start of the path a host
}

// A Template is a part of a pattern: some placeholders, each with the text that
// is before it, and then the text after the last.
type Template struct {
	Placeholders []Placeholder
	After        string
}

// IsEmpty reports whether t writes nothing at all.
func (t *Template) IsEmpty() bool { return len(t.Placeholders) == 0 && t.After == "" }

// IsNameSource reports whether t, which is a parameter of the query, takes a name from an argument.
func (t *Template) IsNameSource() bool { return len(t.Placeholders) > 0 && t.Placeholders[0].isInName }

// A Segment is a segment of the path that has a placeholder.
type Segment struct {
	Lead string // the path between it and the Segment before
	Template
}

// A Placeholder is a pair of braces that takes an argument.
type Placeholder struct {
	Text   string // as written, such as "{id?}"
	Name   string
	Offset int    // in the pattern as it was given
	Index  int    // of its argument
	Before string // the literal text since the placeholder before, or the start of the template

	IsList     bool // it has a comma
	IsSpread   bool // it has ...
	IsOptional bool // it has a ?

	Role     Role
	Takes    Shape // every shape that its argument may have
	EndsPath bool

	at       int  // its offset in the outline
	isInName bool // it is the first placeholder of a parameter, and comes before the =
}

// IsLastSegment reports whether p is the whole last segment of the path, and so may be optional.
func (p *Placeholder) IsLastSegment() bool {
	return (p.Role == WholeSegment || p.Role == Segments) && p.EndsPath
}

// OptionalText returns the optional form of p, such as "{id?}" for "{id}".
func (p *Placeholder) OptionalText() string {
	return strings.TrimSuffix(urls.Clean(p.Text), "}") + "?}"
}

// A Role is the place of a placeholder in the URL.
type Role uint8

const (
	Text         Role = iota // in the userinfo or the fragment, or elsewhere in the query than the roles below
	Base                     // {base}, at the very start
	HostAndPort              // the whole host, where the pattern has no port
	HostOnly                 // the whole host, before the pattern's port
	HostPart                 // in a host, before a literal dot
	Port                     // the whole port
	WholeSegment             // an {x} that is a segment by itself
	InSegment                // any other {x} or {x,} in the path
	Segments                 // an {x...} in the path
	ParamValue               // the whole value of a query parameter
	WholeParams              // an {x...} in the query
)

// IsInHost reports whether r is in the host or the port.
func (r Role) IsInHost() bool { return HostAndPort <= r && r <= Port }

// IsInPath reports whether r is in the path.
func (r Role) IsInPath() bool { return WholeSegment <= r && r <= Segments }

// A Shape is a kind of argument, or a set of kinds.
type Shape uint8

const (
	Value  Shape = 1 << iota // a string, a number, or another single value
	Slice                    // a slice or array of values
	Params                   // a Params, a url.Values, a map[string]string, or a type like them
)

func (s Shape) String() string {
	switch s {
	case Value:
		return "a string, a number or another single value"
	case Slice:
		return "a slice"
	case Params:
		return "a Params, a url.Values or a map[string]string"
	}
	return "a string, a number or another single value, or a slice"
}

// An Error describes an invalid pattern, or arguments that do not match a pattern.
type Error struct {
	Offset, Length int
	Place          string // the placeholder, if the error is about one
	Why            string
	IsWhole        bool // the error is about the whole pattern
}

// NewError returns an Error about p.
func (p *Placeholder) NewError(why string) *Error {
	return &Error{Offset: p.Offset, Length: len(p.Text), Place: urls.Clean(p.Text), Why: why}
}

// Misfit returns the Error for an argument of a type that p does not take.
func (p *Placeholder) Misfit(typeName string) *Error {
	return p.NewError("the argument has type " + typeName + "; pass " + p.Takes.String())
}

// Ambiguous returns the Error for a number or bool whose String method gives a
// different text. Sprintf would use the String method, and JSON would use the number.
func (p *Placeholder) Ambiguous(typeName string) *Error {
	return p.NewError("type " + typeName + " could be written with or without its String method; pass x.String(), or convert it to a plain number or bool")
}

// CheckCount returns an Error unless p takes that many arguments.
func (p *Pattern) CheckCount(args int) *Error {
	if args == len(p.Placeholders) {
		return nil
	}
	return p.countError(args)
}

func (p *Pattern) countError(args int) *Error {
	why := "got " + strconv.Itoa(args) + " arguments, want " + strconv.Itoa(len(p.Placeholders)) + "; pass one for each placeholder"
	if strings.Contains(p.Text, "%s") || strings.Contains(p.Text, "%v") {
		why += ", and write {name} in place of %s or %v"
	}
	if args == 1 {
		why = strings.Replace(why, "arguments", "argument", 1)
	}
	if args < len(p.Placeholders) {
		return p.Placeholders[args].NewError(why)
	}
	return &Error{Length: len(p.Text), Why: why, IsWhole: true}
}
