package vet

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

// A fileFixer writes the fixes for one file.
type fileFixer struct {
	*finder
	file    *ast.File
	content []byte // nil if it cannot be read

	qualifier  string         // what goes before FormatURL, such as "percent."
	imported   *types.PkgName // package percent, if the file imports it
	importEdit []analysis.TextEdit

	hasOtherUse map[*types.Var]bool // see isOnlyALink
	endsOddly   map[*types.Var]bool // see mayEndOddly
}

func newFileFixer(f *finder, file *ast.File) *fileFixer {
	x := &fileFixer{finder: f, file: file, hasOtherUse: make(map[*types.Var]bool), endsOddly: make(map[*types.Var]bool)}
	if content, err := f.pass.ReadFile(x.tokenFile().Name()); err == nil && len(content) == x.tokenFile().Size() {
		x.content = content
	}
	x.findImport()
	return x
}

func (x *fileFixer) tokenFile() *token.File { return x.pass.Fset.File(x.file.FileStart) }

func (x *fileFixer) sourceOf(n ast.Node) string {
	return string(x.content[x.tokenFile().Offset(n.Pos()):x.tokenFile().Offset(n.End())])
}

// findImport finds the file's name for package percent, or makes the edit that imports it.
// Every fix in the file has that same edit, and the driver merges them into one.
func (x *fileFixer) findImport() {
	for _, spec := range x.file.Imports {
		if name := x.PkgNameOf(spec); name != nil && name.Imported().Path() == percentPath && name.Name() != "_" && name.Name() != "." {
			x.qualifier, x.imported = name.Name()+".", name
			return
		}
	}
	taken, name, spec := namesIn(x.file, x.Defs), "percent", strconv.Quote(percentPath)
	isTaken := func(name string) bool {
		_, visible := x.Scopes[x.file].LookupParent(name, token.NoPos)
		return taken[name] || visible != nil && !isInTestFile(x.pass.Fset, visible.Pos())
	}
	if isTaken(name) {
		for name = "percenturl"; isTaken(name); {
			name += "_"
		}
		spec = name + " " + spec
	}
	x.qualifier = name + "."

	at, text := x.file.Name.End(), "\n\nimport "+spec
	for _, decl := range x.file.Decls {
		imports, ok := decl.(*ast.GenDecl)
		if !ok || imports.Tok != token.IMPORT {
			break
		}
		if at, text = imports.End(), "\nimport "+spec; !imports.Rparen.IsValid() || len(imports.Specs) == 0 {
			at = x.endOfLine(at)
			continue
		}
		last := imports.Specs[len(imports.Specs)-1].(*ast.ImportSpec)
		at, text = x.endOfLine(last.End()), "\n\t"+spec
		if first, _, _ := strings.Cut(last.Path.Value, "/"); !strings.Contains(first, ".") {
			text = "\n" + text // the standard library has a group of its own
		}
	}
	x.importEdit = []analysis.TextEdit{insertion(at, text)}
}

// namesIn returns the names of the identifiers in n that are in objects.
func namesIn(n ast.Node, objects map[*ast.Ident]types.Object) map[string]bool {
	names := make(map[string]bool)
	for n := range ast.Preorder(n) {
		if id, ok := n.(*ast.Ident); ok {
			if object, ok := objects[id]; ok {
				if v, isVar := object.(*types.Var); !isVar || !v.IsField() {
					names[id.Name] = true
				}
			}
		}
	}
	return names
}

// endOfLine returns pos, or the end of the // comment that follows it on its line.
func (x *fileFixer) endOfLine(pos token.Pos) token.Pos {
	if x.content == nil {
		return pos
	}
	rest := x.content[x.tokenFile().Offset(pos):]
	if !bytes.HasPrefix(bytes.TrimLeft(rest, " \t"), []byte("//")) {
		return pos
	}
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	return pos + token.Pos(len(bytes.TrimSuffix(line, []byte("\r"))))
}

func insertion(at token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: at, End: at, NewText: []byte(text)}
}

func replacement(n ast.Node, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: n.Pos(), End: n.End(), NewText: []byte(text)}
}

// fixDecl returns the one fix for the findings in a declaration, and says of each other finding why it has none.
func (x *fileFixer) fixDecl(decl inspector.Cursor, findings []*finding) []analysis.SuggestedFix {
	// The edits of a link within a link would overlap.
	outer := findings[0]
	for _, found := range findings[1:] {
		if found.at.Node().Pos() < outer.at.Node().End() {
			found.noFix, outer.noFix = whyNested, whyNested
		} else {
			outer = found
		}
	}
	d := newDeclFixer(x, decl)
	for _, found := range findings {
		if found.noFix == "" {
			found.noFix = x.checkLink(found)
		}
		if found.noFix == "" {
			found.noFix = d.fix(found)
		}
	}
	if d.edits == nil {
		return nil
	}
	return []analysis.SuggestedFix{{Message: "Build the links of this function with FormatURL", TextEdits: slices.Concat(x.importEdit, d.finish())}}
}

const (
	whyNested      = "one link is built inside another"
	whyUnqualified = "a dot import or a variable might be left unused"
)

// checkLink returns a reason not to rewrite a link, wherever it stands, or "".
func (x *fileFixer) checkLink(found *finding) (noFix string) {
	e, isExpr := found.at.Node().(ast.Expr)
	switch {
	case x.content == nil:
		return "the file cannot be read"
	case !isExpr:
		return "it is added with +="
	case found.use&(asQuery|asPart) != 0:
		return "it is only a part of a link"
	case !types.Identical(x.TypeOf(e), stringType):
		return "it is not of type string"
	case x.pass.Pkg.Path() == percentPath || strings.HasPrefix(x.pass.Pkg.Path(), percentPath+"/internal/"):
		return "the import would be a cycle"
	case x.hasComment(e):
		return "a comment in it would be lost"
	case found.use&elsewhere != 0:
		return "it also names a file, or is escaped later"
	case found.holder != nil && !x.isOnlyALink(found.holder):
		return found.holder.Name() + " is also used for something else"
	}
	selected := make(map[*ast.Ident]bool)
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			selected[n.Sel] = true
		case *ast.Ident:
			if c, ok := x.Uses[n].(*types.Const); ok && !selected[n] && c.Pkg() != nil && c.Pkg() != x.pass.Pkg {
				return whyUnqualified
			}
		}
		if expr, ok := n.(*ast.CallExpr); ok && x.asCall(expr).name() == "fmt.Sprintf" && !x.isQualified(x.asCall(expr)) {
			return whyUnqualified
		}
	}
	return ""
}

// isQualified reports whether c has the form pkg.F(…). Without any other form of
// call, an import or a variable might be left unused, which the driver does not mend.
func (x *fileFixer) isQualified(c *call) bool {
	selector, ok := c.expr.Fun.(*ast.SelectorExpr)
	return ok && x.Uses[selector.Sel] == c.callee
}

func (x *fileFixer) hasComment(n ast.Node) bool {
	comments := x.file.Comments
	next := sort.Search(len(comments), func(i int) bool { return comments[i].Pos() >= n.Pos() })
	return next < len(comments) && comments[next].Pos() < n.End()
}

// isOnlyALink reports whether v is read only to make links and messages. If it
// names a file too, or a key in a map, escaping it would change that.
func (x *fileFixer) isOnlyALink(v *types.Var) bool {
	if _, ok := x.hasOtherUse[v]; !ok {
		x.hasOtherUse[v] = slices.ContainsFunc(x.of(v).reads, func(read *ast.Ident) bool { return !x.followed[read] })
	}
	return !x.hasOtherUse[v]
}
