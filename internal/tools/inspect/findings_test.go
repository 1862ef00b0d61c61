package inspect

import (
	"fmt"
	"strings"
	"testing"
)

func TestFindings(t *testing.T) {
	for text, want := range map[string][]string{
		"plain%20text%25 %E2%82%AC":           nil,
		"%uD83D%uDE00":                        {`0-12 "%uD83D%uDE00" comes from JavaScript's old escape(), and URL decoders do not read it. It means "😀".`},
		"/c++?a&amp;b+":                       {`6-11 "&amp;" is how HTML`, `12-13 "+" may be`},
		`[1 +0000] "GET /?q=a+b HTTP/1.1" 5%`: {`20-21 "+" may be`},
		"%B2 5% +a+":                          {`0-3 "%B2" is not valid UTF-8`, `5-6 "%" is not an escape`, `7-8 "+" may be a space`},
		"5% or 6%":                            {`1-2 "%" is not an escape, and strict decoders reject it. Write a percent sign as %25. There are more like it.`},
		"a,b,/s?q=1":                          {"0-0 This is read as one value"},
		" /s?q=a\r\nb\n":                      {"7-8 A line break was removed"},
		"/s?q=a\tb":                           {"6-7 A tab was removed"},
		"/a\nhttps://b":                       {"0-0 This text contains more than one URL"},
		"%u00e9%u12":                          {`0-6 "%u00e9" comes from`, `6-9 "%u1" is not an escape`},
		strings.Repeat("%u001B", 10):          {`0-60 "` + strings.Repeat("%u001B", 7) + `%u0…" comes from`},
	} {
		got := Findings(text, Typed, UTF8, "")
		if len(got) != len(want) {
			t.Errorf("%q gives %v, want %q", text, got, want)
			continue
		}
		for i, p := range got {
			if s := fmt.Sprintf("%d-%d %s", p.Start, p.End, p.Message); !strings.HasPrefix(s, want[i]) {
				t.Errorf("%q gives %s, want %s", text, s, want[i])
			}
		}
	}
}
