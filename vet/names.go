package vet

import (
	"go/ast"
	"strings"
	"unicode"
)

// lastIdent returns the identifier that e is named for: name in name, *opts.name,
// name[i] and repo.name(). It is nil if there is none.
func lastIdent(e ast.Expr) *ast.Ident {
	switch e := container(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.UnaryExpr:
		return lastIdent(e.X)
	case *ast.CallExpr:
		if len(e.Args) == 0 {
			return lastIdent(e.Fun)
		}
	}
	return nil
}

func isCall(e ast.Expr) bool {
	_, ok := container(e).(*ast.CallExpr)
	return ok
}

// nameOf returns what the value e is called, or "". A conversion, a getter and a
// String method go by what they are applied to or get.
func (x *index) nameOf(e ast.Expr) string {
	if c, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		if method, ok := c.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "String" {
			return x.nameOf(method.X)
		}
		if x.Types[c.Fun].IsType() || formatsNumber[x.asCall(c).name()] {
			return x.nameOf(c.Args[0])
		}
		if len(c.Args) == 1 && readsRequest[x.asCall(c).name()] {
			key, _ := x.constantText(c.Args[0])
			return strings.Map(keepInName, key)
		}
	}
	id := lastIdent(e)
	if id == nil {
		return ""
	}
	if got, ok := strings.CutPrefix(id.Name, "Get"); ok && isCall(e) {
		return got
	}
	return id.Name
}

func keepInName(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' {
		return r
	}
	return -1
}

// foldName returns name without its case, underscores and hyphens.
func foldName(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", ""))
}

// lastWord returns the last word of a name such as filePath, HTMLPath or file_path, in lower case.
func lastWord(name string) string {
	name = name[strings.LastIndexByte(name, '_')+1:]
	stem := strings.TrimRightFunc(name, unicode.IsLower)
	if len(stem) == len(name) { // it ends in an initialism
		return strings.ToLower(name[len(strings.TrimRightFunc(name, unicode.IsUpper)):])
	}
	return strings.ToLower(name[max(strings.LastIndexFunc(stem, unicode.IsUpper), 0):])
}

// unexported returns name as a local variable would have it: repoID for RepoID, id for ID.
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

// speaksOfEscaping reports whether a function or variable is named as one that escapes or is escaped.
func speaksOfEscaping(name string) bool {
	name = strings.ToLower(name)
	for _, word := range []string{"escap", "encod", "quote", "rawquery", "querystring"} {
		if strings.Contains(name, word) && !strings.Contains(name, "un"+word) {
			return true
		}
	}
	return false
}
