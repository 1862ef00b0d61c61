package rewrite

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/percent/percent/vet/internal/code"
)

// otherResults returns what the new return statement gives before its error, with a comma after
// each value. These are the values that the guards return, such as nil or -1.
func (g *guardSearch) otherResults(p *place) (text string, ok bool) {
	for i, guard := range g.guards {
		var results strings.Builder
		index := 0
		for _, field := range typeOfFunction(g.function).Results.List {
			for k := range max(len(field.Names), 1) {
				var e ast.Expr // nil if the guard is return f(url)
				if len(guard.Results) == 0 {
					e = field.Names[k]
				} else if len(guard.Results) > 1 {
					e = guard.Results[index]
				}
				index++
				if index == typeOfFunction(g.function).Results.NumFields() {
					break // this is the error
				}
				result, ok := g.resultAt(p, e, field.Type)
				if !ok {
					return "", false
				}
				results.WriteString(result + ", ")
			}
		}
		if i > 0 && results.String() != text {
			return "", false
		}
		text = results.String()
	}
	return text, true
}

// resultAt returns what to write at p for the result e of a guard. If e depends on a variable that
// is only filled in later, that is the zero value.
func (g *guardSearch) resultAt(p *place, e ast.Expr, typeExpr ast.Expr) (text string, ok bool) {
	if id, isName := e.(*ast.Ident); e == nil || isName && id.Name == "_" {
		return g.zeroValue(typeExpr, p), true
	}
	var needed []types.Object
	isLater, isSafe := false, true
	ast.Inspect(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			isSafe = isSafe && g.Types[n.Fun].IsType()
		case *ast.FuncLit:
			isSafe = false
		case *ast.Ident:
			object, v := g.ObjectOf(n), g.VarOf(n)
			switch {
			case v != nil && g.results[v]:
				isLater = true
			case g.isOwn(v) && v.Pos() >= p.stmt.Node().Pos():
				isLater, isSafe = true, isSafe && g.startsEmpty(v)
			case v != nil && (g.assigned[v] || g.carriers[v]):
				isSafe = false
			case object != nil && object.Parent() != nil && (object.Pkg() == nil || object.Pkg() == g.pass.Pkg):
				needed = append(needed, object) // other names come after a dot, and are not looked up in a scope
			}
		}
		return true
	})
	if isLater {
		return g.zeroValue(typeExpr, p), isSafe
	}
	for _, object := range needed {
		p.needsObject(object)
	}
	return g.sourceOf(e), isSafe
}

// startsEmpty reports whether v starts as a zero value or a pointer to one, and the function assigns none of its fields.
func (g *guardSearch) startsEmpty(v *types.Var) bool {
	for _, a := range g.Of(v).Assignments {
		for n := range ast.Preorder(a.From) {
			if literal, ok := n.(*ast.CompositeLit); ok && len(literal.Elts) > 0 {
				return false
			}
		}
	}
	return g.isFresh(v) && !g.Of(v).IsWrittenThrough
}

func (d *declFixer) zeroValue(typeExpr ast.Expr, p *place) string {
	t := d.TypeOf(typeExpr)
	_, isStruct := t.Underlying().(*types.Struct)
	_, isArray := t.Underlying().(*types.Array)
	switch {
	case code.Is(t, types.IsString):
		return `""`
	case code.Is(t, types.IsNumeric):
		return "0"
	case code.Is(t, types.IsBoolean):
		p.needs("false")
		return "false"
	case !isStruct && !isArray && !code.IsTypeParam(t):
		return "nil"
	}
	for n := range ast.Preorder(typeExpr) {
		// Names after a dot, and those of fields, are not looked up in a scope.
		if id, ok := n.(*ast.Ident); ok && d.Uses[id] != nil && (d.Uses[id].Pkg() == nil || d.Uses[id].Pkg() == d.pass.Pkg) {
			p.needsObject(d.Uses[id])
		}
	}
	if code.IsTypeParam(t) {
		p.needs("new")
		return "*new(" + d.sourceOf(typeExpr) + ")"
	}
	return d.sourceOf(ast.Unparen(typeExpr)) + "{}"
}
