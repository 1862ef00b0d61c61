package vet

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/percent/percent/vet/internal/code"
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
func (c *checker) wrapperOf(call *code.Call) *wrapper {
	if !call.Signature.Variadic() {
		return nil
	}
	w := new(wrapper)
	if call.Name() == "percent.FormatURL" || call.Object != nil && call.Object.Pkg() != c.pass.Pkg && c.pass.ImportObjectFact(call.Object, w) {
		return w
	}
	return c.wrappers[lastParam(call.Signature)]
}

func lastParam(sig *types.Signature) *types.Var { return sig.Params().At(sig.Params().Len() - 1) }

// findWrappers finds the wrappers of the package, and exports a fact for each.
func (c *checker) findWrappers() {
	callers := make(map[*types.Var][]*code.Call) // the calls that spread a slice, by the callee's variadic parameter
	var queue []*code.Call
	for _, call := range c.Calls {
		if call.Expr.Ellipsis.IsValid() {
			callers[lastParam(call.Signature)] = append(callers[lastParam(call.Signature)], call)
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
		if decl, ok := c.Of(args).Function.Node.(*ast.FuncDecl); ok && w != nil {
			c.pass.ExportObjectFact(c.Defs[decl.Name], w)
		}
	}
}

// readForwarding returns the variadic parameter of the function that call makes a wrapper, and how.
func (c *checker) readForwarding(call *code.Call) (args *types.Var, _ *wrapper) {
	inner := c.wrapperOf(call)
	if inner == nil {
		return nil, nil
	}
	w := &wrapper{Prefix: inner.Prefix, Leading: inner.Leading}
	text := c.traceParam(call.Args[inner.PatternIndex], func(e ast.Expr) ast.Expr {
		if join := c.AsJoin(e); join != nil {
			if prefix, ok := c.ConstantText(join.X); ok {
				w.Prefix += prefix
				return join.Y
			}
		}
		return nil
	})
	args = c.traceParam(call.Args[len(call.Args)-1], func(e ast.Expr) ast.Expr {
		leading, rest := c.cutLeadingArguments(e)
		w.Leading += leading
		return rest
	})
	if text == nil || args == nil || c.Of(text).Function != c.Of(args).Function {
		return nil, nil
	}
	sig := c.Of(args).Function.Signature
	if !sig.Variadic() || lastParam(sig) != args {
		return nil, nil
	}
	w.PatternIndex = slices.Index(slices.Collect(sig.Params().Variables()), text)
	return args, w
}

// traceParam returns the parameter that e is made from, or nil. unwrap takes off what
// a wrapper may put before it, and returns nil for any other expression.
func (c *checker) traceParam(e ast.Expr, unwrap func(ast.Expr) ast.Expr) *types.Var {
	for step := 0; e != nil && step < code.MaxSteps; step++ {
		v := c.VarOf(e)
		if v == nil {
			e = unwrap(ast.Unparen(e))
			continue
		}
		from, isCertain := c.ValueAt(v, e.Pos())
		if isCertain && from == nil && c.Of(v).Function != nil {
			return v
		}
		e = from
	}
	return nil
}

// cutLeadingArguments reads append(leading, rest...), or the same with slices.Concat or slices.Insert.
func (c *checker) cutLeadingArguments(e ast.Expr) (leading int, rest ast.Expr) {
	expr, ok := e.(*ast.CallExpr)
	if !ok || len(expr.Args) < 2 {
		return 0, nil
	}
	name, isSpread := c.AsCall(expr).Name(), expr.Ellipsis.IsValid()
	if name == "slices.Insert" && !isSpread && c.isZero(expr.Args[1]) {
		return len(expr.Args) - 2, expr.Args[0]
	}
	if len(expr.Args) == 2 && (c.CallsBuiltin(expr, "append") && isSpread || name == "slices.Concat") {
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
		if c.CallsBuiltin(e, "append") && !e.Ellipsis.IsValid() {
			n, ok = c.countItems(e.Args[0])
			return n + len(e.Args) - 1, ok
		}
		return 0, c.CallsBuiltin(e, "make") && c.isZero(e.Args[1])
	case *ast.Ident:
		if v := c.VarOf(e); v != nil {
			if from, _ := c.ValueAt(v, e.Pos()); from != nil {
				return c.countItems(from)
			}
		}
	}
	return 0, false
}

func (c *checker) isZero(e ast.Expr) bool {
	return c.Types[e].Value != nil && c.Types[e].Value.String() == "0"
}
