package percent_test

import (
	"strings"
	"testing"

	"github.com/percent/percent"
)

func checkLegacy(t testing.TB, in string) {
	t.Helper()
	want, wantFailure := slowEscape(in)
	if got, err := percent.LegacyEscape(in); got != want || failureOf(t, err) != wantFailure {
		t.Fatalf("LegacyEscape(%q) = %q, %v, want %q, %v", in, got, err, want, wantFailure)
	}
	want, wantFailure = slowUnescape(in)
	if got, err := percent.LegacyUnescape(in); got != want || failureOf(t, err) != wantFailure {
		t.Fatalf("LegacyUnescape(%q) = %q, %v, want %q, %v", in, got, err, want, wantFailure)
	}
}

func TestLegacy(t *testing.T) {
	for seed := range trials(3000) {
		r := newRand(seed)
		checkLegacy(t, r.escaped(r.size(), true))
	}
}

func TestLegacyAllocs(t *testing.T) {
	clean, escapes := strings.Repeat("a", 1000), strings.Repeat("%41", 5000)
	checkAllocs(t, "escape and unescape of clean text", 0, func() { sink = must(percent.LegacyUnescape(must(percent.LegacyEscape(clean)))) })
	checkAllocs(t, "unescape of a stray %", 0, func() { sink = must(percent.LegacyUnescape("5%")) })
	checkAllocs(t, "a long unescape", 2, func() { sink = must(percent.LegacyUnescape(escapes)) })
}

func TestLegacyAnswers(t *testing.T) {
	checkAnswers(t, []answer{
		{percent.LegacyEscape, "é €😀~@", "%E9%20%u20AC%uD83D%uDE00%7E@", failure{}},
		{percent.LegacyEscape, "a\xf0\x9f\x92", "a%uFFFD", failure{percent.ErrInvalidText, 1}},
		{percent.LegacyUnescape, "%E9%u20ac%uD83D%uDE00%u12%", "é€😀%u12%", failure{}},
		{percent.LegacyUnescape, "a%uD83D%41", "a\uFFFDA", failure{percent.ErrInvalidText, 1}},
	})
}
