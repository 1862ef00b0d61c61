package main

import (
	"fmt"
	"net/url"
	"strconv"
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
)

const openKind kind = "open"

func (s state) String() string { return "state-" + string(s) }

func verbs(owner string, n int64, ok bool, opt *option) error {
	return send(fmt.Sprintf("repos/%v/%s/%d?ok=%t&n=%v&q=is:%s&p=5%%25", owner, opt.RepoID, n, ok, n, owner)) // want `unescaped owner, opt.RepoID, owner in a link; build it with percent.FormatURL$`
}

func slashes(filePath, ref, pathName string) error {
	return send(fmt.Sprintf("c/%s/%s/%s.md/%s?ref=%s", filePath, pathName, ref, ref, ref)) // want `FormatURL$`
}

func escapers(owner, path string, v url.Values) error {
	return send("r/" + owner + "/" + url.PathEscape(path) + "?q=" + url.QueryEscape(owner) + "&" + v.Encode()) // want `FormatURL$`
}

func constants(owner string) error {
	if err := send(fmt.Sprintf(issuesPath, owner)); err != nil { // want `FormatURL$`
		return err
	}
	return send(fmt.Sprintf("%s/%s/%s", repos, owner, openKind)) // want `FormatURL$`
}

func bases(base string, u *url.URL, owner string, n int) error {
	first := base + fmt.Sprintf("/r/%s/", owner) + strconv.Itoa(n) // want `FormatURL$`
	second := fmt.Sprintf("%s/r/%s", u, owner)                     // want `FormatURL$`
	send(first)
	return send(second)
}

func Stringers(s *state, d time.Duration) error {
	return send(fmt.Sprintf("s/%s?d=%v&ns=%d", *s, d, d)) // want `FormatURL$`
}

func restOfALink(owner string) error {
	rest := "r/" + owner // want `FormatURL$`
	return send("https://h/" + rest)
}
