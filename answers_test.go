package percent_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
)

// readShared returns a public test file. They are kept beside the repository,
// and the test is skipped without them.
func readShared(t *testing.T, name string) []byte {
	t.Helper()
	dir := filepath.Join("..", "shared", "data")
	if _, err := os.Stat(dir); err != nil {
		t.Skip("no public test files in ", dir)
	}
	return Must(os.ReadFile(filepath.Join(dir, name)))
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

// An answer is what a function is known to give for an input.
type answer struct {
	f        Call
	in, want string
	failure  Failure
}

func checkAnswers(t *testing.T, answers []answer) {
	t.Helper()
	for i, c := range answers {
		if got, err := c.f(c.in); got != c.want || FailureOf(t, err) != c.failure {
			t.Errorf("case %d: %q gives %q, %v, want %q, %v", i, c.in, got, err, c.want, c.failure)
		}
	}
}

func TestComponentAnswers(t *testing.T) {
	checkAnswers(t, []answer{
		{Infallible(percent.EncodeURIComponent), "A&B/2024 €", "A%26B%2F2024%20%E2%82%AC", Failure{}},
		{Infallible(percent.EncodeURIComponent), "green tea/hot", "green%20tea%2Fhot", Failure{}},
		{Infallible(percent.EncodeURIComponent), "don't (ever)! *~ 1+1", "don't%20(ever)!%20*~%201%2B1", Failure{}},
		{Infallible(percent.EncodeURIComponent), "r&d=2+2", "r%26d%3D2%2B2", Failure{}},
		{Infallible(percent.EncodeURIComponent), "..", "..", Failure{}},
		{Infallible(percent.EncodeURIComponent), "x%2Fy %41", "x%252Fy%20%2541", Failure{}},
		{Infallible(percent.EncodeURIComponent), "p w@:/#+%", "p%20w%40%3A%2F%23%2B%25", Failure{}},
		{Infallible(percent.EncodeURIComponent), "\xff\xc3", "%FF%C3", Failure{}},
		{percent.DecodeURIComponent, "a+b%2Bc", "a+b+c", Failure{}},
		{percent.DecodeURIComponent, "15%", "", Failure{Err: percent.ErrBadEscape, Offset: 2}},
		{percent.DecodeURIComponent, "%E2%82%A", "", Failure{Err: percent.ErrInvalidText, Offset: 0}},
		{percent.DecodeURIComponent, "a%ED%A0%80", "", Failure{Err: percent.ErrInvalidText, Offset: 1}},
		{percent.DecodeURIComponent, "%C0%AF", "", Failure{Err: percent.ErrInvalidText, Offset: 0}},
		{percent.DecodeURIComponent, "ab%C3\xa9", "", Failure{Err: percent.ErrInvalidText, Offset: 2}},
		{percent.Component.Binary().Decode, "%FF\xfe", "\xff\xfe", Failure{}},
	})
}

func TestFormAnswers(t *testing.T) {
	checkAnswers(t, []answer{
		{Infallible(percent.FormEncode), "~* !", "%7E*+%21", Failure{}},
		{Infallible(percent.Form.Escaping(" ").LowerHex().Encode), "a b/", "a%20b%2f", Failure{}},
		{percent.Form.Escaping(" ").Decode, "a+b", "a b", Failure{}},
		{percent.FormDecode, "15%+%zz%41", "15% %zzA", Failure{}},
		{percent.FormDecode, "é%zz%41", "é%zzA", Failure{}},
		{percent.FormDecode, "%C3\xa9", "é", Failure{}},
		{percent.FormDecode, "%EF%BB%BF%EF%BF%BD", "\uFEFF\uFFFD", Failure{}},
		{percent.FormDecode, "a%F0%9F%92", "a\uFFFD", Failure{Err: percent.ErrInvalidText, Offset: 1}},
		{percent.FormDecode, "%ED%A0%80", "\uFFFD\uFFFD\uFFFD", Failure{Err: percent.ErrInvalidText, Offset: 0}},
	})
}

func TestURIAnswers(t *testing.T) {
	checkAnswers(t, []answer{
		{Infallible(percent.EncodeURI), "bin%2F4/10% less?[a]", "bin%252F4/10%25%20less?%5Ba%5D", Failure{}},
		{percent.DecodeURI, "%2f%252F%20%5B", "%2f%2F [", Failure{}},
		{percent.URI.Escaping("/").Decode, "%2F%3F", "/%3F", Failure{}},
	})
}

// TestFieldCases runs inputs of the kinds that public bug reports describe.
// The expected values are from Node 20, the RFCs and the contract of each call.
func TestFieldCases(t *testing.T) {
	causes := map[string]error{
		"ErrBadEscape": percent.ErrBadEscape, "ErrInvalidText": percent.ErrInvalidText,
		"ErrUnmappable": percent.ErrUnmappable, "ErrBadSegment": percent.ErrBadSegment,
	}
	for _, c := range jsonRows[struct {
		Call, Error string
		Input, Want json.RawMessage
	}](t, Must(os.ReadFile("testdata/field-cases.json"))) {
		// The input has one of three shapes, and the other two stay empty.
		var s string
		var params [][2]string
		var in struct{ Charset, Text string }
		json.Unmarshal(c.Input, &s)
		json.Unmarshal(c.Input, &params)
		json.Unmarshal(c.Input, &in)
		var p percent.Params
		for _, param := range params {
			p.Add(param[0], param[1])
		}

		var got string
		var err error
		switch name, _, _ := strings.Cut(c.Call, "("); name {
		case "EncodeURIComponent":
			got = percent.EncodeURIComponent(s)
		case "DecodeURIComponent":
			got, err = percent.DecodeURIComponent(s)
		case "EncodeURI":
			got = percent.EncodeURI(s)
		case "DecodeURI":
			got, err = percent.DecodeURI(s)
		case "RepairURI":
			got = percent.RepairURI(s)
		case "JoinPath":
			got, err = percent.JoinPath("https://example.com/v1/items", s)
		case "Params.Encode":
			got = p.Encode()
		case "Params.Canonical":
			got = p.Canonical()
		case "Charset.Encode":
			got, err = lookup(in.Charset).Encode(percent.Form, in.Text)
		case "Charset.Decode":
			got, err = lookup(in.Charset).Decode(percent.Form, in.Text)
		case "ParseQuery":
			p, err = percent.ParseQuery(s)
		default:
			t.Fatal("unknown call ", c.Call)
		}
		var want string
		var wantPairs [][2]string
		json.Unmarshal(c.Want, &want)
		json.Unmarshal(c.Want, &wantPairs)
		if got != want || c.Call == "ParseQuery" && !cmp.Equal(ToArrays(p), wantPairs) || !errors.Is(err, causes[c.Error]) {
			t.Errorf("%s on %s = %q, %q, %v, want %s, %s", c.Call, c.Input, got, p, err, c.Want, c.Error)
		}
	}
}

func checkLegacy(t testing.TB, in string) {
	t.Helper()
	want, wantFailure := SlowEscape(in)
	if got, err := percent.LegacyEscape(in); got != want || FailureOf(t, err) != wantFailure {
		t.Fatalf("LegacyEscape(%q) = %q, %v, want %q, %v", in, got, err, want, wantFailure)
	}
	want, wantFailure = SlowUnescape(in)
	if got, err := percent.LegacyUnescape(in); got != want || FailureOf(t, err) != wantFailure {
		t.Fatalf("LegacyUnescape(%q) = %q, %v, want %q, %v", in, got, err, want, wantFailure)
	}
}

func TestLegacy(t *testing.T) {
	for seed := range Trials(3000) {
		r := NewRand(seed)
		checkLegacy(t, r.Escaped(r.Size(), true))
	}
}

func TestLegacyAllocs(t *testing.T) {
	clean, escapes := strings.Repeat("a", 1000), strings.Repeat("%41", 5000)
	checkAllocs(t, "escape and unescape of clean text", 0, func() { sink = Must(percent.LegacyUnescape(Must(percent.LegacyEscape(clean)))) })
	checkAllocs(t, "unescape of a stray %", 0, func() { sink = Must(percent.LegacyUnescape("5%")) })
	checkAllocs(t, "a long unescape", 2, func() { sink = Must(percent.LegacyUnescape(escapes)) })
}

func TestLegacyAnswers(t *testing.T) {
	checkAnswers(t, []answer{
		{percent.LegacyEscape, "é €😀~@", "%E9%20%u20AC%uD83D%uDE00%7E@", Failure{}},
		{percent.LegacyEscape, "a\xf0\x9f\x92", "a%uFFFD", Failure{Err: percent.ErrInvalidText, Offset: 1}},
		{percent.LegacyUnescape, "%E9%u20ac%uD83D%uDE00%u12%", "é€😀%u12%", Failure{}},
		{percent.LegacyUnescape, "a%uD83D%41", "a\uFFFDA", Failure{Err: percent.ErrInvalidText, Offset: 1}},
	})
}
