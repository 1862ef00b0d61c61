package vet_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/percent/percent/internal/pattern"
	"github.com/percent/percent/vet"
	"golang.org/x/tools/go/analysis/analysistest"
)

const declarations = `package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/percent/percent"
)

type (
	text          string
	bytes         []byte
	small         uint8
	enum          int
	stringer      struct{}
	byPointer     struct{}
	pointerNumber int
	marshaler     struct{}
	byAddress     struct{}
	embeds        struct{ *byPointer }
	wrongString   struct{}
	params        percent.Params
	texts         []string
)

func (enum) String() string                     { return "name" }
func (stringer) String() string                 { return "1" }
func (*byPointer) String() string               { return "1" }
func (*pointerNumber) String() string           { return "1" }
func (marshaler) MarshalText() ([]byte, error)  { return []byte("1"), nil }
func (*byAddress) MarshalText() ([]byte, error) { return []byte("1"), nil }
func (wrongString) String(int) string           { return "1" }
func (texts) String() string                    { return "1" }

func to[T any](v T) *T            { return &v }
func slice[T any](v T) []T        { return []T{v} }
func array[T any](v T) [1]T       { return [1]T{v} }
func table[T any](v T) map[string]T { return map[string]T{"k": v} }

var _, _, _, _ = net.IP{}, http.Header{}, url.URL{}, time.Time{}

func check(_ string, err error) { fmt.Println(errors.Is(err, percent.ErrBadPattern)) }

func main() {
`

var values = strings.Fields(`"1" 1 1.5 true 1i 'a' byte(1) uintptr(1) text("1") bytes("1") small(1) enum(1) time.Second stringer{} byPointer{}
	pointerNumber(1) marshaler{} byAddress{} embeds{} wrongString{} struct{}{} func(){} net.IPv6loopback time.Time{} url.URL{Path:"1"}
	params{{}} percent.Param{} url.Values{} http.Header{} texts{"1"} map[text]string{} map[string]text{}`)

// randomCall returns a call in which one argument has a random type, and the others fit.
func randomCall(r *rand.Rand) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	placeholder := func() string {
		return pick("{x}", "{x}", "{x}", "{x}", "{x}", "{x}", "{x,}", "{x...}", "{x?}", "{x,?}", "{x...?}")
	}
	text := pick("/a", "/a", "{base}", "https://h", "https://"+placeholder(), "a") + pick("", "/"+placeholder(), "/"+placeholder()+pick("", "/", ":x", "{$}", "/b", "/b", "{")) +
		pick("", "?k="+placeholder(), "?k="+placeholder(), "?"+pick("{x...}", placeholder()), "#"+placeholder())

	args := []string{`"1"`}
	if p, err := pattern.Parse(text); err == nil && r.IntN(20) > 0 {
		args = nil
		for _, placeholder := range p.Placeholders {
			fitting := map[pattern.Shape]string{pattern.Slice: `slice("1")`, pattern.Params: `table("1")`}
			args = append(args, cmp.Or(fitting[placeholder.Takes], `"1"`))
		}
	}
	if len(args) > 0 {
		value := pick(values...)
		for range r.IntN(2) + r.IntN(2)*r.IntN(2) {
			value = pick("to", "to", "slice", "slice", "array", "table") + "(" + value + ")"
		}
		args[r.IntN(len(args))] = value
	}
	return fmt.Sprintf("check(percent.FormatURL(%q, %s))", text, strings.Join(args, ", "))
}

// The analyzer reports a call exactly when it gives ErrBadPattern.
func TestAgreementWithFormatURL(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	calls := make([]string, 6000)
	for i := range calls {
		calls[i] = randomCall(r)
	}
	dir := newModule(t)
	program := filepath.Join(dir, "agree", "main.go")
	writeFile(t, program, declarations+strings.Join(calls, "\n")+"\n}\n")

	bad := 0
	for i, isBad := range strings.Fields(mustRun(t, dir, "go", "run", "-gcflags=-N -l", "./agree")) {
		if isBad == "true" {
			calls[i] += ` // want "bad pattern"`
			bad++
		}
	}
	if bad < len(calls)/5 || bad > len(calls)*4/5 {
		t.Fatalf("%d of %d calls are bad, which tests only one side", bad, len(calls))
	}
	writeFile(t, program, declarations+strings.Join(calls, "\n")+"\n}\n")
	analysistest.Run(t, dir, vet.FormatURL, "./agree")
}
