package inspect

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// outline writes each part on a line.
func outline(parts []Part) (lines []string) {
	for _, p := range parts {
		line := strings.Repeat(">", p.Depth) + string(p.Place) + " "
		if p.IsPair {
			line += p.Name + "="
		}
		line += fmt.Sprintf("%s (%d)", p.Value, p.Layers)
		if p.Fault != nil {
			line += fmt.Sprintf(" fault %d-%d", p.Fault.Start, p.Fault.End)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestParts(t *testing.T) {
	for _, c := range []struct {
		charset, text string
		want          []string
	}{
		{"utf-8", "?q=a%2520b&next=https%253A%252F%252Fshop.example%252Fcart%253Fid%253D7",
			[]string{"query q=a b (2)", "query next=https://shop.example/cart?id=7 (2)", ">query id=7 (0)"}},
		{"utf-8", " https://u%40@h/a%2Fb//c+d?e+f=g+h&&i#access_token=a%2Fb&j \n",
			[]string{"host u@@h (1)", "path a/b (1)", "path c+d (0)", "query e f=g h (1)", "query i= (0)", "fragment access_token=a/b (1)", "fragment j= (0)"}},
		{"utf-8", "#/search?q=1", []string{"fragment /search (0)", "fragment q=1 (0)"}},
		{"utf-8", "example.com/#top%201", []string{"path example.com (0)", "fragment top 1 (1)"}},
		{"utf-8", "100%25face", []string{"text 100%face (1)"}},
		{"utf-8", "%2583J", []string{"text %83J (1)"}},
		{"sjis", "%2583J", []string{"text カ (2)"}},
		{"utf-8", "%25%32%30", []string{"text   (2)"}},
		{"utf-8", "dGVzdA+Q==", []string{"text dGVzdA+Q== (0)"}},
		// A link keeps its own escapes, or else its &s would be misread.
		{"utf-8", "r=%2Fs%2520t%3Fq%3Da%2526b", []string{"query r=/s%20t?q=a%26b (1)", ">path s t (1)", ">query q=a&b (1)"}},
		{"utf-8", "a=/?b=/?c=/?d=/?e=1", []string{"query a=/?b=/?c=/?d=/?e=1 (0)", ">query b=/?c=/?d=/?e=1 (0)", ">>query c=/?d=/?e=1 (0)", ">>>query d=/?e=1 (0)"}},
		{"utf-8", "/\t?a=x%FF&%FE=1&n=/?b%3D%25FF", []string{
			"query a=x\uFFFD (1) fault 6-9", "query \uFFFD=1 (0) fault 10-13", "query n=/?b=%FF (1)", ">query b=\uFFFD (1) fault 18-29"}},
		{"gbk", "q=中%CE%C4é", []string{"query q=中文é (1)"}},
	} {
		parts, _ := Parts(c.text, mustLookUp(c.charset))
		if diff := cmp.Diff(c.want, outline(parts)); diff != "" {
			t.Errorf("%q:\n%s", c.text, diff)
		}
	}
}

func TestLimitsOfParts(t *testing.T) {
	for layers, want := range map[int]string{1: "", 2: "encoded twice", 7: "encoded 7 times", 20: "encoded 8 times or more"} {
		if parts, _ := Parts("%"+strings.Repeat("25", layers-1)+"41", UTF8); parts[0].Note() != want {
			t.Errorf("%d layers are said to be %q", layers, parts[0].Note())
		}
	}
	if parts, omitted := Parts(strings.Repeat("a=1&", 1500), UTF8); len(parts) != 1000 || omitted != 500 {
		t.Errorf("of 1500 pairs, %d are listed and %d omitted", len(parts), omitted)
	}
}
