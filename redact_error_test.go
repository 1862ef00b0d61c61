package percent_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"net/mail"
	"net/netip"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"text/template"
	"time"

	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
	"github.com/percent/percent/internal/workload"
)

// checkNoSecret walks the tree of err as an error reporter does, and looks for the marker.
func checkNoSecret(t testing.TB, err error) {
	t.Helper()
	if text := fmt.Sprintf("%v %+v %#v", err, err, err); strings.Contains(text, "S3") {
		t.Fatalf("a secret shows in %s", text)
	}
	switch err := err.(type) {
	case interface{ Unwrap() error }:
		checkNoSecret(t, err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			checkNoSecret(t, inner)
		}
	}
}

// opaque is an error that does not print what it wraps.
type opaque struct{ inner error }

func (*opaque) Error() string   { return "failed" }
func (e *opaque) Unwrap() error { return e.inner }

func TestRedactRealErrors(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/drop":
			panic(http.ErrAbortHandler)
		case "/slow":
			<-r.Context().Done()
		case "/location":
			w.Header().Set("Location", "http://u:S3CR/ET@h/?key=S3CR")
			w.WriteHeader(http.StatusFound)
		case "/loop":
			http.Redirect(w, r, "/loop?key=S3CR&page=2", http.StatusFound)
		}
	}))
	defer server.Close()
	host := strings.TrimPrefix(server.URL, "http://")
	get := func(path string) error {
		return ErrorOf(http.Get("http://S3CR:S3CR@" + host + path + "?key=S3CR&page=2"))
	}
	parse := func(rawURL string) error { return ErrorOf(url.Parse(rawURL)) }
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	timeout := ErrorOf(http.DefaultClient.Do(Must(http.NewRequestWithContext(ctx, "PUT", server.URL+"/slow?key=S3CR", nil))))

	for _, c := range []struct {
		err, cause error
		want       string
	}{
		{get("/drop"), io.EOF, `Get "http://xxxxx@` + host + `/drop?key=xxxxx&page=2": EOF`},
		{timeout, context.DeadlineExceeded, `Put "` + server.URL + `/slow?key=xxxxx": context deadline exceeded`},
		{get("/location"), nil, `Get "http://xxxxx@` + host + `/location?key=xxxxx&page=2": failed to parse Location header "http://xxxxx": parse "xxxxx": invalid port "xxxxx" after host`},
		{get("/loop"), nil, `Get "/loop?key=xxxxx&page=2": stopped after 10 redirects`},
		{ErrorOf(http.Get("api.example/a?key=S3CR")), nil, `Get "api.example/a?key=xxxxx": unsupported protocol scheme ""`},
		{ErrorOf(http.Get("https:u:S3CR@h")), nil, `Get "https:xxxxx@h": http: no Host in request URL`},
		{ErrorOf(http.Get("s3cr:x@h")), nil, `Get "xxxxx@h": unsupported protocol scheme "xxxxx"`},
		{ErrorOf(http.Get("u@h")), nil, `Get "xxxxx@h": unsupported protocol scheme ""`},
		{parse("pg://u:S3CR/ET@h"), nil, `parse "xxxxx": invalid port "xxxxx" after host`},
		{parse("pg://u:a%S3@h"), url.EscapeError("%S3"), `parse "xxxxx": invalid URL escape "xxxxx"`},
	} {
		before, original := c.err.Error(), c.err.(*url.Error)
		for _, form := range []struct {
			err       error
			want      string
			hasCauses bool
		}{
			{c.err, c.want, true},
			{fmt.Errorf("fetching: %w", c.err), "fetching: " + c.want, true},
			{errors.Join(c.err, errors.New(`no "name"`), c.err), c.want + "\nno \"name\"\n" + c.want, true},
			{&opaque{c.err}, "failed", true},
			{fmt.Errorf("fetching: %v", c.err), "fetching: " + c.want, false},
		} {
			got := percent.RedactError(form.err, "page")
			checkNoSecret(t, got)
			if got.Error() != form.want || c.err.Error() != before {
				t.Errorf("%v\nbecomes %v\nwant    %v", form.err, got, form.want)
			}
			if !errors.Is(got, form.err) || errors.Is(got, c.err) != form.hasCauses || c.cause != nil && errors.Is(got, c.cause) != form.hasCauses || errors.Is(got, io.ErrShortWrite) {
				t.Errorf("errors.Is finds something else in %v", got)
			}
			var urlErr *url.Error
			var netErr net.Error
			if errors.As(got, &urlErr) != form.hasCauses || errors.As(got, &netErr) != form.hasCauses {
				t.Errorf("errors.As finds something else in %v", got)
			} else if form.hasCauses && (urlErr.Error() != c.want || netErr.Error() != c.want || netErr.Timeout() != original.Timeout() || urlErr.Temporary() != original.Temporary()) {
				t.Errorf("errors.As gives %v and %v, want %v", urlErr, netErr, c.want)
			}
			if _, isURLError := got.(*url.Error); isURLError != (form.err == c.err) || percent.RedactError(got, "page") != got {
				t.Errorf("%v is a %T, or is redacted again", got, got)
			}
		}
	}
}

func TestRedactMessages(t *testing.T) {
	CheckRewrites(t, func(message string) string { return percent.RedactError(errors.New(message), "page").Error() }, map[string]string{
		"dial 1.postgres://u:p@h/db?page=1 failed, then s3://b?k=v\nagain": "dial 1.postgres://xxxxx@h/db?page=1 failed, then s3://b?k=xxxxx\nagain",
		`a 5" disk at "/a?k=\"v w" and "b?k=v"`:                            `a 5" disk at "/a?k=xxxxx" and "b?k=xxxxx"`,
		`open "/a\d?k=v" or "https://h/?k=v w` + "\r\n":                    `open "/a\d?k=xxxxx" or "https://h/?k=xxxxx` + "\r\n",
		`GET /cb?code=S: denied`:                                           `GET /cb?code=xxxxx: denied`,
		`download http://h/My Files/a.pdf?sig=S: EOF`:                      `download http://h/My Files/a.pdf?sig=xxxxx: EOF`,
		`at /cart;jsessionid=S, /#token=S or a=1&b=S.`:                     `at /cart;jsessionid=xxxxx, /#xxxxx or xxxxx.`,
		`dial u:it's@tcp(h)/db?tls=S`:                                      `dial xxxxx@tcp(h)/db?tls=xxxxx`,
		`{"url":"https://h/?page=1\u0026k=S","n":1}`:                       `{"url":"https://h/?page=1&k=xxxxx","n":1}`,
		`GET http://users:8080: 503 at http://[::1].`:                      `GET http://users:8080: 503 at http://[::1].`,

		"`https://h/?k=S` [/a?k=S] (http://u:S@h) <s3://b?k=S> '/?k=S S'": "`https://h/?k=xxxxx` [/a?k=xxxxx] (http://xxxxx@h) <s3://b?k=xxxxx> '/?k=xxxxx'",

		`Propfind "cb?t=S": EOF`:                        `Propfind "cb?t=xxxxx": EOF`,
		`M-search "cb?S": EOF`:                          `M-search "cb?xxxxx": EOF`,
		`Get "a b?S": stopped after 10 redirects`:       `Get "xxxxx": stopped after 10 redirects`,
		`get "/t=S": unsupported protocol scheme ""`:    `get "/t=xxxxx": unsupported protocol scheme ""`,
		`Get "?S": bad Location header "cb%zz#S S": no`: `Get "?xxxxx": bad Location header "cb%zz#xxxxx": no`,
		`bad Location header "https://u:S\tS": no`:      `bad Location header "https://xxxxx": no`,
		`at "https://u:S\nS": no`:                       `at "https://xxxxx": no`,
		`"/a Get "/?k=v w" "/b parse "c": "d"`:          `"/a Get "/?k=xxxxx" "/b parse "c": "d"`,

		`parse "h/?S": invalid URI for request`: `parse "xxxxx": invalid URI for request`,
		`said "Get \"/a?S\": EOF" here`:         `said "Get \"/a?xxxxx\": EOF" here`,

		`parse "//u:S/@h": invalid port ":S" after host (invalid port ":S" after host)`: `parse "xxxxx": invalid port "xxxxx" after host (invalid port "xxxxx" after host)`,

		`said "parse \"//u:S/@h\": invalid port \":S\" after host" "here"`: `said "parse \"xxxxx\": invalid port \"xxxxx\" after host" "here"`,
	})
}

// A client reads the end of an unescaped password as the host, and names that host in its error.
func TestRedactHostThatIsAPassword(t *testing.T) {
	client := http.Client{Transport: &http.Transport{DialContext: func(_ context.Context, _, address string) (net.Conn, error) {
		host, _, _ := net.SplitHostPort(address)
		return nil, &net.OpError{Op: "dial", Net: "tcp", Err: &net.DNSError{Name: host, Err: "no such host"}}
	}}}
	for rawURL, want := range map[string]string{
		"https://user:p@S3CR#1@h/": `Get "https://xxxxx": dial tcp: lookup xxxxx: no such host`,
		"https://user:p@S3.x/1@h/": `Get "https://xxxxx": dial tcp: lookup xxxxx: no such host`,
		"https://user:p@o?1@h/":    `Get "https://xxxxx": dial tcp: lookup xxxxx: no such host`,
		"https://user:p@S3é#1@h/":  `Get "https://xxxxx": dial tcp: lookup xxxxx: no such host`,
		"https://user:p@h/":        `Get "https://xxxxx@h/": dial tcp: lookup h: no such host`,
	} {
		err := ErrorOf(client.Get(rawURL))
		for _, form := range []error{err, fmt.Errorf("%w", err), fmt.Errorf("%v", err)} {
			got := percent.RedactError(form)
			checkNoSecret(t, got)
			if got.Error() != want {
				t.Errorf("%v becomes %v, want %s", form, got, want)
			}
		}
	}
}

func TestErrorsWithoutURLsAreUnchanged(t *testing.T) {
	for _, value := range []string{
		"config.yaml", "/data/dt=2024/a.csv", `C:\Users\ann\a b.txt`, "UPDATE t SET a=?,b=? WHERE id=?", "SELECT 1; SELECT a FROM t WHERE b = ?",
		`{"to":"ann@example.com","n":1}`, "ann@example.com", `she said "is it ok? yes"`, "12:30", "50%", "#fff", "a=1, b=2", "/R&D=1/a.csv", "text/html;charset=utf-8", "multipart/form-data;boundary=abc", "",
	} {
		for _, err := range []error{
			ErrorOf(time.Parse(time.RFC3339, value)), ErrorOf(time.ParseDuration(value)), ErrorOf(strconv.Atoi(value)), ErrorOf(netip.ParseAddr(value)),
			ErrorOf(mail.ParseAddress(value)), ErrorOf(regexp.Compile("(" + value)), ErrorOf(template.New(value).Parse("{{" + value)), json.Unmarshal([]byte(value), new(int)),
			&os.PathError{Op: "open", Path: value, Err: fs.ErrNotExist}, &os.LinkError{Op: "rename", Old: value, New: value, Err: fs.ErrExist},
			&exec.Error{Name: value, Err: exec.ErrNotFound}, &net.AddrError{Addr: value, Err: "missing port in address"}, &net.DNSError{Name: value, Err: "no such host"},
			fmt.Errorf("read %q: gone", value), fmt.Errorf("cannot parse %q: key %q is missing", value, "port"), fmt.Errorf("query failed: %s", value),
		} {
			if got := percent.RedactError(err); got != err {
				t.Errorf("%v becomes %v", err, got)
			}
		}
	}
	for _, err := range []error{
		fmt.Errorf("x: %w", &os.PathError{Op: "open"}), &os.PathError{Op: "open"}, errors.New(`Exec "UPDATE t SET a=?,b=?": locked`), errors.New(`Get "a b": no`),
		fmt.Errorf("x: %w", struct{ *os.PathError }{}), errors.New(`User "bob@example.com": not found`), errors.New(`Query "a=?,b=?": bad`), errors.New(`Issue "#12": closed`),
	} {
		if got := percent.RedactError(err); got != err {
			t.Errorf("%v becomes %v", err, got)
		}
	}
}

func TestRedactedErrorGivesTheFirstMatch(t *testing.T) {
	request := &url.Error{Op: "Get", URL: "https://h/?key=S3CR", Err: io.EOF}
	var netErr net.Error
	if !errors.As(percent.RedactError(errors.Join(context.DeadlineExceeded, request)), &netErr) || !netErr.Timeout() {
		t.Errorf("errors.As gives %v, want the timeout", netErr)
	}
	if !errors.As(percent.RedactError(&net.OpError{Op: "proxyconnect", Err: request}), &netErr) {
		t.Fatal("errors.As finds no net.Error")
	}
	checkNoSecret(t, netErr)
}

// If each level searched its cause twice, this would never end.
func TestNestedRedactions(t *testing.T) {
	for name, wrap := range map[string]func(error) error{
		"url.Error": func(err error) error { return &url.Error{Op: "Get", URL: "https://h/?key=S3CR", Err: err} },
		"Errorf":    func(err error) error { return fmt.Errorf("/?key=S3CR: %w", err) },
	} {
		err := io.EOF
		for range 60 {
			err = percent.RedactError(wrap(err))
		}
		if errors.Is(err, fs.ErrClosed) || !errors.Is(err, io.EOF) || errors.As(err, new(*net.OpError)) || errors.As(err, new(net.Error)) != (name == "url.Error") {
			t.Errorf("%s: errors.Is or errors.As finds something else", name)
		}
	}
}

func TestRedactErrorTrees(t *testing.T) {
	for _, clean := range []error{nil, io.EOF, (*url.Error)(nil), &url.Error{Op: "Get", URL: "https://h/a", Err: io.EOF}, errors.Join(io.EOF, &opaque{})} {
		if got := percent.RedactError(clean); got != clean {
			t.Errorf("%#v comes back as %#v", clean, got)
		}
	}
	rejected := &net.OpError{Op: "dial", Net: "tcp", Err: io.EOF}
	inner := &url.Error{Op: "Post", URL: "h/token?key=S3CR S3CR", Err: rejected}
	got := percent.RedactError(&url.Error{Op: "Get", URL: "https://h/", Err: fmt.Errorf("at %s: %w", inner.URL, inner)})
	if want := `Get "https://h/": at h/token?key=xxxxx: Post "h/token?key=xxxxx": dial tcp: EOF`; got.Error() != want {
		t.Errorf("nested errors give %v", got)
	}
	var opErr *net.OpError
	var urlErr *url.Error
	checkNoSecret(t, got)
	if !errors.As(got, &opErr) || opErr != rejected || !errors.As(errors.Unwrap(got), &urlErr) || urlErr.URL != "h/token?key=xxxxx" {
		t.Errorf("errors.As gives %v and %v", opErr, urlErr)
	}
	if cause := errors.Unwrap(errors.Unwrap(urlErr)); cause != rejected {
		t.Errorf("a cause with no secret is not in the chain: %v", cause)
	}
	spaced := &url.Error{Op: "Get", URL: "https://h/?key=a S3CR"}
	if got := percent.RedactError(spaced); !errors.Is(got, spaced) {
		t.Errorf("errors.Is does not find an error with no cause in %v", got)
	}
	if got := percent.RedactError(&url.Error{Op: "Get", URL: "/?k=v", Err: (*net.DNSConfigError)(nil)}); got.Error() != `Get "/?k=xxxxx": <nil>` {
		t.Errorf("a nil pointer as the cause gives %v", got)
	}
	var outer *opaque
	if !errors.As(percent.RedactError(&opaque{inner}), &outer) || outer.inner != inner {
		t.Error("errors.As does not give an error of another type as it was")
	}
}

// A wrapper may print the URL again, as it is. And a short URL must not be found inside other text.
func TestRedactKnownURLs(t *testing.T) {
	for _, c := range []struct{ format, rawURL, want string }{
		{"%s: %w", "https://h/?k=a b", `https://h/?k=xxxxx: Get "https://h/?k=xxxxx": EOF`},
		{`at "%s": %w`, `https://h/?f={"a":1}&k=v`, `at "https://h/?f=xxxxx&k=xxxxx": Get "https://h/?f=xxxxx&k=xxxxx": EOF`},
		{"at %s#p@h: %w", "u_1:p", `at xxxxx: Get "xxxxx": EOF`},
		{"at\n%s: %w", "a\nk=v", "at\nxxxxx: Get \"xxxxx\": EOF"},
		{"%.0shttps://h/?k=v a: %w", "://", `https://h/?k=xxxxx a: Get "xxxxx": EOF`},
		{"at %s: %w", "pg://u=a/b", `at pg://xxxxx: Get "pg://xxxxx": EOF`},
		{"at %q: %w", "u:p\t@h", `at "xxxxx@h": Get "xxxxx@h": EOF`},
		{"%.0sa  b: %w", " ", `a  b: Get " ": EOF`},
	} {
		if got := percent.RedactError(fmt.Errorf(c.format, c.rawURL, &url.Error{Op: "Get", URL: c.rawURL, Err: io.EOF})); got.Error() != c.want {
			t.Errorf("%q in %q gives %v, want %s", c.rawURL, c.format, got, c.want)
		}
	}
}

// endless is an error that is no pointer, and wraps itself twice.
type endless []error

func (endless) Error() string     { return "endless" }
func (e endless) Unwrap() []error { return []error{e, e} }

func TestRedactErrorStopsOnCycles(t *testing.T) {
	self := &url.Error{Op: "Get", URL: "/?key=S3CR"}
	self.Err = self
	through := &url.Error{Op: "Get", URL: "/?key=S3CR"}
	through.Err = &opaque{through}
	for _, err := range []error{self, through, through.Err, endless{}, &url.Error{Err: endless{}}} {
		checkNoSecret(t, percent.RedactError(err))
	}
	clean := new(opaque)
	clean.inner = clean
	if percent.RedactError(clean) != clean {
		t.Error("a cycle with nothing to hide does not come back itself")
	}
}

// checkRedactError puts a URL with a secret in an error, after any text.
func checkRedactError(t testing.TB, text, rawURL string) {
	t.Helper()
	if strings.Contains(SlowClean(text+rawURL), "S") {
		return // it might form the marker where it may be shown
	}
	rawURL = strings.ReplaceAll(rawURL, "#", "") + "#S3CR"
	for _, op := range []string{"Get", "parse"} {
		err := &url.Error{Op: op, URL: rawURL, Err: errors.New(text)}
		checkNoSecret(t, percent.RedactError(err))
		checkNoSecret(t, percent.RedactError(fmt.Errorf("%s: %w", text, err)))
		checkNoSecret(t, percent.RedactError(fmt.Errorf("%s: %v", text, &url.Error{Op: op, URL: "https://h/" + rawURL, Err: io.EOF})))
	}
}

func TestRedactError(t *testing.T) {
	for seed := range Trials(5000) {
		r := NewRand(seed)
		checkRedactError(t, r.Join(r.IntN(6), func() string { return r.Pick(`"`, `"/`, `\`, " ", "parse ", "a://", "\n", r.Char()) }), r.URL())
	}
}

func BenchmarkRedactError(b *testing.B) {
	versus(b, workload.Map(longURLs(), func(s string) *url.Error { return &url.Error{Op: "Get", URL: s, Err: io.EOF} }),
		func(e *url.Error) string { return percent.RedactError(e, "page").Error() },
		func(e *url.Error) string {
			return (&url.Error{Op: e.Op, URL: parsed(e.URL).Redacted(), Err: e.Err}).Error()
		})
}
