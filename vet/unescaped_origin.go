package vet

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// An origin says what is known about where a string comes from. Of several, the greatest counts.
type origin uint8

const (
	raw     origin = iota + 1 // it is data, and nothing has escaped it
	request                   // raw, and read from a request
	shaped                    // raw, but the package also passes a constant with a structure for it, or an empty one
	unknown                   // it may be escaped already, or is no data at all
	built                     // a + or a Sprintf made it, which is judged where it stands
	escaped                   // something named for escaping made it, or was given its address
)

func (o origin) isRaw() bool { return o <= shaped }

// originOfPiece returns the origin of a value that is a string, and unknown for any other.
func (f *finder) originOfPiece(p piece) origin {
	if t := f.TypeOf(p.expr); !is(t, types.IsString) || p.verb != "+" && f.printsEscaped(t) || isNamed(t, percentPath, "RawQuery") ||
		p.verb == "%x" || p.verb == "%X" || p.verb == "%T" || p.verb == unknownVerb {
		return unknown
	}
	return f.originOf(p.expr)
}

func (f *finder) originOf(e ast.Expr) origin {
	e = f.unconverted(e)
	if f.Types[e].Value != nil {
		return unknown
	}
	switch e := e.(type) {
	case *ast.Ident:
		return f.originOfVariable(f.varOf(e))
	case *ast.SelectorExpr:
		if f.Selections[e] == nil {
			return f.originOfVariable(f.varOf(e)) // of another package
		}
		return max(f.originOfVariable(f.varOf(e)), f.originOfHolder(e.X))
	case *ast.StarExpr:
		return f.originOf(e.X)
	case *ast.IndexExpr:
		return f.originOfPart(e.X)
	case *ast.SliceExpr:
		return f.originOfPart(e.X)
	case *ast.TypeAssertExpr:
		return f.originOf(e.X)
	case *ast.BinaryExpr:
		return built
	case *ast.CallExpr:
		switch name, callee := f.asCall(e).name(), lastIdent(e.Fun); {
		case readsRequest[name]:
			return request
		case name == "fmt.Sprintf":
			return built
		case trims[name]:
			return max(f.originOf(e.Args[0]), unknown)
		case f.Types[e.Fun].IsType():
			return f.originOfPart(e.Args[0])
		case callee != nil && (speaksOfEscaping(callee.Name) || f.escapers[f.Uses[callee]]):
			return escaped
		}
	}
	return unknown
}

// originOfPart returns the origin of an element or a substring of e.
func (f *finder) originOfPart(e ast.Expr) origin {
	if o := f.originOf(e); o != built {
		return o
	}
	return unknown
}

// originOfHolder returns raw, unless the struct e comes from a call or has its address taken,
// so that its fields may have been escaped.
func (f *finder) originOfHolder(e ast.Expr) origin {
	for range maxSteps {
		if v := f.varOf(container(e)); v != nil && f.of(v).addressTaken {
			return unknown
		}
		switch holder := container(f.source(e)).(type) {
		case *ast.CallExpr:
			return unknown
		case *ast.SelectorExpr:
			e = holder.X
		default:
			return raw
		}
	}
	return unknown
}

// linkFields are the fields of the standard library that hold a link or a part of one, as it is sent.
var linkFields = map[string][]string{
	"net/url":  {"Scheme", "Opaque", "Host", "RawPath", "RawQuery", "RawFragment"},
	"net/http": {"Host", "RequestURI", "Pattern"},
}

func (f *finder) originOfVariable(v *types.Var) origin {
	if v == nil || v.IsField() && v.Pkg() != nil && slices.Contains(linkFields[v.Pkg().Path()], v.Name()) {
		return unknown
	}
	if o, ok := f.origins[v]; ok {
		return o
	}
	f.origins[v] = raw // for a function that passes its parameter to itself
	about, o := f.of(v), raw
	if about.addressTaken || speaksOfEscaping(v.Name()) {
		o = escaped
	}
	for _, a := range about.assignments {
		if a.kind == fromPart {
			o = max(o, f.originOfPart(a.from))
		} else {
			o = max(o, f.originOf(a.from))
		}
	}
	for _, e := range about.passed {
		o = max(o, f.originOfPassed(e, about))
	}
	startsWithValue := about.function != nil || about.startsZero
	if isAssignedAgain := len(about.assignments) > 1 || len(about.assignments) == 1 && startsWithValue; isAssignedAgain && !v.IsField() {
		o = max(o, unknown)
	}
	f.origins[v] = o
	return o
}

// hasStructure matches a constant that a placeholder would refuse, or would change the meaning of.
var hasStructure = regexp.MustCompile(`^$|[/=]|%[[:xdigit:]]{2}`)

// originOfPassed returns what it says about a parameter or field that the package passes e for it.
func (f *finder) originOfPassed(e ast.Expr, to *variable) origin {
	if text, ok := f.constantText(f.source(e)); ok {
		if hasStructure.MatchString(text) {
			return shaped
		}
		return raw
	}
	o := f.originOf(e)
	// An exported function gets data from other packages too, whatever this one passes.
	if decl, ok := to.function.(*ast.FuncDecl); ok && decl.Name.IsExported() && (o == unknown || o == built && f.isOneName(e)) {
		return raw
	}
	if o == request {
		return raw // not every caller's is
	}
	return o
}

// isOneName reports whether e joins or prints a name such as "team-"+id, and not a part of a link.
func (f *finder) isOneName(e ast.Expr) bool {
	return !slices.ContainsFunc(f.readLink(f.source(e)).pieces, func(p piece) bool {
		return strings.ContainsAny(p.text, "/?=%") || p.isValue() && f.originOfPiece(p) > unknown
	})
}

// findEscapers finds the functions that call an escaper, and so may be one themselves.
func (f *finder) findEscapers(files []*ast.File) {
	for _, file := range files {
		for _, decl := range file.Decls {
			function, ok := decl.(*ast.FuncDecl)
			if !ok {
				continue
			}
			for n := range ast.Preorder(function) {
				if c, ok := n.(*ast.CallExpr); ok && (escapesText[f.asCall(c).name()] || writesQuery[f.asCall(c).name()]) {
					f.escapers[f.Defs[function.Name]] = true
				}
			}
		}
	}
}

// printsEscaped reports whether the String method of t may give text that is escaped already.
func (f *finder) printsEscaped(t types.Type) bool {
	printer, _, _ := types.LookupFieldOrMethod(t, false, nil, "String")
	if printer == nil || printer.Pkg() == nil {
		return false
	}
	return f.escapers[printer] || slices.Contains([]string{"net/url", "strings", "bytes"}, printer.Pkg().Path())
}
