package inspect

import (
	"testing"
	"unicode"
)

func TestOneLineEscapesEveryControl(t *testing.T) {
	for r := range rune(0x3000) {
		if isEscaped := OneLine(string(r)) != string(r); isEscaped != unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			t.Errorf("%U is written as %q", r, OneLine(string(r)))
		}
	}
}

func TestVisible(t *testing.T) {
	for text, want := range map[string]string{
		"❤\ufe0f ❤\ufe0f\u200d🔥 می\u200cرود": "❤\ufe0f ❤\ufe0f\u200d🔥 می\u200cرود",
		"a\u200db\ufe0f é\ufe0f\ufe0f":       `a\u200db\ufe0f é` + "\ufe0f" + `\ufe0f`,
		"\u202e\u00a0\u2800\x1b\xff\\":       `\u202e\u00a0\u2800\x1b\xff\\`,
	} {
		if got := Visible(text); got != want {
			t.Errorf("Visible(%+q) = %+q, want %+q", text, got, want)
		}
	}
	const text = "a\\\t\n\x1b\u202e\u00a0"
	if got := Harmless(text); got != "a\\\t\n\\x1b\\u202e\u00a0" {
		t.Errorf("Harmless gives %+q", got)
	}
	if got := OneLine(text); got != "a\\\\t\\n\\x1b\\u202e\u00a0" {
		t.Errorf("OneLine gives %+q", got)
	}
}
