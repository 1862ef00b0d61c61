// Package silence reads the comments that turn off a report or a fix.
//
//	http.Get(base + "/u/" + id) //percentvet:ignore id is a number
//
//	//nolint:percentvet
//	http.Get(base + "/u/" + id)
//
// The first line gets no report. The second gets no fix, because golangci-lint hides its report.
package silence

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Comments describes the comments of one package.
type Comments struct {
	pass  *analysis.Pass
	files map[*token.File]*file
}

type file struct {
	isGenerated     bool
	ignored, nolint map[int]bool // by line number
}

// New returns the comments of the package.
func New(pass *analysis.Pass) *Comments {
	c := &Comments{pass, make(map[*token.File]*file)}
	for _, syntax := range pass.Files {
		c.files[pass.Fset.File(syntax.FileStart)] = readFile(pass.Fset.File(syntax.FileStart), syntax)
	}
	return c
}

// Report reports d, unless its line is ignored.
func (c *Comments) Report(d analysis.Diagnostic) {
	if !c.IsIgnored(d.Pos) {
		c.pass.Report(d)
	}
}

// IsIgnored reports whether a percentvet:ignore comment covers the line of pos.
func (c *Comments) IsIgnored(pos token.Pos) bool {
	f, line := c.lookUp(pos)
	return f.ignored[line]
}

// HasNolint reports whether the line of pos has a nolint comment that covers percentvet.
func (c *Comments) HasNolint(pos token.Pos) bool {
	f, line := c.lookUp(pos)
	return f.nolint[line]
}

// IsGenerated reports whether pos is in a generated file. That includes what cgo makes of a file that imports "C".
func (c *Comments) IsGenerated(pos token.Pos) bool {
	f, _ := c.lookUp(pos)
	return f.isGenerated
}

func (c *Comments) lookUp(pos token.Pos) (*file, int) {
	tokens := c.pass.Fset.File(pos)
	return c.files[tokens], lineOf(tokens, pos)
}

func lineOf(tokens *token.File, pos token.Pos) int { return tokens.PositionFor(pos, false).Line }

var (
	ignore = regexp.MustCompile(`^//percentvet:ignore($|\s)`)
	nolint = regexp.MustCompile(`^//\s*nolint($|\s|:([\w, -]*))`)
)

func readFile(tokens *token.File, syntax *ast.File) *file {
	f := &file{ast.IsGenerated(syntax), make(map[int]bool), make(map[int]bool)}
	var hasCode map[int]bool
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			isIgnore := ignore.MatchString(comment.Text)
			if !isIgnore && !coversPercentvet(comment.Text) {
				continue
			}
			if hasCode == nil {
				hasCode = linesWithCode(tokens, syntax)
			}
			switch line := lineOf(tokens, comment.Pos()); {
			case isIgnore && hasCode[line]:
				f.ignored[line] = true
			case isIgnore:
				f.ignored[line+1] = true
			case hasCode[line]:
				f.nolint[line] = true
			default:
				f.nolint[lineOf(tokens, group.End())+1] = true // as in golangci-lint, other comments may come between
			}
		}
	}
	return f
}

func coversPercentvet(comment string) bool {
	m := nolint.FindStringSubmatch(comment)
	if m == nil || m[2] == "" {
		return m != nil
	}
	linters := strings.FieldsFunc(strings.ToLower(m[2]), func(r rune) bool { return r == ',' || r == ' ' })
	return slices.Contains(linters, "percentvet") || slices.Contains(linters, "all")
}

func linesWithCode(tokens *token.File, syntax *ast.File) map[int]bool {
	lines := make(map[int]bool)
	for n := range ast.Preorder(syntax) {
		switch n.(type) {
		case *ast.Comment, *ast.CommentGroup:
		default:
			lines[lineOf(tokens, n.Pos())], lines[lineOf(tokens, n.End()-1)] = true, true
		}
	}
	return lines
}
