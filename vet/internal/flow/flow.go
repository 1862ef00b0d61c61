// Package flow follows strings through a package. It finds where each string goes
// (follow.go), and where it comes from (origin.go).
//
//	func (c *Client) get(path string) { http.Get(c.base + path) }
//
//	func (c *Client) Label(repo, name string) {
//		c.get("/repos/" + url.QueryEscape(repo) + "/labels/" + name)
//	}
//
// The search starts at http.Get, and goes backward. Its argument is a URL, of which
// path is the rest. So the argument of c.get is also a [URL]. There, the call of
// url.QueryEscape is an [Escape] in the path, and name has the [Origin] Raw.
//
// What other packages need to know, such as how a function uses its parameters, is
// exported as facts (facts.go). Test files are left out, so that a package gets the
// same reports with its tests as without them.
package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/percent/percent/vet/internal/code"
	"github.com/percent/percent/vet/internal/parts"
	"golang.org/x/tools/go/analysis"
)

// Analyzer reports nothing. Its result is a [*Flow].
var Analyzer = &analysis.Analyzer{
	Name:       "urlflow",
	Doc:        "follow strings to the URLs that they end up in",
	FactTypes:  []analysis.Fact{new(summary)},
	ResultType: reflect.TypeFor[*Flow](),
	Run:        run,
}

// A Use is a set of ways in which a string ends up in a URL. Its low bits are the
// positions at which the string starts, as a [parts.Position].
type Use uint32

const (
	AsURL   Use = 1 << (8 + iota) // it is a URL, its base, or what a helper appends to a base
	AsQuery                       // it is a raw query
	AsRest                        // it ends a URL, after a part of the path
	AsPart                        // it is built by the package, and is somewhere else in a URL

	Reached   // it reaches a function that takes a URL; without this, it only looks like a URL
	Extended  // more text is appended to it
	Stored    // it leaves its function as a result or in a field
	PlainText // it is also used unescaped, for example as a file name or as a format

	InPathField     // it is assigned to the Path of a url.URL, which net/url escapes
	InFragmentField // likewise for the Fragment

	// Structure contains the uses in which the string's delimiters are meant as delimiters.
	Structure = AsURL | AsQuery | AsRest | AsPart
	// Decoded contains the uses in which the string must not be escaped.
	Decoded = InPathField | InFragmentField

	positions = Use(parts.Positions)
	wholeURL  = AsURL | Reached | Use(parts.Open)
)

// Positions returns the positions in u.
func (u Use) Positions() parts.Position { return parts.Position(u & positions) }

// A Flow is what is known about the strings of one package. It is safe to read concurrently.
type Flow struct {
	*code.Index
	URLs         map[ast.Node]*URL // by the expression or += statement that builds each
	Escapes      []*Escape
	QueryInPaths []ast.Expr // constants and templates that contain ?name=, and are assigned to a URL's Path

	takesURL map[ast.Expr]bool // arguments
	followed map[ast.Expr]bool // the reads of variables that end up in a URL, or in a message
}

// A URL is a template whose result is a URL, or a part of one.
type URL struct {
	*parts.Template
	Use    Use
	Holder *types.Var // the variable that it is assigned to, or nil
	Values []Value    // one for each part; zero for a constant
}

// A Value is what is known about a value in a URL.
type Value struct {
	Origin      Origin
	IsUnescaped bool // it is data that nothing has escaped, in a position where that matters
	IsURLPath   bool // it comes from the path of another URL, so it may contain slashes
	Ending      parts.Ending
}

// An Escape is a call whose result is escaped text, and ends up in a URL.
type Escape struct {
	Call *code.Call
	Kind code.Escaper
	Use  Use
}

// TakesURL reports whether arg is an argument that its callee uses as a URL.
func (f *Flow) TakesURL(arg ast.Expr) bool { return f.takesURL[arg] }

// IsOnlyURL reports whether v is read only to build URLs and messages. If v is also a
// file name or a key in a map, escaping it would change that use.
func (f *Flow) IsOnlyURL(v *types.Var) bool {
	return !slices.ContainsFunc(f.Of(v).Reads, func(read *ast.Ident) bool { return !f.followed[read] })
}

// IsInTestFile reports whether pos is in a _test.go file.
func IsInTestFile(files *token.FileSet, pos token.Pos) bool {
	return pos.IsValid() && strings.HasSuffix(files.File(pos).Name(), "_test.go")
}

// A follower is the state of one run of the Analyzer.
type follower struct {
	*Flow
	pass   *analysis.Pass
	reader *parts.Reader

	global    *search
	summaries map[resultUse]*search
	rewrites  map[*types.Var][]code.Assignment // see isRewritten
	escapes   map[*code.Call]*Escape
	onlyAt    map[ast.Node]parts.Position // for text that only looks like a URL, the positions that count
	imported  map[types.Object]*summary

	isPlainText    map[*types.Var]bool
	isSplitAtQuery map[*types.Var]bool // the code looks for a ? in it, so its query does not end up in a Path
	callsEscaper   map[*code.Function]bool
	signs          map[*code.Function]bool // the function computes a signature or a hash

	// These maps remember the results of methods, which keeps the time linear.
	wrappers    map[*code.Function]code.Escaper
	origins     map[*types.Var]Origin
	isURLPath   map[*types.Var]bool
	onlyReads   map[*types.Var]bool
	isChanged   map[*types.Var]bool
	isConstant  map[*types.Var]bool
	constantsOf map[*types.Package]map[types.Type][]string
}

func run(pass *analysis.Pass) (any, error) {
	files := slices.DeleteFunc(slices.Clone(pass.Files), func(f *ast.File) bool { return IsInTestFile(pass.Fset, f.FileStart) })
	if isKnownByName(pass.Pkg.Path()) {
		files = nil
	}
	f := &follower{
		Flow: &Flow{
			Index: code.New(pass.TypesInfo, files), URLs: make(map[ast.Node]*URL),
			takesURL: make(map[ast.Expr]bool), followed: make(map[ast.Expr]bool),
		},
		pass: pass,

		global: newSearch(nil), summaries: make(map[resultUse]*search), rewrites: make(map[*types.Var][]code.Assignment),
		escapes: make(map[*code.Call]*Escape), onlyAt: make(map[ast.Node]parts.Position), imported: make(map[types.Object]*summary),

		isPlainText: make(map[*types.Var]bool), isSplitAtQuery: make(map[*types.Var]bool), callsEscaper: make(map[*code.Function]bool),
		signs: make(map[*code.Function]bool),

		wrappers: make(map[*code.Function]code.Escaper), origins: make(map[*types.Var]Origin), isURLPath: make(map[*types.Var]bool),
		onlyReads: make(map[*types.Var]bool), isChanged: make(map[*types.Var]bool), isConstant: make(map[*types.Var]bool),
		constantsOf: make(map[*types.Package]map[types.Type][]string),
	}
	f.reader = parts.NewReader(f.Index, f)
	f.scanCalls()
	f.followFromCalls(^Decoded)
	f.followFromCalls(Decoded)
	f.followFromFields()
	f.followFromText()
	f.describeValues()
	f.exportFacts()
	return f.Flow, nil
}

// isKnownByName reports whether the tables of known functions describe a package.
// Following its source would only find that net/url parses and escapes its own fields.
func isKnownByName(path string) bool {
	return path == "net/url" || path == "net/http" || path == code.PercentPath
}

// describeValues fills in the Values of each URL, and drops the templates that are only data.
func (f *follower) describeValues() {
	for n, u := range f.URLs {
		if u.Use&Structure == 0 {
			delete(f.URLs, n)
			continue
		}
		u.Values = make([]Value, len(u.Parts))
		counted := f.countedParts(u)
		for i, p := range u.Parts {
			if p.IsValue() && p.Verb != parts.Unknown {
				origin := f.originOfPart(p)
				isUnescaped := origin.IsRaw() && p.Role == parts.Data && counted[i] && !f.isAlwaysConstant(p.Expr)
				u.Values[i] = Value{origin, isUnescaped, f.comesFromURLPath(p.Expr), f.reader.Ending(p.Expr)}
			}
		}
	}
	for _, c := range f.Calls {
		for i, arg := range c.Args {
			if f.useOfArgument(c, i)&(AsURL|AsRest) != 0 {
				f.takesURL[arg] = true
			}
		}
	}
}
