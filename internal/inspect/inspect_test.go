package inspect

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/percent/percent"
)

func TestFindings(t *testing.T) {
	for text, want := range map[string][]string{
		"plain%20text%25 %E2%82%AC": nil,
		"a%25E2%2582%25AC":          {`1-16 "%25E2%2582%25AC" looks encoded twice: it decodes to "%E2%82%AC", and that to "€".`},
		"%25u20AC":                  {`0-8 "%25u20AC" looks encoded twice: it decodes to "%u20AC", and that to "€".`},
		"%uD83D%uDE00":              {`0-12 "%uD83D%uDE00" comes from JavaScript's old escape(), and URL decoders do not read it. It means "😀".`},
		"%B2 5% +a+":                {`0-3 "%B2" is not UTF-8`, `5-6 "%" is not an escape`, `7-8 "+" may be a space`},
		"%u00e9%u12":                {`0-6 "%u00e9" comes from`, `6-9 "%u1" is not an escape`},
		strings.Repeat("%251B", 10): {`0-50 "` + strings.Repeat("%251B", 9) + `…" looks encoded twice`},
	} {
		got := Findings(text, UTF8, "")
		if len(got) != len(want) {
			t.Errorf("%q gives %v, want %q", text, got, want)
			continue
		}
		for i, p := range got {
			if s := fmt.Sprintf("%d-%d %s", p.Start, p.End, p.Message); !strings.HasPrefix(s, want[i]) {
				t.Errorf("%q gives %s, want %s", text, s, want[i])
			}
		}
	}
}

func TestCharacters(t *testing.T) {
	want := []Character{{"~", "7E", "%7E"}, {"A", "41", "%41"}, {"€", "E2 82 AC", "%E2%82%AC"}, {`\xff`, "FF", "%FF"}}
	if diff := cmp.Diff(want, Characters("a-~%41%e2%82%ac€%FF~")); diff != "" {
		t.Error(diff)
	}
}

func TestView(t *testing.T) {
	gbk, _ := percent.LookupCharset("gbk")
	pad := strings.Repeat("x", 30)
	v := NewView("k=%B2%E8%0D"+pad+"%FF"+pad, true, gbk)
	at := Mark{"…" + pad[:14], "%FF", pad[:14] + "…", `invalid text "%FF": not GBK`}
	got := []any{v.Results[0], v.Results[2], v.Pairs, v.PairsFault.At, len(v.Findings), NewView("é", false, gbk).Results[0].Text, NewView("é", false, gbk).Pairs}
	want := []any{
		Result{Fault: &at}, Result{"k=茶\r" + pad + "\uFFFD" + pad, `k=茶\r` + pad + "\uFFFD" + pad, &at},
		percent.NewParams("k", `茶\r`+pad+"\uFFFD"+pad), "%FF", 1, "%A8%A6", percent.Params(nil),
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// Whatever is pasted, nothing panics and nothing that is shown holds a control.
func FuzzView(f *testing.F) {
	f.Add(uint8(0), " https://h/\x1b?a=%251B%u001B%1B\xff%zz+%C2%9B#")
	f.Add(uint8(35), "%1B$B%83\x83=&%")
	f.Fuzz(func(t *testing.T, n uint8, text string) {
		names := CharsetNames()
		c, _ := percent.LookupCharset(names[int(n/2)%len(names)])
		v := NewView(text, n%2 == 1, c)
		shown := fmt.Sprint(v.Pairs, v.Characters, v.Findings, v.PairsFault)
		for _, r := range v.Results {
			shown += fmt.Sprint(strings.NewReplacer("\n", "", "\t", "").Replace(r.Shown), r.Fault)
		}
		if strings.ContainsFunc(shown, unicode.IsControl) || !utf8.ValidString(shown) {
			t.Errorf("%q is shown as %q", text, shown)
		}
	})
}
