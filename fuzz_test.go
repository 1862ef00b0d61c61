package percent_test

import (
	"strings"
	"testing"

	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
)

// fuzzEncodings fuzzes check with an input and a seed for [derive].
func fuzzEncodings(f *testing.F, check func(t testing.TB, s Subject, in string)) {
	for seed := range uint64(32) {
		r := NewRand(seed)
		f.Add(seed, r.Escaped(r.Size()%200, true))
	}
	f.Fuzz(func(t *testing.T, seed uint64, in string) { check(t, Derive(seed), in) })
}

func FuzzRoundTrip(f *testing.F) {
	fuzzEncodings(f, func(t testing.TB, derived Subject, in string) {
		checkRoundTrip(t, derived, in)
		for _, s := range Subjects {
			checkRoundTrip(t, s, in)
		}
	})
}

func FuzzEncode(f *testing.F) { fuzzEncodings(f, checkEncode) }

func FuzzDecode(f *testing.F) { fuzzEncodings(f, checkDecode) }

// FuzzPieces moves the input across the place where a long one is cut.
func FuzzPieces(f *testing.F) {
	fuzzEncodings(f, func(t testing.TB, s Subject, in string) {
		checkDecode(t, s, "%20"+strings.Repeat("a", 8189-len(in)/2%8000)+in)
	})
}

// FuzzRuns puts the input between long runs of escapes, which have a loop of their own.
func FuzzRuns(f *testing.F) {
	fuzzEncodings(f, func(t testing.TB, s Subject, in string) {
		run := strings.Repeat("%D0%B6", 2+len(in)%40)
		checkDecode(t, s, run+in[:len(in)/2]+run+in[len(in)/2:])
	})
}

func FuzzStreams(f *testing.F) {
	f.Add(uint64(0), uint64(0), "a%E2%82%AC%F0%9F%92%zz")
	f.Add(uint64(2), uint64(1), "a+\xe2\x82%AC%%41%F0%9F%92")
	f.Fuzz(func(t *testing.T, seed, cuts uint64, in string) { checkStreams(t, Derive(seed), in, cuts) })
}

func FuzzParseQuery(f *testing.F) { fuzzEncodings(f, checkParse) }

func FuzzParams(f *testing.F) {
	fuzzEncodings(f, func(t testing.TB, derived Subject, in string) {
		fields := strings.Split(in, "a")
		p := percent.NewParams(fields[:len(fields)&^1]...)
		checkWrite(t, derived, p)
		for _, s := range Subjects {
			checkWrite(t, s, p)
		}
	})
}

func FuzzEditors(f *testing.F) {
	f.Add("/p?%61=1&b&&a=2&c=%zz+#f?a", "a", "&=#", "b")
	f.Fuzz(func(t *testing.T, rawURL, name, value, other string) {
		checkEditors(t, rawURL, percent.NewParams(name, value, other, name, name, other))
	})
}

func FuzzRawQuery(f *testing.F) {
	f.Add("%61=1,%2C+&b&&a=%FF,#&a=", "a")
	f.Fuzz(func(t *testing.T, query, name string) { checkRawQueryReads(t, query, name) })
}

func FuzzBuilders(f *testing.F) {
	f.Add("https://h/a%2Fb?q=1#f", "../x", "&=#")
	f.Add("/", "/evil.example", "\\")
	f.Add(" https://h/café |\n", "a/b", "c.d")
	f.Fuzz(func(t *testing.T, base, a, b string) { checkBuilders(t, base, a, b) })
}

func FuzzSplitPath(f *testing.F) {
	f.Add("/a%2Fb//%C3%A9/%C3/%A9")
	f.Fuzz(func(t *testing.T, path string) { checkSplitPath(t, path) })
}

// FuzzFormatURL varies the pattern by a seed, so that its structure is known.
func FuzzFormatURL(f *testing.F) {
	for seed := range uint64(16) {
		f.Add(seed, "a/b", "c&d=#", "e")
	}
	f.Fuzz(func(t *testing.T, seed uint64, a, b, c string) {
		r := NewRand(seed)
		CheckFormatted(t, r.FormatCase(func() string { return r.Pick(a, b, c) }))
		checkServeMux(t, a, b)
	})
}

func FuzzNormalizeAndDisplay(f *testing.F) {
	f.Add("http://[::1]\\a b/%2f%%4é%41%")
	f.Add(" %6Aavascript:%E2%80%AE%c3%a9[#a#\n")
	f.Fuzz(func(t *testing.T, rawURL string) {
		checkNormalize(t, rawURL)
		checkDisplay(t, rawURL)
	})
}

func FuzzRedactURL(f *testing.F) {
	for seed := range uint64(16) {
		f.Add(seed, "a:b/c", "@d?e#")
	}
	f.Fuzz(func(t *testing.T, seed uint64, before, after string) { checkRedact(t, NewRand(seed), before, after) })
}

func FuzzRedactError(f *testing.F) {
	f.Add(`a 5" disk \"`, "h/?a=b c")
	f.Add("parse \"x\n", "https://u:p@h/#")
	f.Fuzz(func(t *testing.T, text, rawURL string) { checkRedactError(t, text, rawURL) })
}

func FuzzIsLocalURL(f *testing.F) {
	f.Add("/a#/../%2Fh/|?\\")
	f.Fuzz(func(t *testing.T, rawURL string) { CheckLocal(t, rawURL) })
}

func fuzzCharsets(f *testing.F, check func(t testing.TB, c *percent.Charset, s Subject, in string)) {
	for i := range legacyCharsets {
		f.Add(uint8(i), uint64(i), "a&b=包 ¥ｶé€😀\x1b%83J%1B$B0!%81%30%81%30%8F%A2\xff")
	}
	f.Fuzz(func(t *testing.T, charset uint8, seed uint64, in string) {
		check(t, legacyCharsets[int(charset)%len(legacyCharsets)], Derive(seed), in)
	})
}

func FuzzCharsetEncode(f *testing.F) { fuzzCharsets(f, checkCharsetEncode) }

func FuzzCharsetDecode(f *testing.F) { fuzzCharsets(f, checkCharsetDecode) }

func FuzzLegacy(f *testing.F) {
	f.Add("%E9%u20ac%uD83D%uDE00%uD83D é\xff%u12")
	f.Fuzz(func(t *testing.T, in string) { checkLegacy(t, in) })
}
