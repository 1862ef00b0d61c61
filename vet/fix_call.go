package vet

import (
	"cmp"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/pattern"
)

// An operand is an argument of the call that a fix writes.
type operand struct {
	name      string // of its placeholder
	source    string
	isSubpath bool // its slashes stay, if it is a whole segment
	isPairs   bool
}

// formatArguments returns the arguments of the call of FormatURL that builds the
// same link as l, or the reason why there is none for certain.
func (x *fileFixer) formatArguments(l *link, at *place) (arguments, noFix string) {
	var (
		source  []string        // the operands of the + that makes the pattern
		literal strings.Builder // the pattern since the last of those
		text    strings.Builder // the whole pattern
		sample  strings.Builder // the link as it was built, with harmless values
		samples []any
		args    strings.Builder
	)
	endLiteral := func() {
		if literal.Len() > 0 {
			source = append(source, strconv.Quote(literal.String()))
		}
		literal.Reset()
	}
	for i, p := range l.pieces {
		switch {
		case p.isValue():
			o, noFix := x.operandFor(p, text.String(), at)
			if noFix != "" {
				return "", noFix
			}
			if o.isPairs && l.use&extended != 0 {
				return "", "more is added to the link, and its query may be empty"
			}
			placeholder := "{" + o.name + "}"
			if o.isPairs || o.isSubpath && isWholeSegment(text.String(), l.pieces[i+1:]) {
				placeholder = "{" + o.name + "...}"
			}
			literal.WriteString(placeholder)
			text.WriteString(placeholder)
			args.WriteString(", " + o.source)
			value, written := sampleFor(p, o)
			samples = append(samples, value)
			sample.WriteString(written)
			continue
		case p.expr != nil:
			endLiteral()
			name := x.sourceOf(p.expr)
			if !types.Identical(types.Default(x.TypeOf(p.expr)), stringType) {
				name = "string(" + name + ")"
				at.needs("string")
			}
			source = append(source, name)
		default:
			literal.WriteString(p.text)
		}
		text.WriteString(p.text)
		sample.WriteString(p.text)
	}
	endLiteral()
	if noFix := checkPattern(text.String(), samples, sample.String()); noFix != "" {
		return "", noFix
	}
	return strings.Join(source, "+") + args.String(), ""
}

// isWholeSegment reports whether a value between that text and those pieces is a whole segment of the path.
func isWholeSegment(before string, after []piece) bool {
	for _, p := range after {
		if p.isValue() || p.text != "" && !strings.ContainsAny(p.text[:1], "/?#") {
			return false
		}
		if p.text != "" {
			break
		}
	}
	return strings.HasSuffix(before, "/") && !strings.ContainsAny(before, "?#")
}

// sampleFor returns a harmless argument for a placeholder, and what the old code would write for it.
func sampleFor(p piece, o operand) (value any, written string) {
	switch {
	case p.role == base:
		return "https://h/v1", "https://h/v1"
	case o.isPairs:
		return percent.NewParams("k", "v"), "k=v"
	}
	return "1", "1"
}

// checkPattern tries a pattern on harmless values, and returns the reason if it does not do as the old code did.
func checkPattern(text string, samples []any, want string) (noFix string) {
	p, fault := pattern.Parse(text)
	if fault != nil || findVerb(text) != "" {
		return "FormatURL would refuse the pattern " + strconv.Quote(text)
	}
	// Plumbing may add a link to a base that ends in a query, and then it is no path.
	if head, _, _ := strings.Cut(text, "?"); !p.HasBase && head != "" && (!strings.Contains(head, "/") || head[0] == '&') {
		return "it is not certain where in the link this text goes"
	}
	for _, outside := range []pattern.Template{p.Origin, p.Fragment} {
		if len(outside.Placeholders) > 0 && outside.Placeholders[0].Role != pattern.Base {
			return "a value is outside the path and the query"
		}
	}
	for _, piece := range p.Query {
		if len(piece.Placeholders) > 0 && piece.Placeholders[0].Role != pattern.WholeParams && !strings.Contains(piece.Placeholders[0].Before, "=") {
			return "a value in the query does not follow a name="
		}
	}
	if got, _ := percent.FormatURL(text, samples...); got != want {
		return "FormatURL would write the link's own text differently"
	}
	return ""
}

// operandFor returns what to pass for a value that follows that much of the pattern,
// or the reason why nothing certainly gives the same link.
func (x *fileFixer) operandFor(p piece, before string, at *place) (o operand, noFix string) {
	e, t, written := p.expr, x.TypeOf(p.expr), types.ExprString(p.expr)
	o = operand{name: cmp.Or(unexported(x.nameOf(e)), "value"), source: x.sourceOf(e)}
	printsText := p.verb == "+" || p.verb == "%s" || p.verb == "%v"
	usesString := printsText && p.verb != "+" && isStringer(t)
	switch c := x.asCall(e); {
	case !printsText && !(p.verb == "%d" && is(t, types.IsInteger)) && !(p.verb == "%t" && is(t, types.IsBoolean)):
		return o, written + " is printed with " + p.verb
	case isMarshaler(t):
		return o, written + " has a MarshalText method"
	case isOpen(t) || p.verb != "+" && (method(t, "Format") != nil || method(t, "Error") != nil):
		return o, "it is not certain how " + written + " is printed"
	case p.role == base && x.mayEndOddly(e):
		return o, written + " may have a query, a fragment or a last slash"
	case p.role == base && before == "" && (usesString || is(t, types.IsString)):
		o.name = "base"
	case p.role == base || p.role == host:
		return o, written + " is part of the base"
	case c.name() == "net/url.PathEscape" || c.name() == "net/url.QueryEscape":
		return x.unwrapped(c, c.args[0])
	case c.name() == "(net/url.Values).Encode":
		return x.pairsOperand(c)
	case p.role != data:
		return o, written + " is the rest of a link"
	case usesString && x.printsEscaped(t), isNamed(t, percentPath, "RawQuery"):
		return o, written + " may be escaped already"
	case formatsNumber[c.name()]:
	case is(t, types.IsString):
		switch origin := x.originOf(e); {
		case origin == shaped:
			return o, written + " is also given a constant that is empty or has a structure"
		case !origin.isRaw():
			return o, written + " may be escaped already"
		case endsInAWord.MatchString(before[max(len(before)-1, 0):]):
			return o, written + " follows no delimiter, so it may be the rest of a link"
		}
		word := lastWord(x.nameOf(e))
		o.isSubpath = word == "path" || word == "ref"
	case usesString:
	case !is(t, types.IsInteger|types.IsBoolean) || p.verb == "%s":
		return o, written + " is not a string, an integer or a bool"
	case isStringer(t): // %d or %t printed its plain value
		plain := t.Underlying().(*types.Basic).Name()
		o.source = plain + "(" + o.source + ")"
		at.needs(plain)
	}
	if usesString {
		o.source = x.asOperand(e) + ".String()"
	}
	return o, ""
}

var endsInAWord = regexp.MustCompile(`[[:alnum:]}]`)

// mayEndOddly reports whether the package visibly gives a base a query, a fragment or
// a last slash. FormatURL would then add to its path, where the old code added to its end.
func (x *fileFixer) mayEndOddly(base ast.Expr) bool {
	pieces := slices.DeleteFunc(x.readLink(x.unconverted(base)).pieces, func(p piece) bool { return !p.isSomething() })
	if len(pieces) == 0 {
		return false
	}
	if strings.HasSuffix(pieces[len(pieces)-1].text, "/") || slices.ContainsFunc(pieces, func(p piece) bool { return strings.ContainsAny(p.text, "?#") }) {
		return true
	}
	v := x.varOf(pieces[0].expr)
	if v == nil {
		return false
	}
	if _, ok := x.endsOddly[v]; !ok {
		x.endsOddly[v] = false // for a variable that is made from itself
		x.endsOddly[v] = slices.ContainsFunc(x.of(v).passed, x.mayEndOddly) ||
			slices.ContainsFunc(x.of(v).assignments, func(a assignment) bool { return x.mayEndOddly(a.from) })
	}
	return x.endsOddly[v]
}

// unwrapped returns the operand for what an escaper was given.
func (x *fileFixer) unwrapped(escaper *call, e ast.Expr) (o operand, noFix string) {
	if inner := x.asCall(x.source(e)).name(); escapesText[inner] || writesQuery[inner] {
		return o, types.ExprString(escaper.expr) + " is escaped twice"
	}
	if !x.isQualified(escaper) {
		return o, whyUnqualified
	}
	return operand{name: cmp.Or(unexported(x.nameOf(e)), "value"), source: x.sourceOf(e)}, ""
}

// pairsOperand returns the operand for v.Encode().
func (x *fileFixer) pairsOperand(encode *call) (o operand, noFix string) {
	selector, ok := encode.expr.Fun.(*ast.SelectorExpr)
	if !ok || len(encode.expr.Args) > 0 || !isNamed(deref(x.TypeOf(selector.X)), "net/url", "Values") {
		return o, types.ExprString(encode.expr) + " is escaped already"
	}
	return operand{name: cmp.Or(unexported(x.nameOf(selector.X)), "query"), source: x.sourceOf(selector.X), isPairs: true}, ""
}

// printsItself reports whether Sprintf leaves the text of a t to one of its methods.
func printsItself(t types.Type) bool {
	return isStringer(t) || method(t, "Format") != nil || method(t, "Error") != nil
}

// asOperand returns the source of e, in parentheses if a selector could not follow it.
func (x *fileFixer) asOperand(e ast.Expr) string {
	switch e.(type) {
	case *ast.StarExpr, *ast.UnaryExpr, *ast.BinaryExpr, *ast.CompositeLit:
		return "(" + x.sourceOf(e) + ")"
	}
	return x.sourceOf(e)
}
