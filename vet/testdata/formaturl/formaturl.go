package formaturl

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"example.test/wrappers"
	"github.com/percent/percent"
)

const users = "/users"

type repository struct{ Owner, Repo string }

func (repository) GetRepoName() string { return "" }

func patterns(a, b string, args []any) {
	percent.FormatURL("/u/{id", a)               // want `unmatched brace`
	percent.FormatURL("https://h.example{p}", a) // want `in {p}: the value could become part of the host`
	percent.FormatURL(users+"/{id}", a, b)       // want `got 2 arguments, want 1`
	percent.FormatURL("repos/{owner}/{repo}", a) // want `in {repo}: got 1 argument, want 2`
	percent.FormatURL("/{a}{", args...)          // want `unmatched brace`
	percent.FormatURL(users+"/{id}/{$}", a)
	percent.FormatURL("/{a}/{b}", args...)
}

func argumentTypes[T any](r repository, ids []int, open any, t T, ts []T) {
	percent.FormatURL("/u/{id}", r)     // want `has type formaturl.repository; pass a string`
	percent.FormatURL("/u/{id}", ids)   // want `has type \[\]int`
	percent.FormatURL("/u?{p...}", "a") // want `pass a Params`
	percent.FormatURL("/u/{id}?id={ids}&ip={ip}&{p...}&n={n?}", open, ids, net.IP{}, url.Values{}, nil)
	percent.FormatURL("/u/{id}/{x}?{p...}", t, ts, t)
}

func secondTexts(days []time.Weekday) {
	percent.FormatURL("?timeout={t}", 30*time.Second) // want `type time.Duration could be written`
	percent.FormatURL("?day={d}", days)               // want `type time.Weekday could be written`
	percent.FormatURL("?timeout={t}&at={at}", time.Second.String(), time.Now())
}

func order(base, owner, repo string, r repository) {
	percent.FormatURL("repos/{owner}/{repo}", repo, owner)               // want `repo goes to {owner}, and owner to {repo}; swap`
	percent.FormatURL("{base}/{owner}/{repo}", base, r.Repo, r.Owner)    // want `r.Repo goes to {owner}`
	percent.FormatURL("/{owner}/{repo_name}", r.GetRepoName(), &r.Owner) // want `swap`
	percent.FormatURL("/{owner}/{repo}", r.Owner, r.Repo)
	percent.FormatURL("/{owner}/{name}", repo, owner)
	percent.FormatURL("/{owner}/{owner}", owner, owner)
}

func verbs(id string) {
	percent.FormatURL("/u/%s")              //percentvet:ignore
	percent.FormatURL("/u/%s/{id}", id, id) // want `the pattern contains %s, a verb of Sprintf`
	percent.FormatURL("/u/%d/x")            // want `contains %d`
	percent.FormatURL("/u/%de%2f/50% off/{id}", id)
}

func escapedAlready(id string, v url.Values, p percent.Params) {
	percent.FormatURL("/u/{id}", url.PathEscape(id))             // want `{id} would escape this value again; pass it without PathEscape`
	percent.FormatURL("/u/{id}", percent.EncodeURIComponent(id)) // want `again`
	percent.FormatURL("/s?{q}", v.Encode())                      // want `would escape this query again; pass the parameters without`
	percent.FormatURL("/s?{q...}", p.Encode())                   // want `pass the parameters without`
	once := url.QueryEscape(id)
	percent.FormatURL("/s?q={q}", once) // want `without QueryEscape`
	twice := url.QueryEscape(id)
	twice = id
	percent.FormatURL("/s?q={q}", twice)
	next, _ := percent.FormatURL("{base}/a", percent.EncodeURI(id))
	percent.FormatURL("/login?next={next}", next)
	percent.FormatURL("/login?next={next}", percent.EncodeURI(id))
	percent.FormatURL("/u/{path...}", percent.EncodeURI(id)) // want `again`
}

func madeFromData(name, pattern string, isAdmin bool) {
	percent.FormatURL("/u/"+name+"/{id}", 1)   // want `name is part of the pattern`
	printed := fmt.Sprintf("/u/%s/{id}", name) // want `name is part of the pattern`
	percent.FormatURL(printed, 1)
	prefix := "/user"
	if isAdmin {
		prefix = "/admin"
	}
	percent.FormatURL(prefix+"/{id}", 1)
	percent.FormatURL(pattern, 1)
	for _, kind := range []string{"/a", prefix + "/b"} {
		percent.FormatURL(kind+"/{id}", 1)
	}
	grown := "/u/{id}/"
	grown += name // want `name is part of the pattern`
	percent.FormatURL(grown, 1)
}

func misuse(u *url.URL, r *http.Request, q percent.RawQuery, name string) {
	rawURL, _ := percent.FormatURL("/u/{name}", name)
	percent.DeleteURLParams(r.URL.RawQuery, "a")          // want `DeleteURLParams takes a URL, and r.URL.RawQuery is a raw query`
	percent.DeleteURLParams(percent.QueryOf(rawURL), "a") // want `is a raw query`
	percent.AddURLParams(string(q), nil)                  // want `is a raw query`
	percent.DeleteURLParams(r.URL.String(), "a")
	percent.DeleteURLParams("?"+r.URL.RawQuery, "a")
}

func pair() (string, any) { return "", nil }

func callsOfEveryForm(ctx context.Context, c *wrappers.Client, owner, repo string) {
	c.Get(ctx, "repos/{owner}/{repo}", owner, repo)
	c.Get(ctx, "repos/{owner}/{repo}", repo, owner) // want `swap`
	c.Outer("{id}")                                 // want `got 1 argument, want 2`
	wrappers.Plain[int]("/{id}", 1)                 // want `want 1`
	(*wrappers.Client).Get(c, ctx, "{id}", 1)
	(*wrappers.Client).Get(c, ctx, "{id}") // want `want 2`
	get := c.Get
	get(ctx, "{id}") // want `want 2`
	percent.FormatURL(pair())
}
