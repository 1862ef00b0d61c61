package main

import (
	"fmt"
	"net/url"
	"runtime"
	"strings"

	"github.com/percent/percent"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"github.com/percent/percent/internal/workload"
)

// x/text has no Russian or Czech prose, so these are sentences of our own.
const (
	russian = `Утром мы вышли из дома и долго шли вдоль реки к старому мосту. На рынке уже продавали хлеб, яблоки,
свежую рыбу и горячий чай. Ваш заказ принят и будет доставлен в четверг после обеда по указанному адресу.
Пожалуйста, проверьте номер счёта, фамилию получателя и сумму платежа. Зимой здесь рано темнеет, а поезда ходят
редко, поэтому жители посёлка ездят в город на автобусе. Библиотека закрыта на ремонт до конца февраля.`
	czech = `Ráno jsme vyšli z domu a dlouho kráčeli podél řeky ke starému mostu. Na trhu už prodávali chléb, jablka,
čerstvé ryby a horký čaj. Vaše objednávka byla přijata a doručíme ji ve čtvrtek odpoledne na uvedenou adresu.
Zkontrolujte prosím číslo účtu, příjmení příjemce a částku platby. V zimě se tu brzy stmívá a vlaky jezdí
zřídka, proto lidé z vesnice dojíždějí do města autobusem. Knihovna je kvůli opravě zavřená až do konce února.`
)

// shuffled returns a long text of the words of sample, in a seeded order.
func shuffled(sample string) string {
	words, src := strings.Fields(sample), workload.NewSource()
	return strings.Join(workload.Map(make([]int, 20000), func(int) string { return words[src.IntN(len(words))] }), " ")
}

func charsetSuite() {
	t := newTable("workload", "Encode : x/text, QueryEscape", "Decode : QueryUnescape, x/text")
	for _, c := range []struct {
		label string
		peer  encoding.Encoding
		text  string
	}{
		{"Shift_JIS", japanese.ShiftJIS, workload.Japanese()},
		{"GBK", simplifiedchinese.GBK, workload.SimplifiedChinese()},
		{"Big5", traditionalchinese.Big5, workload.TraditionalChinese()},
		{"EUC-KR", korean.EUCKR, workload.Korean()},
		{"windows-1251", charmap.Windows1251, shuffled(russian)},
		{"windows-1250", charmap.Windows1250, shuffled(czech)},
	} {
		charset, encoder, decoder := must(percent.LookupCharset(c.label)), c.peer.NewEncoder(), c.peer.NewDecoder()
		encode := func(s string) string { return must(charset.Encode(percent.Form, s)) }
		// The peer stops at a character that it lacks, so leave those out.
		mappable := strings.Map(func(r rune) rune {
			if _, err := charset.Encode(percent.Form, string(r)); err != nil {
				return -1
			}
			return r
		}, c.text)
		for _, size := range []int{40, 4 << 10} {
			text := workload.Make(func(s workload.Source) string { return s.Excerpt(mappable, size) })
			escaped := workload.Map(text, encode)
			t.row(fmt.Sprintf("%s, %d B", c.label, size),
				compare(
					each(text, length(encode)),
					each(text, func(s string) int { return len(url.QueryEscape(must(encoder.String(s)))) })),
				compare(
					each(escaped, func(s string) int { return len(must(charset.Decode(percent.Form, s))) }),
					each(escaped, func(s string) int { return len(must(decoder.String(must(url.QueryUnescape(s))))) })))
		}
	}
	t.mean("mean")
	fmt.Println()
	compareCharsetQueries()
}

func compareCharsetQueries() {
	sjis, encoder, decoder := must(percent.LookupCharset("Shift_JIS")), japanese.ShiftJIS.NewEncoder(), japanese.ShiftJIS.NewDecoder()
	queries := workload.Make(func(s workload.Source) string {
		var p percent.Params
		for range 6 {
			p.Add(s.Word(), s.Excerpt(workload.Japanese(), s.Between(6, 60)))
		}
		query, _ := sjis.EncodeQuery(percent.Form, p) // a character that it lacks becomes ASCII
		return query
	})
	params := workload.Map(queries, func(q string) percent.Params { return must(sjis.ParseQuery(percent.Form, q)) })
	newTable("workload", "EncodeQuery : x/text, Values.Encode", "ParseQuery : url.ParseQuery, x/text").row("Shift_JIS, 6 parameters",
		compare(
			each(params, func(p percent.Params) int { return len(must(sjis.EncodeQuery(percent.Form, p))) }),
			each(params, func(p percent.Params) int {
				v := make(url.Values, len(p))
				for _, pair := range p {
					v.Add(pair.Name, must(encoder.String(pair.Value)))
				}
				return len(v.Encode())
			})),
		compare(
			each(queries, func(q string) int { return len(must(sjis.ParseQuery(percent.Form, q))) }),
			each(queries, func(q string) (n int) {
				for _, values := range must(url.ParseQuery(q)) {
					n += len(must(decoder.String(values[0])))
				}
				return n
			})))
}

// tableSuite times the first call in each kind of charset, which builds its tables.
// It means something only before any other suite has used them.
func tableSuite() {
	newTable("charset", "first call", "memory kept")
	for _, label := range []string{"windows-1251", "macintosh", "Shift_JIS", "EUC-KR", "Big5", "EUC-JP", "ISO-2022-JP", "GBK", "gb18030"} {
		charset, before := must(percent.LookupCharset(label)), liveBytes()
		ns, _ := once(func() { must(charset.Encode(percent.Form, "a")) })
		printRow(label, duration(ns), fmt.Sprintf("%d KB", (liveBytes()-before)>>10))
	}
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
