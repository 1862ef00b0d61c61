// Package workload makes the inputs of the benchmarks, both for go test -bench and for the program in bench.
package workload

import (
	"encoding/base64"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/percent/percent"
)

// workloadSize is large enough that a branch predictor cannot learn the inputs.
const workloadSize = 512 << 10

// A Source makes seeded inputs.
type Source struct{ *rand.Rand }

// Seed is the seed of every Source. To check that a change is not tuned to its inputs, measure it with another seed.
var Seed = flag.Uint64("seed", 1, "seed of the benchmarks' inputs")

// NewSource returns a Source that starts from [Seed].
func NewSource() Source { return Source{rand.New(rand.NewPCG(*Seed, 0))} }

// Make returns inputs from next until they add up to workloadSize.
func Make(next func(Source) string) (inputs []string) {
	src := NewSource()
	for size := 0; size < workloadSize; {
		s := strings.Clone(next(src))
		inputs = append(inputs, s)
		size += len(s)
	}
	return inputs
}

// Map returns f of each input.
func Map[T, U any](inputs []T, f func(T) U) []U {
	out := make([]U, len(inputs))
	for i, in := range inputs {
		out[i] = f(in)
	}
	return out
}

var testdata = sync.OnceValue(func() string {
	dir := must(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "golang.org/x/text").Output())
	return filepath.Join(strings.TrimSpace(string(dir)), "encoding", "testdata")
})

// prose returns one of the public-domain texts that come with x/text, on one line.
func prose(name string) func() string {
	return sync.OnceValue(func() string {
		text := string(must(os.ReadFile(filepath.Join(testdata(), name+"-utf-8.txt"))))
		_, text, _ = strings.Cut(text, "\n--------\n") // the header is English
		return strings.Join(strings.Fields(text), " ")
	})
}

var (
	// These functions return prose in several languages.
	French             = prose("candide")
	Japanese           = prose("rashomon")
	SimplifiedChinese  = prose("sunzi-bingfa-simplified")
	TraditionalChinese = prose("sunzi-bingfa-traditional")
	Korean             = prose("unsu-joh-eun-nal")
)

func (s Source) Between(lo, hi int) int { return lo + s.IntN(hi-lo+1) }

// Excerpt returns about n bytes of whole characters, in runs from random places in text.
func (s Source) Excerpt(text string, n int) string {
	var b strings.Builder
	for n > 0 {
		run := min(n, 200)
		start := s.IntN(len(text) - run)
		b.WriteString(strings.ToValidUTF8(text[start:start+run], ""))
		n -= run
	}
	return b.String()
}

func (s Source) NonLatin(n int) string {
	return s.Excerpt([]func() string{Japanese, SimplifiedChinese, Korean}[s.IntN(3)](), n)
}

// Accented returns a French phrase with at least one accent.
func (s Source) Accented(n int) string {
	for {
		if p := s.Excerpt(French(), n); utf8.RuneCountInString(p) < len(p) {
			return p
		}
	}
}

func (s Source) Pick(alphabet string, n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[s.IntN(len(alphabet))]
	}
	return string(b)
}

func (s Source) Token(n int) string {
	return s.Pick("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_", n)
}

func (s Source) Word() string { return s.Pick("abcdefghijklmnopqrstuvwxyz", s.Between(2, 10)) }

func (s Source) Binary(n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = byte(s.Uint32())
	}
	return string(b)
}

func (s Source) Base64(n int) string {
	return base64.StdEncoding.EncodeToString([]byte(s.Binary(n * 3 / 4)))
}

func (s Source) URL() string {
	u := fmt.Sprintf("https://%s.example.com/%s/%s/%d?", s.Word(), s.Word(), s.Word(), s.IntN(1e6))
	for len(u) < 90 {
		u += s.Word() + "=" + s.Token(s.Between(1, 12)) + "&"
	}
	return u[:len(u)-1]
}

func (s Source) JSON(n int) string {
	var b strings.Builder
	for b.WriteString("["); b.Len() < n-40; {
		fmt.Fprintf(&b, `{"id":%d,%q:%q,"tags":[%q,%q]},`, s.IntN(1e6), s.Word(), s.Excerpt(French(), s.Between(5, 40)), s.Word(), s.Word())
	}
	return b.String() + "{}]"
}

// Query returns n parameters with ids, tokens, phrases in several scripts and URLs.
func (s Source) Query(n int) string {
	var p percent.Params
	for range n {
		var value string
		switch s.IntN(8) {
		case 0, 1, 2:
			value = strconv.Itoa(s.IntN(1 << s.Between(3, 24)))
		case 3, 4:
			value = s.Token(s.Between(8, 40))
		case 5:
			value = s.Accented(s.Between(10, 40))
		case 6:
			value = s.NonLatin(s.Between(9, 36))
		case 7:
			value = s.URL()
		}
		p.Add(s.Word(), value)
	}
	return p.Encode()
}

// Name returns what a path might contain: mostly a word or a token, and sometimes a phrase.
func (s Source) Name() string {
	switch s.IntN(6) {
	case 0:
		return "x" + strings.ReplaceAll(s.Accented(s.Between(8, 30)), "/", "")
	case 1:
		return "x" + s.NonLatin(s.Between(6, 24))
	case 2:
		return s.Token(s.Between(8, 32))
	}
	return s.Word()
}

// Fill returns exactly n bytes: whole units while they fit, and then letters.
func (s Source) Fill(n int, unit func(Source) string) string {
	var b strings.Builder
	for misses := 0; misses < 4; {
		if u := unit(s); b.Len()+len(u) <= n {
			b.WriteString(u)
		} else {
			misses++
		}
	}
	return b.String() + s.Pick("ghijklmnop", n-b.Len())
}

// Mixed returns a scrap of text: a word, a sign, or a character or two of some script.
func Mixed(s Source) string {
	switch s.IntN(8) {
	case 0, 1, 2:
		return s.Word()
	case 3, 4:
		return " "
	case 5:
		return s.Pick(`/:?&=,"(){}@+`, 1)
	case 6:
		return string([]rune("éèüñçßжыя")[s.IntN(9)])
	}
	return s.Excerpt(Japanese(), 8)
}

// Broken returns a scrap of a partly escaped URL.
func Broken(s Source) string { return []string{Mixed(s), Mixed(s), "%2F", "%"}[s.IntN(4)] }

// Latin returns a phrase of 10 to 60 bytes.
func Latin(s Source) string { return s.Accented(s.Between(10, 60)) }

// Asian returns a phrase of 15 to 90 bytes.
func Asian(s Source) string { return s.NonLatin(s.Between(15, 90)) }

// JSON returns 1 KB of JSON.
func JSON(s Source) string { return s.JSON(1 << 10) }

// Token returns 16 to 48 bytes that need no escaping.
func Token(s Source) string { return s.Token(s.Between(16, 48)) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
