package main

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	repos      = "repos"
	issuesPath = repos + "/%s/issues"
)

type (
	state  string
	kind   string
	option struct{ RepoID string }
	client struct{ base string }
)

const openKind kind = "open"

var defaultClient = client{base: "https://h/"}

func (s state) String() string { return "state-" + string(s) }

func Verbs(owner string, n int64, ok bool, opt *option) error {
	return send(fmt.Sprintf("repos/%v/%s/%d?ok=%t&n=%v&q=is:%s&p=5%%25", owner, opt.RepoID, n, ok, n, owner)) // want `unescaped owner, opt.RepoID can change this URL; build it with percent.FormatURL$`
}

func Slashes(filePath, ref string) error {
	return send(fmt.Sprintf("c/%s/%s?ref=%s", filePath, ref, ref)) // want `FormatURL$`
}

func Escapers(owner, path string, v url.Values) error {
	if err := send("r/" + owner + "/" + url.PathEscape(path) + "?q=" + url.QueryEscape(owner)); err != nil { // want `FormatURL$`
		return err
	}
	return send("r/" + owner + "?" + v.Encode()) // want `FormatURL$`
}

func Constants(owner string) error {
	if err := send(fmt.Sprintf(issuesPath, owner)); err != nil { // want `FormatURL$`
		return err
	}
	return send(fmt.Sprintf("%s/%s/%s", repos, owner, openKind)) // want `FormatURL$`
}

func Bases(base string, u *url.URL, owner string, n int) error {
	first := base + fmt.Sprintf("/r/%s/", owner) + strconv.Itoa(n) // want `FormatURL$`
	if err := send(first); err != nil {
		return err
	}
	second := fmt.Sprintf("%s/r/%s", u, owner) // want `FormatURL$`
	return send(second)
}

func BaseWithASlash(c client, id string) error {
	return send(fmt.Sprintf("%salbums/%s", c.base, id)) // want `FormatURL$`
}

func Stringers(s *state, d time.Duration) error {
	return send(fmt.Sprintf("s/%s?d=%v&ns=%d", *s, d, d)) // want `FormatURL$`
}

func RestOfAURL(owner string) error {
	rest := "r/" + owner // want `FormatURL$`
	return send("https://h/" + rest)
}

func Trimmed(name string) error {
	return send("u/" + strings.TrimSpace(name)) // want `FormatURL$`
}
