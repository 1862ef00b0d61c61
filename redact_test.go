package percent_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
	"github.com/percent/percent/internal/workload"
)

func TestRedactCases(t *testing.T) {
	for rule, cases := range map[string]map[string]string{
		"the userinfo, values and fragment are hidden": {
			"https://u:p@h/cb?token=s&page=2&s3cret#t=s":       "https://xxxxx@h/cb?token=xxxxx&page=2&xxxxx#xxxxx",
			"http://10.0.0.5:8080/login?user=ann@corp.example": "http://10.0.0.5:8080/login?user=xxxxx",
			"http://users:8080/u/ann@x.example?to=a@b&page=2":  "http://users:8080/u/ann@x.example?to=xxxxx&page=2",
			"u:p@tcp(h:3306)/db?tls=true":                      "xxxxx@tcp(h:3306)/db?tls=xxxxx",
			"HTTP:\\\\u:p@h":                                   "HTTP:\\\\xxxxx@h", "//t@h": "//xxxxx@h", "https:u:p@h": "https:xxxxx@h", "s3:p@tcp(h)/db": "xxxxx@tcp(h)/db", "/reset/s3cret?#": "/reset/s3cret?#",
		},
		"a parameter may itself be a token": {"?%70age&a+b=1&czM==&e=&&k==v": "?%70age&a+b=1&xxxxx&xxxxx&&k=xxxxx"},
		"a kept value ends at ; or ?":       {"/s?page=1?token=s": "/s?page=1?xxxxx", "?page=2;token=s&page=;": "?page=2;xxxxx&page=;", "?page=;s": "?page=;xxxxx"},
		"an = in the path starts a secret": {
			"/cart;jsessionid=s/x?page=1": "/cart;jsessionid=xxxxx", "s3://b/page=3/a@2x.png": "s3://b/page=3/a@2x.png",
			"/page=3;t=s#f": "/page=3;t=xxxxx", "/page=3/=s": "/page=3/=xxxxx", "file:=s": "file:=xxxxx",
		},
		"a later URL is hidden if it may have a password": {
			"https://h/,https://u:p@corp,direct": "https://h/,https://xxxxx", "/go?a=b&page=http://u:p&c=@d": "/go?a=xxxxx&page=http://xxxxx",
			"/go?a=http://u:p@h&page=2": "/go?a=xxxxx&page=2", "/@a/http://h?b=c": "/@a/http://h?b=xxxxx", "/http://h?a=@": "/http://xxxxx",
			"/?a=b&http://u:p=@": "/?a=xxxxx&http://xxxxx", "file:://u:p/@": "file:://xxxxx",
		},
		"settings are no URL": {
			"sqlserver://h;password=p@ss": "sqlserver://xxxxx", "host=h password=a?b=c": "xxxxx", "host=h password=ab?cd=ef": "xxxxx", "a=b": "xxxxx",
			"redis://h:6379,password=p@ss": "redis://xxxxx", "mysql://(password=p@ss": "mysql://xxxxx", "pg://h password=p@ss": "pg://xxxxx",
			"u:p=@h": "xxxxx", "pg://u@h=p": "pg://xxxxx", "rediss://:a2V5=@h:6380": "rediss://xxxxx@h:6380", "pg://u:a;b c@h": "pg://xxxxx@h",
		},
		"a host and its port must be valid": {
			"jdbc:mysql://h/db": "xxxxx", "Bearer s3cret": "xxxxx", "https://u@h s": "https://xxxxx", "user:pass": "xxxxx", "https://h:/": "https://xxxxx",
			"mongodb://a:1,b:x,c:3/": "mongodb://xxxxx", "https://u:p:80/w@h": "https://xxxxx", "https://[u:p]x/w@h": "https://xxxxx", "https://u:p]/w@h": "https://xxxxx", "https://[u:p]/w": "https://xxxxx", "https://::1]/": "https://xxxxx", "://h/p": "xxxxx", "https://u:12,p/w@h": "https://xxxxx",
		},
		"a later @ may end a password": {
			"postgres://u:p/w@h/db": "postgres://xxxxx", "https://u:p/w@h": "https://xxxxx", "scott/tiger@db:1521/orcl": "xxxxx", "redis://ab/cd@h:6379": "redis://xxxxx",
			"https://token@h/a@b": "https://xxxxx", "https://DOMAIN\\user:p@h": "https://xxxxx", "https://u:1/x@h": "https://xxxxx", "ftp://h/a@b": "ftp://xxxxx",
			"pg://u:12#a@h": "pg://xxxxx", "u:https://p/w@h": "xxxxx",
		},
		"controls are escaped": {"/a\x1b[2J\r\n é\u0085\xff?pa\tge=\x7f": "/a%1B[2J é%C2%85%FF?page=%7F"},
	} {
		t.Run(rule, func(t *testing.T) {
			CheckRewrites(t, func(rawURL string) string { return percent.RedactURL(rawURL, "page", "a b") }, cases)
		})
	}
}

func TestOrdinaryURLsAreUnchanged(t *testing.T) {
	for _, rawURL := range []string{
		"", "/", "example.com", "example.com:8080/a/b", "repos/o/r", "../a", "?page=@2", "/@ann/posts", "//cdn.example/a@2x.png", "/a\\b@c",
		"http://users:8080/v1/users/ann@example.com/roles", "HTTPS://registry.example/@scope/name", "https://proxy.example/m/@v/v1.2.3.zip",
		"https://maps.example/@48.85,2.35,12z", "http://[::1]:8080/@a", "http://[::1]/", "ws://h:81/@a", "wss://h/@a", "gs://b/a@2x.png", "file:///home/a@b",
		"file:test.db", "file:\\a/@b", "https://h/My Files/é", "https://archive.example/2020/https://example.com/", "mongodb://a:1,b,[::1]:3/db", "unix:///run/a.sock",
		"https://user:123/x@h", "https://tok/en@h", // to any client, these have a host and a path
	} {
		if got := percent.RedactURL(rawURL, "page"); got != rawURL {
			t.Errorf("%q is logged as %q", rawURL, got)
		}
	}
}

// connectionStrings returns the common forms, with passwords made of a marker
// around each two characters of ASCII's punctuation.
func connectionStrings() (all []string) {
	length := 2
	if testing.Short() {
		length = 1
	}
	for _, form := range []string{
		"postgres://u:%s@h:5432/db?sslmode=off", "https://u:%s@h/a", "redis://:%s@h:6379/0", "redis://%s@h", "amqp://u:%s@h/%%2F", "ftp://u:%s@h",
		"mongodb+srv://u:%s@a:1,b:2/db", "socks5://u:%s@[::1]:1080", "https://DOMAIN\\u:%s@h", "//u:%s@h", "https://h/,https://u:%s@corp,direct",
		"u:%s@tcp(h:3306)/db", "u:%s@/db", "u:%s@h", "scott/%s@db:1521/orcl", "jdbc:oracle:thin:scott/%s@h", "jdbc:mysql://u:%s@h/db",
		"jdbc:sqlserver://h;password=%s", "sqlserver://h;password=%s;ssl=1", "db2://h:50000/db:password=%s;", "redis://h:6379,password=%s",
		"h:6379,password=%s", "host=h password=%s db=d", "Server=h;Password=%s;", "Endpoint=sb://h/;Key=%s", "mysql://(host=h)(password=%s)/db",
	} {
		for _, marks := range append(AllStrings(length, strings.Split(AllBut(Alnum), "")...), "://") {
			all = append(all, fmt.Sprintf(form, "S3CR"+marks+"S3CR"), fmt.Sprintf(form, marks+"S3CR"+marks))
		}
	}
	return all
}

func TestNoPartOfAPasswordShows(t *testing.T) {
	for _, s := range connectionStrings() {
		if got := percent.RedactURL(s); strings.Contains(got, "S3") {
			t.Errorf("RedactURL(%q) = %q", s, got)
		}
		if _, err := url.Parse(s); err != nil {
			checkNoSecret(t, percent.RedactError(err))
			checkNoSecret(t, percent.RedactError(fmt.Errorf("connecting: %v", err)))
		}
	}
}

// checkRedact plants a marker, between two awkward neighbours, in each place
// that RedactURL promises to hide. A neighbour loses only the characters that
// would take the marker out of that place.
func checkRedact(t testing.TB, r Random, before, after string) {
	t.Helper()
	const marker = "S3CR3T"
	if strings.ContainsAny(before+after, "0123456789") {
		return // a neighbour might form the marker where it may be shown, or make a port
	}
	secret := func(without string) string {
		return strings.Map(func(c rune) rune {
			if strings.ContainsRune(without, c) {
				return -1
			}
			return c
		}, before) + marker + after
	}
	start := r.Pick("https://", "postgres://", "jdbc:mysql://", "HTTP:///", " https:\\\\", "//", "mongodb+srv://")
	end := r.Pick("", "/p", "/p?page=1", "?a=b#c", ":8/@")
	path := r.Pick("https://h/p", "/p", "", "https://u:p@h", "s3://b/k=v")
	bare := strings.NewReplacer("=", "", "&", "", "#", "").Replace(before + marker + after)
	for _, rawURL := range []string{
		start + r.Pick("u", "", "a@b") + "_:" + secret("") + "@h" + end,
		start + strings.NewReplacer("/", "", "?", "", "#", "").Replace(before+marker+after) + "@h" + end,
		"u_:" + secret("") + "@tcp(h)/db",
		start + "h" + r.Pick(";", "/a;", ":1/") + "key=" + secret("?#") + end,
		path + "?page=1&token=" + secret("&") + end,
		path + "?page=1;" + secret("&"),
		path + "?" + bare + r.Pick("", "=", "==") + r.Pick("", "&page=1"),
		path + r.Pick("#", "?page=1#") + secret(""),
	} {
		if got := percent.RedactURL(rawURL, "page"); strings.Contains(got, marker) || hasHidden(got) {
			t.Fatalf("RedactURL(%q) = %q", rawURL, got)
		}
	}
}

func TestRedactURL(t *testing.T) {
	for seed := range Trials(10000) {
		r := NewRand(seed)
		neighbour := func() string {
			return r.Join(r.IntN(4), func() string {
				return r.Pick("/", "//", "\\", "?", "#", "@", ":", ";", "=", "&", "page=", "\t", r.Char())
			})
		}
		checkRedact(t, r, neighbour(), neighbour())
	}
}

// URL.Redacted hides only the password, and does not look at the query.
func BenchmarkRedactURL(b *testing.B) {
	peer := func(s string) string { return parsed(s).Redacted() }
	b.Run("input=query", func(b *testing.B) {
		versus(b, longURLs(), func(s string) string { return percent.RedactURL(s, "page") }, peer)
	})
	b.Run("input=password", func(b *testing.B) {
		versus(b, workload.Make(func(s workload.Source) string {
			rawURL := fmt.Sprintf("postgres://%s:%s@%s.example:5432/%s", s.Word(), s.Token(s.Between(8, 24)), s.Word(), s.Word())
			return strings.TrimSuffix(rawURL+"?"+s.Query(s.IntN(3)), "?")
		}), func(s string) string { return percent.RedactURL(s) }, peer)
	})
}
