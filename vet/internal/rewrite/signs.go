package rewrite

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/percent/percent/vet/internal/code"
	"golang.org/x/tools/go/ast/inspector"
)

// In a path, FormatURL escapes the slashes of a value, and rejects an empty value. So there is
// no fix if the function shows that a value may contain slashes, or may be empty.
type signs struct {
	hasSlashes, mayBeEmpty map[string]bool // by the text of the expression
}

func (x *fileFixer) findSigns(decl inspector.Cursor) signs {
	s := signs{make(map[string]bool), make(map[string]bool)}
	for c := range decl.Preorder((*ast.CallExpr)(nil), (*ast.BinaryExpr)(nil), (*ast.SwitchStmt)(nil)) {
		switch n := c.Node().(type) {
		case *ast.CallExpr:
			call := x.AsCall(n)
			if call.Package() == "path" || call.Package() == "path/filepath" || call.Package() == "strings" && slices.ContainsFunc(call.Args, x.isSlash) {
				for _, arg := range call.Args {
					x.mark(s.hasSlashes, arg)
				}
			}
		case *ast.BinaryExpr:
			if n.Op == token.ADD {
				continue
			}
			for _, sides := range [][2]ast.Expr{{n.X, n.Y}, {n.Y, n.X}} {
				if element, ok := sides[0].(*ast.IndexExpr); ok && x.isSlash(sides[1]) {
					x.mark(s.hasSlashes, element.X)
				} else if x.isSlash(sides[1]) {
					x.markWithSource(s.hasSlashes, sides[0])
				} else if value := x.testedForEmpty(sides[0], sides[1]); value != nil && !x.rejectsIfTrue(c) {
					x.mark(s.mayBeEmpty, value)
				}
			}
		case *ast.SwitchStmt:
			for _, clause := range n.Body.List {
				for _, e := range clause.(*ast.CaseClause).List {
					if n.Tag != nil && x.testedForEmpty(n.Tag, e) != nil {
						x.mark(s.mayBeEmpty, n.Tag)
					} else if n.Tag != nil && x.isSlash(e) {
						x.markWithSource(s.hasSlashes, n.Tag)
					}
				}
			}
		}
	}
	return s
}

// forms returns the text of e, and of the expressions that e is a copy of.
func (x *fileFixer) forms(e ast.Expr) (texts []string) {
	for range code.MaxSteps {
		e = x.Untrimmed(e)
		texts = append(texts, types.ExprString(e))
		v := x.VarOf(e)
		if !code.IsLocal(v) || !x.Of(v).IsAssignedOnce() {
			break
		}
		e = x.Of(v).Assignments[0].From
	}
	return texts
}

func (x *fileFixer) mark(set map[string]bool, e ast.Expr) {
	for _, text := range x.forms(e) {
		set[text] = true
	}
}

// markWithSource also marks the string that e is a character of, as in for _, e := range s.
func (x *fileFixer) markWithSource(set map[string]bool, e ast.Expr) {
	x.mark(set, e)
	if v := x.VarOf(e); code.IsLocal(v) && len(x.Of(v).Assignments) == 1 {
		x.mark(set, code.Container(x.Of(v).Assignments[0].From))
	}
}

func (x *fileFixer) isMarked(set map[string]bool, e ast.Expr) bool {
	return slices.ContainsFunc(x.forms(e), func(text string) bool { return set[text] })
}

// isSlash reports whether e is a constant that contains a slash.
func (x *fileFixer) isSlash(e ast.Expr) bool {
	text, _ := x.ConstantText(e)
	value := x.Types[e].Value
	return strings.Contains(text, "/") || value != nil && value.Kind() == constant.Int && constant.Compare(value, token.EQL, constant.MakeInt64('/'))
}

// testedForEmpty returns s if e is s and other is "", or if e is len(s) and other is 0 or 1. Otherwise it returns nil.
func (x *fileFixer) testedForEmpty(e, other ast.Expr) ast.Expr {
	value := x.Types[other].Value
	if value == nil {
		return nil
	}
	if length, ok := ast.Unparen(e).(*ast.CallExpr); ok && x.CallsBuiltin(length, "len") && (value.ExactString() == "0" || value.ExactString() == "1") {
		return length.Args[0]
	}
	if value.ExactString() == `""` {
		return e
	}
	return nil
}

// rejectsIfTrue reports whether the comparison at c has the form s == "" or len(s) < 1,
// and is enough to make the function return an error.
func (x *fileFixer) rejectsIfTrue(c inspector.Cursor) bool {
	if op := c.Node().(*ast.BinaryExpr).Op; op != token.EQL && op != token.LSS && op != token.LEQ || x.Types[c.Node().(*ast.BinaryExpr).X].Value != nil && op != token.EQL {
		return false
	}
	for {
		c = c.Parent()
		if or, ok := c.Node().(*ast.BinaryExpr); !ok || or.Op != token.LOR {
			break
		}
	}
	check, ok := c.Node().(*ast.IfStmt)
	if !ok || len(check.Body.List) == 0 || c.Parent().Parent().Node() != functionOf(c) { // a nested check may not run
		return false
	}
	last, ok := check.Body.List[len(check.Body.List)-1].(*ast.ReturnStmt)
	if !ok {
		return false
	}
	results := last.Results
	if assign, ok := check.Body.List[max(len(check.Body.List)-2, 0)].(*ast.AssignStmt); ok && len(results) == 0 {
		results = assign.Rhs // err = errors.New(…); return
	}
	if len(results) == 0 {
		return false
	}
	err := results[len(results)-1]
	return x.makesError(err) || x.VarOf(err) != nil && x.VarOf(err).Kind() == types.PackageVar
}

// pathWords are the words that name something with slashes. If a name ends in "path" or "ref", the fix keeps the slashes.
var pathWords = code.Set("key", "prefix", "dir", "file", "image", "branch", "mount")

// slashesByName says what the name of a value suggests about its slashes.
func slashesByName(name string) (areKept, mayExist bool) {
	word := code.LastWord(name)
	if word == "path" || word == "ref" {
		return true, false
	}
	if len(name) > len("name") && strings.EqualFold(name[len(name)-len("name"):], "name") {
		word = code.LastWord(name[:len(name)-len("name")])
	}
	return false, pathWords[word] || strings.HasSuffix(word, "path") || word == "ref"
}
