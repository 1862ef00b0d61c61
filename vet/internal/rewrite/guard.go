package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/percent/percent/vet/internal/code"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// A guardSearch goes forward from the statement that builds a URL to its guards.
// A guard is a return statement that returns the error of a call that takes the URL.
//
// The fix adds an earlier return. That is safe if every path leads to a guard, and nothing
// on the way has an effect that the earlier return would skip, such as an unlock or a close.
type guardSearch struct {
	*declFixer
	url      ast.Node
	carriers map[*types.Var]bool // the variables that contain the URL
	assigned map[*types.Var]bool // the variables that are assigned before a guard
	results  map[*types.Var]bool // the variables that get the results of the call
	guards   []*ast.ReturnStmt

	branchDepth int  // how many branches the search is inside
	loops       int  // how many loops the search is inside
	switches    int  // how many switches
	hasBreak    bool // a loop or switch contains a break or continue
	budget      int  // how many more statements to look at; it keeps the time linear
}

// An outcome says how the paths through a statement end.
type outcome uint8

const (
	settled outcome = iota // every path reaches a guard, or returns another error
	goesOn                 // some path goes on to the next statement
	unsafe                 // the fix might change what some path does
)

const whyNoGuard = "a new return might skip something, because the function does not return at once for an invalid URL"

func (d *declFixer) findGuards(url ast.Node, at *place) (_ *guardSearch, ok bool) {
	g := &guardSearch{
		declFixer: d, url: url, budget: 200,
		carriers: make(map[*types.Var]bool), assigned: make(map[*types.Var]bool), results: make(map[*types.Var]bool),
	}
	if d.holdsLock(url.Pos()) {
		return g, false
	}
	for c, ok := at.stmt, true; ok; c, ok = following(c) {
		if result := g.statement(c); result != goesOn {
			return g, result == settled && g.guards != nil
		}
	}
	return g, false
}

// holdsLock reports whether the last call of a lock before pos takes the lock. A deferred Unlock counts as a later call.
func (d *declFixer) holdsLock(pos token.Pos) bool {
	i := sort.Search(len(d.lockCalls), func(i int) bool { return d.lockCalls[i].Pos() >= pos })
	return i > 0 && strings.HasSuffix(d.lockCalls[i-1].Name, "Lock")
}

// following returns the statement that runs after c. It does not leave a loop or a function.
func following(c inspector.Cursor) (next inspector.Cursor, ok bool) {
	for {
		if isInBlock(c) {
			if next, ok := c.NextSibling(); ok {
				return next, true
			}
		}
		c = c.Parent()
		switch c.Node().(type) {
		case *ast.BlockStmt, *ast.IfStmt, *ast.CaseClause, *ast.SwitchStmt, *ast.TypeSwitchStmt:
		default:
			return c, false
		}
	}
}

func (g *guardSearch) statement(c inspector.Cursor) outcome {
	g.budget--
	if g.budget < 0 {
		return unsafe
	}
	switch n := c.Node().(type) {
	case *ast.AssignStmt:
		if err := g.errorOfUse(n); err != nil {
			next, ok := following(c)
			if kind, _ := c.ParentEdge(); kind == edge.IfStmt_Init {
				next, ok = c.Parent(), true
			}
			return settledIf(ok && g.isGuard(next.Node(), n, err))
		}
		return goesOnIf(g.isSafeAssignment(n.Lhs, n.Rhs, n.Tok == token.ADD_ASSIGN))
	case *ast.DeclStmt:
		return goesOnIf(!slices.ContainsFunc(n.Decl.(*ast.GenDecl).Specs, func(spec ast.Spec) bool { return !g.isSafeDeclaration(spec) }))
	case *ast.IncDecStmt:
		return goesOnIf(g.isLocalTarget(n.X))
	case *ast.ExprStmt:
		return goesOnIf(g.fillsLocalValues(n.X))
	case *ast.ReturnStmt:
		return settledIf(g.returnsUse(n) || g.returnsOtherError(c))
	case *ast.BranchStmt:
		g.hasBreak = true
		return goesOnIf(n.Label == nil && (n.Tok == token.CONTINUE && g.loops > 0 || n.Tok == token.BREAK && g.loops+g.switches > 0))
	case *ast.BlockStmt, *ast.CaseClause:
		return g.sequence(c)
	case *ast.IfStmt:
		return g.branches(c, n.Else != nil)
	case *ast.SwitchStmt, *ast.ForStmt, *ast.RangeStmt:
		return g.loop(c)
	}
	return unsafe
}

func settledIf(isSafe bool) outcome {
	if isSafe {
		return settled
	}
	return unsafe
}

func goesOnIf(isSafe bool) outcome { return max(goesOn, settledIf(isSafe)) }

// sequence looks at the children of c, which run one after the other.
func (g *guardSearch) sequence(c inspector.Cursor) outcome {
	for child := range c.Children() {
		if result := g.child(child); result != goesOn {
			return result
		}
	}
	return goesOn
}

func (g *guardSearch) child(c inspector.Cursor) outcome {
	if e, ok := c.Node().(ast.Expr); ok {
		return goesOnIf(g.isHarmless(e))
	}
	return g.statement(c)
}

// branches looks at an if statement. isComplete says that one of its branches always runs.
func (g *guardSearch) branches(c inspector.Cursor, isComplete bool) outcome {
	all := goesOn
	if isComplete {
		all = settled
	}
	for child := range c.Children() {
		switch kind, _ := child.ParentEdge(); kind {
		case edge.IfStmt_Init, edge.IfStmt_Cond:
			if result := g.child(child); result != goesOn {
				return result
			}
		default:
			g.branchDepth++
			all = max(all, g.statement(child))
			g.branchDepth--
		}
	}
	return all
}

// loop looks at a statement that a break can leave.
func (g *guardSearch) loop(c inspector.Cursor) outcome {
	count := &g.loops
	if _, ok := c.Node().(*ast.SwitchStmt); ok {
		count = &g.switches
	}
	*count++
	defer func() { *count-- }()
	all := settled
	for child := range c.Children() {
		switch kind, _ := child.ParentEdge(); kind {
		case edge.SwitchStmt_Body:
			hasDefault := slices.ContainsFunc(child.Node().(*ast.BlockStmt).List, func(s ast.Stmt) bool { return s.(*ast.CaseClause).List == nil })
			all = max(all, g.branches(child, hasDefault))
		case edge.ForStmt_Body:
			all = max(all, g.statement(child))
		case edge.ForStmt_Cond, edge.RangeStmt_Body: // the body may never run
			all = max(all, goesOn, g.child(child))
		default:
			if g.child(child) != goesOn || kind == edge.RangeStmt_X && g.hasEffectsInRange(child.Node().(ast.Expr)) {
				return unsafe
			}
		}
	}
	if g.hasBreak {
		return max(all, goesOn)
	}
	return all
}

func (x *fileFixer) hasEffectsInRange(e ast.Expr) bool {
	switch x.TypeOf(e).Underlying().(type) {
	case *types.Slice, *types.Array, *types.Map, *types.Basic:
		return false
	}
	return true
}

// carries reports whether e is the URL, perhaps with more text around it. The other text must be harmless.
func (g *guardSearch) carries(e ast.Expr) bool {
	e = g.Unconverted(e)
	operands := []ast.Expr{}
	switch c := g.AsCall(e); {
	case e == g.url || g.carriers[g.VarOf(e)]:
		return true
	case g.AsJoin(e) != nil:
		operands = g.AppendOperands(nil, e)
	case c.Name() == "fmt.Sprintf":
		operands = c.Args
	}
	i := slices.IndexFunc(operands, g.carries)
	return i >= 0 && g.areHarmless(slices.Concat(operands[:i], operands[i+1:])...)
}

// isUse reports whether e is a call that takes the URL, and whose last result is an error.
func (g *guardSearch) isUse(e ast.Expr) bool {
	c := g.AsCall(e)
	if c == nil || c.Signature.Results().Len() == 0 || !code.IsError(c.Signature.Results().At(c.Signature.Results().Len()-1).Type()) {
		return false
	}
	i := slices.IndexFunc(c.Args, func(arg ast.Expr) bool { return g.TakesURL(arg) && g.carries(arg) })
	return i >= 0 && g.isHarmless(c.Expr.Fun) && g.areHarmless(slices.Concat(c.Args[:i], c.Args[i+1:])...)
}

// errorOfUse returns the variable err if assign has the form x, err := use(url). Otherwise it returns nil.
func (g *guardSearch) errorOfUse(assign *ast.AssignStmt) *types.Var {
	if len(assign.Rhs) != 1 || !g.isUse(assign.Rhs[0]) {
		return nil
	}
	for _, target := range assign.Lhs {
		if id, ok := target.(*ast.Ident); !ok || id.Name != "_" && !g.isOwn(g.VarOf(id)) {
			return nil
		}
		g.results[g.VarOf(target)] = true
	}
	// A deferred function may look at err, which the new return would not set.
	err := g.VarOf(assign.Lhs[len(assign.Lhs)-1])
	if err == nil || err.Kind() != types.ResultVar && (g.isShared[err] || g.Of(err).Addresses != nil) {
		return nil
	}
	return err
}

// isOwn reports whether v, which may be nil, is declared in the innermost function around the URL.
func (g *guardSearch) isOwn(v *types.Var) bool {
	return code.IsLocal(v) && g.function.Pos() <= v.Pos() && v.Pos() < g.function.End()
}

// isGuard reports whether n, which comes right after use, returns err if that is not nil. It records the guard.
func (g *guardSearch) isGuard(n ast.Node, use ast.Stmt, err *types.Var) bool {
	if check, ok := n.(*ast.IfStmt); ok && (check.Init == nil || check.Init == use) && g.comparedWithNil(check.Cond) == err && len(check.Body.List) == 1 {
		n = check.Body.List[0]
	}
	guard, ok := n.(*ast.ReturnStmt)
	if !ok {
		return false
	}
	g.guards = append(g.guards, guard)
	if len(guard.Results) == 0 {
		return err.Kind() == types.ResultVar
	}
	last := guard.Results[len(guard.Results)-1]
	return g.VarOf(last) == err || g.makesError(last) && g.mentionsVariable(last, func(v *types.Var) bool { return v == err })
}

// returnsUse reports whether n has the form return use(url). It records n as a guard.
func (g *guardSearch) returnsUse(n *ast.ReturnStmt) bool {
	if len(n.Results) == 0 || !g.isUse(n.Results[len(n.Results)-1]) {
		return false
	}
	g.guards = append(g.guards, n)
	return true
}

// returnsOtherError reports whether the return statement at c certainly returns an error, and has no other effect.
func (g *guardSearch) returnsOtherError(c inspector.Cursor) bool {
	var tested *types.Var
	if check, ok := c.Parent().Parent().Node().(*ast.IfStmt); ok && check.Body == c.Parent().Node() {
		tested = g.comparedWithNil(check.Cond)
	}
	results := c.Node().(*ast.ReturnStmt).Results
	if len(results) == 0 {
		return tested != nil && tested.Kind() == types.ResultVar && code.IsError(tested.Type())
	}
	last := results[len(results)-1]
	v := g.VarOf(last)
	return (g.makesError(last) || v != nil && (v == tested || v.Kind() == types.PackageVar)) && g.areHarmless(results[:len(results)-1]...)
}

var errorConstructor = regexp.MustCompile(`^(?i:err|new|wrap|with)|^Join$`)

// makesError reports whether e only creates or wraps an error. A method, such as tx.abort(err), may do more.
func (x *fileFixer) makesError(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr, *ast.CompositeLit:
		return !x.hasEffect(e)
	case *ast.CallExpr:
		c := x.AsCall(e)
		return c != nil && c.Object != nil && c.Signature.Recv() == nil && c.Signature.Results().Len() == 1 &&
			errorConstructor.MatchString(c.Object.Name()) && !slices.ContainsFunc(c.Args, x.hasEffect)
	}
	return false
}

// comparedWithNil returns the variable v if e is v != nil. Otherwise it returns nil.
func (x *fileFixer) comparedWithNil(e ast.Expr) *types.Var {
	if test, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && test.Op == token.NEQ && x.Types[test.Y].IsNil() {
		return x.VarOf(test.X)
	}
	return nil
}

func (g *guardSearch) mentionsVariable(e ast.Expr, matches func(*types.Var) bool) bool {
	for n := range ast.Preorder(e) {
		if id, ok := n.(*ast.Ident); ok && matches(g.VarOf(id)) {
			return true
		}
	}
	return false
}
