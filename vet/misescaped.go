package vet

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"strings"

	"github.com/percent/percent/vet/internal/code"
	"github.com/percent/percent/vet/internal/flow"
	"github.com/percent/percent/vet/internal/parts"
	"github.com/percent/percent/vet/internal/silence"
	"golang.org/x/tools/go/analysis"
)

// Misescaped reports a value that is escaped with the wrong function, escaped twice, or decoded twice.
var Misescaped = &analysis.Analyzer{
	Name: "misescaped",
	Doc: `find values that are escaped with the wrong function, escaped twice or decoded twice

This analyzer reports code such as:

	http.Get(base + "/users/" + url.QueryEscape(name))  // "a b" arrives as "a+b"
	http.Get(base + "/s?q=" + url.PathEscape(q))        // "a&b" becomes two parameters
	u.Path = "/users/" + url.PathEscape(name)           // "a b" is sent as "a%2520b"
	q, err := url.QueryUnescape(r.FormValue("q"))       // "1+1" becomes "1 1"

Escape each value once, with the function for its place, and decode it once:

	http.Get(base + "/users/" + url.PathEscape(name))
	http.Get(base + "/s?q=" + url.QueryEscape(q))
	u = u.JoinPath("users", url.PathEscape(name))
	q := r.FormValue("q")`,
	Requires: []*analysis.Analyzer{flow.Analyzer},
	Run:      runMisescaped,
}

// An escapeChecker contains the state of the Misescaped analyzer for one package.
type escapeChecker struct {
	*flow.Flow
	comments *silence.Comments
	reported map[ast.Node]bool
	corrects map[*code.Function]bool // the function replaces a + or a delimiter with its escape
	setsPath map[*code.Function]bool
}

func runMisescaped(pass *analysis.Pass) (any, error) {
	c := &escapeChecker{
		Flow: pass.ResultOf[flow.Analyzer].(*flow.Flow), comments: silence.New(pass),
		reported: make(map[ast.Node]bool), corrects: make(map[*code.Function]bool), setsPath: make(map[*code.Function]bool),
	}
	for _, e := range c.URLFieldValues("Path") {
		c.setsPath[c.FunctionAt(e.Pos())] = true
	}
	for _, call := range c.Calls {
		if c.isCorrection(call) {
			c.corrects[c.FunctionAt(call.Expr.Pos())] = true
		}
	}
	for _, call := range c.Calls {
		c.checkEscapedTwice(call)
		c.checkDecodedTwice(call)
	}
	for _, literal := range c.ValuesLiterals {
		c.checkValuesLiteral(literal)
	}
	for _, escape := range c.Escapes {
		c.checkPlace(escape)
	}
	for _, e := range c.QueryInPaths {
		c.reportf(e, "this query ends up in a URL's Path, so its ? is sent as %%3F; put the query in RawQuery")
	}
	return nil, nil
}

func (c *escapeChecker) reportf(n ast.Node, format string, args ...any) {
	if !c.reported[n] && !c.comments.IsGenerated(n.Pos()) {
		c.reported[n] = true
		c.comments.Report(analysis.Diagnostic{Pos: n.Pos(), End: n.End(), Message: fmt.Sprintf(format, args...)})
	}
}

var isEscape = regexp.MustCompile(`^%[[:xdigit:]]{2}$`)

// isCorrection reports whether call has the form strings.ReplaceAll(s, "+", "%20").
func (c *escapeChecker) isCorrection(call *code.Call) bool {
	if !strings.HasPrefix(call.Name(), "strings.Replace") || len(call.Args) < 3 {
		return false
	}
	old, _ := c.ConstantText(call.Args[1])
	replacement, _ := c.ConstantText(call.Args[2])
	return len(old) == 1 && strings.Contains("+&=@:", old) && isEscape.MatchString(replacement)
}

// checkPlace reports an escaper whose result ends up in a place that it is wrong for.
func (c *escapeChecker) checkPlace(e *flow.Escape) {
	call, at := types.ExprString(e.Call.Expr), e.Use.Positions()
	keepsDelimiters := e.Kind == code.EscapesPath || e.Kind == code.EscapesURL
	switch {
	case e.Use&flow.InPathField != 0 && c.mayContain(e, `[^\w.~-]`):
		c.reportf(e.Call.Expr, `%s ends up in a URL's Path, which is escaped again, so %%3A is sent as %%253A; put unescaped text in Path, or use URL.JoinPath`, call)
	case e.Use&flow.InFragmentField != 0 && c.mayContain(e, `[^\w.~-]`):
		c.reportf(e.Call.Expr, `%s ends up in a URL's Fragment, which is escaped again, so %%3A is sent as %%253A; put unescaped text in Fragment`, call)
	case c.corrects[c.FunctionAt(e.Call.Expr.Pos())]:
	case e.Kind == code.EscapesForm && at&parts.InPath != 0 && c.mayContain(e, ` `):
		c.reportf(e.Call.Expr, `%s is used in a path, where "a b" arrives as "a+b"; use url.PathEscape`, call)
	case e.Kind == code.EscapesForm && at&parts.InUserinfo != 0 && c.mayContain(e, ` `):
		c.reportf(e.Call.Expr, `%s is used in a user name or password, where "a b" arrives as "a+b"; use url.UserPassword`, call)
	case keepsDelimiters && at&parts.InQueryValue != 0 && c.mayContain(e, `[&+]`):
		c.reportf(e.Call.Expr, `%s is used in a query value, where "a&b" becomes two parameters; use url.QueryEscape`, call)
	case keepsDelimiters && at&parts.InUserinfo != 0 && c.mayContain(e, `[@:]`):
		c.reportf(e.Call.Expr, `%s is used in a user name or password, and does not escape @ and :; use url.UserPassword`, call)
	}
}

// mayContain reports whether the input of an escaper may contain a character that matches the regular expression.
func (c *escapeChecker) mayContain(e *flow.Escape, characters string) bool {
	if !e.Kind.IsForOneValue() || len(e.Call.Args) != 1 {
		return true
	}
	input := c.Source(e.Call.Args[0])
	possible, isKnown := c.ConstantText(input)
	switch from := c.AsCall(input); {
	case code.FormatsNumber[from.Name()], from.Package() == "encoding/hex" && from.Object.Name() == "EncodeToString":
		possible, isKnown = "0", true
	case from.Package() == "encoding/base64" && from.Object.Name() == "EncodeToString":
		possible, isKnown = "0+/=", true
	}
	return !isKnown || regexp.MustCompile(characters).MatchString(possible)
}

// escapesArguments are the functions whose string arguments are escaped later.
var escapesArguments = code.Set(
	"(net/url.Values).Set", "(net/url.Values).Add", "net/url.User", "net/url.UserPassword",
	"(*percent.Params).Add", "(*percent.Params).Set", "percent.NewParams")

func (c *escapeChecker) checkEscapedTwice(call *code.Call) {
	if escapesArguments[call.Name()] {
		for _, arg := range call.Args {
			c.checkUnescaped(arg, types.ExprString(call.Expr.Fun))
		}
	}
}

// checkValuesLiteral checks the values in url.Values{"q": {value}}.
func (c *escapeChecker) checkValuesLiteral(literal *ast.CompositeLit) {
	for _, element := range literal.Elts {
		if list, ok := element.(*ast.KeyValueExpr).Value.(*ast.CompositeLit); ok {
			for _, value := range list.Elts {
				c.checkUnescaped(value, "url.Values")
			}
		}
	}
}

// checkUnescaped reports e if it is one escaped value. A whole URL or query is an ordinary value for a parameter.
func (c *escapeChecker) checkUnescaped(e ast.Expr, escapedBy string) {
	from := c.AsCall(c.LocalSource(e))
	if kind := c.EscaperOf(from); kind.IsForOneValue() && c.mayContain(&flow.Escape{Call: from, Kind: kind}, `[^\w.~-]`) {
		c.reportf(from.Expr, `%s is passed to %s, and is escaped again, so "a/b" arrives as "a%%2Fb"; pass the value unescaped`, types.ExprString(from.Expr), escapedBy)
	}
}

var (
	decoders = code.Set(
		"net/url.QueryUnescape", "net/url.PathUnescape",
		"percent.DecodeURIComponent", "percent.DecodeURI", "percent.FormDecode", "(*percent.Encoding).Decode")

	// Headers are not decoded, and some routers set an escaped PathValue.
	returnsDecoded = code.Set("(*net/http.Request).FormValue", "(*net/http.Request).PostFormValue", "(net/url.Values).Get")
)

func (c *escapeChecker) checkDecodedTwice(call *code.Call) {
	if !decoders[call.Name()] {
		return
	}
	source := c.LocalSource(call.Args[0])
	if returnsDecoded[c.AsCall(source).Name()] || code.IsURLField(c.VarOf(source), "Path") && !c.setsPath[c.FunctionAt(source.Pos())] {
		c.reportf(call.Expr, `%s is already decoded, so %s fails for "5%%" and changes "%%41"; remove the call`, types.ExprString(source), types.ExprString(call.Expr.Fun))
	}
}
