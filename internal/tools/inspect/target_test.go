package inspect

import (
	"strings"
	"testing"

	"github.com/percent/percent"
)

const (
	logStart = `10.0.0.1 - - [02/Jan/2027:10:00:00 +0000] `
	logEnd   = ` 200 5 "https://ref.example/?q=referrer" "Agent/1.0 (a=b)"`
)

// paramsIn returns the parameters in text as a query, or "unreadable".
func paramsIn(t *testing.T, text string, source Source, c *percent.Charset) string {
	q, unreadable := FindQuery(text, source)
	var got percent.Params
	for param, problem := range q.Params(c) {
		got = append(got, param)
		if problem != nil {
			t.Errorf("%s: %s", text, problem.Message)
		}
	}
	if unreadable != nil && got == nil {
		return "unreadable"
	}
	return percent.RFC3986.EncodeQuery(got)
}

func TestInputRules(t *testing.T) {
	const no = "unreadable"
	for _, c := range []struct{ text, typed, line string }{
		// A request stands for its target.
		{"GET /s?q=tea", "q=tea", "q=tea"},
		{"PROPFIND https://h/s?q=tea 200 12ms", "q=tea", "q=tea"},
		{"GET /s?q=tea HTTP/1.1\nHost: h\nReferer: https://r/?q=other", "q=tea", "q=tea"},
		{"GET /s?q=green tea HTTP/1.1", no, no},
		{"GET /a?q=1 HTTP/1.1\nGET /b?q=2 HTTP/1.1", no, no},
		{"GET /a HTTP/1.1 GET /b?q=2 HTTP/1.1", no, no},
		{"GET s?q=tea HTTP/1.1", no, no},
		{"xGET /s?q=tea HTTP/1.1", no, no},
		{"/s?q=about HTTP/2", no, no},
		{"/s?q=about HTTP/QUIC", "q=about%20HTTP%2FQUIC", no},
		{"GET /s?q=tea\t200", "q=tea", "q=tea"},
		{"GET /s?q=tea\r\nHost: h", "q=tea", "q=tea"},

		// One URL or query.
		{" <https://h/s?q=tea>\r\n", "q=tea", "q=tea"},
		{`"/s?q=tea"`, "q=tea", "q=tea"},
		{` "q=tea" `, "q=tea", "q=tea"},
		{"https://h/@1.2,3.4;id=1?u=/a,/b", "u=%2Fa%2C%2Fb", "u=%2Fa%2C%2Fb"},
		{"/@1.2,3.4/a:b?q=a:b,c", "q=a%3Ab%2Cc", "q=a%3Ab%2Cc"},
		{"jdbc:mysql://h;x=1&y?z=2", "z=2", "z=2"},
		{"/wiki/File:A,B.png?q=1", "q=1", "q=1"},
		{"//h:8080/a,b?q=1", "q=1", "q=1"},
		{"dc:title=a", "dc%3Atitle=a", "dc%3Atitle=a"},
		{"next=/a?b#c", "next=%2Fa%3Fb%23c", "next=%2Fa%3Fb%23c"},
		{"h.example/a=b?c", "c=", "c="},
		{"", "", ""},
		{"h.example/my docs/a?b", no, no},
		{"first name=a", no, no},
		{"a,b=1", no, no}, {"a;b=1", no, no}, {"a|b?c", no, no}, {"{a=1}", no, no},

		// Inner white space and quotes.
		{"https://h/s?q=error 404", "q=error%20404", no},
		{"https://h/My Files/GET /a,b?q=green tea", "q=green%20tea", no},
		{`/s?t=[bug] "crash"&q=tea`, "t=%5Bbug%5D%20%22crash%22&q=tea", no},
		{`q="a"&r=\x41`, "q=%22a%22&r=%5Cx41", no},
		{" /?q=a\\x41\nb\tc\t", "q=a%5Cx41bc", no},
		{"q=a\r\nb\tc", "q=ab%09c", no},
		{"https://a.example/s?q=1\nhttps://b.example/t?r=2", no, no},
		{"GET /s?q=1\r\n  <https://b.example/>", no, "q=1"},
	} {
		for _, charset := range []*percent.Charset{UTF8, mustLookUp("gb18030")} {
			if got := paramsIn(t, c.text, Typed, charset); got != c.typed {
				t.Errorf("in %s, the argument %q gives %s, want %s", charset, c.text, got, c.typed)
			}
			if got := paramsIn(t, c.text, Line, charset); got != c.line && !strings.Contains(c.text, "\n") {
				t.Errorf("in %s, the line %q gives %s, want %s", charset, c.text, got, c.line)
			}
		}
	}
}

// fileNames are what grep may print before a line.
var fileNames = []string{"", "access.log:", "./logs/a.log:12:", "/var/log/access.log:"}

func TestLinesOfLogs(t *testing.T) {
	for want, lines := range map[string][]string{
		"q=tea": {
			logStart + `"GET /s?q=tea HTTP/1.1"` + logEnd,
			logStart + `"PROPFIND /s?q=tea HTTP/1.1"` + logEnd,
			`192.0.2.1 - - [d] "shop.example" "GET /s?q=tea HTTP/1.1" 200 "Bot HTTP/1.1"`,
			"req:GET /s?q=tea HTTP/1.1\tstatus:200",
			`{"log":"192.0.2.1 - - [d] \"GET /s?q=tea HTTP/1.1\" 200 5\n"}`,
			`https 2031-02-03T10:00:00Z app/lb 192.0.2.1:1 200 "GET https://h.example:443/s?q=tea HTTP/2.0" "curl" - -`,
			`2031/02/03 [error] 7#7: *1 open() "/srv/s" failed, request: "GET /s?q=tea HTTP/1.1", referrer: "https://r.example/?q=other"`,
			`level=info request="GET /s?q=tea HTTP/1.1" status=200`,
			"GET http://h/?q=tea HTTP/1.1\r\n",
		},
		"":                {logStart + `"GET /s HTTP/1.1"` + logEnd, logStart + `"OPTIONS * HTTP/1.0"` + logEnd},
		"q=a%09b":         {logStart + `"GET /s?q=a\tb HTTP/1.1"` + logEnd},
		"q=%22%C3%A9%5C":  {logStart + `"GET /?q=\x22\xC3\xA9\x5C HTTP/1.1"` + logEnd, logStart + `"GET /?q=\"é\\ HTTP/1.1"` + logEnd},
		"a=1&b=%E8%8C%B6": {`{"ip":"::1","request":"POST \/?a=1\u0026b=\u8336 HTTP/3","n":1}`},
		"unreadable": {
			logStart + `"GET /s?q=a b HTTP/2.0"` + logEnd,
			`{"level":"info","msg":"GET /s?q=tea","ms":3}`,
			`{"msg":"GET /s?q=tea 200 3ms"}`,
			`411 GET http://h.example/s?q=tea - DIRECT/192.0.2.9 text/html`,
			"2027/01/02 10:00:00 GET /s?q=tea 200 3ms",
			"10:00:00 GET /s 200 took=3ms",
			"10:00 GET /s 200 q=tea",
			`{"transaction":"GET /s","url":"https://h.example/s?x=1&q=tea"}`,
			`level=info msg="GET /s" query="q=tea"`,
			"/s?q=tea 12ms",
			`https://r.example/?a=1 "GET /s?q=tea HTTP/1.1"`,
			"2031-02-03\tGET\td.example\t/s\t200\thttps://r.example/?q=other&x=1\tUA\tq=tea",
			"2031-02-03 10:00:00 10.0.0.1 GET /s.aspx q=tea 443 - 200",
			logStart + `"-"` + logEnd,
			logStart + `"\x16\x03\x01"` + logEnd,
			logStart + `"GET /s?q=te`,
			logStart + `"GET /s?q=tea HTTP/1.1" 200 5 "-" "GET /?q=other HTTP/1.1"`,
			`{"uri":"/none","referer":"https://ref.example/?q=1"}`,
			`{"log":"\"GET /s?q=\\x22 HTTP/1.1\" 200"}`,
			`{"log":"GET /s?q=tea\n"}`,
			`{"msg":"done GET /s?q=tea"}`,
			`at=info method=GET path="/s?q=tea" host=h.example status=200`,
			`level=info uri=/s?q=tea status=ok`,
			`Started GET "/s?q=tea" for 192.0.2.1`,
			`[GIN] 2031/02/03 - 10:00:00 | 200 | 1ms | 192.0.2.1 | GET      "/s?q=tea"`,
			"DEBUG DispatcherServlet : GET /s?q=tea, parameters={masked}",
			"[GET /s?q=tea] done",
			"2031-02-03,GET,/s?q=tea,200",
			"2031-02-03,GET /s?q=tea,200",
			"2031-02-03|GET|/s|q=tea|200",
			`1,"GET /s?q=""tea"" HTTP/1.1"`,
			"192.0.2.1 /s?q=tea",
			"192.0.2.1|https://r.example/?q=other|/s?q=tea",
			"2031-02-03,192.0.2.1,/s?q=tea,200",
			"/s?q=tea 192.0.2.1",
			"10:00 GET /s?q=green tea HTTP/1.1",
			"10:00 GET /s?q=tea|200|5",
			"ERROR Failed GET /s?q=tea.",
			"GET /s?q=tea\x1b[0m",
			"1 TCP_MISS/200 512 GET http://h.example/s? - DIRECT/192.0.2.9",
			`{"log":"GET /s?x=1\\u0026q=tea 200\n"}`,
			"/s?q=tea 200 5",
			"/s?q=tea HTTP/1.1",
			"https://h/s?q=tea\t0.003",
			"https://h/s?q=tea https://r.example/",
			"https://h/s?t=to GET /x&q=tea",
		},
	} {
		for _, line := range lines {
			for _, file := range fileNames {
				if got := paramsIn(t, file+line, Line, UTF8); got != want {
					t.Errorf("%s gives %q, want %q", file+line, got, want)
				}
			}
		}
	}
}

// These lines are valid input as they are, so they may give nothing. They must not give a wrong value.
func TestLinesThatAreQueries(t *testing.T) {
	for _, line := range []string{"12:q=tea&x=1", "method=GET,path=/s?q=tea,status=200", `t="GET /x HTTP/1.1"&q=tea`} {
		for _, file := range fileNames {
			q, _ := FindQuery(file+line, Line)
			q.EachValue(UTF8, "q", func(value string) { t.Errorf("%s gives %q", file+line, value) })
		}
	}
}

// If the rest of the line were searched after each word in capitals, these would take hours.
func TestLongLinesOfCapitals(t *testing.T) {
	const words = 1 << 20
	for _, rest := range []string{strings.Repeat(`\"A `, words), strings.Repeat("A ", words) + strings.Repeat(" ", 4*words), strings.Repeat("a HTTP/1", words)} {
		if got := paramsIn(t, `"GET /s?q=tea HTTP/1.1" `+rest, Line, UTF8); got != "q=tea" {
			t.Errorf("before %.20q and more, the parameters are %.20q", rest, got)
		}
	}
}

func TestErrorsPointIntoTheOriginal(t *testing.T) {
	for _, c := range []struct{ text, message string }{
		{`x "GET /\x22?a=\"&q=\xFF HTTP/1.1"`, `xFF`},
		{` <q=%FF>`, "%FF"},
		{"  /\r\n?a==\n&&q=%FF\n", "%FF"},
	} {
		for _, charset := range []string{"utf-8", "gbk"} {
			var message string
			q, _ := FindQuery(c.text, Typed)
			for _, problem := range q.Params(mustLookUp(charset)) {
				if problem != nil {
					message = c.text[problem.Start:problem.End]
				}
			}
			if message != c.message {
				t.Errorf("in %s, the error in %q is at %q", charset, c.text, message)
			}
		}
	}
}
