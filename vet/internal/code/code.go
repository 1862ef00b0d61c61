// Package code indexes the syntax of one package, so that the other packages can ask
// what is assigned to a variable, what is passed for a parameter, and what a call calls.
//
//	func get(path string) { … }
//
//	u := "/users/" + id
//	get(u)
//
// Here the [Variable] u has one assignment, and the Variable path has one passed
// argument. [Index.Source] of that argument is the expression "/users/" + id.
//
// The index does not record the order of statements. It is built in one pass, and is not changed afterwards.
package code

import (
	"go/ast"
	"go/token"
	"go/types"
	"sort"

	"golang.org/x/tools/go/types/typeutil"
)

// An Index describes some files of a package.
type Index struct {
	*types.Info
	Calls     []*Call     // every call with a known callee
	Functions []*Function // every declared function and function literal
	Builders  []ast.Node  // every call, + and += of type string, outer ones first
	Variables []*types.Var

	ValuesLiterals []*ast.CompositeLit // every literal of type url.Values

	variables  map[*types.Var]*Variable
	callOf     map[*ast.CallExpr]*Call
	functionOf map[ast.Node]*Function
	declared   map[types.Object]*Function
	outermost  []*Function // in order of position
}

// A Variable describes a variable, a parameter, or one field of all the structs of a type.
type Variable struct {
	Assignments []Assignment
	Passed      []ast.Expr   // the arguments for a parameter, or the values for a field in literals
	Reads       []*ast.Ident // empty for a field
	Function    *Function    // the function whose parameter it is, or nil
	StartsZero  bool         // it is declared without a value

	Addresses        []Argument // where its address goes; the Call is nil if that is not a known call
	ArgumentOf       []Argument // the calls that it is passed to; the Call is nil for an unknown callee
	IsWrittenThrough bool       // the code assigns *v, v[i] or v.f
}

// An Assignment gives a variable a value.
type Assignment struct {
	Stmt ast.Node
	From ast.Expr
	Kind AssignmentKind
}

// An AssignmentKind says how the variable relates to the From of an Assignment.
type AssignmentKind uint8

const (
	Whole       AssignmentKind = iota // v = from, or v, err = from
	Append                            // v += from
	FromPart                          // v is an element or a later result of from
	IntoElement                       // v[i] = from, or *v = from
)

// A Function is a function of the package that has a body.
type Function struct {
	Node      ast.Node     // a FuncDecl or a FuncLit
	Object    types.Object // the declared function, or a variable that is only ever assigned this literal, or nil
	Signature *types.Signature
	Returns   []*ast.ReturnStmt
}

// A Call is a call whose callee is known.
type Call struct {
	Expr      *ast.CallExpr
	Object    types.Object // a function, a function variable of another package, or nil for a literal
	Function  *Function    // the callee, if it is in this package
	Signature *types.Signature
	Args      []ast.Expr // without a method's receiver
	name      string
}

// An Argument is one argument of a call.
type Argument struct {
	Call  *Call
	Index int
}

// New indexes the files.
func New(info *types.Info, files []*ast.File) *Index {
	x := &Index{
		Info: info, variables: make(map[*types.Var]*Variable), callOf: make(map[*ast.CallExpr]*Call),
		functionOf: make(map[ast.Node]*Function), declared: make(map[types.Object]*Function),
	}
	var calls []*ast.CallExpr
	for _, file := range files {
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			if call, ok := n.(*ast.CallExpr); ok {
				calls = append(calls, call)
			}
			x.addNode(n, stack)
			return true
		})
	}
	sort.Slice(x.outermost, func(i, j int) bool { return x.outermost[i].Node.Pos() < x.outermost[j].Node.Pos() })
	for _, v := range x.Variables {
		if about := x.Of(v); about.IsAssignedOnce() && !v.IsField() {
			if f := x.functionOf[ast.Unparen(about.Assignments[0].From)]; f != nil {
				f.Object = v
			}
		}
	}
	for _, expr := range calls {
		x.addCall(expr)
	}
	for _, expr := range calls {
		x.addArguments(expr)
	}
	return x
}

func (x *Index) addNode(n ast.Node, stack []ast.Node) {
	switch n := n.(type) {
	case *ast.Ident:
		assign, _ := stack[len(stack)-1].(*ast.AssignStmt)
		if v, ok := x.Uses[n].(*types.Var); ok && !v.IsField() && (assign == nil || n.Pos() > assign.TokPos) {
			x.edit(v).Reads = append(x.Of(v).Reads, n)
		}
	case *ast.CallExpr, *ast.BinaryExpr:
		if e := n.(ast.Expr); x.IsString(e) && x.Types[e].Value == nil {
			x.Builders = append(x.Builders, n)
		}
	case *ast.AssignStmt:
		x.addAssignments(n, n.Lhs, n.Rhs, n.Tok == token.ADD_ASSIGN)
		if n.Tok == token.ADD_ASSIGN && x.IsString(n.Lhs[0]) {
			x.Builders = append(x.Builders, n)
		}
	case *ast.ValueSpec:
		var names []ast.Expr
		for _, name := range n.Names {
			names = append(names, name)
			if v := x.VarOf(name); v != nil && n.Values == nil {
				x.edit(v).StartsZero = true
			}
		}
		x.addAssignments(n, names, n.Values, false)
	case *ast.RangeStmt:
		x.assign(n.Key, Assignment{n, n.X, FromPart})
		x.assign(n.Value, Assignment{n, n.X, FromPart})
	case *ast.TypeSwitchStmt:
		for _, clause := range n.Body.List {
			if v, ok := x.Implicits[clause].(*types.Var); ok {
				x.edit(v).Assignments = []Assignment{{n, n.Assign.(*ast.AssignStmt).Rhs[0], FromPart}}
			}
		}
	case *ast.UnaryExpr:
		// An address that is an argument is recorded by addArguments.
		_, isArgument := stack[len(stack)-1].(*ast.CallExpr)
		if v := x.addressOf(n); v != nil && !isArgument {
			x.edit(v).Addresses = append(x.Of(v).Addresses, Argument{})
		}
	case *ast.CompositeLit:
		x.addFieldValues(n)
		if IsNamed(x.TypeOf(n), "net/url", "Values") {
			x.ValuesLiterals = append(x.ValuesLiterals, n)
		}
	case *ast.FuncDecl:
		if object, ok := x.Defs[n.Name].(*types.Func); ok && n.Body != nil {
			x.declared[object] = x.addFunction(&Function{Node: n, Object: object, Signature: object.Signature()}, stack)
		}
	case *ast.FuncLit:
		x.addFunction(&Function{Node: n, Signature: x.TypeOf(n).(*types.Signature)}, stack)
	case *ast.ReturnStmt:
		if f := x.innermost(stack); f != nil {
			f.Returns = append(f.Returns, n)
		}
	}
}

func (x *Index) innermost(stack []ast.Node) *Function {
	for i := len(stack) - 1; i >= 0; i-- {
		switch stack[i].(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return x.functionOf[stack[i]]
		}
	}
	return nil
}

func (x *Index) addFunction(f *Function, stack []ast.Node) *Function {
	x.Functions, x.functionOf[f.Node] = append(x.Functions, f), f
	if x.innermost(stack) == nil {
		x.outermost = append(x.outermost, f)
	}
	for param := range f.Signature.Params().Variables() {
		x.edit(param).Function = f
	}
	return f
}

func (x *Index) addFieldValues(literal *ast.CompositeLit) {
	t := x.TypeOf(literal)
	if t == nil {
		return
	}
	fields, ok := Deref(t).Underlying().(*types.Struct)
	if !ok {
		return
	}
	for i, value := range literal.Elts {
		var field *types.Var
		// Since Go 1.27, a key may be a promoted field, so there can be more elements than fields.
		if keyed, ok := value.(*ast.KeyValueExpr); ok {
			field, value = x.VarOf(keyed.Key), keyed.Value
		} else {
			field = fields.Field(i).Origin()
		}
		if field != nil {
			x.edit(field).Passed = append(x.Of(field).Passed, value)
		}
	}
}

func (x *Index) addAssignments(stmt ast.Node, targets, values []ast.Expr, isAppend bool) {
	for i, target := range targets {
		switch {
		case len(values) == 0:
		case isAppend:
			x.assign(target, Assignment{stmt, values[0], Append})
		case i < len(values):
			x.assign(target, Assignment{stmt, values[i], Whole})
		default:
			x.assign(target, Assignment{stmt, values[0], FromPart})
		}
	}
}

func (x *Index) assign(target ast.Expr, a Assignment) {
	if target == nil {
		return
	}
	if root := x.Root(target); root != nil && root != x.VarOf(target) {
		x.edit(root).IsWrittenThrough = true
	}
	if outer := Container(target); outer != ast.Unparen(target) {
		target, a.Kind = outer, IntoElement
	}
	if v := x.VarOf(target); v != nil {
		x.edit(v).Assignments = append(x.Of(v).Assignments, a)
	}
}

// addressOf returns the variable v if e is &v, or else nil.
func (x *Index) addressOf(e ast.Expr) *types.Var {
	if unary, ok := e.(*ast.UnaryExpr); ok && unary.Op == token.AND {
		return x.VarOf(Container(unary.X))
	}
	return nil
}

// addCall finds the callee of expr, also through a variable that is assigned once.
func (x *Index) addCall(expr *ast.CallExpr) {
	c := &Call{Expr: expr, Args: expr.Args}
	fun := x.Source(expr.Fun)
	if f := x.functionOf[fun]; f != nil {
		c.Function, c.Object, c.Signature = f, f.Object, f.Signature
	} else if !x.findCallee(c, fun) {
		return
	}
	if len(c.Args) == 1 {
		if _, isTuple := x.TypeOf(c.Args[0]).(*types.Tuple); isTuple {
			for param := range c.Signature.Params().Variables() {
				x.addPassed(c.Args[0], param)
			}
			return // f(g()), whose arguments have no expressions of their own
		}
	}
	if selector, ok := fun.(*ast.SelectorExpr); ok && x.Selections[selector] != nil && c.Signature.Recv() != nil {
		receiver := selector.X
		if x.Selections[selector].Kind() == types.MethodExpr {
			receiver, c.Args = c.Args[0], c.Args[1:]
		}
		x.addReceiver(receiver, c)
	}
	x.Calls, x.callOf[expr] = append(x.Calls, c), c
	for i, arg := range c.Args {
		x.addPassed(arg, c.Signature.Params().At(min(i, c.Signature.Params().Len()-1)))
	}
}

// findCallee fills in the callee of c, whose function is the expression fun, and reports whether it is known.
func (x *Index) findCallee(c *Call, fun ast.Expr) bool {
	object := typeutil.Callee(x.Info, c.Expr)
	if _, ok := object.(*types.Func); !ok && !IsCall(fun) && LastIdent(fun) != nil {
		object = x.ObjectOf(LastIdent(fun))
	}
	switch object := object.(type) {
	case *types.Func:
		c.Object, c.Function, c.Signature, c.name = object.Origin(), x.declared[object.Origin()], object.Origin().Signature(), knownName(object.Origin())
	case *types.Var:
		// Only the package that declares a function variable knows whether it is assigned once.
		if selector, ok := fun.(*ast.SelectorExpr); ok && x.Selections[selector] == nil && len(x.Of(object).Assignments) == 0 {
			c.Object = object
			c.Signature, _ = object.Type().Underlying().(*types.Signature)
		}
	}
	return c.Signature != nil
}

// addPassed records an argument, if the parameter is in this package.
func (x *Index) addPassed(arg ast.Expr, param *types.Var) {
	if about := x.variables[param]; about != nil {
		about.Passed = append(about.Passed, arg)
	}
}

// addReceiver records a string whose method is called. The call may take the string's address.
func (x *Index) addReceiver(e ast.Expr, c *Call) {
	if !x.IsString(e) {
		return
	}
	x.addPassed(e, c.Signature.Recv())
	if v := x.VarOf(Container(e)); v != nil && !Is(c.Signature.Recv().Type(), types.IsString) {
		x.edit(v).Addresses = append(x.Of(v).Addresses, Argument{})
	}
}

func (x *Index) addArguments(expr *ast.CallExpr) {
	c, args := x.callOf[expr], expr.Args
	if c != nil {
		args = c.Args
	}
	for i, arg := range args {
		if v := x.addressOf(arg); v != nil {
			x.edit(v).Addresses = append(x.Of(v).Addresses, Argument{c, i})
		}
		if v := x.VarOf(arg); v != nil && !x.Types[expr.Fun].IsBuiltin() && !x.Types[expr.Fun].IsType() {
			x.edit(v).ArgumentOf = append(x.Of(v).ArgumentOf, Argument{c, i})
		}
	}
}

func (x *Index) edit(v *types.Var) *Variable {
	if x.variables[v] == nil {
		x.variables[v] = new(Variable)
		x.Variables = append(x.Variables, v)
	}
	return x.variables[v]
}
