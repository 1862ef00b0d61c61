package main

import (
	"fmt"
	"net/url"
	"slices"
	"sort"
	"strings"

	"github.com/percent/percent"
	"github.com/valyala/fasthttp"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/percent/percent/internal/workload"
)

func querySuite() {
	t := newTable("parameters", "ParseQuery : Args.Parse", "AppendQuery : Args")
	var args fasthttp.Args
	for _, n := range []int{4, 12, 200} {
		queries := workload.Make(func(s workload.Source) string { return s.Query(n) })
		parse := each(queries, func(q string) int { return len(must(percent.ParseQuery(q))) })
		againstArgs := compare(parse, each(queries, func(q string) int { args.Parse(q); return args.Len() }))

		params := workload.Map(queries, func(q string) percent.Params { return must(percent.ParseQuery(q)) })
		t.row(fmt.Sprint(n), againstArgs,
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

// paramsSuite times the rest of Params, and the other ways to read and write a query.
func paramsSuite() {
	sizes := []int{1, 12, 200, 10000}
	type input struct {
		query, gbk string
		params     percent.Params
		values     url.Values
		name       string
	}
	gbk := must(percent.LookupCharset("gb18030"))
	inputs := workload.Map(sizes, func(n int) []input {
		return workload.Map(workload.Make(func(s workload.Source) string { return s.Query(n) }), func(q string) input {
			p := must(percent.ParseQuery(q))
			return input{q, must(gbk.EncodeQuery(percent.Form, p)), p, p.Values(), p[n/2].Name}
		})
	})
	encoder, decoder := simplifiedchinese.GB18030.NewEncoder(), simplifiedchinese.GB18030.NewDecoder()
	convert := func(v url.Values, f func(string) (string, error)) url.Values {
		out := make(url.Values, len(v))
		for name, values := range v {
			out[must(f(name))] = workload.Map(values, func(s string) string { return must(f(s)) })
		}
		return out
	}
	parseURL := func(in input) int { return len(must(url.ParseQuery(in.query))) }
	t := newTable("call : peer", "1 parameter", "12", "200", "10,000")
	for _, c := range []struct {
		name       string
		ours, peer func(input) int
	}{
		{"ParseQuery : url.ParseQuery", func(in input) int { return len(must(percent.ParseQuery(in.query))) }, parseURL},
		{"the same, ending in a stray %",
			func(in input) int { return len(must(percent.ParseQuery(in.query + "%"))) },
			func(in input) int { v, _ := url.ParseQuery(in.query + "%"); return len(v) }},
		{"Pairs : url.ParseQuery", func(in input) (n int) {
			for range percent.Form.Pairs(in.query) {
				n++
			}
			return n
		}, parseURL},
		{"ParseQuery, Values : url.ParseQuery", func(in input) int { return len(must(percent.ParseQuery(in.query)).Values()) }, parseURL},
		{"Encode : Values.Encode", func(in input) int { return len(in.params.Encode()) }, func(in input) int { return len(in.values.Encode()) }},
		{"ParamsFromValues, Encode : Values.Encode",
			func(in input) int { return len(percent.ParamsFromValues(in.values).Encode()) },
			func(in input) int { return len(in.values.Encode()) }},
		{"Canonical : Values.Encode, ReplaceAll",
			func(in input) int { return len(in.params.Canonical()) },
			func(in input) int { return len(strings.ReplaceAll(in.values.Encode(), "+", "%20")) }},
		{"Sort : sort.SliceStable",
			func(in input) int { slices.Clone(in.params).Sort(); return 0 },
			func(in input) int {
				p := slices.Clone(in.params)
				sort.SliceStable(p, func(i, j int) bool { return p[i].Name < p[j].Name })
				return 0
			}},
		{"Get : Values.Get", func(in input) int { return len(in.params.Get(in.name)) }, func(in input) int { return len(in.values.Get(in.name)) }},
		{"Set : Values.Set", func(in input) int { in.params.Set(in.name, "v"); return 0 }, func(in input) int { in.values.Set(in.name, in.values.Get(in.name)); return 0 }},
		{"Charset.ParseQuery : url.ParseQuery, x/text",
			func(in input) int { return len(must(gbk.ParseQuery(percent.Form, in.gbk))) },
			func(in input) int { return len(convert(must(url.ParseQuery(in.gbk)), decoder.String)) }},
		{"Charset.EncodeQuery : x/text, Values.Encode",
			func(in input) int { return len(must(gbk.EncodeQuery(percent.Form, in.params))) },
			func(in input) int { return len(convert(in.values, encoder.String).Encode()) }},
	} {
		t.row(c.name, workload.Map(inputs, func(in []input) result { return compare(each(in, c.ours), each(in, c.peer)) })...)
	}
}
