package main

import (
	"net/url"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/codec"
	"github.com/valyala/fasthttp"

	"github.com/percent/percent/internal/workload"
)

type kind struct {
	name string
	next func(workload.Source) string
}

var classes = []struct {
	name  string
	kinds []kind
}{
	{"short", []kind{
		{"10-60 B Latin", workload.Latin},
		{"15-90 B non-Latin", workload.Asian},
		{"100 B URL", workload.Source.URL},
	}},
	{"long", []kind{
		{"1 KB JSON", workload.JSON},
		{"8 KB base64", func(s workload.Source) string { return s.Base64(8 << 10) }},
		{"64 KB Latin", func(s workload.Source) string { return s.Excerpt(workload.French(), 64<<10) }},
		{"64 KB non-Latin", func(s workload.Source) string { return s.NonLatin(64 << 10) }},
	}},
	{"clean", []kind{
		{"1-8 B clean", func(s workload.Source) string { return s.Token(s.Between(1, 8)) }},
		{"16-48 B token", workload.Token},
		{"64 KB clean", func(s workload.Source) string { return s.Token(64 << 10) }},
	}},
}

func toBytes(s string) []byte { return []byte(s) }

func codecSuite() {
	t := newTable("workload", "EncodeURIComponent : QueryEscape", "DecodeURIComponent : QueryUnescape",
		"AppendEncode : AppendQuotedArg", "AppendDecode : AppendUnquotedArg")
	for _, class := range classes {
		for _, k := range class.kinds {
			text := workload.Make(k.next)
			t.row(k.name, encodeString(text), decodeString(text), encodeBytes(text), decodeBytes(text))
		}
		t.mean(class.name)
	}
}

// portably runs a suite without the vector kernels.
func portably(suite func()) {
	defer codec.SetLevel(codec.SetLevel(codec.Portable))
	suite()
}

func portableSuite() {
	t := newTable("workload", "EncodeURIComponent : QueryEscape", "DecodeURIComponent : QueryUnescape")
	for _, class := range classes {
		for _, k := range class.kinds {
			text := workload.Make(k.next)
			t.row(k.name, encodeString(text), decodeString(text))
		}
		switch class.name {
		case "long":
			t.mean("short and long")
		case "clean":
			t.mean("clean")
		}
	}
}

var allocated string

// floorSuite gives the ratios of a function that only copied a result that it was given.
func floorSuite() {
	t := newTable("workload", "Clone : QueryEscape", "Clone : QueryUnescape")
	allocate := func(s string) int { allocated = strings.Clone(s); return len(allocated) }
	for _, class := range classes[:2] {
		for _, k := range class.kinds {
			text := workload.Make(k.next)
			escaped := workload.Map(text, percent.EncodeURIComponent)
			t.row(k.name,
				compare(each(escaped, allocate), each(text, length(url.QueryEscape))),
				compare(each(text, allocate), each(escaped, orError(url.QueryUnescape))))
		}
		t.mean(class.name)
	}
}

func encodeString(text []string) result {
	return compare(
		each(text, func(s string) int { return len(percent.EncodeURIComponent(s)) }),
		each(text, func(s string) int { return len(url.QueryEscape(s)) }))
}

func decodeString(text []string) result {
	escaped := workload.Map(text, percent.EncodeURIComponent)
	return compare(
		each(escaped, func(s string) int { return len(must(percent.DecodeURIComponent(s))) }),
		each(escaped, func(s string) int { return len(must(url.QueryUnescape(s))) }))
}

var scratch = make([]byte, 0, 256<<10)

func encodeBytes(text []string) result {
	raw := workload.Map(text, toBytes)
	return compare(
		each(raw, func(b []byte) int { return len(percent.Form.AppendEncode(scratch, b)) }),
		each(raw, func(b []byte) int { return len(fasthttp.AppendQuotedArg(scratch, b)) }))
}

func decodeBytes(text []string) result {
	escaped := workload.Map(workload.Map(text, percent.FormEncode), toBytes)
	return compare(
		each(escaped, func(b []byte) int { return len(must(percent.Form.AppendDecode(scratch, b))) }),
		each(escaped, func(b []byte) int { return len(fasthttp.AppendUnquotedArg(scratch, b)) }))
}
