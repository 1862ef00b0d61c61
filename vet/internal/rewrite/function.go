package rewrite

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strconv"

	"github.com/percent/percent/vet/internal/code"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

// A declFixer collects the edits for one function, and those inside it.
type declFixer struct {
	*fileFixer
	edits     []analysis.TextEdit
	hasGoto   bool
	lockCalls []*ast.Ident // the names in calls such as mu.Lock() and mu.RUnlock(), in order
	signs     signs
	function  ast.Node // the innermost function around the URL that is being fixed

	taken   map[string]bool         // the names that the function uses, or that a fix has added
	numbers map[string]int          // the last number that was put after each new name
	effects map[ast.Node][]ast.Node // see firstEffect
	moved   map[ast.Node]bool       // the calls that have been moved before their statements

	mentions map[types.Object][]inspector.Cursor // of each variable that is named err or is an error, in order
	isShared map[types.Object]bool               // such a variable is also mentioned in a function literal
	declared map[*types.Scope]ast.Node           // the scopes in which a fix has declared err, and their functions
}

func newDeclFixer(x *fileFixer, decl inspector.Cursor) *declFixer {
	d := &declFixer{
		fileFixer: x, taken: make(map[string]bool), numbers: make(map[string]int), effects: make(map[ast.Node][]ast.Node), moved: make(map[ast.Node]bool),
		mentions: make(map[types.Object][]inspector.Cursor), isShared: make(map[types.Object]bool), declared: make(map[*types.Scope]ast.Node),
	}
	d.signs = x.findSigns(decl)
	for c := range decl.Preorder((*ast.Ident)(nil), (*ast.BranchStmt)(nil)) {
		switch n := c.Node().(type) {
		case *ast.BranchStmt:
			d.hasGoto = d.hasGoto || n.Tok == token.GOTO
		case *ast.Ident:
			d.taken[n.Name] = true
			if _, isFunc := x.Uses[n].(*types.Func); isFunc && slices.Contains([]string{"Lock", "RLock", "Unlock", "RUnlock"}, n.Name) {
				d.lockCalls = append(d.lockCalls, n)
			}
			if v := x.VarOf(n); n.Name == "err" || v != nil && code.IsError(v.Type()) {
				object := x.ObjectOf(n)
				d.mentions[object] = append(d.mentions[object], c)
				d.isShared[object] = d.isShared[object] || functionOf(c) != functionOf(d.mentions[object][0])
			}
		}
	}
	return d
}

// functionOf returns the innermost function that c is in, or nil.
func functionOf(c inspector.Cursor) ast.Node {
	for function := range c.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		return function.Node()
	}
	return nil
}

// fix adds the edits for one URL, or returns the reason why it cannot.
func (d *declFixer) fix(found *Finding) (noFix string) {
	at, noFix := d.findPlace(found.At)
	if noFix != "" {
		return noFix
	}
	d.function = at.function
	arguments, noFix := d.formatArguments(found.URL, at)
	if noFix != "" {
		return noFix
	}
	guards, ok := d.findGuards(found.At.Node(), at)
	if !ok {
		return whyNoGuard
	}
	results, ok := guards.otherResults(at)
	if !ok {
		return "it is not certain what to return with the error"
	}
	at.needs("nil")
	at.needs("error")
	if d.imported != nil {
		at.needsObject(d.imported)
	}
	if at.shadowed != "" {
		return "the name " + at.shadowed + " means something else here"
	}

	expr, stmt := found.At.Node(), at.stmt.Node()
	formatCall := d.qualifier + "FormatURL(" + arguments + ")"
	guard := func(err string) string { return "\nif " + err + " != nil {\nreturn " + results + err + "\n}" }
	if assign, ok := stmt.(*ast.AssignStmt); ok && isSimpleAssignment(assign, expr, at) {
		err, isNew := d.errorName(at, assign.Tok == token.DEFINE)
		if isNew && assign.Tok == token.ASSIGN {
			d.edits = append(d.edits, insertion(stmt.Pos(), "var "+err+" error\n"))
		}
		d.edits = append(d.edits, insertion(assign.Lhs[0].End(), ", "+err), replacement(expr, formatCall), insertion(d.endOfLine(stmt.End()), guard(err)))
		return ""
	}
	name := d.newName("rawURL", at)
	err, _ := d.errorName(at, true)
	d.edits = append(d.edits, insertion(stmt.Pos(), name+", "+err+" := "+formatCall+guard(err)+"\n"), replacement(expr, name))
	for n := range ast.Preorder(expr) {
		d.moved[n] = true
	}
	return ""
}

// isSimpleAssignment reports whether assign is name = expr or name := expr,
// with a name that the return after it does not need.
func isSimpleAssignment(assign *ast.AssignStmt, expr ast.Node, at *place) bool {
	name, isName := assign.Lhs[0].(*ast.Ident)
	return isName && name.Name != "err" && !slices.Contains(at.needed, name.Name) &&
		len(assign.Lhs) == 1 && assign.Rhs[0] == expr && (assign.Tok == token.DEFINE || assign.Tok == token.ASSIGN)
}

// newName returns a name that the function does not use and that shadows nothing.
func (d *declFixer) newName(stem string, at *place) string {
	name := stem
	for d.taken[name] || at.lookUp(name) != nil {
		d.numbers[stem] = max(d.numbers[stem], 1) + 1
		name = stem + strconv.Itoa(d.numbers[stem])
	}
	d.taken[name] = true
	return name
}

// errorName returns the variable for the error, and whether it has to be declared.
// That is err, unless it would shadow a name or overwrite an error that is still needed.
// defines says that the statement has a :=, which reuses only a variable of its own scope.
func (d *declFixer) errorName(at *place, defines bool) (name string, isNew bool) {
	visible := at.lookUp("err")
	for scope := at.scope; scope != nil && (visible == nil || scope != visible.Parent()); scope = scope.Parent() {
		if function, ok := d.declared[scope]; ok {
			if function == at.function && (scope == at.scope || !defines) {
				return "err", false
			}
			return d.newName("urlErr", at), true
		}
	}
	switch {
	case visible == nil && d.makeRoomForErr(at.scope):
		d.declared[at.scope] = at.function
		return "err", true
	case visible != nil && (visible.Parent() == at.scope || !defines) && d.isNilAt(visible, at):
		return "err", false
	}
	return d.newName("urlErr", at), true
}

// makeRoomForErr reports whether err can be declared earlier in scope than the code
// declares it. It fixes a later := that would then declare nothing.
func (d *declFixer) makeRoomForErr(scope *types.Scope) bool {
	later := scope.Lookup("err")
	if later == nil {
		return true
	}
	assign, ok := d.mentions[later][0].Parent().Node().(*ast.AssignStmt)
	if !ok || !types.Identical(later.Type(), code.ErrorType) {
		return false
	}
	declaresAnother := slices.ContainsFunc(assign.Lhs, func(e ast.Expr) bool {
		id := e.(*ast.Ident)
		return id.Name != "err" && id.Name != "_" && d.Defs[id] != nil
	})
	if !declaresAnother {
		d.edits = append(d.edits, analysis.TextEdit{Pos: assign.TokPos, End: assign.TokPos + token.Pos(len(":=")), NewText: []byte("=")})
	}
	return true
}

// isNilAt reports whether err is a variable of the function that is certainly nil at
// a place: it was last seen in its declaration, or in an if err != nil that returns.
func (d *declFixer) isNilAt(err types.Object, at *place) bool {
	v, isVar := err.(*types.Var)
	mentions := d.mentions[err]
	before := sort.Search(len(mentions), func(i int) bool { return mentions[i].Node().Pos() >= at.stmt.Node().Pos() })
	if !isVar || before == 0 || !types.Identical(v.Type(), code.ErrorType) || d.isShared[err] || d.Of(v).Addresses != nil ||
		functionOf(mentions[0]) != at.function || mentions[0].Node().Pos() != v.Pos() {
		return false
	}
	// Find the statement that has the last mention, in the innermost block that also contains the place.
	last := mentions[before-1]
	for !last.Parent().Contains(at.stmt) {
		last = last.Parent()
	}
	for c := at.stmt; c != last.Parent(); c = c.Parent() {
		switch c.Parent().Node().(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return false // an earlier turn may have set it
		}
	}
	if before == 1 && (d.Of(v).StartsZero || v.Kind() == types.ResultVar) {
		return true
	}
	return d.returnsIfNotNil(last.Node(), err)
}

// returnsIfNotNil reports whether n is an if err != nil with no else, whose body ends in a return.
func (d *declFixer) returnsIfNotNil(n ast.Node, err types.Object) bool {
	guard, ok := n.(*ast.IfStmt)
	if !ok || guard.Else != nil || len(guard.Body.List) == 0 {
		return false
	}
	_, returns := guard.Body.List[len(guard.Body.List)-1].(*ast.ReturnStmt)
	return returns && d.comparedWithNil(guard.Cond) == err
}

// finish returns the edits in order, with those joined that touch. A driver need
// not keep the order of two insertions at one position.
func (d *declFixer) finish() (edits []analysis.TextEdit) {
	slices.SortStableFunc(d.edits, func(a, b analysis.TextEdit) int { return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End)) })
	for _, edit := range d.edits {
		if last := len(edits) - 1; last >= 0 && edits[last].End == edit.Pos {
			edits[last].End, edits[last].NewText = edit.End, append(edits[last].NewText, edit.NewText...)
		} else {
			edits = append(edits, edit)
		}
	}
	return edits
}
