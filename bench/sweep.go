package main

import (
	"fmt"
	"io"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/percent/percent"
	"github.com/valyala/fasthttp"
	"golang.org/x/text/encoding/japanese"

	"github.com/percent/percent/internal/workload"
)

// sweepSizes lie on both sides of a block, and of the longest inputs that are
// encoded and decoded on the stack.
var sweepSizes = []int{4, 16, 32, 33, 120, 121, 312, 313, 4 << 10, 64 << 10, 16 << 20}

func escapedBy(encode func(string) string) func(workload.Source) string {
	return func(s workload.Source) string { return encode(workload.Mixed(s)) }
}

func oneOf(units ...string) func(workload.Source) string {
	return func(s workload.Source) string { return units[s.IntN(len(units))] }
}

func orError(f func(string) (string, error)) func(string) int {
	return func(s string) int { s, _ = f(s); return len(s) }
}

type sweepRow struct {
	name       string
	input      func(s workload.Source, n int) string
	ours, peer func(string) int
}

func of(unit func(workload.Source) string) func(workload.Source, int) string {
	return func(s workload.Source, n int) string { return s.Fill(n, unit) }
}

func sweepRows() (rows []sweepRow) {
	escape, unescape, pathUnescape := length(url.QueryEscape), orError(url.QueryUnescape), orError(url.PathUnescape)
	text, formText := of(workload.Mixed), of(escapedBy(percent.FormEncode))
	for _, e := range []struct {
		name string
		*percent.Encoding
	}{
		{"Component", percent.Component}, {"URI", percent.URI}, {"Form", percent.Form}, {"RFC3986", percent.RFC3986}, {"Path", percent.Path},
		{"BrowserPath", percent.BrowserPath}, {"BrowserQuery", percent.BrowserQuery}, {"BrowserFragment", percent.BrowserFragment},
		{"Form.LowerHex()", percent.Form.LowerHex()},
	} {
		rows = append(rows,
			sweepRow{e.name + ".Encode", text, length(e.Encode), escape},
			sweepRow{e.name + ".Decode", of(escapedBy(e.Encode)), orError(e.Decode), unescape})
	}

	in, out := make([]byte, 0, 16<<20), make([]byte, 0, 49<<20)
	asBytes := func(f func(dst, src []byte) []byte) func(string) int {
		return func(s string) int { return len(f(out, append(in, s...))) }
	}
	appendDecode := asBytes(func(dst, src []byte) []byte { dst, _ = percent.Form.AppendDecode(dst, src); return dst })
	unquote := asBytes(fasthttp.AppendUnquotedArg)
	binary := of(func(s workload.Source) string { return percent.RFC3986.Encode(s.Binary(1)) })
	sjis := must(percent.LookupCharset("shift_jis"))
	toSJIS := func(s string) (string, error) { return sjis.Encode(percent.Form, s) }
	sjisText := func(s workload.Source) string { return oneOf(s.Word(), " ", "日", "本", "の", "カ")(s) }
	sjisEncoder, sjisDecoder := japanese.ShiftJIS.NewEncoder(), japanese.ShiftJIS.NewDecoder()
	legacyEscape := regexp.MustCompile(`%u[[:xdigit:]]{4}|%[[:xdigit:]]{2}`)
	return append(rows, []sweepRow{
		{"AppendEncode : fasthttp", text, asBytes(percent.Form.AppendEncode), asBytes(fasthttp.AppendQuotedArg)},
		{"AppendDecode : fasthttp", formText, appendDecode, unquote},
		{"AppendEncodeString to nil", text, func(s string) int { return len(percent.Form.AppendEncodeString(nil, s)) }, escape},
		{"AppendDecodeString to nil", formText, func(s string) int { return len(must(percent.Form.AppendDecodeString(nil, s))) }, unescape},
		{"FormDecode, half +", of(oneOf("+", "a")), orError(percent.FormDecode), unescape},
		{"FormDecode, raw text", of(oneOf("é", "日", "ab")), orError(percent.FormDecode), unescape},
		{"AppendDecode, many stray % : fasthttp", of(oneOf("5%+", "%20", "off")), appendDecode, unquote},
		{"DecodeURI, many kept escapes", of(oneOf("%2F", "%3D", "%20", "ab")), orError(percent.DecodeURI), pathUnescape},
		{"Binary().Decode", binary, orError(percent.RFC3986.Binary().Decode), pathUnescape},
		{"FormDecode, invalid UTF-8 : with ToValidUTF8", binary, orError(percent.FormDecode),
			func(s string) int { return len(strings.ToValidUTF8(must(url.QueryUnescape(s)), "\uFFFD")) }},
		{"error: bad escape first", func(s workload.Source, n int) string { return "%zz" + formText(s, n-3) }, orError(percent.DecodeURIComponent), pathUnescape},
		{"error: bad escape last", func(s workload.Source, n int) string { return formText(s, n-1) + "%" }, orError(percent.DecodeURIComponent), pathUnescape},
		{"NewEncoder", text,
			func(s string) int { return must(percent.NewEncoder(percent.Form, io.Discard).Write(append(in, s...))) },
			func(s string) int { return must(io.WriteString(io.Discard, url.QueryEscape(string(append(in, s...))))) }},
		{"NewDecoder : with ReadAll", formText,
			func(s string) int {
				return int(must(io.Copy(io.Discard, percent.NewDecoder(percent.Form, strings.NewReader(s)))))
			},
			func(s string) int { return unescape(string(must(io.ReadAll(strings.NewReader(s))))) }},
		{"LegacyEscape", text, orError(percent.LegacyEscape), escape},
		{"LegacyUnescape : regexp", of(escapedBy(func(s string) string { return must(percent.LegacyEscape(s)) })), orError(percent.LegacyUnescape),
			func(s string) int {
				return len(legacyEscape.ReplaceAllStringFunc(s, func(escape string) string {
					return string(rune(must(strconv.ParseUint(strings.TrimLeft(escape, "%u"), 16, 16))))
				}))
			}},
		{"RepairURI", of(workload.Broken), length(percent.RepairURI), escape},
		{"Shift_JIS Encode : with x/text", of(sjisText), orError(toSJIS), func(s string) int { return escape(must(sjisEncoder.String(s))) }},
		{"Shift_JIS Decode : with x/text", of(func(s workload.Source) string { return must(toSJIS(sjisText(s))) }),
			func(s string) int { return len(must(sjis.Decode(percent.Form, s))) },
			func(s string) int { return len(must(sjisDecoder.String(must(url.QueryUnescape(s))))) }},
	}...)
}

// sweepSuite looks for cliffs. The peer is net/url unless a row names another.
func sweepSuite() {
	only := must(regexp.Compile(*sweepFilter))
	newTable(append([]string{"bytes of input"}, workload.Map(sweepSizes, func(n int) string {
		switch {
		case n >= 1<<20:
			return fmt.Sprint(n>>20, "M")
		case n >= 1<<10:
			return fmt.Sprint(n>>10, "K")
		}
		return fmt.Sprint(n)
	})...)...)
	for _, row := range sweepRows() {
		if !only.MatchString(row.name) {
			continue
		}
		printRow(append([]string{row.name}, workload.Map(sweepSizes, func(n int) string {
			inputs := workload.Make(func(s workload.Source) string { return row.input(s, n) })
			return ratioText(compare(each(inputs, row.ours), each(inputs, row.peer)).ratio())
		})...)...)
	}
}
