package vet

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A wrapper is the fact that a function passes its own pattern and variadic
// arguments on to FormatURL.
type wrapper struct {
	PatternIndex int    // which parameter is the pattern
	Prefix       string // the constant that it puts before the pattern
	Leading      int    // how many arguments it puts before the others
}

func (*wrapper) AFact() {}

func (w *wrapper) String() string { return fmt.Sprintf("wrapper(%q, %d)", w.Prefix, w.Leading) }

// wrapperOf says how call gets to FormatURL, or returns nil if it does not.
func (c *checker) wrapperOf(call *call) *wrapper {
	if !call.sig.Variadic() {
		return nil
	}
	w := new(wrapper)
	if call.name() == "percent.FormatURL" || call.callee != nil && call.callee.Pkg() != c.pass.Pkg && c.pass.ImportObjectFact(call.callee, w) {
		return w
	}
	return c.wrappers[lastParam(call.sig)]
}

func lastParam(sig *types.Signature) *types.Var { return sig.Params().At(sig.Params().Len() - 1) }

// findWrappers finds the wrappers of the package, and exports a fact for each.
func (c *checker) findWrappers() {
	callers := make(map[*types.Var][]*call) // the calls that spread a slice, by the callee's variadic parameter
	var queue []*call
	for _, call := range c.calls {
		if call.expr.Ellipsis.IsValid() {
			callers[lastParam(call.sig)] = append(callers[lastParam(call.sig)], call)
			queue = append(queue, call)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		args, w := c.readForwarding(queue[0])
		switch known, isKnown := c.wrappers[args]; {
		case w == nil:
		case !isKnown:
			c.wrappers[args] = w
			queue = append(queue, callers[args]...)
		case known != nil && *known != *w:
			c.wrappers[args] = nil // it passes them on in two ways
		}
	}
	for args, w := range c.wrappers {
		if decl, ok := c.of(args).function.(*ast.FuncDecl); ok && w != nil {
			c.pass.ExportObjectFact(c.Defs[decl.Name], w)
		}
	}
}

// readForwarding returns the variadic parameter of the function that call makes a wrapper, and how.
func (c *checker) readForwarding(call *call) (args *types.Var, _ *wrapper) {
	inner := c.wrapperOf(call)
	if inner == nil {
		return nil, nil
	}
	w := &wrapper{Prefix: inner.Prefix, Leading: inner.Leading}
	text := c.traceParam(call.args[inner.PatternIndex], func(e ast.Expr) ast.Expr {
		if join := c.asJoin(e); join != nil {
			if prefix, ok := c.constantText(join.X); ok {
				w.Prefix += prefix
				return join.Y
			}
		}
		return nil
	})
	args = c.traceParam(call.args[len(call.args)-1], func(e ast.Expr) ast.Expr {
		leading, rest := c.cutLeadingArguments(e)
		w.Leading += leading
		return rest
	})
	if text == nil || args == nil || c.of(text).function != c.of(args).function {
		return nil, nil
	}
	sig := c.signatureOf(c.of(args).function)
	if !sig.Variadic() || lastParam(sig) != args {
		return nil, nil
	}
	w.PatternIndex = slices.Index(slices.Collect(sig.Params().Variables()), text)
	return args, w
}

func (c *checker) signatureOf(function ast.Node) *types.Signature {
	if decl, ok := function.(*ast.FuncDecl); ok {
		return c.Defs[decl.Name].Type().(*types.Signature)
	}
	return c.TypeOf(function.(*ast.FuncLit)).(*types.Signature)
}

// traceParam returns the parameter that e is made from, or nil. unwrap takes off what
// a wrapper may put before it, and returns nil for any other expression.
func (c *checker) traceParam(e ast.Expr, unwrap func(ast.Expr) ast.Expr) *types.Var {
	for step := 0; e != nil && step < maxSteps; step++ {
		v := c.varOf(e)
		if v == nil {
			e = unwrap(ast.Unparen(e))
			continue
		}
		from, isCertain := c.valueAt(v, e.Pos())
		if isCertain && from == nil && c.of(v).function != nil {
			return v
		}
		e = from
	}
	return nil
}

// valueAt returns what was last assigned to v before pos, or nil. That is certain
// only if every assignment is in the block of v itself, and so not under a condition.
func (c *checker) valueAt(v *types.Var, pos token.Pos) (from ast.Expr, isCertain bool) {
	about := c.of(v)
	if about.addressTaken || v.Parent() == nil || len(about.assignments) > maxSteps {
		return nil, false
	}
	for _, a := range about.assignments {
		if a.kind != wholly || v.Parent().Innermost(a.stmt.Pos()) != v.Parent() {
			return nil, false
		}
		if a.stmt.End() <= pos {
			from = a.from
		}
	}
	return from, true
}

// cutLeadingArguments reads append(leading, rest...), or the same with slices.Concat or slices.Insert.
func (c *checker) cutLeadingArguments(e ast.Expr) (leading int, rest ast.Expr) {
	expr, ok := e.(*ast.CallExpr)
	if !ok || len(expr.Args) < 2 {
		return 0, nil
	}
	name, isSpread := c.asCall(expr).name(), expr.Ellipsis.IsValid()
	if name == "slices.Insert" && !isSpread && c.isZero(expr.Args[1]) {
		return len(expr.Args) - 2, expr.Args[0]
	}
	if len(expr.Args) == 2 && (c.callsBuiltin(expr, "append") && isSpread || name == "slices.Concat") {
		if leading, ok := c.countItems(expr.Args[0]); ok {
			return leading, expr.Args[1]
		}
	}
	return 0, nil
}

// countItems returns the length of the slice e, if that is certain.
func (c *checker) countItems(e ast.Expr) (n int, ok bool) {
	switch e := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		return len(e.Elts), true
	case *ast.CallExpr:
		if c.callsBuiltin(e, "append") && !e.Ellipsis.IsValid() {
			n, ok = c.countItems(e.Args[0])
			return n + len(e.Args) - 1, ok
		}
		return 0, c.callsBuiltin(e, "make") && c.isZero(e.Args[1])
	case *ast.Ident:
		if v := c.varOf(e); v != nil {
			if from, _ := c.valueAt(v, e.Pos()); from != nil {
				return c.countItems(from)
			}
		}
	}
	return 0, false
}

func (x *index) isZero(e ast.Expr) bool {
	return x.Types[e].Value != nil && x.Types[e].Value.String() == "0"
}

func (x *index) callsBuiltin(e *ast.CallExpr, name string) bool {
	return x.Uses[lastIdent(e.Fun)] == types.Universe.Lookup(name)
}
