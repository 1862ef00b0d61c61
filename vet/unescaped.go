package vet

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"
)

// Unescaped reports a fmt.Sprintf or a + that puts an unescaped string into a
// link, and offers a call of percent.FormatURL in its place.
var Unescaped = &analysis.Analyzer{
	Name: "unescaped",
	Doc: `find links that data can break

It reports a fmt.Sprintf or a + that puts an unescaped string into a link. A link is
known by where it goes: to http.NewRequest, http.Redirect, url.Parse and the like.
The fix calls percent.FormatURL and returns its error. Read the diff for values
whose slashes must stay, and for values that may be empty.`,
	Requires:  []*analysis.Analyzer{inspect.Analyzer},
	FactTypes: []analysis.Fact{new(linkParams)},
	Run:       runUnescaped,
}

// A finder holds the state of the Unescaped analyzer for one package.
type finder struct {
	*index
	pass *analysis.Pass

	links    map[ast.Node]*link             // by the expression or += statement that builds each
	uses     map[*types.Var]use             // how each variable ends up in a link
	followed map[ast.Expr]bool              // the reads of variables that end up in one, or in a message
	rewrites map[*types.Var][]*ast.CallExpr // see mayBeEscapedLater
	origins  map[*types.Var]origin

	isPlainText map[*types.Var]bool   // the variable is also used as text that is not escaped
	escapers    map[types.Object]bool // the functions of the package that call an escaper
}

func runUnescaped(pass *analysis.Pass) (any, error) {
	// Test files are left out altogether, so that a package gets the same fixes with them as without.
	files := slices.DeleteFunc(slices.Clone(pass.Files), func(f *ast.File) bool { return isInTestFile(pass.Fset, f.FileStart) })
	f := &finder{
		index: newIndex(pass, files), pass: pass,
		links: make(map[ast.Node]*link), uses: make(map[*types.Var]use), followed: make(map[ast.Expr]bool),
		rewrites: make(map[*types.Var][]*ast.CallExpr), origins: make(map[*types.Var]origin),
		isPlainText: make(map[*types.Var]bool), escapers: make(map[types.Object]bool),
	}
	f.findPlainText()
	f.findEscapers(files)
	f.findLinks()
	if len(f.links) == 0 {
		return nil, nil
	}
	for file := range pass.ResultOf[inspect.Analyzer].(*inspector.Inspector).Root().Children() {
		if !ast.IsGenerated(file.Node().(*ast.File)) {
			f.reportFile(file)
		}
	}
	return nil, nil
}

func isInTestFile(files *token.FileSet, pos token.Pos) bool {
	return pos.IsValid() && strings.HasSuffix(files.File(pos).Name(), "_test.go")
}

// A finding is a link that holds an unescaped string.
type finding struct {
	*link
	at    inspector.Cursor
	raw   []string // the unescaped values, as they are written
	noFix string   // why it has no fix
}

func (f *finder) reportFile(file inspector.Cursor) {
	var fixer *fileFixer
	for decl := range file.Children() {
		var findings []*finding
		for at := range decl.Preorder((*ast.CallExpr)(nil), (*ast.BinaryExpr)(nil), (*ast.AssignStmt)(nil)) {
			if l := f.links[at.Node()]; l != nil {
				if raw := f.rawValues(l); raw != nil {
					findings = append(findings, &finding{link: l, at: at, raw: raw})
				}
			}
		}
		if findings == nil {
			continue
		}
		if fixer == nil {
			fixer = newFileFixer(f, file.Node().(*ast.File))
		}
		// Fixes are merged as text, so the first link that has a fix carries those of the whole function.
		fixes := fixer.fixDecl(decl, findings)
		for _, found := range findings {
			d := analysis.Diagnostic{Pos: found.at.Node().Pos(), End: found.at.Node().End(), Message: found.message()}
			if found.noFix == "" {
				d.SuggestedFixes, fixes = fixes, nil
			}
			f.pass.Report(d)
		}
	}
}

// rawValues returns the values of l that are unescaped data.
func (f *finder) rawValues(l *link) (raw []string) {
	for _, p := range l.pieces {
		if p.isValue() && p.role == data && f.originOfPiece(p).isRaw() {
			raw = append(raw, types.ExprString(p.expr))
		}
	}
	return raw
}

func (found *finding) message() string {
	names := strings.Join(found.raw, ", ")
	if found.use&asQuery != 0 {
		return fmt.Sprintf("unescaped %s in a query; write it with percent.Params or percent.RawQuery", names)
	}
	message := fmt.Sprintf("unescaped %s in a link; build it with percent.FormatURL", names)
	if found.noFix != "" {
		message += " (no fix: " + found.noFix + ")"
	}
	return message
}
