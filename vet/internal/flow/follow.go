package flow

// This file follows a string backward, from a place where it is used to the places that build it.

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/percent/percent/vet/internal/code"
	"github.com/percent/percent/vet/internal/parts"
)

// A search records which uses have been followed. A variable or template is visited
// again only for a new use, so the time is linear.
//
// The global search goes from a parameter to the arguments of every call. A search that
// enters a function through its result stops at the parameters, because only one call's
// arguments end up in that result.
type search struct {
	function  *code.Function // nil for the global search
	variables map[*types.Var]Use
	templates map[ast.Node]Use
	values    map[ast.Expr]Use // assigned values that were followed apart from their variable
}

func newSearch(function *code.Function) *search {
	return &search{function, make(map[*types.Var]Use), make(map[ast.Node]Use), make(map[ast.Expr]Use)}
}

// isNew adds u to the uses of key, and reports whether that changed them.
func isNew[K comparable](uses map[K]Use, key K, u Use) bool {
	old := uses[key]
	uses[key] = old | u
	return old&u != u
}

var queryInText = regexp.MustCompile(`\?[\w.%\[\]$-]+=`)

// follow records that e has the use u, and so does what e is made from.
func (f *follower) follow(s *search, e ast.Expr, u Use) {
	if u&(Structure|Decoded|positions) == 0 {
		return
	}
	e = f.Untrimmed(e)
	c, v := f.AsCall(e), f.VarOf(e)
	text, isConstant := f.ConstantText(e)
	switch kind := f.escaperOf(c); {
	case isConstant:
		if u&InPathField != 0 && queryInText.MatchString(text) && isNew(f.global.templates, ast.Node(e), InPathField) {
			f.QueryInPaths = append(f.QueryInPaths, e)
		}
	case kind != code.NotEscaper:
		if f.escapes[c] == nil {
			f.escapes[c] = &Escape{Call: c, Kind: kind}
			f.Escapes = append(f.Escapes, f.escapes[c])
		}
		f.escapes[c].Use |= u
		if code.EditsURL[c.Name()] {
			f.follow(s, c.Args[0], u&^Decoded)
		}
	case f.reader.IsTemplate(e):
		f.followTemplate(s, e, u)
	case c != nil && c.Function != nil:
		inner := f.followResult(c.Function, u)
		if c.Object != nil && soundsLikeEscaper(c.Object.Name()) {
			return // it may return its argument unchanged only if that needs no escaping
		}
		for i, arg := range c.Args {
			f.follow(s, arg, inner.variables[c.Param(i)]&^Stored|u&Stored)
		}
	case v != nil && !isStandardField(v):
		if u&Structure != 0 && u&Stored == 0 {
			f.followed[e] = true
		}
		f.followRead(s, v, e.Pos(), u)
	}
}

// followRead follows the value that v has at pos. Where the order of the assignments is certain,
// an escaper is found only if its result is that very value.
func (f *follower) followRead(s *search, v *types.Var, pos token.Pos, u Use) {
	about := f.Of(v)
	if code.IsLocal(v) && len(about.Assignments) > 0 && !about.IsAssignedOnce() && !f.mayBeWholeURL(v) {
		if from, isCertain := f.ValueAt(v, pos); isCertain {
			placed := u & (positions | Decoded)
			u &^= placed
			if from == nil && isNew(s.variables, v, placed) {
				f.followArguments(s, about, placed)
			} else if from != nil && isNew(s.values, from, placed) {
				f.follow(s, from, placed)
			}
		}
	}
	f.followVariable(s, v, u)
}

// A resultUse is a use of the first result of a function.
type resultUse struct {
	function *code.Function
	use      Use
}

// followResult follows the first result of a function. The search that it returns has the uses of the parameters.
func (f *follower) followResult(function *code.Function, u Use) *search {
	key := resultUse{function, u | Stored}
	if s := f.summaries[key]; s != nil {
		return s
	}
	s := newSearch(function)
	f.summaries[key] = s
	for _, stmt := range function.Returns {
		if len(stmt.Results) > 0 {
			f.follow(s, stmt.Results[0], key.use)
		} else if function.Signature.Results().Len() > 0 {
			f.followVariable(s, function.Signature.Results().At(0), key.use)
		}
	}
	return s
}

func (f *follower) followVariable(s *search, v *types.Var, u Use) {
	about := f.Of(v)
	if s.function != nil && !(code.IsLocal(v) && s.function.Node.Pos() <= v.Pos() && v.Pos() < s.function.Node.End()) {
		s = f.global
	}
	if !code.IsLocal(v) {
		u |= Stored
	}
	if f.mayBeWholeURL(v) {
		u &^= Decoded
	}
	if f.isPlainText[v] {
		u |= PlainText
	}
	if u&(Structure|Decoded|positions) == 0 || s.variables[v]&u == u || !v.IsField() && f.mayBeChangedElsewhere(v) {
		return
	}
	if f.isRewritten(v, u) {
		if last := f.rewrites[v][len(f.rewrites[v])-1].From; isNew(s.values, last, u&^Structure) {
			f.follow(s, last, u&^Structure)
		}
		return
	}
	s.variables[v] |= u
	if slices.ContainsFunc(about.Assignments, func(a code.Assignment) bool { return a.Kind == code.Append }) {
		u |= Extended
	}
	for _, a := range about.Assignments {
		switch a.Kind {
		case code.Whole:
			f.follow(s, a.From, u)
			if built := f.URLs[f.Unconverted(a.From)]; built != nil {
				built.Holder = v
			}
		case code.Append:
			f.followTemplate(s, a.Stmt, u)
		}
	}
	f.followArguments(s, about, u)
}

// mayBeWholeURL reports whether the code parses v as a URL, or looks for a ? in it.
// If such a variable is also assigned to a Path, that probably happens only for some values.
func (f *follower) mayBeWholeURL(v *types.Var) bool {
	return f.isSplitAtQuery[v] || f.global.variables[v]&(AsURL|Reached) == AsURL|Reached
}

// followArguments follows what is passed for a parameter, or given to a field in a literal.
func (f *follower) followArguments(s *search, about *code.Variable, u Use) {
	if about.Function != nil {
		u &^= Stored // the caller's string does not leave the caller in that way
	}
	if s.function == nil || about.Function != s.function {
		for _, arg := range about.Passed {
			f.follow(s, arg, u)
		}
	}
}

// isRewritten reports whether v is replaced with what some function makes of it, as in
// path = escape(path). Then the earlier values of v say nothing about the URL.
//
// A function that takes a URL does not count, as in u, err = addOptions(u, opts). That may
// become known only later, and then following the function's argument leads here again.
func (f *follower) isRewritten(v *types.Var, u Use) bool {
	if v.IsField() {
		return false
	}
	rewrites, isKnown := f.rewrites[v]
	if !isKnown {
		for _, a := range f.Of(v).Assignments {
			if f.argumentIndex(a.From, v) >= 0 {
				rewrites = append(rewrites, a)
			}
		}
		f.rewrites[v] = rewrites
	}
	for len(rewrites) > 0 && f.keepsURL(rewrites[len(rewrites)-1].From, v, u) {
		rewrites = rewrites[:len(rewrites)-1]
	}
	f.rewrites[v] = rewrites
	return len(rewrites) > 0
}

// argumentIndex returns the index of v among the arguments of e, if e is a call that may change it. Otherwise it returns -1.
func (f *follower) argumentIndex(e ast.Expr, v *types.Var) int {
	expr, ok := f.Untrimmed(e).(*ast.CallExpr)
	if !ok || f.reader.IsTemplate(expr) || code.EditsURL[f.AsCall(expr).Name()] {
		return -1
	}
	args := expr.Args
	if c := f.AsCall(expr); c != nil {
		args = c.Args
	}
	return slices.IndexFunc(args, func(arg ast.Expr) bool { return f.VarOf(f.Untrimmed(arg)) == v })
}

// keepsURL reports whether the call e treats its argument v as a URL, or returns it as a part of one.
func (f *follower) keepsURL(e ast.Expr, v *types.Var, u Use) bool {
	c, i := f.AsCall(f.Untrimmed(e)), f.argumentIndex(e, v)
	if c == nil || f.useOfArgument(c, i)&Structure != 0 {
		return c != nil
	}
	return c.Function != nil && f.originOf(e) != Escaped && f.followResult(c.Function, u).variables[c.Param(i)] != 0
}

// followTemplate follows each value of the template that n builds.
func (f *follower) followTemplate(s *search, n ast.Node, u Use) {
	if !isNew(s.templates, n, u) {
		return
	}
	built := f.URLs[n]
	if built == nil {
		built = &URL{Template: f.reader.Read(n)}
		f.URLs[n] = built
	}
	isFirstInPath := u&^built.Use&InPathField != 0
	built.Use |= u
	if built.Use&(AsURL|AsQuery) != 0 {
		built.AssignRoles(built.Use&AsURL != 0, f)
	}
	last := len(built.Parts) - 1
	for last > 0 && built.Parts[last].IsEmpty() {
		last--
	}
	at, counted := positionsOf(built.Template, u), f.countedParts(built)
	decoded, inPath := u&Decoded, u&(AsQuery|AsPart) == 0
	for i, p := range built.Parts {
		inPath = inPath && !strings.ContainsAny(p.Text, "?#")
		if decoded&InPathField != 0 && queryInText.MatchString(p.Text) {
			// This is one mistake, so the escapers after the ? are not reported too.
			decoded &^= InPathField
			if isFirstInPath {
				f.QueryInPaths = append(f.QueryInPaths, f.exprOf(n))
			}
		}
		if p.IsValue() && p.Verb != parts.Unknown && f.IsString(p.Expr) && counted[i] {
			f.follow(s, p.Expr, f.structureOf(p, u, inPath && i == last)|Use(at[i])|decoded)
		}
	}
}

// structureOf returns the use of the value p, apart from its position, in a template that has the use u.
func (f *follower) structureOf(p parts.Part, u Use, endsPath bool) Use {
	kept := u & (Reached | Stored | PlainText)
	switch {
	case u&Structure == 0:
		return 0
	case p.Role == parts.Base:
		return u&Structure | kept | Extended
	case p.Role == parts.Rest:
		return u&(Structure|Extended) | kept
	case p.Role == parts.RawQuery:
		return AsQuery | kept
	case f.originOfPart(p) != Built:
		return 0
	case p.Role == parts.Host:
		return AsURL | AsPart | kept // it starts with the host, and may go on with a path
	case endsPath:
		return AsRest | u&Extended | kept
	}
	return AsPart | kept
}

func (f *follower) exprOf(n ast.Node) ast.Expr {
	if stmt, ok := n.(*ast.AssignStmt); ok {
		return stmt.Rhs[0]
	}
	return n.(ast.Expr)
}

// escaperOf returns the kind of a known escaper, or of a function that only returns the result of one. c may be nil.
func (f *follower) escaperOf(c *code.Call) code.Escaper {
	switch {
	case c == nil || c.Name() != "":
		return f.EscaperOf(c)
	case c.Function != nil:
		return f.wrappedEscaper(c.Function)
	}
	return f.factOf(c.Object).Escaper
}

func (f *follower) wrappedEscaper(function *code.Function) code.Escaper {
	if _, ok := f.wrappers[function]; !ok && len(function.Returns) == 1 && len(function.Returns[0].Results) > 0 {
		f.wrappers[function] = code.NotEscaper // for a function that calls itself
		if kind := f.escaperOf(f.AsCall(f.LocalSource(function.Returns[0].Results[0]))); kind.IsForOneValue() {
			f.wrappers[function] = kind
		}
	}
	return f.wrappers[function]
}
