package inspect

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCharacters(t *testing.T) {
	for _, c := range []struct {
		charset, text string
		direction     Direction
		want          []Character
	}{
		{"utf-8", "a-~%41%e2%82%ac€%FF~", Encoding | Decoding,
			[]Character{{"~", "7E", "%7E"}, {"A", "41", "%41"}, {"€", "E2 82 AC", "%E2%82%AC"}, {"\xff", "FF", "%FF"}}},
		{"utf-8", "/%41", Encoding, []Character{{"/", "2F", "%2F"}, {"%", "25", "%25"}}},
		{"utf-8", "/%20%5C%C3é", Decoding, []Character{{" ", "20", "%20"}, {`\`, "5C", "%5C"}, {"\xc3", "C3", "%C3"}}},
		{"sjis", "カメé", Encoding, []Character{{"カ", "83 4A", "%83J"}, {"メ", "83 81", "%83%81"}, {"é", "none", "%26%23233%3B"}}},
		{"sjis", "%83J%83%4A%B1", Decoding, []Character{{"カ", "83 4A", "%83J"}, {"ｱ", "B1", "%B1"}}},
		{"iso-2022-jp", "%1B$B$%22%1B(B", Decoding, []Character{{"あ", "1B 24 42 24 22 1B 28 42", "%1B%24B%24%22%1B(B"}}},
	} {
		got, _ := Characters(c.text, mustLookUp(c.charset), c.direction)
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%q:\n%s", c.text, diff)
		}
	}
}
