package vet_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The program calls each generated function with a good id and an empty id. It prints the function's effects and results.
//
// If its first argument is "reject", get fails for a URL with an empty id, as it would for a URL that does not
// parse. The fix is safe if the fixed program then does the same, even without that argument.
const effectsProgram = `package main

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync"
)

var (
	effects []string
	mu      sync.Mutex
	global  int
	_, _    = strconv.Itoa, errors.New
)

type counter struct{ n int }

func (*counter) Close() error { effect("close"); return nil }

func effect(s string) { effects = append(effects, s) }

func get(rawURL string) (int, error) {
	if _, err := url.Parse(rawURL); err != nil || os.Args[1] == "reject" && strings.Contains(rawURL, "//") {
		return 0, errors.New("invalid URL")
	}
	effect(rawURL)
	return 7, nil
}

func main() {
	for i, f := range functions {
		for _, id := range []string{"ann", ""} {
			for _, flag := range []bool{false, true} {
				c, out, shared := new(counter), make(chan int, 9), url.Values{}
				effects, mu, global = nil, sync.Mutex{}, 0
				n, err := f(id, flag, c, out, shared)
				fmt.Println(i, id, flag, n, err != nil, effects, mu.TryLock(), global, c.n, len(out), len(shared))
			}
		}
	}
}

var functions = []func(string, bool, *counter, chan int, url.Values) (int, error){%s}
`

// randomFunction returns a function that builds a URL, does something else, and uses the URL.
func randomFunction(r *rand.Rand, name string) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	between := func() string {
		if r.IntN(3) > 0 {
			return pick("", "", "local++", "own.n = 1", `query.Set("a", "b")`, `if flag { u += "?a=1" }`, "for range 2 { local++ }",
				`if _, err := strconv.Atoi("1"); err != nil { return -1, err }`, "switch { case flag: local = 2 }")
		}
		return pick("mu.Lock()", "c.n++", "global = 1", "alias.n++", "out <- 1", "_ = c.Close()", `shared.Set("a", "b")`, `defer effect("defer")`, `effect("call")`,
			`if flag { u = "/other" }`, "if flag { return 1, nil }", "if flag { return 1, c.Close() }", "for range 2 { if flag { break }; c.n++ }",
			`if id == "" { u = "/all" }`, "switch { case flag: return 2, nil }", "func() { c.n++ }()", "if err := c.Close(); err != nil { return -1, err }",
			`u = strings.TrimSuffix(u, "/x")`, `{ v := shared; v.Set("a", "b") }`, "{ p := struct{ c *counter }{c}; p.c.n = 1 }")
	}
	use := pick(
		"return get(u)",
		"if _, err := get(u); err != nil { return -1, err }",
		"{ n, err := get(u); if err != nil { return n, fmt.Errorf(`getting: %w`, err) } }",
		"{ n, err := get(u); return n, err }",
		"if _, err := get(u); err != nil { return local, err }",
		"if flag { return get(u) } else if _, err := get(u); err != nil { return 0, err }",
		"for { if _, err := get(u); err != nil { return 0, err }; break }",

		"get(u)",
		`{ other := "/other"; if flag { other = u }; return get(other) }`,
		"{ n := struct{ code int }{-1}; if _, err := get(u); err != nil { return n.code, err } }",
		"if flag { return get(u) }",
		"if _, err := get(u); err != nil { effect(`failed`); return 0, err }",
		"if _, err := get(u); err != nil { return 0, nil }",
		"if _, err := get(u); err != nil && flag { return 0, err }",
		"if _, err := get(u); err != nil { return 0, errors.Join(err, c.Close()) }",
		"{ n, err := get(u); c.n++; if err != nil { return n, err } }",
		"for range 2 { if _, err := get(u); err != nil { continue } }",
		"for { if flag { break }; return get(u) }",
		"for range len(id) { return get(u) }",
		"if flag { return get(u) } else if _, err := get(u); err != nil { return -1, err }",
	)
	body := strings.Join([]string{`u := "/u/" + id + "/x"`, between(), between(), use, `effect("after")`}, "\n")
	return fmt.Sprintf(`
func %s(id string, flag bool, c *counter, out chan int, shared url.Values) (int, error) {
	local, own, alias, query := 3, new(counter), c, url.Values{}
	_, _, _, _ = local, own, alias, query
	%s
	%s
	return 5, nil
}
`, name, pick("", "", "mu.Lock(); defer mu.Unlock()"), pick(body, body, "for range 2 {\n"+body+"\n}", "if len(out) == 0 {\n"+body+"\n}",
		"for range 2 {\n"+strings.Replace(body, "\n", "\nswitch { case flag: continue }\n", 1)+"\n}"))
}

func TestFixKeepsEffects(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var names, functions []string
	for i := range 3000 {
		name := fmt.Sprint("F", i)
		function := randomFunction(r, name)
		if strings.Count(function, "mu.Lock") < 2 && !(strings.Contains(function, "mu.Lock()\n") && strings.Contains(function, "for range 2 {\nu")) {
			names, functions = append(names, name), append(functions, function)
		}
	}
	dir := newModule(t)
	program := filepath.Join(dir, "effects", "main.go")
	writeFile(t, program, fmt.Sprintf(effectsProgram, strings.Join(names, ", "))+strings.Join(functions, ""))
	runProgram := func(arg string) []string {
		return strings.Split(mustRun(t, dir, "go", "run", "-gcflags=-N -l", "./effects", arg), "\n")
	}
	accepting, rejecting := runProgram("accept"), runProgram("reject")
	mustRun(t, dir, buildCommand(t), "-fix", "./effects")
	after := runProgram("accept")

	fixed := 0
	for i, source := range strings.Split(string(must(os.ReadFile(program))), "\nfunc F")[1:] {
		want := accepting
		if strings.Contains(source, "FormatURL") {
			want = rejecting
			fixed++
		}
		for line := 4 * i; line < 4*i+4; line++ {
			if after[line] != want[line] {
				t.Fatalf("got  %s\nwant %s\nfrom func F%s", after[line], want[line], source)
			}
		}
	}
	t.Logf("%d of %d functions were fixed", fixed, len(names))
	if fixed < len(names)/10 || fixed > len(names)/2 {
		t.Errorf("%d of %d functions were fixed, which tests only one side", fixed, len(names))
	}
}

// If any step looked at the whole package for each URL, this would take hours.
func TestLargePackage(t *testing.T) {
	const n = 10000
	var source strings.Builder
	source.WriteString("package large\nimport \"net/http\"\ntype client struct{ base string }\n")
	source.WriteString("func get0(u string) error { _, err := http.Get(u); return err }\nfunc path0(s string) string { return s }\n")
	for i := range n {
		fmt.Fprintf(&source, "func get%d(u string) error { return get%d(u) }\n", i+1, i)
		fmt.Fprintf(&source, "func path%d(s string) string { return path%d(s) }\n", i+1, i)
		fmt.Fprintf(&source, "func (c *client) M%d(id string) error { c.base = path%d(`/v%d`); return get%d(c.base + `/u/` + id) }\n", i, i, i, i)
	}
	source.WriteString("func Long(id string) error {\nvar u string\n")
	source.WriteString(strings.Repeat("u = `/u/` + id\nif err := get0(u); err != nil { return err }\n", n) + "return nil\n}\n")
	dir := newModule(t)
	writeFile(t, filepath.Join(dir, "large", "large.go"), source.String())
	if output, _ := run(dir, buildCommand(t), "./large"); strings.Count(output, "unescaped id") != 2*n {
		t.Errorf("there are %d reports, want %d: %.500s", strings.Count(output, "unescaped id"), 2*n, output)
	}
}
