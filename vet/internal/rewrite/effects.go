package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/percent/percent/vet/internal/code"
)

// This file decides whether it is safe for a new return to skip a statement or an expression.

func (g *guardSearch) isSafeDeclaration(spec ast.Spec) bool {
	values, ok := spec.(*ast.ValueSpec)
	if !ok || values.Values == nil {
		return true
	}
	var names []ast.Expr
	for _, name := range values.Names {
		names = append(names, name)
	}
	return g.isSafeAssignment(names, values.Values, false)
}

// isSafeAssignment reports whether an assignment changes only local variables, and does not replace the URL.
func (g *guardSearch) isSafeAssignment(targets, values []ast.Expr, isAppend bool) bool {
	// Under a condition, another variable would contain the URL only on some paths.
	v := g.VarOf(targets[0])
	mayCarry := len(targets) == 1 && g.isOwn(v) && (g.carriers[v] || g.branchDepth+g.loops == 0)
	if mayCarry && (g.carries(values[0]) || isAppend && g.carriers[v] && g.isHarmless(values[0])) {
		g.carriers[v] = true
		return true
	}
	return g.areHarmless(values...) && !slices.ContainsFunc(targets, func(e ast.Expr) bool { return !g.isLocalTarget(e) })
}

// isLocalTarget reports whether nothing outside the function can notice an assignment to e. It records the assignment.
func (g *guardSearch) isLocalTarget(e ast.Expr) bool {
	if id, ok := e.(*ast.Ident); ok && (id.Name == "_" || g.VarOf(id) == nil) {
		return true
	}
	root := g.Root(e)
	g.assigned[root] = true
	if !g.isOwn(root) || !g.isHarmless(e) {
		return false
	}
	if root == g.VarOf(e) {
		return true
	}
	// A field or an element may be shared, unless the function itself made the variable's value.
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return g.VarOf(e.X) == root && len(g.Selections[e].Index()) == 1 && (!g.Selections[e].Indirect() || g.isFresh(root))
	case *ast.IndexExpr:
		return g.VarOf(e.X) == root && g.isFresh(root)
	}
	return false
}

// isFresh reports whether v only ever gets a new value, such as a composite literal.
func (g *guardSearch) isFresh(v *types.Var) bool {
	return v.Kind() == types.LocalVar && !slices.ContainsFunc(g.Of(v).Assignments, func(a code.Assignment) bool {
		from := ast.Unparen(a.From)
		if address, ok := from.(*ast.UnaryExpr); ok {
			from = address.X
		}
		_, isLiteral := from.(*ast.CompositeLit)
		call, isCall := from.(*ast.CallExpr)
		return a.Kind != code.IntoElement && !isLiteral && !(isCall && (g.CallsBuiltin(call, "new") || g.CallsBuiltin(call, "make")))
	})
}

var fillsValues = code.Set("(net/url.Values).Set", "(net/url.Values).Add", "(net/url.Values).Del")

func (g *guardSearch) fillsLocalValues(e ast.Expr) bool {
	c := g.AsCall(e)
	if !fillsValues[c.Name()] {
		return false
	}
	method, ok := c.Expr.Fun.(*ast.SelectorExpr)
	if !ok || !g.isOwn(g.VarOf(method.X)) {
		return false
	}
	v := g.VarOf(method.X)
	isShared := slices.ContainsFunc(g.Of(v).Assignments, func(a code.Assignment) bool { return a.Kind != code.IntoElement && g.Root(a.From) != nil })
	return v.Kind() == types.LocalVar && !isShared && g.areHarmless(c.Args...)
}

// isHarmless reports whether e does not read the URL, and has no effect that the new return must not skip.
func (g *guardSearch) isHarmless(e ast.Expr) bool {
	return !g.hasEffect(e) && !g.mentionsVariable(e, func(v *types.Var) bool { return g.carriers[v] }) &&
		(e.End() <= g.url.Pos() || g.url.End() <= e.Pos())
}

func (g *guardSearch) areHarmless(list ...ast.Expr) bool {
	return !slices.ContainsFunc(list, func(e ast.Expr) bool { return !g.isHarmless(e) })
}

// hasEffect reports whether e receives from a channel, or calls a function that returns only an error, as Close does.
func (x *fileFixer) hasEffect(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if receive, ok := n.(*ast.UnaryExpr); ok && receive.Op == token.ARROW {
			return true
		}
		if call, ok := n.(*ast.CallExpr); ok && code.IsError(x.TypeOf(call)) {
			return true
		}
	}
	return false
}
