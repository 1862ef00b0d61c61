package inspect

import (
	"strings"
	"testing"

	"github.com/percent/percent"
)

func TestPairsOfLogsAndLinks(t *testing.T) {
	const start, end = `10.0.0.1 - - [02/Jan/2027:10:00:00 +0000] `, ` 200 5 "https://ref.example/?q=referrer" "Agent/1.0 (a=b)"`
	for text, want := range map[string]string{
		start + `"GET /s?a=1&q=x+y HTTP/1.1"` + end:                  "a=1&q=x%20y",
		start + `"GET /s HTTP/1.1"` + end:                            "",
		start + `"GET /s?q=a b HTTP/2.0"` + end:                      "q=a%20b",
		start + `"GET /?q=\x22\xC3\xA9\x5C HTTP/1.1"` + end:          "q=%22%C3%A9%5C",
		start + `"GET /?q=\"a\"\\ HTTP/1.1"` + end:                   "q=%22a%22%5C",
		start + `"\x16\x03\x01"` + end:                               "",
		start + `"-"` + end:                                          "",
		`{"ip":"::1","request":"POST \/?a=1\u0026b=2 HTTP/3","n":1}`: "a=1&b=2",
		"2027/01/02 10:00:00 GET /s?q=1 200 3ms":                     "q=1",
		"q=a GET /b":                                                 "q=a%20GET%20%2Fb",
		"GET http://h/?q=1 HTTP/1.1":                                 "q=1",
		`q="quoted"&r=\x41`:                                          "q=%22quoted%22&r=%5Cx41",
		"/?q=a\\x41\tb ":                                             "q=a%5Cx41b",
		"next=/a?b#c":                                                "next=%2Fa%3Fb%23c",
		"h.example/a=b?c":                                            "c=",
		"jdbc:mysql://h;x=1&y?z=2":                                   "z=2",
	} {
		for _, c := range []*percent.Charset{UTF8, mustLookUp("gb18030")} {
			if c != UTF8 && strings.Contains(text, `\xC3`) {
				continue
			}
			var got percent.Params
			for pair, problem := range Pairs(text, c) {
				if got = append(got, pair); problem != nil {
					t.Errorf("%s: %s", text, problem.Message)
				}
			}
			if percent.RFC3986.EncodeQuery(got) != want {
				t.Errorf("in %s, %s has the pairs %q, want %s", c, text, got, want)
			}
		}
	}
}

func TestFaultsPointIntoTheOriginal(t *testing.T) {
	for _, c := range []struct{ text, fault string }{
		{`x "GET /\x22?a=\"&q=\xFF HTTP/1.1"`, `xFF`},
		{"  /\t\t?a==\t&&q=%FF\n", "%FF"},
	} {
		for _, charset := range []string{"utf-8", "gbk"} {
			var fault string
			for _, problem := range Pairs(c.text, mustLookUp(charset)) {
				if problem != nil {
					fault = c.text[problem.Start:problem.End]
				}
			}
			if fault != c.fault {
				t.Errorf("in %s, the fault of %q is at %q", charset, c.text, fault)
			}
		}
	}
}
