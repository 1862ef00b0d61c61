package unescaped

import (
	"crypto/sha1"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"

	"example.test/endpoints"
	"example.test/sdk"
)

func userPath(id string) string { return "/users/" + id } // want `unescaped id .*it leaves the function`

func fileName(id string) string { return "/var/" + id }

func first(a, b string) (result string) {
	result = a
	return
}

func Results(id string) {
	http.Get(userPath(id))
	os.Open(fileName(id))
	http.Get(first("/a/"+id, "/b/"+id)) // want `unescaped id`
	os.Open(first("/c/"+id, ""))        // only the other call's result is a URL

	http.Get(endpoints.User(id)) // want `unescaped id .*it is built with endpoints.User`
	http.Get(endpoints.User("7"))
	http.Get(endpoints.SafeUser(id))
	os.Open(endpoints.User(id))
	http.Get(endpoints.Teams + id) // want `unescaped id`
}

type job struct{ target, file string }

func (j *job) run() { http.Get(j.target); os.Open(j.file) }

func Fields(r *sdk.Request, id string) {
	_ = job{target: "/jobs/" + id} // want `unescaped id .*in a field`
	_ = job{file: "/jobs/" + id}
	r.URL = "/u/" + id // want `unescaped id`
	r.Name = "/u/" + id
	r.Post("/u/" + id) // want `unescaped id`
}

var (
	root  = os.Getenv("API")
	users = root + "users/"
	User  = func(id string) string { return users + id } // want `unescaped id`
	Key   = func(id string) string { return "keys/" + id }
)

func FunctionVariables(id, rest string) {
	http.Get(User(id))
	os.Open(Key(id))
	http.Get(root + rest)
	sdk.Fetch("/u/" + id) // want `unescaped id`
	sdk.Replaced("/u/" + id)
}

func TextThatIsAURL(user, password, host, name, q string) []string {
	return []string{
		"https://h/u/" + name,                         // want `unescaped name .*not visibly passed`
		fmt.Sprintf("wss://%s/chat?room=%s", host, q), // want `unescaped q can`
		"see https://h/u/" + name,
		"https://" + host,

		fmt.Sprintf("postgres://%s:%s@%s/%s?app=%s", user, password, host, name, q), // want `unescaped user, password, q can`
		"s3://" + host + "/" + name,
		"unix://" + name,

		"/u/" + name + "?q=" + q,             // want `unescaped q can`
		"user=" + user + "&pass=" + password, // want `unescaped user, password can`
		"user=" + user + " &pass=" + password,
		"user=" + user,
		"/u/" + name,
		"is it?" + q,
	}
}

func Joins(u *url.URL, base, id, endpoint string) {
	url.JoinPath(base, "users", id) // want `unescaped id .*it is built with url.JoinPath`
	url.JoinPath(base, "users", url.PathEscape(id))
	url.JoinPath(base, endpoint)
	u.JoinPath("users", id)           // want `unescaped id`
	http.Get(path.Join("/users", id)) // want `unescaped id`
	os.Open(path.Join("/users", id))
	u.Path = path.Join(u.Path, "users", id)
}

const usersPath = "v2/users"

func Helpers(r *http.Request, base, name, apiPath, uri string, c client) {
	http.Get(base + "/" + name)
	http.Get(api + "/" + apiPath)
	http.Get(base + "/v1/" + strings.TrimPrefix(uri, "/") + "?v=1")
	http.Get(api + "/files/" + apiPath + "?v=1") // want `unescaped apiPath`
	withHost := base + "/u/" + name + "/x"       // want `unescaped name can`
	http.Get("https://" + withHost)
	r.URL.Path += "/s?q=" + name
	http.Get(api + "/" + name)                      // want `unescaped name`
	http.Get(api + "/" + c.url)                     // want `unescaped c.url`
	http.Get(fmt.Sprintf("%s/%s", usersPath, name)) // want `unescaped name can`
	http.Get(base + "/" + r.FormValue("name"))      // want `unescaped r.FormValue`
	http.Get(api + "/s?" + name)
}

func onlyReads(s *string) bool { return s != nil && *s != "" }

func Origins(r *http.Request, quoteID, quotedID, encoded_id, a, b, c string) {
	http.Get("/u?q=" + strings.TrimSpace(r.FormValue("q"))) // want `unescaped strings.TrimSpace`
	a = strings.ToLower(a)
	http.Get("/u/" + a) // want `unescaped a`
	http.Get("/u/" + strings.ToLower(url.PathEscape(a)))
	http.Get("/u/" + quoteID + "/" + quotedID + "/" + encoded_id) // want `unescaped quoteID can`

	var decoded, sent struct{ Name string }
	json.NewDecoder(r.Body).Decode(&decoded)
	sdk.Marshal(&sent)
	onlyReads(&b)
	sdk.Clean(&c)
	http.Get("/u/" + decoded.Name + "/" + sent.Name + "/" + b + "/" + c) // want `unescaped decoded.Name, sent.Name, b can`
}

func Appended(c client, id, rest string) {
	p := "/domains"
	p += "/" + id // want `unescaped id`
	http.Get(p)

	u := c.url
	u += "/" + rest
	http.Get(u)
}

type index struct{ uid, cached string }

func NewIndex(uid string) []index { return []index{{uid: uid}, {uid: lookUp(), cached: lookUp()}} }

func (i index) Get() (*http.Response, error) {
	http.Get("/indexes/" + i.cached)
	return http.Get("/indexes/" + i.uid) // want `unescaped i.uid .*may be escaped already`
}

func TextToSign(ticket, nonce string) [20]byte {
	return sha1.Sum([]byte("ticket=" + ticket + "&nonce=" + nonce))
}

type order string

const (
	ascending  order = "asc"
	descending order = "desc"
)

func act(id, action string, o order) {
	http.Get("/u/" + id + "/" + action + "?order=" + string(o)) // want `unescaped id can`
}

func Constants(id string, o order) {
	act(id, "lock", o)
	act(id, "unlock", o)
	for _, tab := range []string{"a", "b"} {
		http.Get("/u?tab=" + tab)
	}
}
