package percent_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent"
)

func TestDisplayCases(t *testing.T) {
	checkRewrites(t, percent.DisplayURI, map[string]string{
		"/%C5%BElu%C5%A5%20%2541%E2%80%AE%E9":         "/žluť%20%2541%E2%80%AE%E9",
		"https://%D0%B0pple.é/%d0%b0?%F0%9F%8D%B5#é":  "https://%D0%B0pple.é/а?🍵#é",
		"https://a\u202eb\xff 5%\\x":                  "https://a%E2%80%AEb%FF%205%25/x",
		"/\u00a0\u3000\u200b\u3164\u2800\ufe0f\u0085": "/%C2%A0%E3%80%80%E2%80%8B%E3%85%A4%E2%A0%80%EF%B8%8F%C2%85",
		"//[u]@\ufffd/%EF%BF%BC\ufffd":                "//%5Bu%5D@%EF%BF%BD/%EF%BF%BC%EF%BF%BD",
		"/%E2%82%C3%A9%A9%41%ED%A0%80%EE%80%80":       "/%E2%82é%A9%41%ED%A0%80%EE%80%80",
	})
}

// hasHidden reports whether s has bad text, a control, a format character or a space other than U+0020.
func hasHidden(s string) bool {
	return !utf8.ValidString(s) || strings.ContainsFunc(s, func(r rune) bool { return r != ' ' && unicode.In(r, unicode.C, unicode.Z) })
}

func checkDisplay(t testing.TB, rawURL string) {
	t.Helper()
	got := percent.DisplayURI(rawURL)
	if percent.DisplayURI(got) != got || percent.NormalizeURI(got) != percent.NormalizeURI(rawURL) || hasHidden(got) || strings.Contains(got, " ") {
		t.Fatalf("DisplayURI(%q) = %q and then %q", rawURL, got, percent.DisplayURI(got))
	}
	// Whatever comes before it, a letter after the host is shown.
	if got := percent.DisplayURI(rawURL + "?%C5%BE"); !strings.HasSuffix(got, "?ž") {
		t.Fatalf("DisplayURI leaves a letter escaped in %q", got)
	}
}

func TestDisplayURI(t *testing.T) {
	for seed := range trials(10000) {
		checkDisplay(t, newRand(seed).rawURL())
	}
}

func TestNodeDisplayURI(t *testing.T) { checkSameInBrowser(t, percent.DisplayURI) }

// Node's Unicode tables say which characters are ignorable, and so must stay escaped.
func TestNodeInvisibleCharacters(t *testing.T) {
	inputs := allScalars()
	if testing.Short() {
		inputs = inputs[:300]
	}
	for _, hidden := range askNode[string](t, `s => s.replace(/[^\p{Default_Ignorable_Code_Point}\p{White_Space}\p{Bidi_Control}]/gu, "")`, inputs) {
		if rawURL := "/" + rfc3986.encode(hidden); percent.DisplayURI(rawURL) != rawURL {
			t.Errorf("%s is shown as %+q", rawURL, percent.DisplayURI(rawURL))
		}
	}
}
