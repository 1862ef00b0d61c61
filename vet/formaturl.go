package vet

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/pattern"
	"golang.org/x/tools/go/analysis"
)

// FormatURL reports calls of percent.FormatURL, and of its wrappers, that cannot be right.
var FormatURL = &analysis.Analyzer{
	Name: "formaturl",
	Doc: `check calls of percent.FormatURL and its wrappers

It reports a constant pattern that is wrong or does not fit its arguments,
arguments that are swapped or escaped already, a verb of Sprintf left in a
pattern, and a pattern that is made from data. It also reports a link that is
assigned to a URL's Path, and a raw query that is given to a link's editor.`,
	FactTypes: []analysis.Fact{new(wrapper)},
	Run:       runFormatURL,
}

// A checker holds the state of the FormatURL analyzer for one package.
type checker struct {
	*index
	pass     *analysis.Pass
	wrappers map[*types.Var]*wrapper // those of this package, by their variadic parameter
	fixed    map[*types.Var]bool     // see isFixed
}

func runFormatURL(pass *analysis.Pass) (any, error) {
	c := &checker{index: newIndex(pass, pass.Files), pass: pass, wrappers: make(map[*types.Var]*wrapper), fixed: make(map[*types.Var]bool)}
	c.findWrappers()
	for _, call := range c.calls {
		if w := c.wrapperOf(call); w != nil {
			c.checkCall(call, w)
		}
		c.checkEditorCall(call)
	}
	c.checkPaths()
	return nil, nil
}

// checkCall checks a call of FormatURL, or of a wrapper.
func (c *checker) checkCall(call *call, w *wrapper) {
	patternArg, args := call.args[w.PatternIndex], call.args[call.sig.Params().Len()-1:]
	text, isConstant := c.constantText(patternArg)
	if !isConstant {
		c.checkMadePattern(call, patternArg)
		return
	}
	if verb := findVerb(text); verb != "" {
		c.pass.ReportRangef(patternArg, "the pattern has %s, a verb of Sprintf; write a placeholder such as {name}, or %%25 for a percent sign", verb)
		return
	}
	p, fault := pattern.Parse(w.Prefix + text)
	if fault == nil && !call.expr.Ellipsis.IsValid() {
		fault = p.CheckCount(w.Leading + len(args))
	}
	switch {
	case fault != nil && w.Prefix != "":
		c.pass.ReportRangef(patternArg, "%s (the pattern is %q, and the wrapper adds %d of the arguments)", describe(fault), w.Prefix+text, w.Leading)
	case fault != nil:
		c.pass.ReportRangef(patternArg, "%s", describe(fault))
	case !call.expr.Ellipsis.IsValid():
		placeholders := p.Placeholders[w.Leading:]
		for i, arg := range args {
			c.checkArgument(&placeholders[i], arg)
		}
		c.checkOrder(placeholders, args)
	}
}

func describe(fault *pattern.Error) string {
	if fault.Place == "" {
		return "bad pattern: " + fault.Why
	}
	return "bad pattern in " + fault.Place + ": " + fault.Why
}

var sprintfVerb = regexp.MustCompile(`%([+#]|-\d)?(\[\d+\])?\d*(\.\d+)?[svdqtfgxXc]`)

// findVerb returns the first verb of Sprintf in text that is not a valid escape, or "".
func findVerb(text string) string {
	for _, at := range sprintfVerb.FindAllStringIndex(text, -1) {
		if _, isEscape := codec.EscapeAt(text, at[0]); !isEscape {
			return text[at[0]:at[1]]
		}
	}
	return ""
}

func (c *checker) checkArgument(p *pattern.Placeholder, arg ast.Expr) {
	typeName := func(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
	t := types.Default(c.TypeOf(arg))
	r := readType(t, false)
	if p.Takes == pattern.Params {
		if r = (reading{}); mayHoldPairs(t) {
			r.shape = pattern.Params
		}
	}
	switch escaper := c.asCall(c.source(arg)); {
	case p.Role != pattern.Base && writesQuery[escaper.name()]:
		c.pass.ReportRangef(arg, "%s would escape this query again; pass the pairs themselves, to a {name...} that is a whole piece of the query", p.Text)
	case p.Role != pattern.Base && escapesText[escaper.name()], p.Role.IsInPath() && escapesLink[escaper.name()]:
		c.pass.ReportRangef(arg, "%s would escape this value again; pass it without %s", p.Text, escaper.callee.Name())
	case r.shape&p.Takes == 0:
		c.pass.ReportRangef(arg, "%s", describe(p.Misfit(typeName(t))))
	case r.ambiguous != nil:
		c.pass.ReportRangef(arg, "%s", describe(p.Ambiguous(typeName(r.ambiguous))))
	}
}

// checkOrder reports two arguments that are each named for the other's placeholder.
func (c *checker) checkOrder(placeholders []pattern.Placeholder, args []ast.Expr) {
	type naming struct{ placeholder, argument string }
	earlier := make(map[naming]int)
	for i, arg := range args {
		n := naming{foldName(placeholders[i].Name), foldName(c.nameOf(arg))}
		if n.placeholder == n.argument || n.placeholder == "" || n.argument == "" {
			continue
		}
		if j, ok := earlier[naming{n.argument, n.placeholder}]; ok {
			c.pass.ReportRangef(args[j], "%s goes to %s, and %s to %s; swap the two arguments",
				types.ExprString(args[j]), placeholders[j].Text, types.ExprString(arg), placeholders[i].Text)
		}
		earlier[n] = i
	}
}

// checkMadePattern reports a pattern that is joined or printed from data.
func (c *checker) checkMadePattern(call *call, patternArg ast.Expr) {
	var operands []ast.Expr
	switch made := c.source(patternArg); {
	case c.asJoin(made) != nil:
		operands = c.appendOperands(nil, made)
	case c.asCall(made).name() == "fmt.Sprintf", c.asCall(made).name() == "fmt.Sprint", c.asCall(made).name() == "path.Join":
		operands = c.asCall(made).args
	case c.varOf(made) != nil && c.of(c.varOf(made)).function == nil:
		for _, a := range c.of(c.varOf(made)).assignments {
			if a.kind == appending {
				operands = c.appendOperands(operands, a.from)
			}
		}
	}
	// A function that passes on its arguments is a wrapper, and one of its parameters is a pattern.
	mayBePattern := call.expr.Ellipsis.IsValid()
	for _, operand := range slices.Backward(operands) {
		switch v := c.varOf(c.source(operand)); {
		case c.isFixed(operand):
		case mayBePattern && v != nil && c.of(v).function != nil:
			mayBePattern = false
		default:
			c.pass.ReportRangef(operand, "%s is part of the pattern, so it can change the link's structure; write a placeholder for it ({base} for a leading link), and pass it as an argument",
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
	if repeat := c.asCall(e); repeat.name() == "strings.Repeat" {
		return c.isFixed(repeat.args[0])
	}
	v := c.varOf(e)
	if v == nil || v.IsField() {
		return c.Types[e].Value != nil
	}
	if _, ok := c.fixed[v]; !ok {
		c.fixed[v] = true // for a variable that is made from itself
		about := c.of(v)
		c.fixed[v] = about.function == nil && !about.addressTaken && len(about.assignments) > 0 &&
			!slices.ContainsFunc(about.assignments, func(a assignment) bool { return isData(a.from) })
	}
	return c.fixed[v]
}
