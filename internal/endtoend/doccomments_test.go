package endtoend_test

import (
	"fmt"
	"go/doc/comment"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/percent/percent/internal/testkit"
)

// callAndResult matches a call in a doc comment, and the result in the comment after it.
var callAndResult = regexp.MustCompile(`(?m)^(.*\))\s+// (.*)$`)

// TestDocComments compiles the calls that the doc comments show, and checks their results.
func TestDocComments(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	program, calls := string(Must(os.ReadFile("testdata/doccomments.go"))), 0
	for _, name := range Must(filepath.Glob("../../*.go")) {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		for _, group := range Must(parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)).Comments {
			for _, block := range new(comment.Parser).Parse(group.Text()).Content {
				code, ok := block.(*comment.Code)
				if !ok || !callAndResult.MatchString(code.Text) {
					continue
				}
				program += "\nfunc init() {\n" + callAndResult.ReplaceAllStringFunc(code.Text, func(line string) string {
					m := callAndResult.FindStringSubmatch(line)
					calls++
					return fmt.Sprintf("check(%q, show(%s), %q)", m[1], strings.ReplaceAll(m[1], "percent.", ""), m[2])
				}) + "}\n"
			}
		}
	}
	file := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(file, []byte(program), 0o666); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("go", "run", file).CombinedOutput(); err != nil || len(out) > 0 || calls < 100 {
		t.Errorf("checking %d calls: %v\n%s", calls, err, out)
	}
}
