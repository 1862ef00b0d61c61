package flow

// This file finds out where a string comes from, and so whether it may be escaped already.

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/percent/percent/vet/internal/code"
	"github.com/percent/percent/vet/internal/parts"
)

// An Origin says what is known about where a string comes from. If several apply, the greatest counts.
type Origin uint8

const (
	Raw     Origin = iota + 1 // it is data, and nothing has escaped it
	Request                   // it is raw, and is read from a request
	Shaped                    // it is raw, but the package also passes a constant for it that is empty or contains delimiters
	Mixed                     // it is a field that gets both raw data and values that may be escaped already
	Unknown                   // it may be escaped already, or it is not data at all
	Built                     // a template built it, and is checked by itself
	Escaped                   // an escaper returned it, or its name says that it is escaped
)

// IsRaw reports whether o is data that nothing has escaped.
func (o Origin) IsRaw() bool { return Raw <= o && o <= Mixed }

// IsParameter and IsFromRequest implement [parts.Values].

func (f *follower) IsParameter(e ast.Expr) bool {
	return f.Of(f.VarOf(f.Untrimmed(f.Source(f.Untrimmed(e))))).Function != nil
}

func (f *follower) IsFromRequest(e ast.Expr) bool { return f.IsString(e) && f.originOf(e) == Request }

// originOfPart returns the origin of a value in a template.
func (f *follower) originOfPart(p parts.Part) Origin {
	t := f.TypeOf(p.Expr)
	switch {
	case code.IsNamed(t, code.PercentPath, "RawQuery"), p.Verb != parts.Joined && f.printsEscaped(t):
		return Escaped
	case !f.IsString(p.Expr) || p.Verb == "%x" || p.Verb == "%X" || p.Verb == "%T" || p.Verb == parts.Unknown:
		return Unknown
	}
	if slices.ContainsFunc(f.constantsOfType(t), hasStructure.MatchString) {
		return max(f.originOf(p.Expr), Shaped)
	}
	return f.originOf(p.Expr)
}

// printsEscaped reports whether the String method of t may return text that is escaped already.
func (f *follower) printsEscaped(t types.Type) bool {
	method := code.Method(t, "String")
	if method == nil || method.Pkg() == nil {
		return false
	}
	return method.Pkg() == f.pass.Pkg && f.callsEscaper[f.FunctionAt(method.Pos())] ||
		slices.Contains([]string{"net/url", "strings", "bytes"}, method.Pkg().Path())
}

func (f *follower) originOf(e ast.Expr) Origin {
	e = f.Untrimmed(e)
	if f.Types[e].Value != nil {
		return Unknown
	}
	if f.reader.IsTemplate(e) {
		return Built
	}
	switch e := e.(type) {
	case *ast.Ident:
		return f.originOfVariable(f.VarOf(e))
	case *ast.SelectorExpr:
		if f.Selections[e] == nil && f.IsString(e) {
			return Unknown // a variable of another package, which is often as good as a constant
		}
		return max(f.originOfVariable(f.VarOf(e)), f.originOfHolder(e.X))
	case *ast.StarExpr:
		return f.originOf(e.X)
	case *ast.IndexExpr:
		return f.originOfElement(e.X)
	case *ast.SliceExpr:
		return f.originOfElement(e.X)
	case *ast.TypeAssertExpr:
		return f.originOf(e.X)
	case *ast.CallExpr:
		switch c, callee := f.AsCall(e), code.LastIdent(e.Fun); {
		case code.ReadsRequest[c.Name()]:
			return Request
		case f.Types[e.Fun].IsType():
			return f.originOfElement(e.Args[0])
		case callee != nil && soundsLikeEscaper(callee.Name), c != nil && f.callsEscaper[c.Function], f.escaperOf(c) != code.NotEscaper:
			return Escaped
		}
	}
	return Unknown
}

func soundsLikeEscaper(function string) bool {
	function = strings.ToLower(function)
	return slices.ContainsFunc([]string{"escap", "encod", "quote"}, func(stem string) bool {
		return strings.Contains(function, stem) && !strings.Contains(function, "un"+stem)
	})
}

// isNamedEscaped reports whether the name of a variable says that it is escaped. The name quoteID does not.
func isNamedEscaped(variable string) bool {
	return slices.ContainsFunc(code.Words(variable), func(word string) bool { return word == "escaped" || word == "encoded" || word == "quoted" })
}

// originOfElement returns the origin of an element or a substring of e.
func (f *follower) originOfElement(e ast.Expr) Origin {
	if o := f.originOf(e); o != Built {
		return o
	}
	return Unknown
}

// originOfHolder returns Raw, unless something may have escaped the fields of the struct e.
func (f *follower) originOfHolder(e ast.Expr) Origin {
	for range code.MaxSteps {
		if v := f.VarOf(code.Container(e)); v != nil && f.mayBeChangedElsewhere(v) {
			return Unknown
		}
		switch holder := code.Container(f.Source(e)).(type) {
		case *ast.CallExpr:
			if f.CallsBuiltin(holder, "new") {
				return Raw
			}
			return Unknown
		case *ast.SelectorExpr:
			e = holder.X
		default:
			return Raw
		}
	}
	return Unknown
}

// escapedFields are the fields of the standard library that contain a URL or a part of one, as it is sent.
var escapedFields = map[string][]string{
	"net/url":  {"Scheme", "Opaque", "Host", "RawPath", "RawQuery", "RawFragment"},
	"net/http": {"Host", "RequestURI", "Pattern"},
}

func (f *follower) originOfVariable(v *types.Var) Origin {
	if v == nil || isStandardField(v) && slices.Contains(escapedFields[v.Pkg().Path()], v.Name()) {
		return Unknown
	}
	if isStandardField(v) {
		return Raw
	}
	if o, ok := f.origins[v]; ok {
		return o
	}
	f.origins[v] = Raw // for a function that passes its parameter to itself
	about, o := f.Of(v), Raw
	if isNamedEscaped(v.Name()) || f.mayBeChangedElsewhere(v) {
		o = Escaped
	}
	values := 0 // how many different values v gets
	if about.Function != nil || about.StartsZero {
		values++
	}
	getsRawData := false
	add := func(from ast.Expr, origin Origin) {
		o, getsRawData = max(o, origin), getsRawData || origin.IsRaw() && !f.isAlwaysConstant(from)
	}
	for _, a := range about.Assignments {
		switch {
		case a.Kind == code.Whole && f.VarOf(f.Untrimmed(a.From)) == v: // as in name = strings.TrimSpace(name)
			continue
		case a.Kind == code.FromPart:
			add(a.From, f.originOfElement(a.From))
		default:
			add(a.From, f.originOf(a.From))
		}
		values++
	}
	for _, e := range about.Passed {
		add(e, f.originOfPassed(e, about))
	}
	if o == Unknown && getsRawData && v.IsField() {
		o = Mixed
	}
	if values > 1 && !v.IsField() {
		o = max(o, Unknown)
	}
	f.origins[v] = o
	return o
}

// hasStructure matches a constant that a placeholder would reject, or would give another meaning.
var hasStructure = regexp.MustCompile(`^$|[/=&?#+]|%[[:xdigit:]]{2}`)

// originOfPassed returns the origin that a parameter or field has because the package passes e for it.
func (f *follower) originOfPassed(e ast.Expr, to *code.Variable) Origin {
	if text, ok := f.ConstantText(f.Source(e)); ok {
		if hasStructure.MatchString(text) {
			return Shaped
		}
		return Raw
	}
	o := f.originOf(e)
	// An exported function also gets data from other packages, whatever this package passes.
	if to.Function.IsExported() && (o == Unknown || o == Built && f.isOneName(e)) {
		return Raw
	}
	if o == Request {
		return Raw // other callers may pass something else
	}
	return o
}

// isOneName reports whether e builds a name such as "team-"+id, and not a part of a URL.
func (f *follower) isOneName(e ast.Expr) bool {
	return !slices.ContainsFunc(f.reader.Read(f.Source(e)).Parts, func(p parts.Part) bool {
		return strings.ContainsAny(p.Text, "/?=%") || p.IsValue() && f.originOfPart(p) > Unknown
	})
}

// isAlwaysConstant reports whether e is a constant or an enum, or a variable that gets only
// constants and that no other package can set.
func (f *follower) isAlwaysConstant(e ast.Expr) bool {
	e = f.Untrimmed(e)
	if isEnum := len(f.constantsOfType(f.TypeOf(e))) >= 2; isEnum {
		return true
	}
	if literal, ok := e.(*ast.CompositeLit); ok {
		return len(literal.Elts) > 0 && !slices.ContainsFunc(literal.Elts, func(e ast.Expr) bool { return !f.isAlwaysConstant(e) })
	}
	v := f.VarOf(code.Container(e))
	if v == nil {
		return f.Types[e].Value != nil
	}
	if _, ok := f.isConstant[v]; !ok {
		about := f.Of(v)
		sources := slices.Clone(about.Passed)
		for _, a := range about.Assignments {
			sources = append(sources, a.From)
		}
		isOpen := about.Function.IsExported() || v.IsField() && v.Exported() || v.Kind() == types.RecvVar
		f.isConstant[v] = false // for a variable that is made from itself
		f.isConstant[v] = !isOpen && about.Addresses == nil && sources != nil &&
			!slices.ContainsFunc(sources, func(e ast.Expr) bool { return !f.isAlwaysConstant(e) })
	}
	return f.isConstant[v]
}

// constantsOfType returns the constants that are declared together with a named string type.
func (f *follower) constantsOfType(t types.Type) []string {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || !code.Is(t, types.IsString) {
		return nil
	}
	pkg := named.Obj().Pkg()
	if f.constantsOf[pkg] == nil {
		f.constantsOf[pkg] = make(map[types.Type][]string)
		for _, name := range pkg.Scope().Names() {
			if c, ok := pkg.Scope().Lookup(name).(*types.Const); ok && c.Val().Kind() == constant.String {
				f.constantsOf[pkg][c.Type()] = append(f.constantsOf[pkg][c.Type()], constant.StringVal(c.Val()))
			}
		}
	}
	return f.constantsOf[pkg][named]
}

// comesFromURLPath reports whether e may be taken from the path of a URL, and so may contain slashes.
func (f *follower) comesFromURLPath(e ast.Expr) bool {
	e = f.Untrimmed(e)
	if slice, ok := e.(*ast.SliceExpr); ok {
		return f.comesFromURLPath(slice.X)
	}
	v := f.VarOf(code.Container(e))
	if v == nil || code.IsURLField(v, "Path") {
		return v != nil || f.AsCall(e).Name() == "(*net/http.Request).PathValue" // its route may be a wildcard
	}
	if _, ok := f.isURLPath[v]; !ok {
		f.isURLPath[v] = false // for a variable that is made from itself
		f.isURLPath[v] = slices.ContainsFunc(f.Of(v).Passed, f.comesFromURLPath) ||
			slices.ContainsFunc(f.Of(v).Assignments, func(a code.Assignment) bool { return f.comesFromURLPath(a.From) })
	}
	return f.isURLPath[v]
}

// mayBeChangedElsewhere reports whether the address of v goes to code that may escape it.
func (f *follower) mayBeChangedElsewhere(v *types.Var) bool {
	if _, ok := f.isChanged[v]; !ok {
		f.isChanged[v] = slices.ContainsFunc(f.Of(v).Addresses, f.mayChange)
	}
	return f.isChanged[v]
}

// mayChange reports whether a callee may escape the data that its argument points to.
// A JSON decoder does not: it stores text as it was before any escaping.
func (f *follower) mayChange(arg code.Argument) bool {
	c := arg.Call
	switch {
	case c == nil:
		return true
	case strings.HasPrefix(c.Package(), "encoding/json"), c.Package() == "reflect", c.Package() == "fmt" && !strings.Contains(strings.ToLower(c.Name()), "scan"):
		return false
	}
	i := min(arg.Index, c.Signature.Params().Len()-1)
	if c.Function != nil {
		return !f.isOnlyRead(c.Signature.Params().At(i))
	}
	return !slices.Contains(f.factOf(c.Object).OnlyRead, i)
}

// isOnlyRead reports whether a function does not write through its parameter, and passes it to nothing that may.
func (f *follower) isOnlyRead(param *types.Var) bool {
	if _, ok := f.onlyReads[param]; !ok {
		f.onlyReads[param] = true // for a function that passes the parameter to itself
		f.onlyReads[param] = !f.Of(param).IsWrittenThrough && !slices.ContainsFunc(f.Of(param).ArgumentOf, f.mayChange)
	}
	return f.onlyReads[param]
}
