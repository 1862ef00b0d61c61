package inspect

import (
	"testing"

	"github.com/percent/percent"
)

func TestPastedCharactersStay(t *testing.T) {
	for _, c := range []struct {
		charset    string
		e          *percent.Encoding
		text, want string
		message    string
	}{
		{"iso-2022-jp", percent.Component, "%1B%24B%24%22%1B%28Bい", "あい", ""},
		{"iso-2022-jp", percent.Component, "%1B$B$%22い$%22う%1B(Ba", "あいあうa", ""},
		{"iso-2022-jp", percent.Component, "%1B$Bい$%22%FF", "", "%FF"},
		{"sjis", percent.Component, "¥100 é🍵%83J", "¥100 é🍵カ", ""},
		{"sjis", percent.Component, "\x83J", "カ", ""},
		{"sjis", percent.Component, "é%83カ", "", "%83"},
		{"sjis", percent.Component, "é%zzカ", "", "%zz"},
		{"sjis", percent.Form, "é%FF+カ%FE", "é\uFFFD カ\uFFFD", "%FF"},
	} {
		got, problem := Decode(mustLookUp(c.charset), c.e, c.text)
		message := ""
		if problem != nil {
			message = c.text[problem.Start:problem.End]
		}
		if got != c.want || message != c.message {
			t.Errorf("%s: %q gives %q with an error at %q, want %q and %q", c.charset, c.text, got, message, c.want, c.message)
		}
	}
}
