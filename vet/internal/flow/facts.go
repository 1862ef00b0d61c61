package flow

import (
	"go/types"
	"slices"
	"strings"

	"github.com/percent/percent/vet/internal/code"
	"github.com/percent/percent/vet/internal/parts"
)

// A summary is the fact that tells other packages about an exported function, field or variable.
type summary struct {
	Use     Use    // of a field or a variable
	Outline string // of a variable; see [parts.Reader.Outline]

	Params   []Use        // the use of each parameter of a function
	OnlyRead []int        // the pointer parameters that the function only reads
	Escaper  code.Escaper // the kind of escaper whose result the function returns
	Result   []resultPart // the template that the function returns, if its own package does not use that as a URL
}

func (*summary) AFact() {}

// A resultPart is constant text, a parameter, or some other value.
type resultPart struct {
	Text    string
	IsValue bool
	Param   int // the index of the parameter plus one, or zero
}

var noFact summary

// factOf returns the summary of an object of another package. For any other object, or nil, the summary is empty.
func (f *follower) factOf(object types.Object) *summary {
	if object == nil || object.Pkg() == nil || object.Pkg() == f.pass.Pkg {
		return &noFact
	}
	if f.imported[object] == nil {
		f.imported[object] = new(summary)
		f.pass.ImportObjectFact(object, f.imported[object])
	}
	return f.imported[object]
}

// Outline and Result implement [parts.Imports].

func (f *follower) Outline(v *types.Var) string {
	if len(f.Of(v).Assignments) > 0 {
		return "" // this package changes it
	}
	return f.factOf(v).Outline
}

func (f *follower) Result(c *code.Call) (result []parts.Part) {
	for _, p := range f.factOf(c.Object).Result {
		switch {
		case p.Param > 0:
			result = append(result, parts.Part{Expr: c.Args[p.Param-1], Verb: parts.Joined})
		case p.IsValue:
			result = append(result, parts.Part{Expr: c.Expr, Verb: parts.Unknown})
		default:
			result = append(result, parts.Part{Text: p.Text})
		}
	}
	return result
}

func (f *follower) exportFacts() {
	for _, function := range f.Functions {
		if function.IsExported() && function.Object.Pkg() == f.pass.Pkg {
			f.exportFunction(function)
		}
	}
	for _, v := range f.Variables {
		if v.Pkg() != f.pass.Pkg || !v.Exported() || code.IsLocal(v) || !code.Is(v.Type(), types.IsString) {
			continue
		}
		fact := summary{Use: f.global.variables[v]}
		if about := f.Of(v); !v.IsField() && about.IsAssignedOnce() && !about.StartsZero {
			fact.Outline = f.reader.Outline(about.Assignments[0].From)
		}
		if fact.Use != 0 || strings.Contains(fact.Outline, "/") {
			f.pass.ExportObjectFact(v, &fact)
		}
	}
	// A field that the package only reads is not among its Variables.
	for v, u := range f.global.variables {
		if v.Pkg() == f.pass.Pkg && v.Exported() && v.IsField() {
			f.pass.ExportObjectFact(v, &summary{Use: u})
		}
	}
}

func (f *follower) exportFunction(function *code.Function) {
	fact := summary{Escaper: f.wrappedEscaper(function), Result: f.resultOf(function)}
	for i, param := range slices.Collect(function.Signature.Params().Variables()) {
		fact.Params = append(fact.Params, f.global.variables[param]&^Stored)
		if mayPointToData(param.Type()) && f.isOnlyRead(param) {
			fact.OnlyRead = append(fact.OnlyRead, i)
		}
	}
	if fact.Escaper != code.NotEscaper || fact.Result != nil || fact.OnlyRead != nil || slices.ContainsFunc(fact.Params, func(u Use) bool { return u != 0 }) {
		f.pass.ExportObjectFact(function.Object, &fact)
	}
}

// mayPointToData reports whether a parameter of type t can point to a string that another package can read.
func mayPointToData(t types.Type) bool {
	if i, ok := t.Underlying().(*types.Interface); ok || t == code.Deref(t) {
		return ok && i.Empty()
	}
	fields, isStruct := code.Deref(t).Underlying().(*types.Struct)
	return code.Is(code.Deref(t), types.IsString) || isStruct && slices.ContainsFunc(slices.Collect(fields.Fields()), (*types.Var).Exported)
}

// resultOf returns the parts of the template that function returns, or nil.
func (f *follower) resultOf(function *code.Function) (result []resultPart) {
	if len(function.Returns) != 1 || len(function.Returns[0].Results) == 0 || function.Signature.Variadic() {
		return nil
	}
	e := f.Source(function.Returns[0].Results[0])
	if !f.reader.IsTemplate(e) || f.URLs[e] != nil { // a URL is reported where it is built
		return nil
	}
	params, hasParam := slices.Collect(function.Signature.Params().Variables()), false
	for _, p := range f.reader.Read(e).Parts {
		part := resultPart{Text: p.Text, IsValue: p.IsValue()}
		if p.IsValue() && f.originOfPart(p).IsRaw() {
			part.Param = 1 + slices.Index(params, f.VarOf(f.Untrimmed(p.Expr)))
		}
		result, hasParam = append(result, part), hasParam || part.Param > 0
	}
	if !hasParam || len(result) > code.MaxSteps {
		return nil
	}
	return result
}
