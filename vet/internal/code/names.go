package code

import (
	"go/ast"
	"strings"
	"unicode"
)

// LastIdent returns the identifier that e is named after. It returns name for name,
// *opts.name, name[i] and repo.name(). It returns nil if there is none.
func LastIdent(e ast.Expr) *ast.Ident {
	switch e := Container(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.UnaryExpr:
		return LastIdent(e.X)
	case *ast.CallExpr:
		if len(e.Args) == 0 {
			return LastIdent(e.Fun)
		}
	}
	return nil
}

// IsCall reports whether e is a call, or an element of a call's result.
func IsCall(e ast.Expr) bool {
	_, ok := Container(e).(*ast.CallExpr)
	return ok
}

// NameOf returns the name of the value e, or "". For example, it returns "id" for
// string(id), id.String(), strings.TrimSpace(id) and r.FormValue("id").
func (x *Index) NameOf(e ast.Expr) string {
	e = x.Untrimmed(e)
	if c, ok := e.(*ast.CallExpr); ok {
		if method, ok := c.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "String" {
			return x.NameOf(method.X)
		}
		if x.Types[c.Fun].IsType() || FormatsNumber[x.AsCall(c).Name()] {
			return x.NameOf(c.Args[0])
		}
		if len(c.Args) == 1 && ReadsRequest[x.AsCall(c).Name()] {
			key, _ := x.ConstantText(c.Args[0])
			return strings.Map(keepInName, key)
		}
	}
	id := LastIdent(e)
	if id == nil {
		return ""
	}
	if got, ok := strings.CutPrefix(id.Name, "Get"); ok && IsCall(e) {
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

// Words returns the words of a name in lower case. It returns "html" and "path" for HTMLPath and for html_path.
func Words(name string) []string {
	var spaced []rune
	runes := []rune(name)
	for i, r := range runes {
		endsInitialism := i+1 < len(runes) && unicode.IsLower(runes[i+1])
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(runes[i-1]) || endsInitialism) {
			spaced = append(spaced, '_')
		}
		spaced = append(spaced, unicode.ToLower(r))
	}
	return strings.FieldsFunc(string(spaced), func(r rune) bool { return !unicode.IsLetter(r) })
}

// LastWord returns the last of the [Words] of name, or "".
func LastWord(name string) string {
	words := append([]string{""}, Words(name)...)
	return words[len(words)-1]
}
