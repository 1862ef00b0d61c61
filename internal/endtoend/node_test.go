package endtoend_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/percent/percent"
	"github.com/percent/percent/internal/codec"
	. "github.com/percent/percent/internal/testkit"
)

// nodePrelude works around Node's URLSearchParams, which corrupts raw
// non-ASCII text beside a bad escape, and drops a leading ?.
const nodePrelude = `
const parse = q => new URLSearchParams("?" + q.replace(/[^\0-\x7f]+/g, encodeURIComponent));
const attempt = (f, s) => { try { return f(s) } catch { return "throws" } };
`

// askNode returns what the JavaScript function f gives for each input.
func askNode[Out, In any](t *testing.T, f string, inputs []In) []Out {
	t.Helper()
	needProgram(t, "node")
	cmd := exec.Command("node", "-e", nodePrelude+
		`process.stdout.write(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(`+f+`)))`)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(Must(json.Marshal(inputs))), os.Stderr
	var outputs []Out
	if err := json.Unmarshal(Must(cmd.Output()), &outputs); err != nil || len(outputs) != len(inputs) {
		t.Fatalf("node gave %d answers to %d inputs: %v", len(outputs), len(inputs), err)
	}
	return outputs
}

// allScalars returns every Unicode scalar value, in strings of a few hundred.
func allScalars() (all []string) {
	var b strings.Builder
	for r := range rune(unicode.MaxRune + 1) {
		if !utf16.IsSurrogate(r) {
			b.WriteRune(r)
		}
		if r%251 == 250 || r == unicode.MaxRune {
			all = append(all, b.String())
			b.Reset()
		}
	}
	return all
}

func TestNodeEncoders(t *testing.T) {
	inputs := allScalars()
	if testing.Short() {
		inputs = inputs[:300]
	}
	for seed := range Trials(2000) {
		r := NewRand(seed)
		inputs = append(inputs, r.Text(r.Size()))
	}
	encoders := []Call{Infallible(percent.EncodeURIComponent), Infallible(percent.EncodeURI), Infallible(percent.FormEncode), percent.LegacyEscape}
	decoders := []Call{percent.DecodeURIComponent, percent.DecodeURI, percent.FormDecode, percent.LegacyUnescape}
	answers := askNode[[4]string](t, `s => [encodeURIComponent(s), encodeURI(s), new URLSearchParams([["", s]]).toString().slice(1), escape(s)]`, inputs)
	EachLevel(func(level codec.Level) {
		for i, in := range inputs {
			for k, want := range answers[i] {
				if got, err := encoders[k](in); got != want || err != nil {
					t.Fatalf("%s: encoder %d on %q = %q, %v; Node gives %q", level, k, in, got, err, want)
				}
				if got, err := decoders[k](want); got != in || err != nil {
					t.Fatalf("%s: decoder %d on Node's %q = %q, %v, want %q", level, k, want, got, err, in)
				}
			}
		}
	})
}

func TestNodeDecoders(t *testing.T) {
	var inputs []string
	for seed := range Trials(10000) {
		r := NewRand(seed)
		inputs = append(inputs, r.Escaped(r.Size()%200, false))
	}
	// JSON carries a lone surrogate, which Go then reads as U+FFFD.
	answers := askNode[[4]string](t, `s => [attempt(decodeURIComponent, s), attempt(decodeURI, s),
		parse("k=" + s.replaceAll("&", "%26")).get("k"), unescape(s)]`, inputs)
	orThrows := func(s string, err error) string {
		if err != nil {
			return "throws"
		}
		return s
	}
	EachLevel(func(level codec.Level) {
		for i, in := range inputs {
			got := [4]string{orThrows(percent.DecodeURIComponent(in)), orThrows(percent.DecodeURI(in))}
			got[2], _ = percent.FormDecode(in)
			got[3], _ = percent.LegacyUnescape(in)
			if got != answers[i] {
				t.Fatalf("%s: decoding %q (-Node +got):\n%s", level, in, cmp.Diff(answers[i], got))
			}
		}
	})
}

func TestNodeBrowserSets(t *testing.T) {
	// The URL parser strips tabs and newlines, and each of \ # ? ends some part.
	// Node 20 leaves ^ in a path, where the standard now escapes it.
	var inputs []string
	for c := range rune(0x100) {
		if !strings.ContainsRune("\t\n\r\\#?^", c) {
			inputs = append(inputs, "a"+string(c)+"z")
		}
	}
	answers := askNode[[3]string](t, `s => { const u = new URL("https://h/" + s + "?" + s + "#" + s);
		return [u.pathname, u.search, u.hash].map(part => part.slice(1)) }`, inputs)
	for i, in := range inputs {
		if got := [3]string{percent.BrowserPath.Encode(in), percent.BrowserQuery.Encode(in), percent.BrowserFragment.Encode(in)}; got != answers[i] {
			t.Errorf("%q gives %q; Node gives %q", in, got, answers[i])
		}
	}
}

func TestNodeParams(t *testing.T) {
	type script struct {
		Query string
		Edits [][3]string // method, name, value
	}
	var scripts []script
	for seed := range Trials(4000) {
		r := NewRand(seed)
		s := script{r.Query(r.IntN(30), false), [][3]string{}}
		for range r.IntN(3) * r.IntN(6) {
			s.Edits = append(s.Edits, [3]string{r.Pick("append", "set", "delete", "sort"), r.Name(), r.Text(r.IntN(5))})
		}
		scripts = append(scripts, s)
	}
	type answer struct {
		Pairs   [][2]string
		Encoded string
	}
	answers := askNode[answer](t, `s => { const p = parse(s.Query);
		for (const [method, name, value] of s.Edits) method == "delete" ? p.delete(name) : p[method](name, value);
		return {Pairs: [...p], Encoded: p.toString()} }`, scripts)
	for i, s := range scripts {
		p, _ := percent.ParseQuery(s.Query)
		for _, edit := range s.Edits {
			switch edit[0] {
			case "append":
				p.Add(edit[1], edit[2])
			case "set":
				p.Set(edit[1], edit[2])
			case "delete":
				p.Delete(edit[1])
			case "sort":
				p.Sort()
			}
		}
		if diff := cmp.Diff(answers[i], answer{ToArrays(p), p.Encode()}); diff != "" {
			t.Fatalf("%q (-Node +got):\n%s", s, diff)
		}
	}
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
