package vet

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

const percentPath = "github.com/percent/percent"

// An index says what some files of a package do with each variable, in no order.
// Both analyzers follow values with it.
type index struct {
	*types.Info
	variables map[*types.Var]*variable
	calls     []*call
	callOf    map[*ast.CallExpr]*call
}

// A variable is a variable, a parameter, or a field of all the structs of one type.
type variable struct {
	assignments  []assignment
	passed       []ast.Expr   // the arguments for a parameter, or the values for a field in literals
	reads        []*ast.Ident // of a local variable
	function     ast.Node     // the FuncDecl or FuncLit whose parameter it is
	startsZero   bool         // it is declared without a value
	addressTaken bool
}

// An assignment gives a variable a value.
type assignment struct {
	stmt ast.Node
	from ast.Expr
	kind assignmentKind
}

type assignmentKind uint8

const (
	wholly      assignmentKind = iota // v = from, or v, err = from
	appending                         // v += from
	fromPart                          // v is an element or a later result of from
	intoElement                       // v[i] = from, or *v = from
)

// A call is a call whose callee is known.
type call struct {
	expr   *ast.CallExpr
	callee *types.Func // nil for a function literal
	sig    *types.Signature
	args   []ast.Expr // without a method's receiver
}

func newIndex(pass *analysis.Pass, files []*ast.File) *index {
	x := &index{Info: pass.TypesInfo, variables: make(map[*types.Var]*variable), callOf: make(map[*ast.CallExpr]*call)}
	var calls []*ast.CallExpr
	written := make(map[ast.Expr]bool)
	for _, file := range files {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.CallExpr:
				calls = append(calls, n)
			case *ast.Ident:
				if v, ok := x.Uses[n].(*types.Var); ok && !v.IsField() && !written[n] {
					x.of(v).reads = append(x.of(v).reads, n)
				}
			case *ast.AssignStmt:
				for _, target := range n.Lhs {
					written[target] = true
				}
				x.addAssignments(n, n.Lhs, n.Rhs, n.Tok == token.ADD_ASSIGN)
			default:
				x.addOtherWrites(n)
			}
		}
	}
	for _, expr := range calls {
		x.addCall(expr)
	}
	return x
}

func (x *index) addOtherWrites(n ast.Node) {
	switch n := n.(type) {
	case *ast.FuncDecl:
		x.addParams(n, n.Type)
	case *ast.FuncLit:
		x.addParams(n, n.Type)
	case *ast.ValueSpec:
		var names []ast.Expr
		for _, name := range n.Names {
			if names = append(names, name); x.varOf(name) != nil && n.Values == nil {
				x.of(x.varOf(name)).startsZero = true
			}
		}
		x.addAssignments(n, names, n.Values, false)
	case *ast.RangeStmt:
		x.assign(n.Key, assignment{n, n.X, fromPart})
		x.assign(n.Value, assignment{n, n.X, fromPart})
	case *ast.TypeSwitchStmt:
		for _, clause := range n.Body.List {
			if v, ok := x.Implicits[clause].(*types.Var); ok {
				x.addAssignment(v, assignment{n, n.Assign.(*ast.AssignStmt).Rhs[0], fromPart})
			}
		}
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			if v := x.varOf(container(n.X)); v != nil {
				x.of(v).addressTaken = true
			}
		}
	case *ast.CompositeLit:
		x.addFieldValues(n)
	}
}

func (x *index) addParams(function ast.Node, t *ast.FuncType) {
	for _, field := range t.Params.List {
		for _, name := range field.Names {
			if v := x.varOf(name); v != nil {
				x.of(v).function = function
			}
		}
	}
}

func (x *index) addFieldValues(literal *ast.CompositeLit) {
	t := x.TypeOf(literal)
	if t == nil {
		return
	}
	fields, ok := deref(t).Underlying().(*types.Struct)
	for i := 0; ok && i < len(literal.Elts); i++ {
		field, value := fields.Field(i).Origin(), literal.Elts[i]
		if keyed, ok := value.(*ast.KeyValueExpr); ok {
			field, value = x.varOf(keyed.Key), keyed.Value
		}
		x.of(field).passed = append(x.of(field).passed, value)
	}
}

func (x *index) addAssignments(stmt ast.Node, targets, values []ast.Expr, isAppend bool) {
	for i, target := range targets {
		switch {
		case len(values) == 0:
		case isAppend:
			x.assign(target, assignment{stmt, values[0], appending})
		case i < len(values):
			x.assign(target, assignment{stmt, values[i], wholly})
		default:
			x.assign(target, assignment{stmt, values[0], fromPart})
		}
	}
}

func (x *index) assign(target ast.Expr, a assignment) {
	if target == nil {
		return
	}
	if outer := container(target); outer != ast.Unparen(target) {
		target, a.kind = outer, intoElement
	}
	if v := x.varOf(target); v != nil {
		x.addAssignment(v, a)
	}
}

func (x *index) addAssignment(v *types.Var, a assignment) {
	x.of(v).assignments = append(x.of(v).assignments, a)
}

// container returns e without the indexes and the pointer that it goes through.
func container(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return container(e.X)
	case *ast.StarExpr:
		return container(e.X)
	default:
		return e
	}
}

// addCall finds the callee of expr, also through a variable that is assigned once.
func (x *index) addCall(expr *ast.CallExpr) {
	c := &call{expr: expr, args: expr.Args}
	fun := x.source(expr.Fun)
	if literal, ok := fun.(*ast.FuncLit); ok {
		c.sig = x.TypeOf(literal).(*types.Signature)
	} else if callee, ok := typeutil.Callee(x.Info, expr).(*types.Func); ok {
		c.callee = callee.Origin()
	} else if callee, ok := x.ObjectOf(lastIdent(fun)).(*types.Func); ok && !isCall(fun) {
		c.callee = callee.Origin()
	} else {
		return
	}
	if c.callee != nil {
		c.sig = c.callee.Signature()
	}
	if len(c.args) == 1 {
		if _, isTuple := x.TypeOf(c.args[0]).(*types.Tuple); isTuple {
			for param := range c.sig.Params().Variables() {
				x.addPassed(c.args[0], param)
			}
			return // f(g()), whose arguments have no expressions of their own
		}
	}
	if selector, ok := fun.(*ast.SelectorExpr); ok && x.Selections[selector] != nil && c.sig.Recv() != nil {
		receiver := selector.X
		if x.Selections[selector].Kind() == types.MethodExpr {
			receiver, c.args = c.args[0], c.args[1:]
		}
		x.addReceiver(receiver, c.sig.Recv())
	}
	x.calls, x.callOf[expr] = append(x.calls, c), c
	for i, arg := range c.args {
		x.addPassed(arg, c.sig.Params().At(min(i, c.sig.Params().Len()-1)))
	}
}

// addPassed notes an argument, if the parameter is one of this package.
func (x *index) addPassed(arg ast.Expr, param *types.Var) {
	if about := x.variables[param]; about != nil {
		about.passed = append(about.passed, arg)
	}
}

// addReceiver notes a string whose method is called, which may take its address.
func (x *index) addReceiver(e ast.Expr, receiver *types.Var) {
	if !is(x.TypeOf(e), types.IsString) {
		return
	}
	x.addPassed(e, receiver)
	if v := x.varOf(container(e)); v != nil && !is(receiver.Type(), types.IsString) {
		x.of(v).addressTaken = true
	}
}

// param returns the parameter that argument i is, or nil if that is variadic.
func (c *call) param(i int) *types.Var {
	if n := c.sig.Params().Len(); i >= n || i == n-1 && c.sig.Variadic() {
		return nil
	}
	return c.sig.Params().At(i)
}

// name returns a name such as "net/url.Parse" or "(percent.Params).Encode". It is ""
// for a nil call, and for the packages that neither analyzer knows by name.
func (c *call) name() string {
	if c == nil || c.callee == nil || c.callee.Pkg() == nil {
		return ""
	}
	switch c.callee.Pkg().Path() {
	case percentPath:
		return strings.Replace(c.callee.FullName(), percentPath, "percent", 1)
	case "context", "fmt", "net/http", "net/http/httptest", "net/url", "path", "slices", "strconv", "strings":
		return c.callee.FullName()
	}
	return ""
}

// asCall returns the call that e is, or nil.
func (x *index) asCall(e ast.Expr) *call {
	expr, _ := ast.Unparen(e).(*ast.CallExpr)
	return x.callOf[expr]
}

func (x *index) of(v *types.Var) *variable {
	if x.variables[v] == nil {
		x.variables[v] = new(variable)
	}
	return x.variables[v]
}

// varOf returns the variable or field that e names, or nil.
func (x *index) varOf(e ast.Expr) *types.Var {
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		e = selector.Sel
	}
	if id, ok := ast.Unparen(e).(*ast.Ident); ok {
		if v, ok := x.ObjectOf(id).(*types.Var); ok {
			return v.Origin()
		}
	}
	return nil
}

// maxSteps bounds how far a chain of variables or pointers is followed, so that
// a cycle ends and the time stays linear.
const maxSteps = 20

// source follows e through conversions to a string, and through variables that are assigned once.
func (x *index) source(e ast.Expr) ast.Expr {
	for range maxSteps {
		e = x.unconverted(e)
		v := x.varOf(e)
		if v == nil || v.IsField() {
			break
		}
		about := x.of(v)
		if about.function != nil || about.addressTaken || len(about.assignments) != 1 || about.assignments[0].kind != wholly {
			break
		}
		e = about.assignments[0].from
	}
	return e
}

// unconverted returns e without parentheses, and without conversions from one string type to another.
func (x *index) unconverted(e ast.Expr) ast.Expr {
	e = ast.Unparen(e)
	if c, ok := e.(*ast.CallExpr); ok && x.Types[c.Fun].IsType() && is(x.TypeOf(c), types.IsString) && is(x.TypeOf(c.Args[0]), types.IsString) {
		return x.unconverted(c.Args[0])
	}
	return e
}

// constantText returns the value of e, if it is a constant string.
func (x *index) constantText(e ast.Expr) (string, bool) {
	if value := x.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value), true
	}
	return "", false
}

// asJoin returns e if it joins strings with + at run time, or else nil.
func (x *index) asJoin(e ast.Expr) *ast.BinaryExpr {
	if join, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && join.Op == token.ADD && x.Types[join].Value == nil && is(x.TypeOf(join), types.IsString) {
		return join
	}
	return nil
}

// appendOperands appends the strings that e joins, or else e.
func (x *index) appendOperands(operands []ast.Expr, e ast.Expr) []ast.Expr {
	if join := x.asJoin(e); join != nil {
		return x.appendOperands(x.appendOperands(operands, join.X), join.Y)
	}
	return append(operands, e)
}

// isField reports whether v, which may be nil, is a field of that name that pkg declares.
func isField(v *types.Var, pkg, name string) bool {
	return v != nil && v.IsField() && v.Name() == name && v.Pkg() != nil && v.Pkg().Path() == pkg
}

// valuesOfField returns all that is assigned to the fields of that name that pkg declares.
func (x *index) valuesOfField(pkg, name string) (values []ast.Expr) {
	for v, about := range x.variables {
		if isField(v, pkg, name) {
			values = append(values, about.passed...)
			for _, a := range about.assignments {
				if a.kind == wholly || a.kind == appending {
					values = append(values, a.from)
				}
			}
		}
	}
	return values
}
