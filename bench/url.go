package main

import (
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/percent/percent"
)

// editValues edits a URL's query as one does with net/url.
func editValues(rawURL string, edit func(url.Values)) string {
	u := must(url.Parse(rawURL))
	v := u.Query()
	edit(v)
	u.RawQuery = v.Encode()
	return u.String()
}

func urlSuite() {
	rawURLs := workload(func(s source) string { return s.url() + "&page=2&" + s.query(s.between(1, 6)) + "#top" })
	const text = "thé vert/2"
	page := percent.NewParams("page", text)
	t := newTable("call", "against url.Parse, change, String")
	for _, c := range []struct {
		name       string
		ours, peer func(rawURL string) string
	}{
		{"AddURLParams",
			func(l string) string { return percent.AddURLParams(l, page) },
			func(l string) string { return editValues(l, func(v url.Values) { v.Add("page", text) }) }},
		{"SetURLParams",
			func(l string) string { return percent.SetURLParams(l, page) },
			func(l string) string { return editValues(l, func(v url.Values) { v.Set("page", text) }) }},
		{"DeleteURLParams",
			func(l string) string { return percent.DeleteURLParams(l, "page") },
			func(l string) string { return editValues(l, func(v url.Values) { v.Del("page") }) }},
		{"RewriteURLParams",
			func(l string) string {
				return percent.RewriteURLParams(l, func(p percent.Param) (string, bool) { return p.Value, p.Name != "page" })
			},
			func(l string) string { return editValues(l, func(v url.Values) { v.Del("page") }) }},
		{"JoinPath",
			func(l string) string { return must(percent.JoinPath(l, "items", text)) },
			func(l string) string { return must(url.JoinPath(l, "items", url.PathEscape(text))) }},
		{"JoinSubpath",
			func(l string) string { return must(percent.JoinSubpath(l, text)) },
			func(l string) string { u := must(url.Parse(l)); u.Path += "/" + text; return u.String() }},
		{"QueryOf", percent.QueryOf, func(l string) string { return must(url.Parse(l)).RawQuery }},
		{"RepairURI", percent.RepairURI, func(l string) string { return must(url.Parse(l)).String() }},
		{"RedactURL : Parse, Redacted",
			func(l string) string { return percent.RedactURL(l, "page") },
			func(l string) string { return must(url.Parse(l)).Redacted() }},
		{"NormalizeURI : Parse, RawPath cleared, Query().Encode, String", percent.NormalizeURI, func(l string) string {
			u := must(url.Parse(l))
			u.RawPath, u.RawQuery = "", u.Query().Encode()
			return u.String()
		}},
		{"DisplayURI : Parse, String, PathUnescape", percent.DisplayURI,
			func(l string) string { return must(url.PathUnescape(must(url.Parse(l)).String())) }},
	} {
		t.row(c.name, compare(each(rawURLs, length(c.ours)), each(rawURLs, length(c.peer))))
	}
	t.row("RedactURL with a password and 0 to 2 pairs : Parse, Redacted", compareRedact())
	t.row("RedactError : a copy of the url.Error with Parse, Redacted", compareRedactError(rawURLs))
	t.row("IsLocalURL : Parse, and a look at the host", compareLocal(rawURLs))
	plain, withBase := compareFormat()
	t.row("FormatURL : Sprintf, PathEscape, QueryEscape", plain)
	t.row("FormatURL with {base} and an optional pair : the same", withBase)
	t.row("SplitPath : Split, PathUnescape", compareSplitPath())
	t.row("RawQuery.Get on 12 pairs : URL.Query().Get", compareGet(func(q percent.RawQuery, name string) string { return must(q.Get(name)) }))
	t.row("RawQuery.GetEscaped : the same", compareGet(percent.RawQuery.GetEscaped))
}

func compareRedact() result {
	rawURLs := workload(func(s source) string {
		rawURL := fmt.Sprintf("postgres://%s:%s@%s.example:5432/%s", s.word(), s.token(s.between(8, 24)), s.word(), s.word())
		return strings.TrimSuffix(rawURL+"?"+s.query(s.IntN(3)), "?")
	})
	return compare(
		each(rawURLs, func(l string) int { return len(percent.RedactURL(l)) }),
		each(rawURLs, func(l string) int { return len(must(url.Parse(l)).Redacted()) }))
}

func compareRedactError(rawURLs []string) result {
	errs := mapped(rawURLs, func(l string) *url.Error { return &url.Error{Op: "Get", URL: l, Err: io.EOF} })
	return compare(
		each(errs, func(e *url.Error) int { return len(percent.RedactError(e, "page").Error()) }),
		each(errs, func(e *url.Error) int {
			return len((&url.Error{Op: e.Op, URL: must(url.Parse(e.URL)).Redacted(), Err: e.Err}).Error())
		}))
}

func compareLocal(rawURLs []string) result {
	targets := mapped(rawURLs, func(l string) string { return must(url.Parse(l)).RequestURI() })
	count := func(isLocal bool) int {
		if isLocal {
			return 1
		}
		return 0
	}
	return compare(
		each(targets, func(l string) int { return count(percent.IsLocalURL(l)) }),
		each(targets, func(l string) int { return count(must(url.Parse(l)).Host == "") }))
}

// name returns what a path might contain: mostly a word or a token, and sometimes a phrase.
func (s source) name() string {
	switch s.IntN(6) {
	case 0:
		return "x" + strings.ReplaceAll(s.accented(s.between(8, 30)), "/", "")
	case 1:
		return "x" + s.nonLatin(s.between(6, 24))
	case 2:
		return s.token(s.between(8, 32))
	}
	return s.word()
}

func compareFormat() (plain, withBase result) {
	type input struct {
		owner, repo, label string
		number             int
	}
	src := newSource()
	inputs := mapped(make([]int, 10000), func(int) input { return input{src.name(), src.name(), src.name(), src.IntN(1e6)} })
	base := strings.Clone("https://api.example/v3")
	withBase = compare(
		each(inputs, func(in input) int {
			return len(must(percent.FormatURL("{base}/repos/{owner}/{repo}/issues/{number}?label={label?}",
				base, in.owner, in.repo, in.number, in.label)))
		}),
		each(inputs, func(in input) int {
			return len(fmt.Sprintf("%s/repos/%s/%s/issues/%d?label=%s",
				base, url.PathEscape(in.owner), url.PathEscape(in.repo), in.number, url.QueryEscape(in.label)))
		}))
	plain = compare(
		each(inputs, func(in input) int {
			return len(must(percent.FormatURL("https://api.example/repos/{owner}/{repo}/issues/{number}?label={label}",
				in.owner, in.repo, in.number, in.label)))
		}),
		each(inputs, func(in input) int {
			return len(fmt.Sprintf("https://api.example/repos/%s/%s/issues/%d?label=%s",
				url.PathEscape(in.owner), url.PathEscape(in.repo), in.number, url.QueryEscape(in.label)))
		}))
	return plain, withBase
}

func compareSplitPath() result {
	paths := workload(func(s source) string {
		return must(percent.JoinPath("/", mapped(make([]int, s.between(1, 6)), func(int) string { return s.name() })...))
	})
	return compare(
		each(paths, func(path string) int { return len(must(percent.SplitPath(path))) }),
		each(paths, func(path string) int {
			segments := strings.Split(path[1:], "/")
			for i, segment := range segments {
				segments[i] = must(url.PathUnescape(segment))
			}
			return len(segments)
		}))
}

func compareGet(get func(percent.RawQuery, string) string) result {
	type input struct {
		u    *url.URL
		name string
	}
	src := newSource()
	inputs := mapped(workload(func(s source) string { return s.query(12) }), func(q string) input {
		return input{&url.URL{RawQuery: q}, must(percent.ParseQuery(q))[src.IntN(12)].Name}
	})
	return compare(
		each(inputs, func(in input) int { return len(get(percent.RawQuery(in.u.RawQuery), in.name)) }),
		each(inputs, func(in input) int { return len(in.u.Query().Get(in.name)) }))
}

func length(f func(string) string) func(string) int {
	return func(s string) int { return len(f(s)) }
}
