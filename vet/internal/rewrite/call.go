package rewrite

import (
	"cmp"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/pattern"
	"github.com/percent/percent/vet/internal/code"
	"github.com/percent/percent/vet/internal/flow"
	"github.com/percent/percent/vet/internal/parts"
)

// An operand is an argument of the call that a fix writes.
type operand struct {
	name      string // of its placeholder
	source    string
	isSubpath bool // its slashes are kept, if it is a whole segment
	isParams  bool
}

// A callWriter builds the arguments of FormatURL, and a sample to try them on.
type callWriter struct {
	operands []string        // the operands of the + that makes the pattern
	literal  strings.Builder // the pattern since the last of those
	pattern  strings.Builder // the whole pattern
	args     strings.Builder

	samples []any           // a harmless value for each placeholder
	want    strings.Builder // what the old code builds from the samples
}

func (w *callWriter) addText(text string) {
	w.literal.WriteString(text)
	w.pattern.WriteString(text)
}

func (w *callWriter) endLiteral() {
	if w.literal.Len() > 0 {
		w.operands = append(w.operands, strconv.Quote(w.literal.String()))
	}
	w.literal.Reset()
}

func (w *callWriter) addPlaceholder(placeholder, source string, sample any, written string) {
	w.addText(placeholder)
	w.args.WriteString(", " + source)
	w.samples = append(w.samples, sample)
	w.want.WriteString(written)
}

// formatArguments returns the arguments of the call of FormatURL that builds the
// same URL as u, or the reason why no call certainly does.
func (d *declFixer) formatArguments(u *flow.URL, at *place) (arguments, noFix string) {
	var w callWriter
	for i, p := range u.Parts {
		if !p.IsValue() {
			d.addConstant(&w, p, at)
			continue
		}
		before, after := w.pattern.String(), slices.DeleteFunc(slices.Clone(u.Parts[i+1:min(i+4, len(u.Parts))]), parts.Part.IsEmpty)
		o, noFix := d.operandFor(p, u.Values[i], before, at)
		switch {
		case noFix != "":
			return "", noFix
		case p.Role == parts.Base:
			if noFix := addBase(&w, o, u.Values[i].Ending, after); noFix != "" {
				return "", types.ExprString(p.Expr) + noFix
			}
		case o.isParams && u.Use&flow.Extended != 0:
			return "", "more is added to the URL, and its query may be empty"
		case o.isParams && (!strings.HasSuffix(before, "?") || len(after) > 0 && !strings.HasPrefix(after[0].Text, "#")):
			return "", "a name in " + o.source + " that the URL also contains would become an error"
		case o.isParams:
			w.addPlaceholder("{"+o.name+"...}", o.source, percent.NewParams("k", "v"), "k=v")
		case o.isSubpath && isWholeSegment(before, after):
			w.addPlaceholder("{"+o.name+"...}", o.source, "1", "1")
		case o.isSubpath:
			return "", types.ExprString(p.Expr) + whySlashes
		default:
			w.addPlaceholder("{"+o.name+"}", o.source, "1", "1")
		}
	}
	w.endLiteral()
	if noFix := checkPattern(w.pattern.String(), w.samples, w.want.String()); noFix != "" {
		return "", noFix
	}
	return strings.Join(w.operands, "+") + w.args.String(), ""
}

func (d *declFixer) addConstant(w *callWriter, p parts.Part, at *place) {
	w.want.WriteString(p.Text)
	if p.Expr == nil {
		w.addText(p.Text)
		return
	}
	w.endLiteral()
	name := d.sourceOf(p.Expr)
	if !types.Identical(types.Default(d.TypeOf(p.Expr)), code.StringType) {
		name = "string(" + name + ")"
		at.needs("string")
	}
	w.operands = append(w.operands, name)
	w.pattern.WriteString(p.Text)
}

// addBase adds {base}. FormatURL adds to the path of a base, where the old code added to its
// end. The two are the same unless the base has a query or a fragment, or two slashes meet.
func addBase(w *callWriter, o operand, ending parts.Ending, after []parts.Part) (noFix string) {
	next := ""
	if len(after) > 0 {
		next = after[0].Text
	}
	switch {
	case ending.HasQuery:
		return " may have a query or a fragment"
	case !ending.InSlash || next != "" && strings.ContainsAny(next[:1], "?#"):
		w.addPlaceholder("{base}", o.source, "https://h/v1", "https://h/v1")
	case ending.InNoSlash || strings.HasPrefix(next, "/"):
		return " may end in a slash"
	default:
		w.addPlaceholder("{base}/", o.source, "https://h/v1/", "https://h/v1/")
	}
	return ""
}

// isWholeSegment reports whether a value between that text and those parts is a whole segment of the path.
func isWholeSegment(before string, after []parts.Part) bool {
	return strings.HasSuffix(before, "/") && (len(after) == 0 || !after[0].IsValue() && strings.ContainsAny(after[0].Text[:1], "/?#"))
}

// checkPattern tries a pattern on harmless values. It returns a reason if the result differs from that of the old code.
func checkPattern(text string, samples []any, want string) (noFix string) {
	p, err := pattern.Parse(text)
	if err != nil || parts.FindVerb(text) != "" {
		return "FormatURL would reject the pattern " + strconv.Quote(text)
	}
	// A helper may append this text to a base that ends in a query, and then it is not a path.
	if head, _, _ := strings.Cut(text, "?"); !p.HasBase && head != "" && (!strings.Contains(head, "/") || head[0] == '&') {
		return "it is not certain where in the URL this text goes"
	}
	for _, outside := range []pattern.Template{p.Origin, p.Fragment} {
		if len(outside.Placeholders) > 0 && outside.Placeholders[0].Role != pattern.Base {
			return "a value is outside the path and the query"
		}
	}
	for _, param := range p.Query {
		if param.IsNameSource() && param.Placeholders[0].Role != pattern.WholeParams {
			return "a value in the query does not follow a name="
		}
	}
	if got, _ := percent.FormatURL(text, samples...); got != want {
		return "FormatURL would write the URL's own text differently"
	}
	return ""
}

const (
	whySlashes = " may contain slashes that must be kept"
	whyEmpty   = " may be empty"
	whyEscaped = " may be escaped already"
)

// operandFor returns what to pass for a value that comes after the given part of the pattern.
// If nothing certainly gives the same URL, it returns the reason.
func (d *declFixer) operandFor(p parts.Part, value flow.Value, before string, at *place) (o operand, noFix string) {
	e, t, written := p.Expr, d.TypeOf(p.Expr), types.ExprString(p.Expr)
	o = d.operandOf(e, "value")
	printsText := p.Verb == parts.Joined || p.Verb == "%s" || p.Verb == "%v"
	usesString := printsText && p.Verb != parts.Joined && code.IsStringer(t)
	isPointer := t != code.Deref(t)
	isInPath := !strings.ContainsAny(before, "?#")
	switch c := d.AsCall(e); {
	case !printsText && !(p.Verb == "%d" && code.Is(t, types.IsInteger)) && !(p.Verb == "%t" && code.Is(t, types.IsBoolean)):
		return o, written + " is printed with " + p.Verb
	case code.IsMarshaler(t):
		return o, written + " has a MarshalText method"
	case code.IsOpen(t) || p.Verb != parts.Joined && code.HasOwnFormat(t):
		return o, "it is not certain how " + written + " is printed"
	case p.Role == parts.Base && before == "" && (usesString || code.Is(t, types.IsString)):
		if isPointer && code.IsNamed(code.Deref(t), "net/url", "URL") {
			return o, "" // FormatURL calls String itself, and does not panic for nil
		}
	case p.Role == parts.Base || p.Role == parts.Host:
		return o, written + " is part of the base"
	case c.Name() == "net/url.PathEscape" || c.Name() == "net/url.QueryEscape":
		return d.unwrapped(c, isInPath)
	case c.Name() == "(net/url.Values).Encode":
		return d.paramsOperand(c)
	case p.Role != parts.Data:
		return o, written + " is the rest of a URL"
	case value.Origin == flow.Escaped:
		return o, written + whyEscaped
	case code.FormatsNumber[c.Name()]:
	case code.Is(t, types.IsString):
		if noFix := d.checkString(e, value, before); noFix != "" {
			return o, written + noFix
		}
		o.isSubpath, _ = slashesByName(d.NameOf(e))
		o.isSubpath = o.isSubpath && isInPath
	case usesString && isInPath && !code.Is(t, types.IsNumeric) && !isArray(t): // a Repo may print as owner/name, but a UUID does not
		return o, written + whySlashes
	case usesString:
	case !code.Is(t, types.IsInteger|types.IsBoolean) || p.Verb == "%s":
		return o, written + " is not a string, an integer or a bool"
	case code.IsStringer(t): // %d or %t printed its plain value
		plain := t.Underlying().(*types.Basic).Name()
		o.source = plain + "(" + o.source + ")"
		at.needs(plain)
	}
	if usesString && isPointer {
		return o, written + " may be nil"
	}
	if usesString {
		o.source = d.asOperand(e) + ".String()"
	}
	return o, ""
}

func isArray(t types.Type) bool {
	_, ok := t.Underlying().(*types.Array)
	return ok
}

var endsInAWord = regexp.MustCompile(`[[:alnum:]}]`)

// checkString returns the end of the reason why the string e must not become a placeholder, or "".
func (d *declFixer) checkString(e ast.Expr, value flow.Value, before string) (noFix string) {
	_, isNamedForSlashes := slashesByName(d.NameOf(e))
	switch {
	case value.Origin == flow.Shaped:
		return " is also given a constant that is empty or contains a delimiter"
	case value.Origin >= flow.Mixed:
		return whyEscaped
	case endsInAWord.MatchString(before[max(len(before)-1, 0):]):
		return " follows no delimiter, so it may be the rest of a URL"
	case strings.ContainsAny(before, "?#"):
		return ""
	case value.IsURLPath || isNamedForSlashes || d.isMarked(d.signs.hasSlashes, e):
		return whySlashes
	case d.isMarked(d.signs.mayBeEmpty, e):
		return whyEmpty
	}
	return ""
}

// unwrapped returns the operand for the argument of an escaper.
func (d *declFixer) unwrapped(escaper *code.Call, isInPath bool) (o operand, noFix string) {
	e := escaper.Args[0]
	switch {
	case d.EscaperOf(d.AsCall(d.Source(e))) != code.NotEscaper:
		return o, types.ExprString(escaper.Expr) + " is escaped twice"
	case !d.isQualified(escaper):
		return o, whyUnqualified
	case isInPath && d.isMarked(d.signs.mayBeEmpty, e):
		return o, types.ExprString(e) + whyEmpty
	}
	return d.operandOf(e, "value"), ""
}

// paramsOperand returns the operand for v.Encode().
func (d *declFixer) paramsOperand(encode *code.Call) (o operand, noFix string) {
	selector, ok := encode.Expr.Fun.(*ast.SelectorExpr)
	if !ok || len(encode.Expr.Args) > 0 || !code.IsNamed(code.Deref(d.TypeOf(selector.X)), "net/url", "Values") {
		return o, types.ExprString(encode.Expr) + " is escaped already"
	}
	o = d.operandOf(selector.X, "query")
	o.isParams = true
	return o, ""
}

func (d *declFixer) operandOf(e ast.Expr, defaultName string) operand {
	return operand{name: cmp.Or(unexported(d.NameOf(e)), defaultName), source: d.sourceOf(e)}
}

// unexported returns name as a local variable would have it: repoID for RepoID, and id for ID.
func unexported(name string) string {
	runes := []rune(name)
	for i := 0; i < len(runes) && unicode.IsUpper(runes[i]); i++ {
		if startsWord := i > 0 && i+1 < len(runes) && unicode.IsLower(runes[i+1]); startsWord {
			break
		}
		runes[i] = unicode.ToLower(runes[i])
	}
	return string(runes)
}

// asOperand returns the source of e, in parentheses if a selector could not follow it.
func (d *declFixer) asOperand(e ast.Expr) string {
	switch e.(type) {
	case *ast.StarExpr, *ast.UnaryExpr, *ast.BinaryExpr, *ast.CompositeLit:
		return "(" + d.sourceOf(e) + ")"
	}
	return d.sourceOf(e)
}
