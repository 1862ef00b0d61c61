package code

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"sort"
)

// MaxSteps limits how far a chain of variables or pointers is followed, so that
// a cycle ends and the time stays linear.
const MaxSteps = 20

var unused Variable

// Of returns what the package does with v.
func (x *Index) Of(v *types.Var) *Variable {
	if about := x.variables[v]; about != nil {
		return about
	}
	return &unused
}

// IsAssignedOnce reports whether v gets its value from exactly one expression.
func (v *Variable) IsAssignedOnce() bool {
	return v.Function == nil && v.Addresses == nil && len(v.Assignments) == 1 && v.Assignments[0].Kind == Whole
}

// VarOf returns the variable or field that e names, or nil.
func (x *Index) VarOf(e ast.Expr) *types.Var {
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

// Root returns the variable v for an expression such as v, *v or v.items[i].name. Otherwise it returns nil.
func (x *Index) Root(e ast.Expr) *types.Var {
	if selector, ok := Container(e).(*ast.SelectorExpr); ok && x.Selections[selector] != nil {
		return x.Root(selector.X)
	}
	return x.VarOf(Container(e))
}

// Container returns e without the indexes and the pointer that it goes through.
func Container(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return Container(e.X)
	case *ast.StarExpr:
		return Container(e.X)
	default:
		return e
	}
}

// IsLocal reports whether v, which may be nil, is declared inside a function.
func IsLocal(v *types.Var) bool {
	return v != nil && !v.IsField() && v.Kind() != types.PackageVar
}

// Source follows e through conversions to a string, and through variables that are assigned once.
func (x *Index) Source(e ast.Expr) ast.Expr {
	for range MaxSteps {
		e = x.Unconverted(e)
		v := x.VarOf(e)
		if v == nil || v.IsField() || !x.Of(v).IsAssignedOnce() {
			break
		}
		e = x.Of(v).Assignments[0].From
	}
	return e
}

// LocalSource is like Source, but stays inside one function. It also follows a
// variable that is assigned several times, if the last assignment before e is certain.
func (x *Index) LocalSource(e ast.Expr) ast.Expr {
	for range MaxSteps {
		e = x.Unconverted(e)
		v := x.VarOf(e)
		if !IsLocal(v) {
			break
		}
		from, _ := x.ValueAt(v, e.Pos())
		if x.Of(v).IsAssignedOnce() {
			from = x.Of(v).Assignments[0].From
		}
		if from == nil {
			break
		}
		e = from
	}
	return e
}

// ValueAt returns what was last assigned to v before pos, or nil. That is certain
// only if every assignment is in the block that declares v, and so not under a condition.
func (x *Index) ValueAt(v *types.Var, pos token.Pos) (from ast.Expr, isCertain bool) {
	about := x.Of(v)
	if about.Addresses != nil || v.Parent() == nil || len(about.Assignments) > MaxSteps {
		return nil, false
	}
	for _, a := range about.Assignments {
		if a.Kind != Whole || v.Parent().Innermost(a.Stmt.Pos()) != v.Parent() {
			return nil, false
		}
		if a.Stmt.End() <= pos {
			from = a.From
		}
	}
	return from, true
}

// Unconverted returns e without parentheses, and without conversions from one string type to another.
func (x *Index) Unconverted(e ast.Expr) ast.Expr {
	e = ast.Unparen(e)
	if c, ok := e.(*ast.CallExpr); ok && x.Types[c.Fun].IsType() && x.IsString(c) && x.IsString(c.Args[0]) {
		return x.Unconverted(c.Args[0])
	}
	return e
}

// Untrimmed is like Unconverted, and also removes calls that only trim a string or change its case.
func (x *Index) Untrimmed(e ast.Expr) ast.Expr {
	e = x.Unconverted(e)
	if c := x.AsCall(e); PassesThrough[c.Name()] {
		return x.Untrimmed(c.Args[0])
	}
	return e
}

// IsString reports whether e has a string type.
func (x *Index) IsString(e ast.Expr) bool { return Is(x.TypeOf(e), types.IsString) }

// ConstantText returns the value of e, if it is a constant string.
func (x *Index) ConstantText(e ast.Expr) (string, bool) {
	if value := x.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value), true
	}
	return "", false
}

// AsJoin returns e if it joins strings with + at run time, or else nil.
func (x *Index) AsJoin(e ast.Expr) *ast.BinaryExpr {
	if join, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && join.Op == token.ADD && x.Types[join].Value == nil && x.IsString(join) {
		return join
	}
	return nil
}

// AppendOperands appends the strings that e joins with +, or else e itself.
func (x *Index) AppendOperands(operands []ast.Expr, e ast.Expr) []ast.Expr {
	if join := x.AsJoin(e); join != nil {
		return x.AppendOperands(x.AppendOperands(operands, join.X), join.Y)
	}
	return append(operands, e)
}

// AsCall returns the call that e is, or nil.
func (x *Index) AsCall(e ast.Expr) *Call {
	expr, _ := ast.Unparen(e).(*ast.CallExpr)
	return x.callOf[expr]
}

// CallsBuiltin reports whether e calls the built-in function with the given name.
func (x *Index) CallsBuiltin(e *ast.CallExpr, name string) bool {
	return x.Uses[LastIdent(e.Fun)] == types.Universe.Lookup(name)
}

// Name returns a name such as "net/url.Parse" or "(percent.Params).Encode". It returns
// "" if c is nil, and for a package that the analyzers do not know by name.
func (c *Call) Name() string {
	if c == nil {
		return ""
	}
	return c.name
}

// Package returns the path of the callee's package, or "".
func (c *Call) Package() string {
	if c == nil || c.Object == nil || c.Object.Pkg() == nil {
		return ""
	}
	return c.Object.Pkg().Path()
}

// Param returns the parameter for argument i, or nil if that parameter is variadic.
func (c *Call) Param(i int) *types.Var {
	if n := c.Signature.Params().Len(); i >= n || i == n-1 && c.Signature.Variadic() {
		return nil
	}
	return c.Signature.Params().At(i)
}

// FunctionAt returns the outermost function that contains pos, or nil.
func (x *Index) FunctionAt(pos token.Pos) *Function {
	i := sort.Search(len(x.outermost), func(i int) bool { return x.outermost[i].Node.End() > pos })
	if i < len(x.outermost) && x.outermost[i].Node.Pos() <= pos {
		return x.outermost[i]
	}
	return nil
}

// IsExported reports whether other packages can call f by name.
func (f *Function) IsExported() bool {
	if f == nil || f.Object == nil {
		return false
	}
	v, isVar := f.Object.(*types.Var)
	return f.Object.Exported() && !(isVar && IsLocal(v))
}

// IsURLField reports whether v, which may be nil, is the field of url.URL with the given name.
func IsURLField(v *types.Var, name string) bool {
	return v != nil && v.IsField() && v.Name() == name && v.Pkg() != nil && v.Pkg().Path() == "net/url"
}

// URLFieldValues returns every expression that is assigned or appended to the field of url.URL with the given name.
func (x *Index) URLFieldValues(name string) (values []ast.Expr) {
	for _, v := range x.Variables {
		if IsURLField(v, name) {
			values = append(values, x.Of(v).Passed...)
			for _, a := range x.Of(v).Assignments {
				if a.Kind == Whole || a.Kind == Append {
					values = append(values, a.From)
				}
			}
		}
	}
	return values
}
