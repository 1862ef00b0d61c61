package vet

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/percent/percent/vet/internal/flow"
	"github.com/percent/percent/vet/internal/rewrite"
	"github.com/percent/percent/vet/internal/silence"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"
)

// Unescaped reports a string that goes into a URL unescaped. Where that is safe,
// it offers a call of percent.FormatURL as a fix.
var Unescaped = &analysis.Analyzer{
	Name: "unescaped",
	Doc: `find strings that go into a URL unescaped

This analyzer reports code such as:

	resp, err := http.Get(base + "/labels/" + name)

If name is "bug#2", the request is for the label "bug". If name is "../admin", it is
for another resource. Escape the value, or build the URL with percent.FormatURL:

	rawURL, err := percent.FormatURL("{base}/labels/{name}", base, name)

The analyzer offers that as a fix, if the function already returns at once for an invalid URL.`,
	Requires: []*analysis.Analyzer{inspect.Analyzer, flow.Analyzer},
	Run:      runUnescaped,
}

func runUnescaped(pass *analysis.Pass) (any, error) {
	f := pass.ResultOf[flow.Analyzer].(*flow.Flow)
	if len(f.URLs) == 0 {
		return nil, nil
	}
	comments, fixer := silence.New(pass), rewrite.New(pass, f)
	for file := range pass.ResultOf[inspect.Analyzer].(*inspector.Inspector).Root().Children() {
		for decl := range file.Children() {
			findings := findUnescaped(f, comments, decl)
			if findings == nil {
				continue
			}
			// Drivers merge fixes as text, so the first URL that has a fix carries the edits of the whole function.
			fixes := fixer.Fix(decl, findings)
			for _, found := range findings {
				d := analysis.Diagnostic{Pos: found.At.Node().Pos(), End: found.At.Node().End(), Message: unescapedMessage(found)}
				if found.NoFix == "" {
					d.SuggestedFixes, fixes = fixes, nil
				}
				pass.Report(d)
			}
		}
	}
	return nil, nil
}

func findUnescaped(f *flow.Flow, comments *silence.Comments, decl inspector.Cursor) (findings []*rewrite.Finding) {
	for at := range decl.Preorder((*ast.CallExpr)(nil), (*ast.BinaryExpr)(nil), (*ast.AssignStmt)(nil)) {
		u, pos := f.URLs[at.Node()], at.Node().Pos()
		if u == nil || unescapedValues(u) == nil || comments.IsGenerated(pos) || comments.IsIgnored(pos) {
			continue
		}
		found := &rewrite.Finding{URL: u, At: at}
		for outer := range at.Enclosing() {
			if comments.HasNolint(outer.Node().Pos()) {
				found.NoFix = "it has a nolint comment"
			}
		}
		for inner := range at.Preorder() {
			if last := inner.Node().End() - 1; found.NoFix == "" && (comments.HasNolint(last) || comments.IsIgnored(last)) {
				found.NoFix = "one of its lines is silenced"
			}
		}
		findings = append(findings, found)
	}
	return findings
}

func unescapedValues(u *flow.URL) (names []string) {
	for i, p := range u.Parts {
		if u.Values[i].IsUnescaped && !slices.Contains(names, types.ExprString(p.Expr)) {
			names = append(names, types.ExprString(p.Expr))
		}
	}
	return names
}

func unescapedMessage(found *rewrite.Finding) string {
	names := strings.Join(unescapedValues(found.URL), ", ")
	if found.Use&flow.AsQuery != 0 {
		return "unescaped " + names + " can change this query; build it with url.Values or percent.Params"
	}
	message := "unescaped " + names + " can change this URL; build it with percent.FormatURL"
	if found.NoFix != "" {
		message += " (no fix: " + found.NoFix + ")"
	}
	return message
}
