package percent_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/codec"
)

// A subject is an Encoding and the model that it must agree with.
type subject struct {
	name string
	*percent.Encoding
	model model
}

var subjects = []subject{
	{"Component", percent.Component, model{keep: alnum + "-._~!'()*", strict: true}},
	{"URI", percent.URI, model{keep: alnum + "-._~!'()*#$&+,/:;=?@", preserve: "#$&+,/:;=?@", strict: true}},
	{"Form", percent.Form, model{keep: alnum + "-._*", readsPlus: true, writesPlus: true}},
	{"RFC3986", percent.RFC3986, model{keep: alnum + "-._~", strict: true}},
	{"Path", percent.Path, model{keep: alnum + "-._~/", strict: true}},
	{"BrowserPath", percent.BrowserPath, model{keep: allBut(" \"#<>?^`{}")}},
	{"BrowserQuery", percent.BrowserQuery, model{keep: allBut(" \"#'<>")}},
	{"BrowserFragment", percent.BrowserFragment, model{keep: allBut(" \"<>`")}},
}

// derive returns the subject that seed stands for: for a small seed one of the
// package's own, and otherwise one with up to five modifiers applied.
func derive(seed uint64) subject {
	s := subjects[seed%uint64(len(subjects))]
	if seed < uint64(len(subjects)) {
		return s
	}
	r := newRand(seed)
	for range 1 + r.IntN(5) {
		chars := r.join(r.IntN(4), func() string {
			return r.pick(" ", "+", "%", "/", "&", "=", "#", "A", "2", string(rune(' '+r.IntN(95))))
		})
		switch r.IntN(6) {
		case 0:
			if s.model.readsPlus {
				chars = strings.NewReplacer("+", "", " ", "").Replace(chars)
			}
			s.name += fmt.Sprintf(".Keeping(%q)", chars)
			s.Encoding, s.model.keep = s.Keeping(chars), s.model.keep+chars
		case 1:
			s.name += fmt.Sprintf(".Escaping(%q)", chars)
			s.Encoding = s.Escaping(chars)
			for _, c := range chars {
				s.model.keep = strings.ReplaceAll(s.model.keep, string(c), "")
				s.model.writesPlus = s.model.writesPlus && c != ' '
			}
		case 2:
			s.name, s.Encoding, s.model.lower = s.name+".LowerHex()", s.LowerHex(), true
		case 3:
			s.name, s.Encoding, s.model.strict = s.name+".Strict()", s.Strict(), true
		case 4:
			s.name, s.Encoding, s.model.strict = s.name+".Lenient()", s.Lenient(), false
		case 5:
			s.name, s.Encoding, s.model.binary = s.name+".Binary()", s.Binary(), true
		}
	}
	return s
}

// eachLevel calls f once for each set of kernels that this processor can run.
func eachLevel(f func(level codec.Level)) {
	defer codec.SetLevel(codec.Levels()[0])
	for _, level := range codec.Levels() {
		codec.SetLevel(level)
		f(level)
	}
}

func failureOf(t testing.TB, err error) failure {
	t.Helper()
	if err == nil {
		return failure{}
	}
	e, ok := err.(*percent.Error)
	if !ok || !errors.Is(err, e.Err) {
		t.Fatalf("error %#v is not a *percent.Error that unwraps to its cause", err)
	}
	return failure{e.Err, e.Offset}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// trials returns how many random cases to try.
func trials(n int) uint64 {
	if testing.Short() {
		n /= 10
	}
	return uint64(n)
}

// allStrings returns every string of up to n of the units.
func allStrings(n int, units ...string) []string {
	all := []string{""}
	for longest := all; n > 0; n-- {
		start := len(all)
		for _, s := range longest {
			for _, unit := range units {
				all = append(all, s+unit)
			}
		}
		longest = all[start:]
	}
	return all
}

// A random makes seeded inputs.
type random struct{ *rand.Rand }

func newRand(seed uint64) random { return random{rand.New(rand.NewPCG(seed, 1))} }

func (r random) pick(choices ...string) string { return choices[r.IntN(len(choices))] }

func (r random) join(n int, next func() string) string {
	var b strings.Builder
	for range n {
		b.WriteString(next())
	}
	return b.String()
}

// size is mostly small, and sometimes past each threshold of the codec.
func (r random) size() int {
	return r.IntN([]int{4, 12, 12, 40, 40, 40, 150, 150, 400, 3000}[r.IntN(10)])
}

func (r random) char() string {
	switch r.IntN(8) {
	case 0, 1:
		return string(rune(r.IntN(0x80)))
	case 2:
		return string(rune(r.IntN([]int{0x800, 0x10000, 0x110000}[r.IntN(3)])))
	case 3:
		return r.pick(" ", "+", "%", "&", "=", "#", "/", "?", ";", ".", "é", "\uFFFD", "\uFEFF")
	}
	return string(alnum[r.IntN(len(alnum))])
}

// text returns n characters of UTF-8.
func (r random) text(n int) string { return r.join(n, r.char) }

// escaped returns n partly escaped characters. Some inputs have no faults, some
// a few and some many. Unless raw is set, the string itself is UTF-8.
func (r random) escaped(n int, raw bool) string {
	invalidEvery := []int{1 << 30, n + 1, 4}[r.IntN(3)]
	escapeEvery := []int{1, 2, 20, 1 << 30}[r.IntN(4)]
	return r.join(n, func() string {
		if r.IntN(invalidEvery) == 0 {
			if raw && r.IntN(3) == 0 {
				return r.pick("\xff", "\x80", "\xc3", "\xe2\x82", "\xc3%A9", "%C3\xa9", "%E2\x82%AC", "\xed\xa0\x80")
			}
			return r.pick("%", "%%", "%4", "%zz", "%4g", "%é", "%C3", "%A9", "%E2%82", "%F0%9F%92", "%ED%A0%80", "%C0%AF",
				"%E0%9F%BF", "%F4%90%80%80", "%FF", "%u20AC", "%uD83D", "%uDE00", "%uD83D%uDE00", "%u12", "%U0041")
		}
		c := r.char()
		if c == "%" || r.IntN(escapeEvery) == 0 {
			return model{lower: r.IntN(4) == 0}.encode(c)
		}
		return c
	})
}

// name returns a name that is likely to come up again.
func (r random) name() string {
	if r.IntN(4) == 0 {
		return r.text(r.IntN(5))
	}
	return r.pick("a", "b", "ab", "", "a b", "é", "\uFB03", "\uE000", "🌈", "a&b")
}

func (r random) params(n int) (p percent.Params) {
	for range n {
		p = append(p, percent.Param{Name: r.name(), Value: r.text(r.size() % 160)})
	}
	return p
}

// query returns n pieces of every shape. Half the queries have no faults.
func (r random) query(n int, raw bool) string {
	valid := r.IntN(2) == 0
	return r.join(n, func() string {
		name, value := subjects[2].model.encode(r.name()), r.escaped(r.size()%50, raw)
		if valid {
			value = subjects[r.IntN(5)].model.encode(r.text(r.size() % 50))
		}
		return r.pick(name+"="+value, name+"="+value, name, value, "%61="+value, "") + r.pick("&", "&", "&", "")
	})
}

// readShared returns a public test file. They are kept beside the repository,
// and the test is skipped without them.
func readShared(t *testing.T, name string) []byte {
	t.Helper()
	dir := filepath.Join("..", "shared", "data")
	if _, err := os.Stat(dir); err != nil {
		t.Skip("no public test files in ", dir)
	}
	return must(os.ReadFile(filepath.Join(dir, name)))
}

func sharedJSON[T any](t *testing.T, name string) []T {
	t.Helper()
	return jsonRows[T](t, readShared(t, name))
}

func jsonRows[T any](t *testing.T, data []byte) (rows []T) {
	t.Helper()
	if err := json.Unmarshal(data, &rows); err != nil || len(rows) == 0 {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	return rows
}

func toArrays(p percent.Params) [][2]string {
	arrays := [][2]string{}
	for _, pair := range p {
		arrays = append(arrays, [2]string{pair.Name, pair.Value})
	}
	return arrays
}

// needProgram skips a test whose program is not installed, except in CI.
func needProgram(t *testing.T, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		skipUnlessCI(t, err)
	}
}

func skipUnlessCI(t *testing.T, lack error) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal("CI needs it: ", lack)
	}
	t.Skip(lack)
}

// An answer is what a function is known to give for an input.
type answer struct {
	f        call
	in, want string
	failure  failure
}

func checkAnswers(t *testing.T, answers []answer) {
	t.Helper()
	for i, c := range answers {
		if got, err := c.f(c.in); got != c.want || failureOf(t, err) != c.failure {
			t.Errorf("case %d: %q gives %q, %v, want %q, %v", i, c.in, got, err, c.want, c.failure)
		}
	}
}
