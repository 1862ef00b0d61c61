package main

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"unicode/utf8"
)

// workloadSize is large enough that a branch predictor cannot learn the inputs.
const workloadSize = 512 << 10

// A source makes seeded inputs.
type source struct{ *rand.Rand }

func newSource() source { return source{rand.New(rand.NewPCG(*seed, 0))} }

// workload returns inputs from next until they add up to workloadSize.
func workload(next func(source) string) (inputs []string) {
	src := newSource()
	for size := 0; size < workloadSize; {
		s := strings.Clone(next(src))
		inputs = append(inputs, s)
		size += len(s)
	}
	return inputs
}

func mapped[T, U any](inputs []T, f func(T) U) []U {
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
	french        = prose("candide")
	japaneseProse = prose("rashomon")
	simplified    = prose("sunzi-bingfa-simplified")
	traditional   = prose("sunzi-bingfa-traditional")
	koreanProse   = prose("unsu-joh-eun-nal")
)

func (s source) between(lo, hi int) int { return lo + s.IntN(hi-lo+1) }

// excerpt returns about n bytes of whole characters, in runs from random places in text.
func (s source) excerpt(text string, n int) string {
	var b strings.Builder
	for n > 0 {
		run := min(n, 200)
		start := s.IntN(len(text) - run)
		b.WriteString(strings.ToValidUTF8(text[start:start+run], ""))
		n -= run
	}
	return b.String()
}

func (s source) nonLatin(n int) string {
	return s.excerpt([]func() string{japaneseProse, simplified, koreanProse}[s.IntN(3)](), n)
}

// accented returns a French phrase with at least one accent.
func (s source) accented(n int) string {
	for {
		if p := s.excerpt(french(), n); utf8.RuneCountInString(p) < len(p) {
			return p
		}
	}
}

func (s source) pick(alphabet string, n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[s.IntN(len(alphabet))]
	}
	return string(b)
}

func (s source) token(n int) string {
	return s.pick("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_", n)
}

func (s source) word() string { return s.pick("abcdefghijklmnopqrstuvwxyz", s.between(2, 10)) }

func (s source) binary(n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = byte(s.Uint32())
	}
	return string(b)
}

func (s source) base64(n int) string {
	return base64.StdEncoding.EncodeToString([]byte(s.binary(n * 3 / 4)))
}

func (s source) url() string {
	u := fmt.Sprintf("https://%s.example.com/%s/%s/%d?", s.word(), s.word(), s.word(), s.IntN(1e6))
	for len(u) < 90 {
		u += s.word() + "=" + s.token(s.between(1, 12)) + "&"
	}
	return u[:len(u)-1]
}

func (s source) json(n int) string {
	var b strings.Builder
	for b.WriteString("["); b.Len() < n-40; {
		fmt.Fprintf(&b, `{"id":%d,%q:%q,"tags":[%q,%q]},`, s.IntN(1e6), s.word(), s.excerpt(french(), s.between(5, 40)), s.word(), s.word())
	}
	return b.String() + "{}]"
}
