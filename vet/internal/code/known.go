package code

import (
	"go/ast"
	"go/types"
	"strings"
)

// PercentPath is the import path of package percent.
const PercentPath = "github.com/percent/percent"

func knownName(f *types.Func) string {
	if f.Pkg() == nil {
		return ""
	}
	switch f.Pkg().Path() {
	case PercentPath:
		return strings.Replace(f.FullName(), PercentPath, "percent", 1)
	case "context", "errors", "fmt", "net/http", "net/http/httptest", "net/url", "path", "slices", "strconv", "strings":
		return f.FullName()
	}
	return ""
}

// An Escaper is a kind of function that returns escaped text.
type Escaper uint8

const (
	NotEscaper   Escaper = iota
	EscapesValue         // escapes one value for any position, as percent.EncodeURIComponent does
	EscapesForm          // escapes one value, and writes a space as +, as url.QueryEscape does
	EscapesPath          // escapes one value, but keeps & + : = and @, as url.PathEscape does
	EscapesURL           // escapes a whole URL or path, and keeps its delimiters
	WritesQuery          // returns a whole query
	BuildsURL            // returns a whole URL
)

// IsForOneValue reports whether k escapes a single value.
func (k Escaper) IsForOneValue() bool { return EscapesValue <= k && k <= EscapesPath }

var escapers = map[string]Escaper{
	"net/url.QueryEscape": EscapesForm, "percent.FormEncode": EscapesForm,
	"net/url.PathEscape": EscapesPath,

	"percent.EncodeURIComponent": EscapesValue, "percent.LegacyEscape": EscapesValue, "(percent.RawQuery).GetEscaped": EscapesValue,
	"(*percent.Encoding).Encode": EscapesValue, "(*percent.Charset).Encode": EscapesValue,

	"(*net/url.URL).EscapedPath": EscapesURL, "percent.EncodeURI": EscapesURL,

	"(net/url.Values).Encode": WritesQuery, "(percent.Params).Encode": WritesQuery, "(percent.Params).Canonical": WritesQuery,
	"(*percent.Encoding).EncodeQuery": WritesQuery, "(*percent.Charset).EncodeQuery": WritesQuery,

	"percent.FormatURL": BuildsURL, "percent.JoinPath": BuildsURL, "percent.JoinSubpath": BuildsURL,
	"percent.RepairURI": BuildsURL, "percent.NormalizeURI": BuildsURL, "percent.AddURLParams": BuildsURL,
	"percent.SetURLParams": BuildsURL, "percent.DeleteURLParams": BuildsURL, "percent.RewriteURLParams": BuildsURL,
}

// encodings are the variables of package percent whose Encode method is not right for every position.
var encodings = map[string]Escaper{
	"Form": EscapesForm, "URI": EscapesURL, "BrowserPath": EscapesURL, "BrowserQuery": EscapesURL, "BrowserFragment": EscapesURL,
}

// EscaperOf returns the kind of a call of net/url or package percent. c may be nil.
func (x *Index) EscaperOf(c *Call) Escaper {
	if c.Name() == "(*percent.Encoding).Encode" {
		if method, ok := c.Expr.Fun.(*ast.SelectorExpr); ok {
			if v := x.VarOf(x.Source(method.X)); v != nil && v.Pkg().Path() == PercentPath && encodings[v.Name()] != NotEscaper {
				return encodings[v.Name()]
			}
		}
	}
	return escapers[c.Name()]
}

// These sets contain function names as [Call.Name] returns them.
var (
	// EditsURL are the functions that take a URL first, and return it with another query.
	EditsURL = Set("percent.AddURLParams", "percent.SetURLParams", "percent.DeleteURLParams", "percent.RewriteURLParams")

	// ReadsRequest are the functions that return a request's data, decoded.
	ReadsRequest = Set(
		"(*net/http.Request).PathValue", "(*net/http.Request).FormValue", "(*net/http.Request).PostFormValue",
		"(*net/http.Request).UserAgent", "(net/http.Header).Get", "(net/url.Values).Get")

	// FormatsNumber are the functions whose result needs no escaping.
	FormatsNumber = Set("strconv.Itoa", "strconv.FormatInt", "strconv.FormatUint", "strconv.FormatBool")

	// PassesThrough are the functions that return their first argument, trimmed or in another case.
	PassesThrough = Set(
		"strings.Trim", "strings.TrimSpace", "strings.TrimPrefix", "strings.TrimSuffix", "strings.TrimLeft", "strings.TrimRight",
		"strings.ToLower", "strings.ToUpper")
)

// Set returns a set of the names.
func Set(names ...string) map[string]bool {
	m := make(map[string]bool, len(names))
	for _, name := range names {
		m[name] = true
	}
	return m
}
