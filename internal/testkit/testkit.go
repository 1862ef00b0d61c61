// Package testkit contains what the tests of several packages share: slow, literal
// versions of the standards (slow.go, url.go), and generators of seeded input
// (random.go, format.go). Only tests import it.
package testkit

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/codec"
)

func ErrorOf[T any](_ T, err error) error { return err }

// A Subject is an Encoding and the model that it must agree with.
type Subject struct {
	Name string
	*percent.Encoding
	Model Model
}

var Subjects = []Subject{
	{"Component", percent.Component, Model{Keep: Alnum + "-._~!'()*", Strict: true}},
	{"URI", percent.URI, Model{Keep: Alnum + "-._~!'()*#$&+,/:;=?@", preserve: "#$&+,/:;=?@", Strict: true}},
	{"Form", percent.Form, Model{Keep: Alnum + "-._*", readsPlus: true, writesPlus: true}},
	{"RFC3986", percent.RFC3986, Model{Keep: Alnum + "-._~", Strict: true}},
	{"Path", percent.Path, Model{Keep: Alnum + "-._~/", Strict: true}},
	{"BrowserPath", percent.BrowserPath, Model{Keep: AllBut(" \"#<>?^`{}")}},
	{"BrowserQuery", percent.BrowserQuery, Model{Keep: AllBut(" \"#'<>")}},
	{"BrowserFragment", percent.BrowserFragment, Model{Keep: AllBut(" \"<>`")}},
}

// Derive returns the subject that seed stands for: for a small seed one of the
// package's own, and otherwise one with up to five modifiers applied.
func Derive(seed uint64) Subject {
	s := Subjects[seed%uint64(len(Subjects))]
	if seed < uint64(len(Subjects)) {
		return s
	}
	r := NewRand(seed)
	for range 1 + r.IntN(5) {
		chars := r.Join(r.IntN(4), func() string {
			return r.Pick(" ", "+", "%", "/", "&", "=", "#", "A", "2", string(rune(' '+r.IntN(95))))
		})
		switch r.IntN(6) {
		case 0:
			if s.Model.readsPlus {
				chars = strings.NewReplacer("+", "", " ", "").Replace(chars)
			}
			s.Name += fmt.Sprintf(".Keeping(%q)", chars)
			s.Encoding, s.Model.Keep = s.Keeping(chars), s.Model.Keep+chars
		case 1:
			s.Name += fmt.Sprintf(".Escaping(%q)", chars)
			s.Encoding = s.Escaping(chars)
			for _, c := range chars {
				s.Model.Keep = strings.ReplaceAll(s.Model.Keep, string(c), "")
				s.Model.writesPlus = s.Model.writesPlus && c != ' '
			}
		case 2:
			s.Name, s.Encoding, s.Model.lower = s.Name+".LowerHex()", s.LowerHex(), true
		case 3:
			s.Name, s.Encoding, s.Model.Strict = s.Name+".Strict()", s.Strict(), true
		case 4:
			s.Name, s.Encoding, s.Model.Strict = s.Name+".Lenient()", s.Lenient(), false
		case 5:
			s.Name, s.Encoding, s.Model.Binary = s.Name+".Binary()", s.Binary(), true
		}
	}
	return s
}

// EachLevel calls f once for each set of kernels that this processor can run.
func EachLevel(f func(level codec.Level)) {
	defer codec.SetLevel(codec.Levels()[0])
	for _, level := range codec.Levels() {
		codec.SetLevel(level)
		f(level)
	}
}

func FailureOf(t testing.TB, err error) Failure {
	t.Helper()
	if err == nil {
		return Failure{}
	}
	e, ok := err.(*percent.Error)
	if !ok || !errors.Is(err, e.Err) {
		t.Fatalf("error %#v is not a *percent.Error that unwraps to its cause", err)
	}
	return Failure{e.Err, e.Offset}
}

func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func ToArrays(p percent.Params) [][2]string {
	arrays := [][2]string{}
	for _, pair := range p {
		arrays = append(arrays, [2]string{pair.Name, pair.Value})
	}
	return arrays
}

type Call func(string) (string, error)

func Infallible(f func(string) string) Call {
	return func(s string) (string, error) { return f(s), nil }
}

func CheckRewrites(t *testing.T, rewrite func(string) string, cases map[string]string) {
	t.Helper()
	for in, want := range cases {
		if got := rewrite(in); got != want {
			t.Errorf("%q gives %q, want %q", in, got, want)
		}
	}
}
