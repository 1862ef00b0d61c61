// Package parts reads the code that builds a URL into constant text and values.
//
//	fmt.Sprintf("%s/users/%s?q=", c.base, id) + q
//
//	part      c.base  "/users/"  id      "?q="  q
//	role      Base               Data           Data
//	position  Open               InPath         InQueryValue
//
// A [Role] says whether a value is data, which must be escaped, or a trusted part of
// the URL. A [Position] says where in the URL a value ends up.
//
// Both are found from an outline, which is the URL with a zero byte for each value.
// The outline of the example is "\x00/users/\x00?q=\x00".
package parts

import (
	"go/ast"
	"go/types"
	"regexp"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/urls"
	"github.com/percent/percent/vet/internal/code"
)

// A Template is a string that is built by +, +=, fmt.Sprintf, or a function that joins paths.
type Template struct {
	Node  ast.Node
	Parts []Part

	// Indirect is "" if the parts are all written in Node. Otherwise it names the
	// function or variable that supplies some of the text, such as "path.Join".
	Indirect string
}

// A Part is constant text or a value.
type Part struct {
	Text string   // the text of a constant
	Expr ast.Expr // the value, or the constant if it has a name
	Verb string   // how a value is printed, such as "%s", or Joined or Unknown; "" for a constant
	Role Role     // set by [Template.AssignRoles]

	outline   string // what is visible of a value, or "" if nothing is
	isGrowing bool   // it is a local variable that contains part of a path, and += appends to it
	hasQuery  bool   // the value may contain a ? or #
}

// These are the verbs of values that Sprintf does not print.
const (
	Joined  = "+"
	Unknown = "a format that is not certain"
)

// IsValue reports whether p is not a constant.
func (p Part) IsValue() bool { return p.Verb != "" }

// IsEmpty reports whether p certainly adds nothing to the URL.
func (p Part) IsEmpty() bool { return !p.IsValue() && p.Text == "" }

// Imports tells a Reader what other packages have found out about their own code.
type Imports interface {
	Outline(v *types.Var) string // see [Reader.Outline]
	Result(c *code.Call) []Part  // the parts of the string that c returns, or nil
}

// A Reader reads the templates of one package.
type Reader struct {
	index     *code.Index
	imports   Imports
	templates map[ast.Node]*Template
	isNested  map[ast.Node]bool
	outlines  map[ast.Expr]string
	endings   map[*types.Var]Ending
}

// NewReader returns a Reader for the package that index describes.
func NewReader(index *code.Index, imports Imports) *Reader {
	return &Reader{
		index: index, imports: imports, templates: make(map[ast.Node]*Template), isNested: make(map[ast.Node]bool),
		outlines: make(map[ast.Expr]string), endings: make(map[*types.Var]Ending),
	}
}

var joinsPaths = code.Set("path.Join", "net/url.JoinPath", "(*net/url.URL).JoinPath")

// IsTemplate reports whether e builds a string from parts.
func (r *Reader) IsTemplate(e ast.Expr) bool {
	c := r.index.AsCall(e)
	return r.index.AsJoin(e) != nil || c.Name() == "fmt.Sprintf" || joinsPaths[c.Name()] || c != nil && r.imports.Result(c) != nil
}

// IsNested reports whether n was read as a part of a larger template.
func (r *Reader) IsNested(n ast.Node) bool { return r.isNested[n] }

// Read returns the template for an expression or a += statement. An expression that
// is not a template becomes a single part. Each node is read only once.
func (r *Reader) Read(n ast.Node) *Template {
	if t := r.templates[n]; t != nil {
		return t
	}
	t := &Template{Node: n}
	r.templates[n] = t
	if stmt, ok := n.(*ast.AssignStmt); ok {
		v, ending := r.index.VarOf(stmt.Lhs[0]), r.Ending(stmt.Lhs[0])
		isGrowing := code.IsLocal(v) && r.index.Of(v).Function == nil && (ending.InSlash || ending.InNoSlash)
		t.Parts = []Part{{Expr: stmt.Lhs[0], Verb: Joined, isGrowing: isGrowing}}
		n = stmt.Rhs[0]
	}
	r.add(t, n.(ast.Expr), Joined)
	for i := range t.Parts {
		if p := &t.Parts[i]; p.IsValue() && p.Verb != Unknown && r.index.IsString(p.Expr) {
			p.outline, p.hasQuery = r.Outline(p.Expr), r.Ending(p.Expr).HasQuery
		}
	}
	return t
}

func (r *Reader) add(t *Template, e ast.Expr, verb string) {
	e = ast.Unparen(e)
	x, c := r.index, r.index.AsCall(e)
	text, isConstant := x.ConstantText(e)
	isPlain := verb == Joined || (verb == "%s" || verb == "%v") && !code.IsStringer(x.TypeOf(e)) && !code.HasOwnFormat(x.TypeOf(e))
	if isPlain && isConstant {
		r.addConstant(t, e, text, t.addText)
		return
	}
	if !isPlain || !r.IsTemplate(e) {
		t.Parts = append(t.Parts, Part{Expr: e, Verb: verb})
		return
	}
	r.isNested[e] = r.isNested[e] || e != t.Node
	switch join := x.AsJoin(e); {
	case join != nil:
		r.add(t, join.X, Joined)
		r.add(t, join.Y, Joined)
	case c.Name() == "fmt.Sprintf":
		r.addSprintf(t, c)
	case joinsPaths[c.Name()]:
		r.addPathJoin(t, c)
	default:
		t.Indirect = types.ExprString(c.Expr.Fun)
		for _, p := range r.imports.Result(c) {
			if p.Verb == Joined {
				r.add(t, p.Expr, Joined)
			} else {
				t.Parts = append(t.Parts, p)
			}
		}
	}
}

func (t *Template) addText(text string) { t.Parts = append(t.Parts, Part{Text: text}) }

// addConstant adds the constant e. Named constants in it keep their names, unless
// they may contain a verb. The other text goes to addText.
func (r *Reader) addConstant(t *Template, e ast.Expr, text string, addText func(string)) {
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		for _, operand := range []ast.Expr{e.X, e.Y} {
			text, _ := r.index.ConstantText(operand)
			r.addConstant(t, operand, text, addText)
		}
		return
	case *ast.Ident, *ast.SelectorExpr:
		if !strings.Contains(text, "%") {
			t.Parts = append(t.Parts, Part{Text: text, Expr: e})
			return
		}
	}
	addText(text)
}

func (r *Reader) addPathJoin(t *Template, c *code.Call) {
	t.Indirect = types.ExprString(c.Expr.Fun)
	elements := c.Args
	if c.Signature.Recv() != nil {
		t.Parts = append(t.Parts, Part{Expr: c.Expr, Verb: Unknown}) // the URL whose method is called
		t.addText("/")
	}
	for i, element := range elements {
		if i > 0 {
			t.addText("/")
		}
		r.add(t, element, Joined)
	}
}

// anyVerb matches a verb of Sprintf, and captures the index of its argument if it has one.
var anyVerb = regexp.MustCompile(`%[-+# 0-9.]*(?:\[(\d+)\])?.?`)

func (r *Reader) addSprintf(t *Template, c *code.Call) {
	formatExpr := c.Args[0]
	if _, isConstant := r.index.ConstantText(formatExpr); !isConstant {
		t.Indirect, formatExpr = types.ExprString(formatExpr), r.index.Source(formatExpr)
	}
	format, isCertain := r.index.ConstantText(formatExpr)
	isCertain = isCertain && !c.Expr.Ellipsis.IsValid()
	start, next := len(t.Parts), 1 // next is the index of the next argument
	addFormat := func(format string) {
		done := 0
		for _, at := range anyVerb.FindAllStringSubmatchIndex(format, -1) {
			t.addText(format[done:at[0]])
			verb := format[at[0]:at[1]]
			done = at[1]
			if verb == "%%" {
				t.addText("%")
				continue
			}
			if at[2] >= 0 {
				next, _ = strconv.Atoi(format[at[2]:at[3]])
			}
			isCertain = isCertain && 0 < next && next < len(c.Args) && urls.IsLetter(verb[len(verb)-1])
			if isCertain {
				r.add(t, c.Args[next], verb)
				next++
			}
		}
		t.addText(format[done:])
	}
	if isCertain {
		r.addConstant(t, formatExpr, format, addFormat)
	}
	if !isCertain || next < len(c.Args) && !strings.Contains(format, "%[") {
		t.Parts = append(t.Parts[:start], Part{Expr: c.Expr, Verb: Unknown})
	}
}

var commonVerb = regexp.MustCompile(`%([+#]|-\d)?(\[\d+\])?\d*(\.\d+)?[svdqtfgxXc]`)

// FindVerb returns the first verb of Sprintf in text that is not also a valid escape, or "".
func FindVerb(text string) string {
	for _, at := range commonVerb.FindAllStringIndex(text, -1) {
		if _, isEscape := codec.EscapeAt(text, at[0]); !isEscape {
			return text[at[0]:at[1]]
		}
	}
	return ""
}
