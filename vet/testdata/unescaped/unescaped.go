package unescaped

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"

	"example.test/sdk"
)

const api = "https://api.example"

type client struct{ url, project, name string }

func places(w http.ResponseWriter, r *http.Request, u *url.URL, name string) {
	http.NewRequest("GET", api+"/u/"+name, nil)                   // want `unescaped name can change this URL; build it with percent.FormatURL`
	http.DefaultClient.Post(fmt.Sprintf("/u/%v", name), "", nil)  // want `unescaped name`
	http.Redirect(w, r, "/login?next="+name, http.StatusSeeOther) // want `unescaped name`
	url.Parse("postgres://u:" + name + "@h/db")                   // want `unescaped name`
	u.Parse("https://" + name + ".example/")                      // want `unescaped name`
	u.RawPath = "/u/" + name                                      // want `unescaped name`
	_ = url.URL{RawQuery: "q=" + name}                            // want `unescaped name can change this query; build it with url.Values`

	os.Open("/u/" + name)
	fmt.Println("see https://h/u/" + name)
	http.NewRequest("GET "+name, api, nil)
	u.Path = "/u/" + name
}

func ways(c *sdk.Client, name string) {
	rawURL := "/u/" + name // want `unescaped name`
	copied := strings.TrimSpace(rawURL)
	http.Get(api + copied)

	c.Get(fmt.Sprintf("/u/%s", name)) // want `unescaped name`
	c.Search("q=" + name)             // want `can change this query`
	c.Raw("/u/" + name)

	options := "/u/" + name // want `unescaped name`
	options, _ = sdk.AddOptions(options)
	options += "?tab=" + name // want `unescaped name`
	http.Get(options)

	part := name + ".json" // want `unescaped name`
	http.Get("/u/" + part)

	get := http.Get
	get("/u/" + name)                // want `unescaped name`
	(*sdk.Client).Get(c, "/u/"+name) // want `unescaped name`
	closure := func(rawURL string) { http.Get(rawURL) }
	closure("/u/" + name)                         // want `unescaped name`
	generic[int]("/u/" + name)                    // want `unescaped name`
	http.Get(fmt.Sprintf("/u/%[1]s/%[1]s", name)) // want `unescaped name can`

	later := "/u/" + name
	later = quote(later)
	http.Get(later)
}

func generic[T any](rawURL string) { http.Get(rawURL) }

func quote(s string) string { return s }

func notData(c client, base, host, format string, id int, ok bool, open any) {
	const kind = "users"
	version := "v1"
	http.Get(fmt.Sprintf("%s/%s/%s/%d?ok=%t&o=%v&x=%x", base, version, kind, id, ok, open, host))
	http.Get(c.url + base + "/users")
	http.Get("http://" + host + "/health")
	http.Get(fmt.Sprintf("%s://%s:%s/a", base, host, format))
	http.Get(fmt.Sprintf(format, host))
}

func helpers(c client, rest, id, apiPath string) {
	http.Get(c.url + "/api" + rest)
	http.Get(c.url + "/" + rest)
	http.Get(c.url + "/v1/" + apiPath)
	http.Get(c.url + "/users/" + id)     // want `unescaped id`
	http.Get(c.url + "/users?id=" + id)  // want `unescaped id`
	http.Get(c.url + "/" + id + "/keys") // want `unescaped id`
	http.Get(api + "/" + id)             // want `unescaped id`
}

func mayBeEscaped(r *http.Request, a, b, c, escapedName string, names []string) {
	fromCall := lookUp()
	b = lookUp() + b
	b = quote(b)
	validate(&c)
	parts := strings.Split(a, "/")
	http.Get("/u/" + lookUp() + "/" + fromCall + "/" + b + "/" + c + "/" + escapedName + "/" + parts[0] + "/" + newClient().name)
	http.Get("/u/x?" + r.URL.RawQuery + "&h=" + r.Host)

	alias := a
	http.Get("/u/" + alias) // want `unescaped alias`
	for _, name := range names {
		http.Get("/u/" + name) // want `unescaped name`
	}
}

func requestData(r *http.Request) {
	id := r.PathValue("id")
	http.Get("/u/" + id)                          // want `unescaped id`
	http.Get("/u?q=" + r.URL.Query().Get("q"))    // want `unescaped r.URL.Query\(\).Get`
	http.Get("https://" + r.FormValue("h") + "/") // want `unescaped r.FormValue`
}

func lookUp() string     { return "" }
func validate(s *string) { *s = quote(*s) }
func newClient() *client { return &client{project: url.PathEscape("a/b")} }

func (c *client) fields() {
	http.Get("/p/" + c.project)
	http.Get("/p/" + c.name) // want `unescaped c.name`
}

// A parameter is not raw if the package passes it something escaped.
func GetEscaped(id string)  { http.Get("/u/" + id) }
func getLookedUp(id string) { http.Get("/u/" + id) }
func GetAny(id string)      { http.Get("/u/" + id) } // want `unescaped id`

func callers() {
	GetEscaped(url.PathEscape(lookUp()))
	getLookedUp(lookUp())
	GetAny(lookUp())
	GetAny("team-" + lookUp())
}

type id string

func (i *id) clean()          {}
func (i id) get()             { http.Get("/u/" + string(i)) }
func (i id) String() string   { return url.PathEscape(string(i)) }
func segment(s string) string { return url.PathEscape(s) }
func two() (string, string)   { return "", "" }
func GetSegment(s string)     { http.Get("/u/" + s) }
func getFirst(ids ...string)  { http.Get("/u/" + ids[0]) }
func getBoth(a, b string)     { http.Get("/u/" + a + "/" + b) }

func escapedOnTheWay(a, b id, s string, options struct{ name string }) {
	a.clean()
	fmt.Sscan(s, &options)
	http.Get(fmt.Sprintf("/u/%s/%s/%s", string(a), b, options.name))
	id(url.PathEscape(s)).get()
	GetSegment(segment(s))
	getFirst(url.PathEscape(s))
	getBoth(two())
}
