package percent_test

import (
	"strings"
	"testing"

	"github.com/percent/percent"
)

func TestRedactCases(t *testing.T) {
	checkSpellings(t, func(link string) string { return percent.RedactURL(link, "page", "a b") }, map[string]string{
		"https://u:p@h/cb?token=s&page=2&s3cret#t=s": "https://xxxxx@h/cb?token=xxxxx&page=2&xxxxx#xxxxx",
		"https://token@h/a@b":                        "https://xxxxx@h/a@b",
		"postgres://u:p/w#x@h/db":                    "postgres://xxxxx",
		"postgres://u:p/w@x@h/db?sslmode=off":        "postgres://xxxxx@h/db?sslmode=xxxxx",
		"u:p@tcp(h:3306)/db":                         "xxxxx@tcp(h:3306)/db",
		"jdbc:mysql:///u:p@h":                        "jdbc:mysql:///xxxxx@h",
		"rediss://:a2V5=@h:6380/0":                   "rediss://xxxxx@h:6380/0",
		"/cart;jsessionid=s/view?page=1":             "/cart;jsessionid=xxxxx?page=1",
		"jdbc:sqlserver://h;user=u;password=p@ss":    "jdbc:sqlserver://xxxxx",
		"?page=2;token=s&%70age&a+b=1&czM==&e=&&":    "?page=2;xxxxx&%70age&a+b=1&xxxxx&xxxxx&&",
		"redis://h:6379,password=p@ss":               "redis://xxxxx",
		"sqlserver://h;password=a?b;ssl=1":           "sqlserver://h;password=xxxxx?xxxxx",
		"host=h password=a?b db=c":                   "host=xxxxx?xxxxx",
		"/reset/s3cret?#":                            "/reset/s3cret?#",
		"/a\x1b[2J\r\n é\u0085\xff?pa\tge=\x7f":      "/a%1B[2J é%C2%85%FF?page=%7F",
		"":                                           "",
	})
}

// checkRedact plants a marker, between two awkward neighbours, in each place
// that RedactURL promises to hide. A neighbour loses only the characters that
// would take the marker out of that place.
func checkRedact(t testing.TB, r random, before, after string) {
	t.Helper()
	const marker = "S3CR3T"
	if strings.Contains(slowClean(before+after), "3") {
		return // a neighbour might spell the marker where it may be shown
	}
	secret := func(without string) string {
		return strings.Map(func(c rune) rune {
			if strings.ContainsRune(without, c) {
				return -1
			}
			return c
		}, before) + marker + after
	}
	start := r.pick("https://", "postgres://", "jdbc:mysql://", "HTTP:///", " https:\\\\", "//", "mongodb+srv://")
	end := r.pick("", "/p", "/p?page=1", "?a=b#c", ":8/@")
	path := r.pick("https://h/p", "/p", "", "https://u:p@h", "s3://b/k=v")
	bare := strings.NewReplacer("=", "", "&", "", "#", "").Replace(before + marker + after)
	for _, link := range []string{
		start + r.pick("u", "", "a@b") + "_:" + secret("") + "@h" + end,
		start + strings.NewReplacer("/", "", "?", "", "#", "").Replace(before+marker+after) + "@h" + end,
		"u_:" + secret("") + "@tcp(h)/db",
		start + "h" + r.pick(";", "/a;", ":1/") + "key=" + secret("?#") + end,
		path + "?page=1&token=" + secret("&") + end,
		path + "?page=1;" + secret("&"),
		path + "?" + bare + r.pick("", "=", "==") + r.pick("", "&page=1"),
		path + r.pick("#", "?page=1#") + secret(""),
	} {
		if got := percent.RedactURL(link, "page"); strings.Contains(got, marker) || hasHidden(got) {
			t.Fatalf("RedactURL(%q) = %q", link, got)
		}
	}
}

func TestRedactURL(t *testing.T) {
	for seed := range trials(10000) {
		r := newRand(seed)
		neighbour := func() string {
			return r.join(r.IntN(4), func() string {
				return r.pick("/", "//", "\\", "?", "#", "@", ":", ";", "=", "&", "page=", "\t", r.char())
			})
		}
		checkRedact(t, r, neighbour(), neighbour())
	}
}
