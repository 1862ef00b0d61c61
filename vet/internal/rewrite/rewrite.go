// Package rewrite writes the fix that replaces a hand-built URL with a call of percent.FormatURL.
//
//	resp, err := http.Get(base + "/users/" + id)
//	if err != nil {
//		return nil, err
//	}
//
// becomes
//
//	rawURL, err := percent.FormatURL("{base}/users/{id}", base, id)
//	if err != nil {
//		return nil, err
//	}
//	resp, err := http.Get(rawURL)
//	if err != nil {
//		return nil, err
//	}
//
// Each step can give a reason not to fix the URL, and in any doubt it does:
//
//   - place.go finds the statement that the call can be moved before.
//   - guard.go checks that the function already returns in the same way for an invalid URL.
//   - call.go writes the pattern and its arguments, and signs.go looks for values that may be empty or contain slashes.
//   - function.go chooses names and makes the edits, and imports.go imports package percent.
package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"slices"
	"sort"
	"strings"

	"github.com/percent/percent/vet/internal/code"
	"github.com/percent/percent/vet/internal/flow"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

// A Finding is a URL that contains an unescaped value.
type Finding struct {
	*flow.URL
	At    inspector.Cursor
	NoFix string // why it has no fix
}

// A Package writes the fixes for one package.
type Package struct {
	*flow.Flow
	pass      *analysis.Pass
	files     map[*ast.File]*fileFixer
	declared  map[string]bool // see declaredNames
	isOnlyURL map[*types.Var]bool
}

// New returns a Package that writes fixes for the package of pass.
func New(pass *analysis.Pass, f *flow.Flow) *Package {
	return &Package{Flow: f, pass: pass, files: make(map[*ast.File]*fileFixer), isOnlyURL: make(map[*types.Var]bool)}
}

// Fix returns one fix for all the findings in a top-level declaration, or nil. It sets
// the NoFix of each finding that it does not fix, and leaves alone those that have one.
func (p *Package) Fix(decl inspector.Cursor, findings []*Finding) []analysis.SuggestedFix {
	file := decl.Parent().Node().(*ast.File)
	if p.files[file] == nil {
		p.files[file] = p.newFileFixer(file)
	}
	x := p.files[file]

	// The edits of a URL inside another URL would overlap.
	outer := findings[0]
	for _, found := range findings[1:] {
		if found.At.Node().Pos() < outer.At.Node().End() {
			found.NoFix, outer.NoFix = whyNested, whyNested
		} else {
			outer = found
		}
	}
	d := newDeclFixer(x, decl)
	for _, found := range findings {
		if found.NoFix == "" {
			found.NoFix = x.checkURL(found)
		}
		if found.NoFix == "" {
			found.NoFix = d.fix(found)
		}
	}
	if d.edits == nil {
		return nil
	}
	return []analysis.SuggestedFix{{Message: "Build the URLs of this function with FormatURL", TextEdits: slices.Concat(x.importEdit, d.finish())}}
}

// A fileFixer writes the fixes for one file.
type fileFixer struct {
	*Package
	file    *ast.File
	content []byte // nil if it cannot be read

	qualifier  string         // what goes before FormatURL, such as "percent."
	imported   *types.PkgName // package percent, if the file imports it
	importEdit []analysis.TextEdit
}

func (p *Package) newFileFixer(file *ast.File) *fileFixer {
	x := &fileFixer{Package: p, file: file}
	readFile := p.pass.ReadFile
	if readFile == nil { // under staticcheck's driver, and under nogo
		readFile = os.ReadFile
	}
	if content, err := readFile(x.tokenFile().Name()); err == nil && len(content) == x.tokenFile().Size() {
		x.content = content
	}
	x.findImport()
	return x
}

func (x *fileFixer) tokenFile() *token.File { return x.pass.Fset.File(x.file.FileStart) }

func (x *fileFixer) sourceOf(n ast.Node) string {
	return string(x.content[x.tokenFile().Offset(n.Pos()):x.tokenFile().Offset(n.End())])
}

const (
	whyNested      = "one URL is built inside another"
	whyUnqualified = "a dot import or a variable might be left unused"
)

// checkURL returns a reason not to rewrite a URL that does not depend on the statements around it, or "".
func (x *fileFixer) checkURL(found *Finding) (noFix string) {
	e, isExpr := found.At.Node().(ast.Expr)
	switch path := x.pass.Pkg.Path(); {
	case x.content == nil:
		return "the file cannot be read"
	case found.Use&flow.Reached == 0:
		return "it is not visibly passed to a function that takes a URL"
	case found.Use&flow.Stored != 0:
		return "it leaves the function as a result or in a field"
	case !isExpr:
		return "it is added with +="
	case found.Use&(flow.AsQuery|flow.AsPart) != 0:
		return "it is only a part of a URL"
	case found.Indirect != "":
		return "it is built with " + found.Indirect
	case !types.Identical(x.TypeOf(e), code.StringType):
		return "it is not of type string"
	case path == code.PercentPath || strings.HasPrefix(path, code.PercentPath+"/internal/"):
		return "the import would be a cycle"
	case x.hasComment(e):
		return "a comment in it would be lost"
	case found.Use&(flow.PlainText|flow.Decoded) != 0:
		return "it is also used as a file name or a format, or is escaped later"
	case found.Holder != nil && !x.isOnlyUsedAsURL(found.Holder):
		return found.Holder.Name() + " is also used for something else"
	case x.usesDotImport(e):
		return whyUnqualified
	}
	return ""
}

func (p *Package) isOnlyUsedAsURL(v *types.Var) bool {
	if _, ok := p.isOnlyURL[v]; !ok {
		p.isOnlyURL[v] = p.IsOnlyURL(v)
	}
	return p.isOnlyURL[v]
}

// usesDotImport reports whether e uses a constant or Sprintf without the name of its package.
func (x *fileFixer) usesDotImport(e ast.Expr) bool {
	selected := make(map[*ast.Ident]bool)
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			selected[n.Sel] = true
		case *ast.Ident:
			if c, ok := x.Uses[n].(*types.Const); ok && !selected[n] && c.Pkg() != nil && c.Pkg() != x.pass.Pkg {
				return true
			}
		case *ast.CallExpr:
			if c := x.AsCall(n); c.Name() == "fmt.Sprintf" && !x.isQualified(c) {
				return true
			}
		}
	}
	return false
}

// isQualified reports whether c has the form pkg.F(…). Removing any other form of
// call might leave an import or a variable unused, which the driver does not fix.
func (x *fileFixer) isQualified(c *code.Call) bool {
	selector, ok := c.Expr.Fun.(*ast.SelectorExpr)
	return ok && x.Uses[selector.Sel] == c.Object
}

func (x *fileFixer) hasComment(n ast.Node) bool {
	comments := x.file.Comments
	next := sort.Search(len(comments), func(i int) bool { return comments[i].Pos() >= n.Pos() })
	return next < len(comments) && comments[next].Pos() < n.End()
}

func insertion(at token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: at, End: at, NewText: []byte(text)}
}

func replacement(n ast.Node, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: n.Pos(), End: n.End(), NewText: []byte(text)}
}
