package percent_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
)

// checkMessages compares each error's message with its key.
func checkMessages(t *testing.T, errs map[string]error) {
	t.Helper()
	for want, err := range errs {
		if got := fmt.Sprint(err); got != "percent: "+want {
			t.Errorf("message is %s\nwant percent: %s", got, want)
		}
	}
}

func TestMessages(t *testing.T) {
	checkMessages(t, map[string]error{
		`bad escape "%zz" at offset 6: % must be followed by two hex digits; write a percent sign as %25`:                   ErrorOf(percent.DecodeURI("secret%zzsecret")),
		`bad escape "%" at offset 1: % must be followed by two hex digits; write a percent sign as %25`:                     ErrorOf(percent.DecodeURI("5%\x1b[2J")),
		`invalid text "%E2%82" at offset 6: not valid UTF-8; check the charset of the input`:                                ErrorOf(percent.FormDecode("secret%E2%82secret")),
		`invalid text "\xff" at offset 0: not valid UTF-8; check the charset of the input`:                                  ErrorOf(percent.LegacyUnescape("\xff")),
		`invalid text "%uD800" at offset 1: a UTF-16 surrogate is missing its other half; check that the input is complete`: ErrorOf(percent.LegacyUnescape("a%uD800b")),
	})
}

func TestErrorOutlivesBuffer(t *testing.T) {
	buf := append(make([]byte, 0, 64), "%41%41%zz....."...)
	_, err := percent.Component.AppendDecode(buf[:0], buf)
	clear(buf)
	checkMessages(t, map[string]error{`bad escape "%zz" at offset 6: % must be followed by two hex digits; write a percent sign as %25`: err})
}

func TestErrorsMadeByUsers(t *testing.T) {
	checkMessages(t, map[string]error{
		"unknown error":          new(percent.Error),
		"bad escape":             &percent.Error{Err: percent.ErrBadEscape},
		"bad escape at offset 2": &percent.Error{Offset: 2, Err: percent.ErrBadEscape},
	})
}

func TestErrorExtent(t *testing.T) {
	parse := func(s string) (string, error) { return "", ErrorOf(percent.ParseQuery(s)) }
	// The invalid part is between the brackets.
	for marked, f := range map[string]Call{
		"ab[%zz]z":          percent.DecodeURIComponent,
		"ab[%]&":            percent.DecodeURIComponent,
		"[%E2%82]%A":        percent.DecodeURIComponent,
		"a=1&b=+[%F0%9F]":   parse,
		"a[%uD800]%41":      percent.LegacyUnescape,
		"é[🍵]":              func(s string) (string, error) { return lookup("latin1").Encode(percent.Form, s) },
		"%41[%83%FD]":       func(s string) (string, error) { return lookup("sjis").Decode(percent.Form, s) },
		"a/[..]/b":          func(s string) (string, error) { return percent.JoinSubpath("/", s) },
		" /a\t/[{i\nd}]/b":  func(s string) (string, error) { return percent.FormatURL(s, "..") },
		"/a/b[%FF]":         func(s string) (string, error) { return "", ErrorOf(percent.SplitPath(s)) },
		"x=%FF&k=a,b[%FF],": func(s string) (string, error) { return "", ErrorOf(percent.RawQuery(s).GetList("k")) },
		"[utf-7]":           func(s string) (string, error) { return "", ErrorOf(percent.LookupCharset(s)) },
	} {
		in := strings.NewReplacer("[", "", "]", "").Replace(marked)
		var e *percent.Error
		if _, err := f(in); !errors.As(err, &e) {
			t.Errorf("%q gives %v", in, err)
		} else if start, end := int(e.Offset), int(e.Offset)+e.Length; in[:start]+"["+in[start:end]+"]"+in[end:] != marked {
			t.Errorf("the error is at %d to %d, want %q", start, end, marked)
		}
	}
}
