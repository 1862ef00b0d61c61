package inspect

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/percent/percent/internal/charset"
)

func TestEveryCharsetIsListedOnce(t *testing.T) {
	var want []string
	for _, c := range charset.All() {
		want = append(want, c.Name())
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(CharsetNames()))); diff != "" {
		t.Error(diff)
	}
}

func TestReadings(t *testing.T) {
	readingsOf := func(text, charset string) map[string][]string {
		parts, _ := Parts(text, Typed, mustLookUp(charset))
		found := make(map[string][]string)
		for _, r := range parts[0].Readings(mustLookUp(charset)) {
			if found[r.Text] != nil {
				t.Errorf("%q is read as %q twice", text, r.Text)
			}
			found[r.Text] = r.Charsets
		}
		return found
	}
	for _, c := range []struct {
		text, charset, reading string
		in                     []string
	}{
		{"q=%83J%83%81%83%89+1", "utf-8", "カメラ 1", []string{"Shift_JIS"}},
		{"%F7%E0%E9", "utf-8", "чай", []string{"windows-1251"}},
		{"%F7%E0%E9", "big5", "чай", []string{"windows-1251"}},
		{"caf%E9", "utf-8", "café", []string{"windows-1252", "windows-1250", "ISO-8859-2", "windows-1254", "windows-1257", "windows-1256"}},
		{"q=%2583J%2583%2581%2583%2589", "utf-8", "カメラ", []string{"Shift_JIS"}},
		{"%83J%83%81%83%89=1", "utf-8", "カメラ", []string{"Shift_JIS"}},
		{"th%C3%A9", "sjis", "thé", []string{"UTF-8"}},
	} {
		if got := readingsOf(c.text, c.charset)[c.reading]; !slices.Equal(got, c.in) {
			t.Errorf("%q reads as %q in %q, want %q", c.text, c.reading, got, c.in)
		}
	}
	if diff := cmp.Diff(map[string][]string{"あ": {"ISO-2022-JP"}}, readingsOf("%1B%24B%24%22%1B%28B", "utf-8")); diff != "" {
		t.Error(diff)
	}
	if got := len(readingsOf("caf%C3%A9", "utf-8")) + len(readingsOf("%83J", "sjis")) + len(readingsOf("100%25face", "utf-8")); got != 0 {
		t.Errorf("valid text has %d other readings", got)
	}
}
