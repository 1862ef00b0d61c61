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

// pairsIn returns the pairs of text as a query, or "unreadable".
func pairsIn(t *testing.T, text string, c *percent.Charset) string {
	q, ok := FindQuery(text)
	var got percent.Params
	for pair, problem := range q.Pairs(c) {
		got = append(got, pair)
		if problem != nil {
			t.Errorf("%s: %s", text, problem.Message)
		}
	}
	if !ok && got == nil {
		return "unreadable"
	}
	return percent.RFC3986.EncodeQuery(got)
}

func TestLinksAndQueries(t *testing.T) {
	for text, want := range map[string]string{
		`https://h.example/s?t=[bug] "crash"&q=tea`: "t=%5Bbug%5D%20%22crash%22&q=tea",
		"https://h/My Files/GET/a,b?q=green tea":    "q=green%20tea",
		`q="quoted" words&r=\x41&GET=1`:             "q=%22quoted%22%20words&r=%5Cx41&GET=1",
		" /?q=a\\x41\nb\t":                          "q=a%5Cx41b",
		"/s?f=price gt 100&t=AC / DC&w=a = 1":       "f=price%20gt%20100&t=AC%20%2F%20DC&w=a%20%3D%201",
		"h.example/my docs/a?b":                     "b=",
		"[::1]:8080/@1.2,3.4;id=1?u=/a,/b":          "u=%2Fa%2C%2Fb",
		"dc:title=a":                                "dc%3Atitle=a",
		"next=/a?b#c":                               "next=%2Fa%3Fb%23c",
		"h.example/a=b?c":                           "c=",
		"jdbc:mysql://h;x=1&y?z=2":                  "z=2",
		"":                                          "",
	} {
		for _, c := range []*percent.Charset{UTF8, mustLookUp("gb18030")} {
			if got := pairsIn(t, text, c); got != want {
				t.Errorf("in %s, %s has the pairs %s, want %s", c, text, got, want)
			}
		}
	}
}

// Each line is also tried behind the file names that grep prints.
func TestLinesOfLogs(t *testing.T) {
	for want, lines := range map[string][]string{
		"q=tea": {
			logStart + `"GET /s?q=tea HTTP/1.1"` + logEnd,
			logStart + `"PROPFIND /s?q=tea HTTP/1.1"` + logEnd,
			`192.0.2.1 - - [d] "shop.example" "GET /s?q=tea HTTP/1.1" 200`,
			"req:GET /s?q=tea HTTP/1.1\tstatus:200",
			`{"log":"192.0.2.1 - - [d] \"GET /s?q=tea HTTP/1.1\" 200 5\n"}`,
			`{"level":"info","msg":"GET /s?q=tea","ms":3}`,
			`{"msg":"GET /s?q=tea 200 3ms"}`,
			`411 GET http://h.example/s?q=tea - DIRECT/192.0.2.9 text/html`,
			`https 2031-02-03T10:00:00Z app/lb 192.0.2.1:1 200 "GET https://h.example:443/s?q=tea HTTP/2.0" "curl" - -`,
			`2031/02/03 [error] 7#7: *1 open() "/srv/s" failed, request: "GET /s?q=tea HTTP/1.1", referrer: "https://r.example/?q=other"`,
			`level=info request="GET /s?q=tea HTTP/1.1" status=200`,
			"2027/01/02 10:00:00 GET /s?q=tea 200 3ms",
			"GET /s?q=tea",
			"GET http://h/?q=tea HTTP/1.1\r\n",
		},
		"":                {logStart + `"GET /s HTTP/1.1"` + logEnd, logStart + `"OPTIONS * HTTP/1.0"` + logEnd, "10:00:00 GET /s 200 took=3ms", `{"msg":"GET /s","a":"b=c"}`},
		"q=a%09b":         {logStart + `"GET /s?q=a\tb HTTP/1.1"` + logEnd},
		"q=a%20b":         {logStart + `"GET /s?q=a b HTTP/2.0"` + logEnd},
		"q=%22%C3%A9%5C":  {logStart + `"GET /?q=\x22\xC3\xA9\x5C HTTP/1.1"` + logEnd, logStart + `"GET /?q=\"é\\ HTTP/1.1"` + logEnd},
		"a=1&b=%E8%8C%B6": {`{"ip":"::1","request":"POST \/?a=1\u0026b=\u8336 HTTP/3","n":1}`},
		"unreadable": {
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
			"method=GET,path=/s?q=tea,status=200",
			"12:q=tea&x=1",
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
			`t="GET /x HTTP/1.1"&q=tea`,
		},
	} {
		for _, line := range lines {
			for _, file := range []string{"", "access.log:", "./logs/a.log:12:", "/var/log/access.log:"} {
				if got := pairsIn(t, file+line, UTF8); got != want {
					t.Errorf("%s gives %q, want %q", file+line, got, want)
				}
			}
		}
	}
}

// If the rest of the line were searched after each word in capitals, these would take hours.
func TestLongLinesOfCapitals(t *testing.T) {
	const words = 1 << 20
	for _, rest := range []string{strings.Repeat(`\"A `, words), strings.Repeat("A ", words) + strings.Repeat(" ", 4*words)} {
		if got := pairsIn(t, `"GET /s?q=tea HTTP/1.1" `+rest, UTF8); got != "q=tea" {
			t.Errorf("before %.20q and more, the pairs are %.20q", rest, got)
		}
	}
}

func TestQueryInAnotherField(t *testing.T) {
	for line, want := range map[string]bool{
		`{"transaction":"GET /s","url":"https://h.example/s?x=1&q=tea"}`: true,
		`level=info msg="GET /s" query="q=tea"`:                          true,
		logStart + `"GET /s HTTP/1.1" 200 5 "?q=tea"`:                    true,
		logStart + `"GET /s HTTP/1.1"` + logEnd:                          false,
		"10:00 GET /s 200 seq=3":                                         false,
		"10:00 GET /s?x=1 200 q=3":                                       false,
	} {
		if q, ok := FindQuery(line); !ok || q.MayBeElsewhere("q") != want {
			t.Errorf("%s: read: %v, and q may be elsewhere: %v", line, ok, !want)
		}
	}
}

func TestFaultsPointIntoTheOriginal(t *testing.T) {
	for _, c := range []struct{ text, fault string }{
		{`x "GET /\x22?a=\"&q=\xFF HTTP/1.1"`, `xFF`},
		{"  /\r\n?a==\n&&q=%FF\n", "%FF"},
	} {
		for _, charset := range []string{"utf-8", "gbk"} {
			var fault string
			q, _ := FindQuery(c.text)
			for _, problem := range q.Pairs(mustLookUp(charset)) {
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
