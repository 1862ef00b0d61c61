package rewrite

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/percent/percent/vet/internal/code"
	"golang.org/x/tools/go/analysis"
)

// findImport finds the file's name for package percent, or makes the edit that imports it.
// Every fix in the file has that same edit, and the driver merges them into one.
func (x *fileFixer) findImport() {
	for _, spec := range x.file.Imports {
		if name := x.PkgNameOf(spec); name != nil && name.Imported().Path() == code.PercentPath && name.Name() != "_" && name.Name() != "." {
			x.qualifier, x.imported = name.Name()+".", name
			return
		}
	}
	taken, name, spec := namesIn(x.file, x.Defs), "percent", strconv.Quote(code.PercentPath)
	isTaken := func(name string) bool {
		_, visible := x.Scopes[x.file].LookupParent(name, token.NoPos)
		return taken[name] || visible != nil || x.declaredNames(filepath.Dir(x.tokenFile().Name()))[name]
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

// declaredNames returns the package-level names that start with "percent" in all the Go files
// of the package's folder. It includes the files for other systems and the tests, which the pass may lack.
func (p *Package) declaredNames(dir string) map[string]bool {
	if p.declared != nil {
		return p.declared
	}
	p.declared = make(map[string]bool)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".go") {
			continue
		}
		content, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		if !bytes.Contains(content, []byte("percent")) {
			continue
		}
		file, _ := parser.ParseFile(token.NewFileSet(), "", content, parser.SkipObjectResolution)
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.File:
				return n.Name.Name == p.pass.Pkg.Name()
			case *ast.GenDecl:
				return true
			case *ast.FuncDecl:
				p.declared[n.Name.Name] = p.declared[n.Name.Name] || n.Recv == nil
			case *ast.TypeSpec:
				p.declared[n.Name.Name] = true
			case *ast.ValueSpec:
				for _, name := range n.Names {
					p.declared[name.Name] = true
				}
			}
			return false
		})
	}
	return p.declared
}
