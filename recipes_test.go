package percent_test

// These are the examples that docs/recipes.md shows or lists.

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"io"
	"log"
	"log/slog"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"

	"github.com/percent/percent"
)

// printingServer prints the target of each request, exactly as it arrived.
func printingServer() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { fmt.Println(r.RequestURI) }))
}

// A REST client with a configured base and optional filters.
func ExampleFormatURL_client() {
	server := printingServer()
	defer server.Close()
	base := server.URL + "/v1/?key=k" // the base may have a path, a trailing slash and a query

	type filter struct {
		State  string   // left out if empty
		Labels []string // left out if empty
		Draft  *bool    // left out if nil, so that false can be sent
	}
	listIssues := func(project string, f filter) error {
		rawURL, err := percent.FormatURL("{base}/projects/{project}/issues?state={state?}&labels={labels,?}&draft={draft?}",
			base, project, f.State, f.Labels, f.Draft)
		if err != nil {
			return err
		}
		resp, err := http.Get(rawURL)
		if err != nil {
			return err
		}
		return resp.Body.Close()
	}
	for _, f := range []filter{{}, {Labels: []string{"bug", "a,b"}, Draft: new(bool)}} {
		if err := listIssues("team/app", f); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// /v1/projects/team%2Fapp/issues?key=k
	// /v1/projects/team%2Fapp/issues?key=k&labels=bug,a%2Cb&draft=false
}

// A client whose methods share one wrapper, so that the error is handled once.
// percentvet checks each call of get as it does a call of FormatURL.
func ExampleFormatURL_wrapper() {
	server := printingServer()
	defer server.Close()
	c := &client{base: server.URL + "/v3"}
	for _, label := range []string{"bug#2", ".."} {
		if err := c.get(context.Background(), "repos/{repo}/labels/{label}", "app", label); err != nil {
			fmt.Println(errors.Is(err, percent.ErrBadSegment))
		}
	}
	// Output:
	// /v3/repos/app/labels/bug%232
	// true
}

type client struct{ base string }

func (c *client) get(ctx context.Context, pattern string, args ...any) error {
	rawURL, err := percent.FormatURL("{base}/"+pattern, append([]any{c.base}, args...)...)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, "GET", rawURL, nil)
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// A reverse proxy that sets one parameter.
func ExampleRawQuery_Setting_proxy() {
	backend := printingServer()
	defer backend.Close()
	target, err := url.Parse(backend.URL + "/api?key=k")
	if err != nil {
		log.Fatal(err)
	}
	pathChars := percent.Path.Keeping("%:@" + percent.SubDelims)
	proxy := &httputil.ReverseProxy{Rewrite: func(pr *httputil.ProxyRequest) {
		// net/url turns %2F into a slash if the path also contains an unescaped
		// character such as é or |. So escape those characters first.
		pr.Out.URL.RawPath = pathChars.Encode(pr.Out.URL.RawPath)
		pr.SetURL(target)

		// Edit pr.Out, not pr.In. It contains the target's own query. ReverseProxy has
		// also removed a=1;tenant=evil, which some servers would read as two parameters.
		query := percent.RawQuery(pr.Out.URL.RawQuery).Setting(percent.NewParams("tenant", "R&D"))
		pr.Out.URL.RawQuery = string(query)
	}}
	for _, path := range []string{"/a:signUp?z=1&tenant=other", `/b%2Fc/é\`, "/s?a=1;tenant=evil"} {
		proxy.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", path, nil))
	}
	// Output:
	// /api/a:signUp?key=k&z=1&tenant=R%26D
	// /api/b%2Fc/%C3%A9%5C?key=k&tenant=R%26D
	// /api/s?key=k&tenant=R%26D
}

// A handler that tells %2F from a slash.
func ExampleSplitPath_handler() {
	r := httptest.NewRequest("GET", "/a%2Fb/c|d", nil)
	segments, err := percent.SplitPath(cmp.Or(r.URL.RawPath, r.URL.EscapedPath()))
	fmt.Printf("%q %v\n", segments, err)
	// Output: ["a/b" "c|d"] <nil>
}

// Resolving the href of a page. For exactly the same result as a browser in every
// case, use github.com/nlnwa/whatwg-url.
func ExampleNormalizeURI_resolve() {
	page, err := url.Parse(percent.NormalizeURI("https://example.com/docs/intro"))
	if err != nil {
		log.Fatal(err)
	}
	for _, href := range []string{" ../a%2Fb/50% off?q=é\n", "10:30.html", "//CDN.example:443"} {
		u, err := page.Parse(percent.NormalizeURI(href))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(percent.NormalizeURI(u.String()))
	}
	// Output:
	// https://example.com/a%2Fb/50%25%20off?q=%C3%A9
	// https://example.com/docs/10%3A30.html
	// https://cdn.example/
}

// Requesting the next page of a list. The other parameters are left unchanged.
func ExampleSetURLParams_nextPage() {
	pageURL := "https://api.example/items?q=a+b&limit=50"
	for _, cursor := range []string{"Zm9v+Lw==", "YmFy"} { // each response contains the next cursor
		pageURL = percent.SetURLParams(pageURL, percent.NewParams("cursor", cursor))
		fmt.Println(pageURL)
	}
	// Output:
	// https://api.example/items?q=a+b&limit=50&cursor=Zm9v%2BLw%3D%3D
	// https://api.example/items?q=a+b&limit=50&cursor=YmFy
}

// A file: URL to an absolute Unix path.
func ExampleJoinSubpath_file() {
	fmt.Println(percent.JoinSubpath("file://", "/home/ann/My Files/#1.txt"))
	// Output: file:///home/ann/My%20Files/%231.txt <nil>
}

// Reading a form of limited size, in the charset that its Content-Type names.
// The body must still be unread, so do not call r.FormValue or r.ParseForm first.
func ExampleCharset_ParseQuery() {
	readForm := func(w http.ResponseWriter, r *http.Request) (percent.Params, error) {
		mediaType, media, err := mime.ParseMediaType(r.Header.Get("Content-Type"))
		if err != nil {
			return nil, err
		}
		if mediaType != "application/x-www-form-urlencoded" {
			return nil, fmt.Errorf("the body is %s, not a URL-encoded form", mediaType)
		}
		charset, err := percent.LookupCharset(cmp.Or(media["charset"], "utf-8"))
		if err != nil {
			return nil, err
		}
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20))
		if err != nil {
			return nil, err
		}
		return charset.ParseQuery(percent.Form, string(body))
	}
	for _, contentType := range []string{"application/x-www-form-urlencoded; charset=GBK", "application/json"} {
		r := httptest.NewRequest("POST", "/callback", strings.NewReader("subject=%C2%CC%B2%E8&total=12"))
		r.Header.Set("Content-Type", contentType)
		fmt.Println(readForm(httptest.NewRecorder(), r))
	}
	// Output:
	// [{subject 绿茶} {total 12}] <nil>
	// [] the body is application/json, not a URL-encoded form
}

// Logging a request, and the error from one, without their secrets.
func ExampleRedactURL_slog() {
	logger := newLogger()
	r := httptest.NewRequest("GET", "/cb?code=s3cret&page=2", nil)
	logger.Info("request", "method", r.Method, "url", percent.RedactURL(r.URL.String(), "page"))

	_, err := http.Get("htps://api.example/items?key=s3cret&page=2")
	logger.Error("fetching", "err", percent.RedactError(err, "page"))
	// Output:
	// level=INFO msg=request method=GET url="/cb?code=xxxxx&page=2"
	// level=ERROR msg=fetching err="Get \"htps://api.example/items?key=xxxxx&page=2\": unsupported protocol scheme \"htps\""
}

// newLogger returns a logger that leaves out the time, so that its output is always the same.
func newLogger() *slog.Logger {
	return slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{
		ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
			if a.Key == slog.TimeKey {
				return slog.Attr{}
			}
			return a
		},
	}))
}

// A login handler that sends the user back to where they came from, but only on this site.
func ExampleIsLocalURL() {
	loggedIn := func(w http.ResponseWriter, r *http.Request) {
		next := r.FormValue("next")
		if !percent.IsLocalURL(next) {
			next = "/"
		}
		http.Redirect(w, r, next, http.StatusSeeOther)
	}
	for _, next := range []string{"/cart?id=7", "///other.example", "/./\\other.example"} {
		w := httptest.NewRecorder()
		loggedIn(w, httptest.NewRequest("POST", "/login?next="+percent.FormEncode(next), nil))
		fmt.Println(w.Header().Get("Location"))
	}
	// Output:
	// /cart?id=7
	// /
	// /
}

// A hash router keeps a path and a query of its own in the fragment.
func ExampleQueryOf_hashRouter() {
	rawURL, err := percent.FormatURL("https://app.example/#/reset?t={token}", "a+b")
	if err != nil {
		log.Fatal(err)
	}
	page, route, _ := strings.Cut(rawURL, "#")
	fmt.Println(percent.RawQuery(percent.QueryOf(route)).Get("t"))
	fmt.Println(page + "#" + percent.SetURLParams(route, percent.NewParams("lang", "fr")))
	// Output:
	// a+b <nil>
	// https://app.example/#/reset?t=a%2Bb&lang=fr
}

// A sender put base64 in a query without escaping it. ParseQuery would read its + as a space.
func ExampleEncoding_ParseQuery_base64() {
	p, err := percent.Component.ParseQuery("sig=Pj4+Pw==")
	if err != nil {
		log.Fatal(err)
	}
	sig, err := base64.StdEncoding.DecodeString(p.Get("sig"))
	fmt.Printf("%s %v\n", sig, err)
	// Output: >>>? <nil>
}

// The body of a data: URL, in which + is a plus and a stray % is allowed.
func ExampleEncoding_Lenient_data() {
	rawURL, _, _ := strings.Cut(`data:image/svg+xml,%3Csvg width="100%"%3E1+1%3C/svg%3E#icon`, "#")
	_, body, _ := strings.Cut(rawURL, ",")
	fmt.Println(dataBody.Decode(body))
	// Output: <svg width="100%">1+1</svg> <nil>
}

var dataBody = percent.Component.Lenient() // add Binary() for bodies that are not text

// A file: URL to a Windows path. The drive's colon belongs in the pattern, where it is not escaped.
func ExampleFormatURL_file() {
	drive, path, _ := strings.Cut(`C:\My Files\#1.txt`, `:\`)
	fmt.Println(percent.FormatURL("file:///{drive}:/{path...}", drive, strings.Split(path, `\`)))
	// Output: file:///C:/My%20Files/%231.txt <nil>
}

// A URL inside html/template. The template escapes it for HTML, and leaves its
// percent-escapes alone. Build the whole URL in one action: in href="/users/{{.}}",
// a slash or a ? in the name would not be escaped.
func ExampleFormatURL_template() {
	page := template.Must(template.New("").Funcs(template.FuncMap{"url": percent.FormatURL}).Parse(
		`<a href="{{url "/users/{name}?tab={tab}&n=1" .Name .Tab}}">profile</a>`))
	if err := page.Execute(os.Stdout, struct{ Name, Tab string }{"a/b?", `"x"`}); err != nil {
		log.Fatal(err)
	}
	// Output: <a href="/users/a%2Fb%3F?tab=%22x%22&amp;n=1">profile</a>
}
