package vet

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/percent/percent/internal/pattern"
	"github.com/percent/percent/vet/internal/code"
	"github.com/percent/percent/vet/internal/parts"
	"github.com/percent/percent/vet/internal/silence"
	"golang.org/x/tools/go/analysis"
)

// FormatURL reports calls of percent.FormatURL, and of its wrappers, that cannot be right.
var FormatURL = &analysis.Analyzer{
	Name: "formaturl",
	Doc: `check calls of percent.FormatURL and its wrappers

This analyzer reports calls of percent.FormatURL that cannot be right, such as:

	percent.FormatURL("/users/%s", id)                    // a verb of Sprintf
	percent.FormatURL("/users/{id}", url.PathEscape(id))  // id is escaped twice
	percent.FormatURL("/users/"+id+"?tab={tab}", tab)     // id can change the pattern

Write a placeholder for each value, and pass the value unescaped:

	percent.FormatURL("/users/{id}?tab={tab}", id, tab)

It also reports an invalid pattern, a wrong number or type of arguments, swapped
arguments, and a raw query that is passed to a function such as SetURLParams.`,
	FactTypes: []analysis.Fact{new(wrapper)},
	Run:       runFormatURL,
}

// A checker contains the state of the FormatURL analyzer for one package.
type checker struct {
	*code.Index
	comments *silence.Comments
	pass     *analysis.Pass
	wrappers map[*types.Var]*wrapper // those of this package, by their variadic parameter
	fixed    map[*types.Var]bool     // see isFixed
}

func runFormatURL(pass *analysis.Pass) (any, error) {
	importsPercent := slices.ContainsFunc(pass.Pkg.Imports(), func(p *types.Package) bool { return p.Path() == code.PercentPath })
	if !importsPercent && pass.Pkg.Path() != code.PercentPath && len(pass.AllObjectFacts()) == 0 {
		return nil, nil // most packages call neither FormatURL nor a wrapper
	}
	c := &checker{Index: code.New(pass.TypesInfo, pass.Files), comments: silence.New(pass), pass: pass, wrappers: make(map[*types.Var]*wrapper), fixed: make(map[*types.Var]bool)}
	c.findWrappers()
	for _, call := range c.Calls {
		if w := c.wrapperOf(call); w != nil {
			c.checkCall(call, w)
		}
		c.checkEditorCall(call)
	}
	return nil, nil
}

func (c *checker) reportf(n ast.Node, format string, args ...any) {
	c.comments.Report(analysis.Diagnostic{Pos: n.Pos(), End: n.End(), Message: fmt.Sprintf(format, args...)})
}

// checkEditorCall reports a raw query that is passed to a function that takes a URL.
func (c *checker) checkEditorCall(editor *code.Call) {
	if !code.EditsURL[editor.Name()] {
		return
	}
	arg := c.Source(editor.Args[0])
	from := c.AsCall(arg)
	if code.IsURLField(c.VarOf(arg), "RawQuery") || code.IsNamed(c.TypeOf(arg), code.PercentPath, "RawQuery") ||
		from.Name() == "percent.QueryOf" || c.EscaperOf(from) == code.WritesQuery {
		c.reportf(editor.Args[0], "%s takes a URL, and %s is a raw query; use the methods of percent.RawQuery",
			editor.Object.Name(), types.ExprString(editor.Args[0]))
	}
}

// checkCall checks a call of FormatURL, or of a wrapper.
func (c *checker) checkCall(call *code.Call, w *wrapper) {
	patternArg, args := call.Args[w.PatternIndex], call.Args[call.Signature.Params().Len()-1:]
	text, isConstant := c.ConstantText(patternArg)
	if !isConstant {
		c.checkMadePattern(call, patternArg)
		return
	}
	if verb := parts.FindVerb(text); verb != "" {
		c.reportf(patternArg, "the pattern contains %s, a verb of Sprintf; write a placeholder such as {name}, or %%25 for a percent sign", verb)
		return
	}
	p, err := pattern.Parse(w.Prefix + text)
	if err == nil && !call.Expr.Ellipsis.IsValid() {
		err = p.CheckCount(w.Leading + len(args))
	}
	switch {
	case err != nil && w.Prefix != "":
		c.reportf(patternArg, "%s (the pattern is %q, and the wrapper adds %d of the arguments)", describe(err), w.Prefix+text, w.Leading)
	case err != nil:
		c.reportf(patternArg, "%s", describe(err))
	case !call.Expr.Ellipsis.IsValid():
		placeholders := p.Placeholders[w.Leading:]
		for i, arg := range args {
			c.checkArgument(&placeholders[i], arg)
		}
		c.checkOrder(placeholders, args)
	}
}

func describe(err *pattern.Error) string {
	if err.Place == "" {
		return "bad pattern: " + err.Why
	}
	return "bad pattern in " + err.Place + ": " + err.Why
}

func (c *checker) checkArgument(p *pattern.Placeholder, arg ast.Expr) {
	typeName := func(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
	t := types.Default(c.TypeOf(arg))
	r := readType(t, false)
	if p.Takes == pattern.Params {
		r = reading{}
		if mayContainParams(t) {
			r.shape = pattern.Params
		}
	}
	switch escaper := c.AsCall(c.Source(arg)); {
	case p.Role != pattern.Base && c.EscaperOf(escaper) == code.WritesQuery:
		c.reportf(arg, "%s would escape this query again; pass the parameters without encoding them, as in ?{params...}", p.Text)
	case p.Role != pattern.Base && c.EscaperOf(escaper).IsForOneValue(), p.Role.IsInPath() && c.EscaperOf(escaper) == code.EscapesURL:
		c.reportf(arg, "%s would escape this value again; pass it without %s", p.Text, escaper.Object.Name())
	case r.shape&p.Takes == 0:
		c.reportf(arg, "%s", describe(p.Misfit(typeName(t))))
	case r.ambiguous != nil:
		c.reportf(arg, "%s", describe(p.Ambiguous(typeName(r.ambiguous))))
	}
}

// checkOrder reports two arguments that are each named for the other's placeholder.
func (c *checker) checkOrder(placeholders []pattern.Placeholder, args []ast.Expr) {
	type naming struct{ placeholder, argument string }
	earlier := make(map[naming]int)
	for i, arg := range args {
		n := naming{foldName(placeholders[i].Name), foldName(c.NameOf(arg))}
		if n.placeholder == n.argument || n.placeholder == "" || n.argument == "" {
			continue
		}
		if j, ok := earlier[naming{n.argument, n.placeholder}]; ok {
			c.reportf(args[j], "%s goes to %s, and %s to %s; swap the two arguments",
				types.ExprString(args[j]), placeholders[j].Text, types.ExprString(arg), placeholders[i].Text)
		}
		earlier[n] = i
	}
}

// foldName returns name without its case, underscores and hyphens.
func foldName(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(name))
}

// checkMadePattern reports a pattern that is joined or printed from data.
func (c *checker) checkMadePattern(call *code.Call, patternArg ast.Expr) {
	var operands []ast.Expr
	switch made := c.Source(patternArg); {
	case c.AsJoin(made) != nil:
		operands = c.AppendOperands(nil, made)
	case c.AsCall(made).Name() == "fmt.Sprintf", c.AsCall(made).Name() == "fmt.Sprint", c.AsCall(made).Name() == "path.Join":
		operands = c.AsCall(made).Args
	case c.VarOf(made) != nil && c.Of(c.VarOf(made)).Function == nil:
		for _, a := range c.Of(c.VarOf(made)).Assignments {
			if a.Kind == code.Append {
				operands = c.AppendOperands(operands, a.From)
			}
		}
	}
	// A function that passes on its arguments is a wrapper, and one of its parameters is a pattern.
	mayBePattern := call.Expr.Ellipsis.IsValid()
	for _, operand := range slices.Backward(operands) {
		switch v := c.VarOf(c.Source(operand)); {
		case c.isFixed(operand):
		case mayBePattern && v != nil && c.Of(v).Function != nil:
			mayBePattern = false
		default:
			c.reportf(operand, "%s is part of the pattern, so it can change the URL's structure; write a placeholder for it ({base} for a leading URL), and pass it as an argument",
				types.ExprString(operand))
			return
		}
	}
}

// isFixed reports whether e is made only of constants.
func (c *checker) isFixed(e ast.Expr) bool {
	isData := func(e ast.Expr) bool { return !c.isFixed(e) }
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		return c.isFixed(e.X) && c.isFixed(e.Y)
	case *ast.CompositeLit:
		return !slices.ContainsFunc(e.Elts, isData)
	case *ast.KeyValueExpr:
		return c.isFixed(e.Key) && c.isFixed(e.Value)
	case *ast.IndexExpr:
		return c.isFixed(e.X)
	}
	if repeat := c.AsCall(e); repeat.Name() == "strings.Repeat" {
		return c.isFixed(repeat.Args[0])
	}
	v := c.VarOf(e)
	if v == nil || v.IsField() {
		return c.Types[e].Value != nil
	}
	if _, ok := c.fixed[v]; !ok {
		c.fixed[v] = true // for a variable that is made from itself
		about := c.Of(v)
		c.fixed[v] = about.Function == nil && about.Addresses == nil && len(about.Assignments) > 0 &&
			!slices.ContainsFunc(about.Assignments, func(a code.Assignment) bool { return isData(a.From) })
	}
	return c.fixed[v]
}
