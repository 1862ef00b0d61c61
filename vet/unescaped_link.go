package vet

import (
	"go/ast"
	"go/types"
	"regexp"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/urls"
)

// A link is a Sprintf, a chain of + or a += whose result ends up in a link.
type link struct {
	pieces []piece
	use    use
	holder *types.Var // the variable that it is assigned to, if any
}

// A piece is a constant text or a value.
type piece struct {
	text string   // that of a constant
	expr ast.Expr // the value, or the constant if it has a name
	verb string   // how a value is printed, such as "%s"; "+" if it is joined; "" for a constant
	role role
}

func (p piece) isValue() bool { return p.verb != "" }

func (p piece) isSomething() bool { return p.isValue() || p.text != "" }

// A role says what a value is to its link.
type role uint8

const (
	data     role = iota
	base          // the trusted start of the link
	host          // the whole host or port, which is as trusted as a base
	plumbing      // the rest of the link, as some caller built it
	rawQuery      // plumbing that is the whole query
)

// readLink cuts what n builds into pieces.
func (f *finder) readLink(n ast.Node) *link {
	l := new(link)
	if stmt, ok := n.(*ast.AssignStmt); ok {
		l.pieces = []piece{{expr: stmt.Lhs[0], verb: "+"}}
		n = stmt.Rhs[0]
	}
	f.addPieces(l, n.(ast.Expr), "+")
	return l
}

func (f *finder) addPieces(l *link, e ast.Expr, verb string) {
	e = ast.Unparen(e)
	text, isConstant := f.constantText(e)
	switch printsText := verb == "+" || (verb == "%s" || verb == "%v") && !printsItself(f.TypeOf(e)); {
	case printsText && isConstant:
		f.addConstant(l, e, text, func(text string) { l.pieces = append(l.pieces, piece{text: text}) })
	case printsText && f.asJoin(e) != nil:
		for _, operand := range f.appendOperands(nil, e) {
			f.addPieces(l, operand, "+")
		}
	case printsText && f.asCall(e).name() == "fmt.Sprintf":
		f.addSprintf(l, f.asCall(e))
	default:
		l.pieces = append(l.pieces, piece{expr: e, verb: verb})
	}
}

// addConstant adds the constant e. The named constants in it keep their names,
// unless they may hold a verb. The other text goes to addText.
func (f *finder) addConstant(l *link, e ast.Expr, text string, addText func(string)) {
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		for _, operand := range []ast.Expr{e.X, e.Y} {
			text, _ := f.constantText(operand)
			f.addConstant(l, operand, text, addText)
		}
		return
	case *ast.Ident, *ast.SelectorExpr:
		if !strings.Contains(text, "%") {
			l.pieces = append(l.pieces, piece{text: text, expr: e})
			return
		}
	}
	addText(text)
}

// anyVerb matches a verb of Sprintf, and captures the index of its argument if it has one.
var anyVerb = regexp.MustCompile(`%[-+# 0-9.]*(?:\[(\d+)\])?.?`)

// unknownVerb is the verb of a Sprintf whose format is no constant, or does not match its arguments.
const unknownVerb = "a format that is not certain"

func (f *finder) addSprintf(l *link, c *call) {
	format, isCertain := f.constantText(c.args[0])
	start, next := len(l.pieces), 1 // next is the index of the next argument
	addFormat := func(format string) {
		done := 0
		for _, at := range anyVerb.FindAllStringSubmatchIndex(format, -1) {
			l.pieces = append(l.pieces, piece{text: format[done:at[0]]})
			verb := format[at[0]:at[1]]
			if done = at[1]; verb == "%%" {
				l.pieces = append(l.pieces, piece{text: "%"})
				continue
			}
			if at[2] >= 0 {
				next, _ = strconv.Atoi(format[at[2]:at[3]])
			}
			if isCertain = isCertain && 0 < next && next < len(c.args) && urls.IsLetter(verb[len(verb)-1]); isCertain {
				f.addPieces(l, c.args[next], verb)
				next++
			}
		}
		l.pieces = append(l.pieces, piece{text: format[done:]})
	}
	if isCertain = isCertain && !c.expr.Ellipsis.IsValid(); isCertain {
		f.addConstant(l, c.args[0], format, addFormat)
	}
	if !isCertain || next < len(c.args) && !strings.Contains(format, "%[") {
		l.pieces = append(l.pieces[:start], piece{expr: c.expr, verb: unknownVerb})
	}
}

var (
	// beforeHost matches the text before a host or a port. A value has been written as \x00.
	beforeHost = regexp.MustCompile(`^[^/?#]*//([^/?#]*@)?([^/?#@]*:)?$|^\x00+:$`)
	// afterHost matches the text after one.
	afterHost = regexp.MustCompile(`^(:[^/?#@]*)?($|[/?#\x00])`)
	// namedAsPath matches the name of a value that is the rest of a link.
	namedAsPath = regexp.MustCompile(`(?i)(path|endpoint|uri|url)$`)
)

// assignRoles finds the base of l, and its plumbing.
func (f *finder) assignRoles(l *link) {
	if l.use&(asLink|asQuery) == 0 {
		return
	}
	var outline strings.Builder
	var values []*piece
	var offsets []int
	for i := range l.pieces {
		if p := &l.pieces[i]; p.isValue() {
			values, offsets = append(values, p), append(offsets, outline.Len())
			outline.WriteByte(0)
		} else {
			outline.WriteString(p.text)
		}
	}
	text := outline.String()
	for i, p := range values {
		before, after := text[:offsets[i]], text[offsets[i]+1:]
		isLast, followsBase := after == "", i > 0 && values[i-1].role != data
		switch {
		case i == 0 && before == "":
			p.role = base
		case l.use&asLink == 0:
			return
		case followsBase && isLast && isPlumbing(before[offsets[i-1]+1:], f.nameOf(p.expr)):
			p.role = plumbing
		case followsBase && isLast && strings.HasSuffix(before, "?"):
			p.role = rawQuery
		case followsBase && offsets[i-1] == offsets[i]-1:
			p.role = base // as in c.host + c.prefix + "/users"
		case len(before) < maxOrigin && beforeHost.MatchString(before) && afterHost.MatchString(after) && f.originOfPiece(*p) != request:
			p.role = host
		}
	}
}

// maxOrigin is how far into a link a host is looked for.
const maxOrigin = 200

// isPlumbing reports whether the last value of a link, which has that name and
// follows a base and a constant path, is the rest of the link.
func isPlumbing(path, name string) bool {
	return !strings.ContainsAny(path, "?#&=") && (path == "/" || !strings.HasSuffix(path, "/") || namedAsPath.MatchString(name))
}
