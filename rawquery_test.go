package percent_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
	"github.com/percent/percent/internal/workload"
)

// The editing methods are also compared with a reference by checkEditors.
func TestRawQueryCases(t *testing.T) {
	const q = percent.RawQuery(" ?t=x&color=#fff&n=1\t ")
	dropColor := func(p percent.Param) (string, bool) { return p.Value, p.Name != "color" }
	got := []percent.RawQuery{
		q.Setting(percent.NewParams("n", "2")), q.Adding(percent.NewParams("a", "#")), q.Deleting("n", "t"), q.Rewriting(dropColor),
		percent.RawQuery("").Adding(percent.NewParams("a", "")), percent.RawQuery("a").Deleting("a"),
	}
	want := []percent.RawQuery{" ?t=x&color=#fff&n=2", q + "&a=%23", " ?t=x&color=#fff", " ?t=x&n=1\t ", "a=", ""}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if got := Must(q.Get("color")); got != "#fff" {
		t.Errorf("the color is %q", got)
	}
	if got := Must(percent.RawQuery("w=a%2Cb,c+d&x=%FF&w=&w=e").GetList("w")); !slices.Equal(got, []string{"a,b", "c d", "e"}) {
		t.Errorf("the list is %q", got)
	}
	checkMessages(t, map[string]error{
		`invalid text "%FE" at offset 8 in the value of parameter 2: not valid UTF-8; check the charset of the input`: ErrorOf(percent.RawQuery("a=%FF&b=%FE").Get("b")),
	})
}

func checkRawQueryReads(t testing.TB, query, name string) {
	t.Helper()
	form := Subjects[2].Model
	var first, sent string
	var items []string
	var firstFault, listFailure Failure
	found, offset := false, 0
	for _, piece := range strings.Split(query, "&") {
		rawName, value, _ := strings.Cut(piece, "=")
		if decoded, _ := FormBinary.Decode(rawName); piece != "" && decoded == name {
			at := offset + len(rawName) + 1
			if !found {
				sent = value
				first, firstFault = form.Decode(value)
				if firstFault.Err != nil {
					firstFault.Offset += int64(at)
				}
			}
			for _, escaped := range strings.Split(value, ",") {
				item, f := form.Decode(escaped)
				if f.Err != nil {
					listFailure = listFailure.Or(f.Err, at+int(f.Offset))
				}
				at += len(escaped) + 1
				if value != "" {
					items = append(items, item)
				}
			}
			found = true
		}
		offset += len(piece) + 1
	}
	q := percent.RawQuery(query)
	if got, err := q.Get(name); got != first || FailureOf(t, err) != firstFault || q.Has(name) != found {
		t.Fatalf("in %q, %q is %q, %v, and Has says %v; want %q, %v", q, name, got, err, q.Has(name), first, firstFault)
	}
	if got := q.GetEscaped(name); got != sent {
		t.Fatalf("in %q, %q was sent as %q, want %q", query, name, got, sent)
	}
	if got, err := q.GetList(name); !slices.Equal(got, items) || FailureOf(t, err) != listFailure {
		t.Fatalf("in %q, %q lists %q, %v, want %q, %v", q, name, got, err, items, listFailure)
	}
}

func TestRawQueryReads(t *testing.T) {
	for seed := range Trials(4000) {
		r := NewRand(seed)
		checkRawQueryReads(t, strings.ReplaceAll(r.Query(r.IntN(12), true), "0", ","), r.Name())
	}
}

func TestRawQueryAllocs(t *testing.T) {
	const q = percent.RawQuery("a+b=%41&%6B=plain&c=%20")
	checkAllocs(t, "Get", 0, func() { sink, _ = q.Get("k") })
	checkAllocs(t, "Get of an escaped value", 1, func() { sink, _ = q.Get("a b") })
	checkAllocs(t, "Has", 0, func() { q.Has("z") })
}

func BenchmarkRawQueryGet(b *testing.B) {
	type input struct {
		u    *url.URL
		name string
	}
	s := workload.NewSource()
	versus(b, workload.Map(queries(), func(q string) input {
		return input{&url.URL{RawQuery: q}, Must(percent.ParseQuery(q))[s.IntN(12)].Name}
	}),
		func(in input) string { return Must(percent.RawQuery(in.u.RawQuery).Get(in.name)) },
		func(in input) string { return in.u.Query().Get(in.name) })
}
