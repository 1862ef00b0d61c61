package main

import (
	"net/url"

	"github.com/percent/percent"
)

// editValues edits a link's query as one does with net/url.
func editValues(link string, edit func(url.Values)) string {
	u := must(url.Parse(link))
	v := u.Query()
	edit(v)
	u.RawQuery = v.Encode()
	return u.String()
}

func linkSuite() {
	links := workload(func(s source) string { return s.url() + "&page=2&" + s.query(s.between(1, 6)) + "#top" })
	const text = "thé vert/2"
	page := percent.NewParams("page", text)
	t := newTable("call", "against url.Parse, change, String")
	for _, c := range []struct {
		name       string
		ours, peer func(link string) string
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
		{"RewriteQuery",
			func(l string) string {
				return percent.RewriteQuery(percent.QueryOf(l), func(p percent.Param) (string, bool) { return p.Value, p.Name != "page" })
			},
			func(l string) string { v := must(url.Parse(l)).Query(); v.Del("page"); return v.Encode() }},
		{"JoinPath",
			func(l string) string { return must(percent.JoinPath(l, "items", text)) },
			func(l string) string { return must(url.JoinPath(l, "items", url.PathEscape(text))) }},
		{"JoinSubpath",
			func(l string) string { return must(percent.JoinSubpath(l, text)) },
			func(l string) string { u := must(url.Parse(l)); u.Path += "/" + text; return u.String() }},
		{"QueryOf", percent.QueryOf, func(l string) string { return must(url.Parse(l)).RawQuery }},
		{"RepairURI", percent.RepairURI, func(l string) string { return must(url.Parse(l)).String() }},
	} {
		t.row(c.name, compare(each(links, length(c.ours)), each(links, length(c.peer))))
	}
}

func length(f func(string) string) func(string) int {
	return func(s string) int { return len(f(s)) }
}
