package vet_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/percent/percent/vet"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func writeFile(t *testing.T, name, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

// newModule returns a copy of testdata, as a module that requires the real library.
func newModule(t *testing.T) (dir string) {
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(must(os.ReadFile("go.mod"))), "\n")
	goMod := fmt.Sprintf("module example.test\n%s\nreplace github.com/percent/percent => %q\n", rest, must(filepath.Abs("..")))
	writeFile(t, filepath.Join(dir, "go.mod"), goMod)
	writeFile(t, filepath.Join(dir, "go.sum"), string(must(os.ReadFile("go.sum"))))
	return dir
}

// run returns the output of a command in dir, and whether it succeeded.
func run(dir string, command ...string) (output string, ok bool) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return string(out), err == nil
}

func mustRun(t *testing.T, dir string, command ...string) string {
	t.Helper()
	output, ok := run(dir, command...)
	if !ok {
		t.Fatalf("%s failed:\n%s", command, output)
	}
	return output
}

func TestFormatURL(t *testing.T) {
	analysistest.Run(t, newModule(t), vet.FormatURL, "./formaturl", "./wrappers")
}

func TestMisescaped(t *testing.T) {
	analysistest.Run(t, newModule(t), vet.Misescaped, "./misescaped", "./sdk")
}

func TestUnescaped(t *testing.T) {
	analysistest.Run(t, newModule(t), vet.Unescaped, "./unescaped", "./sdk", "./endpoints", "./promoted")
}

func TestFixes(t *testing.T) {
	analysistest.RunWithSuggestedFixes(t, newModule(t), vet.Unescaped, "./fixed", "./fixnames", "./fixwindows", "./silenced", "./unfixed")
}

// The drivers of staticcheck and nogo leave Pass.ReadFile nil.
func TestDriverWithoutReadFile(t *testing.T) {
	analyzer := *vet.Unescaped
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		pass.ReadFile = nil
		return vet.Unescaped.Run(pass)
	}
	analysistest.RunWithSuggestedFixes(t, newModule(t), &analyzer, "./fixed")
}

func buildCommand(t *testing.T) string {
	percentvet := filepath.Join(t.TempDir(), "percentvet")
	mustRun(t, ".", "go", "build", "-o", percentvet, "./cmd/percentvet")
	return percentvet
}

func TestCommand(t *testing.T) {
	percentvet := buildCommand(t)

	t.Run("the fixed code builds the same URLs", func(t *testing.T) {
		dir := newModule(t)
		// A file that was saved on Windows gets the same fix.
		values := filepath.Join(dir, "fixed", "values.go")
		writeFile(t, values, "\uFEFF"+strings.ReplaceAll(string(must(os.ReadFile(values))), "\n", "\r\n"))
		before := mustRun(t, dir, "go", "run", "./fixed")
		mustRun(t, dir, percentvet, "-fix", "./fixed", "./fixnames", "./fixwindows")
		if after := mustRun(t, dir, "go", "run", "./fixed"); after != before || !strings.Contains(after, "repos/ann/r1/-7?ok=true") {
			t.Errorf("before the fix it printed\n%s\nand after it\n%s", before, after)
		}
		if got := string(must(os.ReadFile(values))); got != string(must(os.ReadFile(values+".golden"))) {
			t.Errorf("with CRLF and a BOM, the fix gives\n%s", got)
		}
		mustRun(t, dir, "go", "vet", "./fixnames")
		mustRun(t, dir, "env", "GOOS=windows", "go", "vet", "./fixwindows")
		mustRun(t, dir, percentvet, "-formaturl", "./fixed", "./fixnames")
		if output := mustRun(t, dir, "gofmt", "-l", ".") + mustRun(t, dir, percentvet, "-fix", "-diff", "./fixed", "./fixnames"); output != "" {
			t.Errorf("gofmt or a second run would change it:\n%s", output)
		}
	})
	t.Run("go vet runs it, with facts from other packages", func(t *testing.T) {
		output, ok := run(newModule(t), "go", "vet", "-vettool="+percentvet, "./formaturl", "./unescaped", "./misescaped")
		if ok || !strings.Contains(output, `the pattern is "{base}/v2/{id}"`) || !strings.Contains(output, "sdk.FormEscape(name) is used in a path") ||
			!strings.Contains(output, "it is built with endpoints.User") || strings.Count(output, "can change this query") != 2 {
			t.Errorf("go vet printed\n%s", output)
		}
	})
	t.Run("code that does not compile is left alone", func(t *testing.T) {
		dir := newModule(t)
		const source = "package p\nimport \"net/http\"\nfunc f(s string) error { _, err := http.Get(\"/u/\" + s); return err + 1 }\n"
		writeFile(t, filepath.Join(dir, "p", "p.go"), source)
		output, ok := run(dir, percentvet, "-fix", "./p")
		if ok || !strings.Contains(output, "p.go:3") || string(must(os.ReadFile(filepath.Join(dir, "p", "p.go")))) != source {
			t.Errorf("it printed\n%s", output)
		}
	})
}
