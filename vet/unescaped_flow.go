package vet

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// A use is a set of ways in which a string ends up in a link.
type use uint8

const (
	asLink    use = 1 << iota // it is the link, or its base, or what plumbing adds to a base
	extended                  // it is a base, and more is added to it
	asQuery                   // it is a raw query
	asRest                    // it ends a link, after a part of its path
	elsewhere                 // it is also used as text that is not escaped
	asPart                    // it stands elsewhere inside a link
)

// linkParams is the fact that a function uses some of its parameters in links.
type linkParams struct{ Uses []use }

func (*linkParams) AFact() {}

func (p *linkParams) String() string { return fmt.Sprint("linkParams", p.Uses) }

// findPlainText finds the variables that name a file, go into a URL's Path, or are given to an escaper.
func (f *finder) findPlainText() {
	uses := f.valuesOfField("net/url", "Path")
	for _, c := range f.calls {
		if c.callee != nil && c.callee.Pkg() != nil && (filePackages[c.callee.Pkg().Path()] || escapesText[c.name()]) {
			uses = append(uses, c.args...)
		}
	}
	for _, e := range uses {
		for _, operand := range f.appendOperands(nil, e) {
			f.isPlainText[f.varOf(f.unconverted(operand))] = true
		}
	}
}

// findLinks goes backward from each place that takes a link to what builds it.
func (f *finder) findLinks() {
	for _, c := range f.calls {
		for i, arg := range c.args {
			if u := f.useOfArgument(c, i); u != 0 {
				f.follow(arg, u)
			} else if writesMessage(c) {
				f.followed[arg] = true
			}
		}
	}
	for _, e := range f.valuesOfField("net/url", "RawPath") {
		f.follow(e, asLink)
	}
	for _, e := range f.valuesOfField("net/url", "RawQuery") {
		f.follow(e, asQuery)
	}
	for _, file := range f.pass.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				f.exportFact(f.Defs[decl.Name].(*types.Func))
			}
		}
	}
}

// writesMessage reports whether c makes an error or a line of a log.
func writesMessage(c *call) bool { return c.callee != nil && messageFunctions[c.callee.Name()] }

func (f *finder) exportFact(function *types.Func) {
	var fact linkParams
	for param := range function.Signature().Params().Variables() {
		fact.Uses = append(fact.Uses, f.uses[param])
	}
	if function.Exported() && slices.ContainsFunc(fact.Uses, func(u use) bool { return u != 0 }) {
		f.pass.ExportObjectFact(function, &fact)
	}
}

// useOfArgument says how the callee of c uses argument i, as far as that is known yet.
func (f *finder) useOfArgument(c *call, i int) use {
	if !is(f.TypeOf(c.args[i]), types.IsString) {
		return 0
	}
	name := c.name()
	if at, ok := takesLink[name]; ok && at == i {
		return asLink
	}
	if name == "percent.FormatURL" && i == 1 {
		if text, _ := f.constantText(c.args[0]); strings.HasPrefix(text, "{base}") {
			return asLink | extended
		}
	}
	var fact linkParams
	if c.callee != nil && c.callee.Pkg() != f.pass.Pkg && c.param(i) != nil && f.pass.ImportObjectFact(c.callee, &fact) {
		return fact.Uses[i]
	}
	return f.uses[c.param(i)]
}

// follow records that e ends up in a link, and so does what it is made from.
func (f *finder) follow(e ast.Expr, u use) {
	e = f.unconverted(e)
	switch c := f.asCall(e); {
	case f.Types[e].Value != nil:
	case f.asJoin(e) != nil || c.name() == "fmt.Sprintf":
		f.addLink(e, u)
	case trims[c.name()]:
		f.follow(c.args[0], u)
	default:
		if v := f.varOf(e); v != nil && !v.IsField() {
			f.followed[e] = true
			f.followVariable(v, u)
		}
	}
}

func (f *finder) followVariable(v *types.Var, u use) {
	about := f.of(v)
	if f.isPlainText[v] {
		u |= elsewhere
	}
	if f.uses[v]&u == u || about.addressTaken || f.mayBeEscapedLater(v) {
		return
	}
	f.uses[v] |= u
	if slices.ContainsFunc(about.assignments, func(a assignment) bool { return a.kind == appending }) {
		u |= extended
	}
	for _, a := range about.assignments {
		switch a.kind {
		case wholly:
			f.follow(a.from, u)
			if l := f.links[f.unconverted(a.from)]; l != nil {
				l.holder = v
			}
		case appending:
			f.addLink(a.stmt, u)
		}
	}
	for _, arg := range about.passed {
		f.follow(arg, u)
	}
}

// mayBeEscapedLater reports whether v is replaced with what some function makes of
// it, as in path = escape(path). A function that takes a link, as in
// u, err = addOptions(u, opts), does not count. If that turns out later, following
// its argument leads here again.
func (f *finder) mayBeEscapedLater(v *types.Var) bool {
	rewrites, isKnown := f.rewrites[v]
	if !isKnown {
		for _, a := range f.of(v).assignments {
			if expr, ok := f.unconverted(a.from).(*ast.CallExpr); ok {
				rewrites = append(rewrites, expr)
			}
		}
	}
	for len(rewrites) > 0 && !f.mayEscape(rewrites[0], v) {
		rewrites = rewrites[1:]
	}
	f.rewrites[v] = rewrites
	return len(rewrites) > 0
}

func (f *finder) mayEscape(expr *ast.CallExpr, v *types.Var) bool {
	c := f.asCall(expr)
	if name := c.name(); name == "fmt.Sprintf" || trims[name] || editsLink[name] {
		return false
	}
	args := expr.Args
	if c != nil {
		args = c.args
	}
	for i, arg := range args {
		if f.varOf(f.unconverted(arg)) == v && (c == nil || f.useOfArgument(c, i) == 0) {
			return true
		}
	}
	return false
}

// addLink records the link that n builds.
func (f *finder) addLink(n ast.Node, u use) {
	l := f.links[n]
	if l == nil {
		l = f.readLink(n)
		f.links[n] = l
	}
	if l.use&u == u {
		return
	}
	l.use |= u
	f.assignRoles(l)
	inPath := u&(asQuery|asPart) == 0
	for i, p := range l.pieces {
		inPath = inPath && !strings.ContainsAny(p.text, "?#")
		switch {
		case !p.isValue() || p.verb == unknownVerb:
		case p.role == base:
			f.follow(p.expr, u|extended)
		case p.role == plumbing:
			f.follow(p.expr, u)
		case p.role == rawQuery:
			f.follow(p.expr, asQuery)
		case f.originOfPiece(p) != built:
		case inPath && !slices.ContainsFunc(l.pieces[i+1:], piece.isSomething):
			f.follow(p.expr, asRest|u&(extended|elsewhere))
		default:
			f.follow(p.expr, asPart)
		}
	}
}
