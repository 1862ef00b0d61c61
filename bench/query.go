package main

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/percent/percent"
	"github.com/valyala/fasthttp"
)

// query returns n pairs of ids, tokens, phrases in several scripts and URLs.
func (s source) query(n int) string {
	var p percent.Params
	for range n {
		var value string
		switch s.IntN(8) {
		case 0, 1, 2:
			value = strconv.Itoa(s.IntN(1 << s.between(3, 24)))
		case 3, 4:
			value = s.token(s.between(8, 40))
		case 5:
			value = s.accented(s.between(10, 40))
		case 6:
			value = s.nonLatin(s.between(9, 36))
		case 7:
			value = s.url()
		}
		p.Add(s.word(), value)
	}
	return p.Encode()
}

func querySuite() {
	t := newTable("pairs", "ParseQuery : url.ParseQuery", "ParseQuery : Args.Parse",
		"Params.Encode : Values.Encode", "AppendQuery : Args")
	var args fasthttp.Args
	for _, n := range []int{4, 12, 200} {
		queries := workload(func(s source) string { return s.query(n) })
		parse := each(queries, func(q string) int { return len(must(percent.ParseQuery(q))) })
		againstURL := compare(parse, each(queries, func(q string) int { return len(must(url.ParseQuery(q))) }))
		againstArgs := compare(parse, each(queries, func(q string) int { args.Parse(q); return args.Len() }))

		params := mapped(queries, func(q string) percent.Params { return must(percent.ParseQuery(q)) })
		t.row(fmt.Sprint(n), againstURL, againstArgs,
			compare(
				each(params, func(p percent.Params) int { return len(p.Encode()) }),
				each(mapped(params, percent.Params.Values), func(v url.Values) int { return len(v.Encode()) })),
			compare(
				each(params, func(p percent.Params) int { return len(percent.Form.AppendQuery(scratch, p)) }),
				each(params, func(p percent.Params) int {
					args.Reset()
					for _, pair := range p {
						args.Add(pair.Name, pair.Value)
					}
					return len(args.AppendBytes(scratch))
				})))
	}
	t.mean("mean")
}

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

// scalingSuite shows that hostile queries cost linear time and memory.
func scalingSuite() {
	newTable("input", "call", "10 MB", "100 MB")
	for _, unit := range []string{"%zz", "%FF", "&", "k&"} {
		for _, c := range []struct {
			name string
			f    func(string)
		}{
			{"ParseQuery", func(q string) { p, _ := percent.ParseQuery(q); sink += len(p) }},
			{"Pairs", func(q string) {
				for range percent.Form.Pairs(q) {
					sink++
				}
			}},
			{"SetURLParams", func(q string) { sink += len(percent.SetURLParams("?"+q, percent.NewParams("a", "1"))) }},
			{"RewriteQuery", func(q string) {
				sink += len(percent.RewriteQuery(q, func(p percent.Param) (string, bool) { return p.Value, true }))
			}},
			{"RepairURI", func(q string) { sink += len(percent.RepairURI(q)) }},
		} {
			cells := []string{"`" + unit + "`", c.name}
			for _, size := range []int{10e6, 100e6} {
				q := strings.Repeat(unit, size/len(unit))
				ns, bytes := once(func() { c.f(q) })
				cells = append(cells, fmt.Sprintf("%s, %.0f MB", duration(ns), bytes/1e6))
			}
			printRow(cells...)
		}
	}
}
