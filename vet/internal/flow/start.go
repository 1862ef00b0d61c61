package flow

// This file finds the places where the search starts.

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/percent/percent/vet/internal/code"
	"github.com/percent/percent/vet/internal/parts"
)

var (
	// urlArgument contains the index of the argument that is a URL.
	urlArgument = map[string]int{
		"net/http.NewRequest": 1, "net/http.NewRequestWithContext": 2, "net/http.Redirect": 2, "net/http.RedirectHandler": 0,
		"net/http.Get": 0, "net/http.Head": 0, "net/http.Post": 0, "net/http.PostForm": 0,
		"(*net/http.Client).Get": 0, "(*net/http.Client).Head": 0, "(*net/http.Client).Post": 0, "(*net/http.Client).PostForm": 0,
		"net/http/httptest.NewRequest": 1, "net/http/httptest.NewRequestWithContext": 2,
		"net/url.Parse": 0, "net/url.ParseRequestURI": 0, "(*net/url.URL).Parse": 0,
	}

	filePackages = code.Set("os", "io/fs", "path/filepath")
	signingWords = code.Set("sign", "signature", "hash", "hmac", "digest", "md", "sha")
	webSchemes   = code.Set("http", "https", "ws", "wss")

	// messageFunctions are the names that loggers and error constructors have, in any package.
	messageFunctions = code.Set(
		"Errorf", "Wrapf", "Print", "Printf", "Println", "Fatal", "Fatalf", "Log", "Logf",
		"Debug", "Debugf", "Info", "Infof", "Warn", "Warnf", "Error")
)

// scanCalls finds the functions that escape or sign, and the variables that are split at a ?. It also
// finds the variables that are used unescaped: as a file name or format, in a URL's Path, or as an escaper's input.
func (f *follower) scanCalls() {
	plain := f.URLFieldValues("Path")
	for _, c := range f.Calls {
		kind := f.EscaperOf(c)
		if kind.IsForOneValue() || kind == code.WritesQuery {
			f.callsEscaper[f.FunctionAt(c.Expr.Pos())] = true
		}
		if c.Package() == "strings" && len(c.Args) >= 2 {
			if value := f.Types[c.Args[1]].Value; value != nil && (value.ExactString() == `"?"` || value.ExactString() == fmt.Sprint('?')) {
				f.isSplitAtQuery[f.VarOf(c.Args[0])] = true
			}
		}
		if c.Object != nil && isNamedForSigning(c.Object.Name()) || strings.HasPrefix(c.Package(), "crypto/") {
			f.signs[f.FunctionAt(c.Expr.Pos())] = true
		}
		if kind.IsForOneValue() || filePackages[c.Package()] {
			plain = append(plain, c.Args...)
		} else if c.Name() == "fmt.Sprintf" {
			plain = append(plain, c.Args[0]) // an escape such as %20 would be read as a verb
		}
	}
	delete(f.callsEscaper, nil)
	for _, e := range plain {
		for _, operand := range f.AppendOperands(nil, e) {
			f.isPlainText[f.VarOf(f.Unconverted(operand))] = true
		}
	}
}

func isNamedForSigning(function string) bool {
	return slices.ContainsFunc(code.Words(function), func(word string) bool { return signingWords[word] })
}

// followFromCalls starts at each argument that a function of another package uses in a URL. It follows only the uses in mask.
func (f *follower) followFromCalls(mask Use) {
	for _, c := range f.Calls {
		if name := c.Name(); name == "net/url.JoinPath" || name == "(*net/url.URL).JoinPath" {
			f.followTemplate(f.global, c.Expr, wholeURL)
		}
		for i, arg := range c.Args {
			if u := f.useOfArgument(c, i); u != 0 {
				f.follow(f.global, arg, u&mask)
			} else if c.Object != nil && messageFunctions[c.Object.Name()] {
				f.followed[arg] = true
			}
		}
	}
}

// useOfArgument returns how the callee of c uses argument i, as far as that is known yet.
func (f *follower) useOfArgument(c *code.Call, i int) Use {
	if c.Param(i) == nil && c.Name() != "percent.FormatURL" || !f.IsString(c.Args[i]) {
		return 0
	}
	if at, ok := urlArgument[c.Name()]; ok && at == i {
		return wholeURL
	}
	if c.Name() == "percent.FormatURL" && i == 1 {
		if text, _ := f.ConstantText(c.Args[0]); strings.HasPrefix(text, "{base}") {
			return wholeURL | Extended
		}
	}
	if fact := f.factOf(c.Object); i < len(fact.Params) {
		return fact.Params[i]
	}
	return f.global.variables[c.Param(i)] &^ Stored
}

// followFromFields starts at the fields of url.URL, and at the fields and variables that another package uses in a URL.
func (f *follower) followFromFields() {
	// If Opaque is set, net/url ignores Path. Code that sets both knows what it does.
	setsOpaque := make(map[*code.Function]bool)
	for _, e := range f.URLFieldValues("Opaque") {
		setsOpaque[f.FunctionAt(e.Pos())] = true
	}
	for _, e := range f.URLFieldValues("Path") {
		if !setsOpaque[f.FunctionAt(e.Pos())] {
			f.follow(f.global, e, InPathField)
		}
	}
	for _, e := range f.URLFieldValues("Fragment") {
		f.follow(f.global, e, InFragmentField)
	}
	// These come after Path, because text that is right for RawPath is still wrong for Path.
	for _, e := range f.URLFieldValues("RawPath") {
		f.follow(f.global, e, wholeURL)
	}
	for _, e := range f.URLFieldValues("RawQuery") {
		f.follow(f.global, e, AsQuery|Reached|Use(parts.InQuery))
	}
	for _, v := range f.Variables {
		if u := f.factOf(v).Use; u != 0 {
			f.followVariable(f.global, v, u)
		}
	}
}

// followFromText starts at each remaining template that can only be a URL, such as "https://h/users/" + id.
func (f *follower) followFromText() {
	for _, n := range f.Builders {
		if e, ok := n.(ast.Expr); ok && !f.reader.IsTemplate(e) || f.reader.IsNested(n) {
			continue
		}
		if stmt, ok := n.(*ast.AssignStmt); ok && (code.IsURLField(f.VarOf(stmt.Lhs[0]), "Path") || code.IsURLField(f.VarOf(stmt.Lhs[0]), "Fragment")) {
			continue
		}
		if known := f.URLs[n]; known != nil && known.Use&(Reached|Decoded) != 0 {
			continue
		}
		scheme, start, ok := f.reader.Read(n).LooksLikeURL()
		switch {
		case !ok, start == parts.InQuery && f.signs[f.FunctionAt(n.Pos())]: // text to sign looks like a form body, but is often unescaped on purpose
			continue
		case scheme == "":
			f.onlyAt[n] = parts.InQueryValue
		case !webSchemes[scheme]:
			f.onlyAt[n] = parts.InQueryValue | parts.InUserinfo // the path of s3:// or unix:// is usually literal
		}
		f.followTemplate(f.global, n, AsURL|Use(start))
	}
}

// countedParts reports for each part of u whether it is certain to be in a URL.
func (f *follower) countedParts(u *URL) []bool {
	only, isLimited := f.onlyAt[u.Node]
	counted := make([]bool, len(u.Parts))
	for i, at := range positionsOf(u.Template, u.Use) {
		counted[i] = !isLimited || u.Use&Reached != 0 || at&only != 0
	}
	return counted
}

// positionsOf returns all the positions of each part of t, if t has the use u.
func positionsOf(t *parts.Template, u Use) []parts.Position {
	all := make([]parts.Position, len(t.Parts))
	for start := parts.Open; start <= parts.InQueryValue; start <<= 1 {
		if u.Positions()&start != 0 {
			for i, at := range t.Positions(start) {
				all[i] |= at
			}
		}
	}
	return all
}

// isStandardField reports whether v is a field of net/url or net/http. Such a field has
// too many unrelated instances to treat them as one variable.
func isStandardField(v *types.Var) bool {
	return v.IsField() && v.Pkg() != nil && isKnownByName(v.Pkg().Path())
}
