package parts

import (
	"cmp"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/percent/percent/vet/internal/code"
)

// hole stands for a value in an outline.
const hole = "\x00"

// maxOutline is the length of the longest outline of a value. It keeps the time linear.
const maxOutline = 300

// Outline returns the outline of a variable that is assigned once, or of a call of a
// function with one return statement. It returns "" unless the outline ends in constant text.
//
// After var users = api + "users/", the outline of users is "\x00users/".
func (r *Reader) Outline(e ast.Expr) string {
	x := r.index
	source := x.Source(e)
	if v := x.VarOf(x.Unconverted(e)); v != nil && x.Of(v).StartsZero {
		return ""
	}
	if v := x.VarOf(source); v != nil {
		return r.imports.Outline(v)
	}
	if c := x.AsCall(source); c != nil && c.Function != nil && len(c.Function.Returns) == 1 && len(c.Function.Returns[0].Results) > 0 {
		source = x.Source(c.Function.Returns[0].Results[0])
	}
	if text, isConstant := x.ConstantText(source); isConstant || !r.IsTemplate(source) {
		return visibleOutline(text)
	}
	if _, ok := r.outlines[source]; !ok {
		r.outlines[source] = "" // for a function that calls itself
		r.outlines[source] = visibleOutline(r.Read(source).outline())
	}
	return r.outlines[source]
}

func visibleOutline(outline string) string {
	if strings.HasSuffix(outline, hole) || len(outline) > maxOutline {
		return ""
	}
	return outline
}

// text returns what p adds to an outline.
func (p Part) text() string {
	if p.IsValue() {
		return cmp.Or(p.outline, hole)
	}
	return p.Text
}

func (t *Template) outline() string {
	var b strings.Builder
	for _, p := range t.Parts {
		b.WriteString(p.text())
	}
	return b.String()
}

var (
	leadingScheme    = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.:-]*)://`)
	paramBeforeValue = regexp.MustCompile(`[?&]` + paramName + `=\x00`)
)

const paramName = `[\w.%\[\]$-]+`

// LooksLikeURL reports whether the constant text of t shows that it can only be a URL or a form body.
// It returns the scheme that t starts with, if any, and the position at which t starts.
func (t *Template) LooksLikeURL() (scheme string, start Position, ok bool) {
	outline := t.outline()
	if strings.ContainsAny(outline, " \t\r\n") {
		return "", 0, false
	}
	if m := leadingScheme.FindStringSubmatch(outline); m != nil {
		return strings.ToLower(m[1]), Open, true
	}
	if !strings.ContainsAny(outline, "?/") {
		return "", InQuery, paramBeforeValue.MatchString(outline) // a form body, such as user=…&password=…
	}
	return "", Open, paramBeforeValue.MatchString(outline)
}

// An Ending says what the package visibly assigns to a string.
type Ending struct {
	HasQuery  bool // some assigned text contains a ? or #
	InSlash   bool // some assigned text ends in a slash
	InNoSlash bool // some assigned text ends in another character
}

// Ending looks at all the constant text that is assigned to e, or that e is built from.
func (r *Reader) Ending(e ast.Expr) Ending {
	x := r.index
	e = x.Unconverted(e)
	if v := x.VarOf(e); v != nil {
		return r.endingOfVariable(v)
	}
	if x.Types[e].Value == nil && !r.IsTemplate(e) {
		return Ending{}
	}
	parts := slices.DeleteFunc(slices.Clone(r.Read(e).Parts), Part.IsEmpty)
	if len(parts) == 0 {
		return Ending{}
	}
	last := parts[len(parts)-1]
	ending := Ending{InSlash: strings.HasSuffix(last.text(), "/")}
	ending.InNoSlash = !ending.InSlash && last.text() != hole
	ending.HasQuery = slices.ContainsFunc(parts, func(p Part) bool { return p.hasQuery || strings.ContainsAny(p.text(), "?#") })
	return ending
}

func (r *Reader) endingOfVariable(v *types.Var) Ending {
	if ending, ok := r.endings[v]; ok {
		return ending
	}
	r.endings[v] = Ending{} // for a variable that is built from itself
	sources := slices.Clone(r.index.Of(v).Passed)
	for _, a := range r.index.Of(v).Assignments {
		if a.Kind == code.Whole || a.Kind == code.Append {
			sources = append(sources, a.From)
		}
	}
	var all Ending
	for _, source := range sources {
		one := r.Ending(source)
		all = Ending{all.HasQuery || one.HasQuery, all.InSlash || one.InSlash, all.InNoSlash || one.InNoSlash}
	}
	r.endings[v] = all
	return all
}
