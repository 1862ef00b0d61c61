package percent_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"

	"github.com/percent/percent"
)

func ExampleEncodeURIComponent() {
	fmt.Println(percent.EncodeURIComponent("A&B/2024 €"))
	// Output: A%26B%2F2024%20%E2%82%AC
}

func ExampleDecodeURIComponent() {
	fmt.Println(percent.DecodeURIComponent("1+1%20%E2%82%AC"))
	_, err := percent.DecodeURIComponent("100%")
	fmt.Println(err)
	// Output:
	// 1+1 € <nil>
	// percent: bad escape "%" at offset 3: % must be followed by two hex digits; write a percent sign as %25
}

func ExampleEncodeURI() {
	fmt.Println(percent.EncodeURI("https://example.com/café menu?day=1#top"))
	// Output: https://example.com/caf%C3%A9%20menu?day=1#top
}

func ExampleDecodeURI() {
	fmt.Println(percent.DecodeURI("/caf%C3%A9/a%2Fb"))
	// Output: /café/a%2Fb <nil>
}

func ExampleFormEncode() {
	fmt.Println(percent.FormEncode("1 + 1 ~ 2"))
	// Output: 1+%2B+1+%7E+2
}

func ExampleFormDecode() {
	fmt.Println(percent.FormDecode("50%+off"))
	text, err := percent.FormDecode("caf%E9")
	fmt.Printf("%+q %v\n", text, errors.Is(err, percent.ErrInvalidText))
	// Output:
	// 50% off <nil>
	// "caf\ufffd" true
}

func ExampleLegacyEscape() {
	fmt.Println(percent.LegacyEscape("é €"))
	// Output: %E9%20%u20AC <nil>
}

func ExampleLegacyUnescape() {
	fmt.Println(percent.LegacyUnescape("%E9%20%u20AC"))
	// Output: é € <nil>
}

// Derive an Encoding once, and keep it.
func ExampleEncoding() {
	dotNet := percent.Form.Keeping("!()").LowerHex()
	fmt.Println(dotNet.Encode("a/b (c)!"))
	fmt.Println(percent.Form.Escaping(" *").Encode("a b*"))
	// Output:
	// a%2fb+(c)!
	// a%20b%2A
}

// A mail client does not read + as a space.
func ExampleEncoding_EncodeQuery_mailto() {
	fmt.Println("mailto:help@example.com?" + percent.RFC3986.EncodeQuery(percent.NewParams("subject", "Q&A notes")))
	// Output: mailto:help@example.com?subject=Q%26A%20notes
}

func ExampleEncoding_AppendEncodeString() {
	buf := append(make([]byte, 0, 256), "GET /"...)
	fmt.Printf("%s\n", percent.Path.AppendEncodeString(buf, "photos/day 1.jpg"))
	// Output: GET /photos/day%201.jpg
}

// A BitTorrent tracker's info_hash is bytes, not text.
func ExampleEncoding_Binary() {
	binary := percent.RFC3986.Binary()
	query := binary.EncodeQuery(percent.NewParams("info_hash", "\x124Vx\x9a\xbc"))
	p, err := binary.ParseQuery(query)
	fmt.Printf("%s %x %v\n", query, p.Get("info_hash"), err)
	// Output: info_hash=%124Vx%9A%BC 123456789abc <nil>
}

func ExampleEncoding_Pairs() {
	for param, err := range percent.Form.Pairs("a=1&b=x+y") {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(param.Name, param.Value)
	}
	// Output:
	// a 1
	// b x y
}

func ExampleNewEncoder() {
	fmt.Fprint(percent.NewEncoder(percent.Component, os.Stdout), "<svg/>")
	// Output: %3Csvg%2F%3E
}

func ExampleNewDecoder() {
	if _, err := io.Copy(os.Stdout, percent.NewDecoder(percent.Component, strings.NewReader("%3Csvg%2F%3E"))); err != nil {
		log.Fatal(err)
	}
	// Output: <svg/>
}

func ExampleError() {
	_, err := percent.DecodeURIComponent("caf%C3")
	var e *percent.Error
	if errors.As(err, &e) {
		fmt.Println(e.Offset, e.Err == percent.ErrInvalidText)
	}
	// Output: 3 true
}

func ExampleParams() {
	p := percent.NewParams("tag", "go", "q", "a b", "tag", "url")
	p.Set("page", "2")
	fmt.Println(p.GetAll("tag"), p.Encode())
	// Output: [go url] tag=go&q=a+b&tag=url&page=2
}

// The canonical query string of AWS Signature Version 4.
func ExampleParams_Canonical() {
	p := percent.NewParams("prefix", "photos/day 1", "max-keys", "20", "acl", "")
	fmt.Println(p.Canonical())
	// Output: acl=&max-keys=20&prefix=photos%2Fday%201
}

// Reading a request's query. For a form body, see the example of Charset.ParseQuery.
func ExampleParseQuery() {
	r := httptest.NewRequest("GET", "/?lang=fr&note=th%C3%A9;+50%", nil)
	query, err := percent.ParseQuery(r.URL.RawQuery)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(query.Get("lang"), query.Get("note"))
	// Output: fr thé; 50%
}

// A REST URL from a user's input.
func ExampleJoinPath() {
	for _, id := range []string{"a/b?c", ".."} {
		if rawURL, err := percent.JoinPath("https://api.example/v1", "users", id, "posts"); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(rawURL)
		}
	}
	// Output:
	// https://api.example/v1/users/a%2Fb%3Fc/posts
	// percent: unsafe path segment: segment 2 could be read as "." or ".."; reject it, or send it in the query
}

func ExampleJoinSubpath() {
	fmt.Println(percent.JoinSubpath("https://files.example/bucket", "2024/day 1.jpg"))
	// Output: https://files.example/bucket/2024/day%201.jpg <nil>
}

// Putting a return URL into a login URL, and reading it back.
func ExampleAddURLParams() {
	back := percent.AddURLParams("/search#results", percent.NewParams("q", "R&D"))
	login := percent.AddURLParams("/login", percent.NewParams("next", back))
	fmt.Println(login)

	p, err := percent.ParseQuery(percent.QueryOf(login))
	fmt.Println(p.Get("next"), err)
	// Output:
	// /login?next=%2Fsearch%3Fq%3DR%2526D%23results
	// /search?q=R%26D#results <nil>
}

// The other parameters keep their exact bytes, which matters for a server's cursor.
func ExampleSetURLParams() {
	next := "https://api.example/items?cursor=Zm9v+Lw==&limit=10&pretty"
	fmt.Println(percent.SetURLParams(next, percent.NewParams("limit", "100")))
	// Output: https://api.example/items?cursor=Zm9v+Lw==&limit=100&pretty
}

func ExampleDeleteURLParams() {
	fmt.Println(percent.DeleteURLParams("/p?sid=1&b&sid=2#top", "sid"))
	// Output: /p?b#top
}

func ExampleQueryOf() {
	fmt.Println(percent.QueryOf("https://example.com/p?a=1&b#top"))
	// Output: a=1&b
}

// Removing utm_* parameters and changing the page.
func ExampleRewriteURLParams() {
	fmt.Println(percent.RewriteURLParams("/s?utm_source=mail&q=a+b&page=1#top", func(p percent.Param) (string, bool) {
		if p.Name == "page" {
			return "2", true
		}
		return p.Value, !strings.HasPrefix(p.Name, "utm_")
	}))
	// Output: /s?q=a+b&page=2#top
}

func ExampleRepairURI() {
	fmt.Println(percent.RepairURI("/a%2Fb/café 100%"))
	// Output: /a%2Fb/caf%C3%A9%20100%25
}

func ExampleLookupCharset() {
	c, err := percent.LookupCharset("ISO-8859-1")
	if err != nil {
		log.Fatal(err)
	}
	escaped, err := c.Encode(percent.Form, "5 € 茶")
	fmt.Println(c.Name(), escaped, errors.Is(err, percent.ErrUnmappable))
	// Output: windows-1252 5+%80+%26%2333590%3B true
}

// Posting a form in Shift_JIS.
func ExampleCharset_EncodeQuery() {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { io.Copy(os.Stdout, r.Body) }))
	defer server.Close()

	sjis, err := percent.LookupCharset("Shift_JIS")
	if err != nil {
		log.Fatal(err)
	}
	body, err := sjis.EncodeQuery(percent.Form, percent.NewParams("name", "山田 太郎"))
	if err != nil {
		log.Fatal(err) // Shift_JIS cannot encode one of the characters
	}
	resp, err := http.Post(server.URL, "application/x-www-form-urlencoded; charset=Shift_JIS", strings.NewReader(body))
	if err != nil {
		log.Fatal(err)
	}
	resp.Body.Close()
	// Output: name=%8ER%93c+%91%BE%98Y
}

func ExampleFormatURL() {
	fmt.Println(percent.FormatURL("https://api.example/repos/{owner}/{repo}/contents/{path...}?ref={ref}",
		"ann", "a/b", "docs/read me.md", "fix#7"))
	fmt.Println(percent.FormatURL("/jobs/{id}:cancel?tag={tags}&fields={fields,}&note={note?}",
		42, []string{"a", "b"}, []string{"id", "name"}, ""))
	_, err := percent.FormatURL("/users/{id}", "../admin")
	fmt.Println(err)
	// Output:
	// https://api.example/repos/ann/a%2Fb/contents/docs/read%20me.md?ref=fix%237 <nil>
	// /jobs/42:cancel?tag=a&tag=b&fields=id,name <nil>
	// percent: unsafe path segment at offset 7 in {id}: the value could be read as "." or ".."; reject it, or send it in the query
}

// A connection string that works with any password.
func ExampleFormatURL_password() {
	fmt.Println(percent.FormatURL("postgres://{user}:{password}@{host}/{db}", "app", "p@ss:w/rd#1", "db.example:5432", "shop"))
	// Output: postgres://app:p%40ss%3Aw%2Frd%231@db.example:5432/shop <nil>
}

func ExampleSplitPath() {
	segments, err := percent.SplitPath("/files/a%2Fb/caf%C3%A9")
	fmt.Printf("%q %v\n", segments, err)
	// Output: ["files" "a/b" "café"] <nil>
}

func ExampleRawQuery() {
	q := percent.RawQuery("q=th%C3%A9&fields=id,a%2Cb&color=#fff") // as from r.URL.RawQuery
	fmt.Println(q.Get("q"))
	fmt.Println(q.GetList("fields"))
	fmt.Println(q.Deleting("fields").Setting(percent.NewParams("q", "a b")))
	// Output:
	// thé <nil>
	// [id a,b] <nil>
	// q=a%20b&color=#fff
}

func ExampleNormalizeURI() {
	fmt.Println(percent.NormalizeURI("HTTP://Shop.Example:80/a/../%7eann/café"))
	// Output: http://shop.example/~ann/caf%C3%A9
}

func ExampleDisplayURI() {
	fmt.Println(percent.DisplayURI("https://example.com/%C5%BElu%C5%A5%20%E2%80%AE"))
	// Output: https://example.com/žluť%20%E2%80%AE
}

func ExampleRedactURL() {
	fmt.Println(percent.RedactURL("https://ann:pw@example.com/cb?token=s3cret&page=2#id_token=s3cret", "page"))
	// Output: https://xxxxx@example.com/cb?token=xxxxx&page=2#xxxxx
}

func ExampleRedactError() {
	password := "pass/word"
	_, err := url.Parse(fmt.Sprintf("postgres://app:%s@db.example/shop", password)) // FormatURL would escape it
	fmt.Println(percent.RedactError(err))
	// Output: parse "xxxxx": invalid port "xxxxx" after host
}
