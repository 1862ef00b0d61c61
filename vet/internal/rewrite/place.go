package rewrite

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/percent/percent/vet/internal/code"
	"github.com/percent/percent/vet/internal/flow"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// A place is where a fix puts its call and its return: at a statement of a block.
type place struct {
	files    *token.FileSet
	stmt     inspector.Cursor
	scope    *types.Scope // that of the block
	function ast.Node
	needed   []string // the names that the fix writes
	shadowed string   // one of them that means something else here
}

// findPlace returns the statement that the URL at expr can be moved before, or the reason why there is none.
func (d *declFixer) findPlace(expr inspector.Cursor) (_ *place, noFix string) {
	p := &place{files: d.pass.Fset, function: functionOf(expr)}
	if p.function == nil || !d.returnsError(typeOfFunction(p.function)) {
		return nil, "the function has no error to return"
	}
	if d.hasGoto {
		return nil, "a goto might jump over a new variable"
	}
	for p.stmt = expr; !isInBlock(p.stmt); p.stmt = p.stmt.Parent() {
		if !isAlwaysEvaluated(p.stmt) {
			return nil, whyOrder
		}
	}
	if d.firstEffect(p.stmt.Node()) <= expr.Node().Pos() {
		return nil, whyOrder
	}
	if p.scope = d.Scopes[p.stmt.Parent().Node()]; p.scope == nil {
		p.scope = d.Scopes[typeOfFunction(p.function)] // a function's body has the scope of its parameters
	}
	return p, ""
}

const whyOrder = "moving it before its statement might change what is evaluated, or in which order"

func typeOfFunction(function ast.Node) *ast.FuncType {
	if decl, ok := function.(*ast.FuncDecl); ok {
		return decl.Type
	}
	return function.(*ast.FuncLit).Type
}

func (d *declFixer) returnsError(t *ast.FuncType) bool {
	return t.Results.NumFields() > 0 && types.Identical(d.TypeOf(t.Results.List[len(t.Results.List)-1].Type), code.ErrorType)
}

func isInBlock(c inspector.Cursor) bool {
	switch c.Node().(type) {
	case *ast.CaseClause, *ast.CommClause:
		return false
	}
	kind, _ := c.ParentEdge()
	return kind == edge.BlockStmt_List || kind == edge.CaseClause_Body || kind == edge.CommClause_Body
}

// isAlwaysEvaluated reports whether c is evaluated exactly once when its parent is,
// and with no variables of the parent's own in scope.
func isAlwaysEvaluated(c inspector.Cursor) bool {
	kind, _ := c.ParentEdge()
	switch parent := c.Parent().Node().(type) {
	case *ast.BinaryExpr:
		return kind == edge.BinaryExpr_X || parent.Op != token.LAND && parent.Op != token.LOR
	case *ast.IfStmt:
		return kind == edge.IfStmt_Init || kind == edge.IfStmt_Cond && parent.Init == nil
	case *ast.SwitchStmt:
		return kind == edge.SwitchStmt_Init || kind == edge.SwitchStmt_Tag && parent.Init == nil
	case *ast.RangeStmt:
		return kind == edge.RangeStmt_X
	case *ast.GenDecl:
		return len(parent.Specs) == 1
	case *ast.ForStmt:
		return kind == edge.ForStmt_Init
	case *ast.TypeSwitchStmt:
		return kind == edge.TypeSwitchStmt_Init || kind == edge.TypeSwitchStmt_Assign && parent.Init == nil
	case *ast.CaseClause, *ast.CommClause, *ast.LabeledStmt:
		return false
	}
	return true
}

// firstEffect returns where the first call or receive of stmt ends that has not been
// moved before it. Go runs those in that order (the spec, "Order of evaluation").
func (d *declFixer) firstEffect(stmt ast.Node) token.Pos {
	effects, ok := d.effects[stmt]
	if !ok {
		ast.Inspect(stmt, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.BlockStmt:
				return false
			case *ast.CallExpr:
				if !d.isPure(n) {
					effects = append(effects, n)
				}
			case *ast.UnaryExpr:
				if n.Op == token.ARROW {
					effects = append(effects, n)
				}
			}
			return true
		})
		slices.SortFunc(effects, func(a, b ast.Node) int { return cmp.Compare(a.End(), b.End()) })
	}
	for len(effects) > 0 && d.moved[effects[0]] {
		effects = effects[1:]
	}
	if d.effects[stmt] = effects; len(effects) == 0 {
		return stmt.End()
	}
	return effects[0].End()
}

// getsContext are functions without an effect that often come before a URL in a call.
var getsContext = code.Set("context.Background", "context.TODO", "(*net/http.Request).Context")

// isPure reports whether a call certainly has no effect, apart from its arguments.
func (x *fileFixer) isPure(c *ast.CallExpr) bool {
	return x.Types[c.Fun].IsType() || x.CallsBuiltin(c, "len") || getsContext[x.AsCall(c).Name()]
}

// lookUp returns what name means at p, or nil.
func (p *place) lookUp(name string) types.Object {
	_, object := p.scope.LookupParent(name, p.stmt.Node().Pos())
	if object != nil && flow.IsInTestFile(p.files, object.Pos()) {
		return nil
	}
	return object
}

// needs notes that the fix writes a predeclared name.
func (p *place) needs(name string) { p.needsObject(types.Universe.Lookup(name)) }

func (p *place) needsObject(object types.Object) {
	if p.needed = append(p.needed, object.Name()); p.lookUp(object.Name()) != object {
		p.shadowed = object.Name()
	}
}
