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
		if p.IsParam {
			line += p.Name + "="
		}
		line += p.Value
		for _, layer := range p.Layers {
			line += " → " + layer.Value
		}
		if p.Error != nil {
			line += fmt.Sprintf(" error %d-%d", p.Error.Start, p.Error.End)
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
			[]string{"query q=a%20b → a b", "query next=https%3A%2F%2Fshop.example%2Fcart%3Fid%3D7 → https://shop.example/cart?id=7", ">query id=7"}},
		{"utf-8", " https://u%40@h/a%2Fb//c+d?e+f=g+h&&i#access_token=a%2Fb&j \n",
			[]string{"host u@@h", "path a/b", "path c+d", "query e f=g h", "query i=", "fragment access_token=a/b", "fragment j="}},
		{"utf-8", "#/search?q=1", []string{"fragment /search", "fragment q=1"}},
		{"utf-8", "example.com/#top%201", []string{"path example.com", "fragment top 1"}},
		{"utf-8", "100%25face", []string{"text 100%face"}},
		{"utf-8", "%2583J", []string{"text %83J"}},
		{"sjis", "%2583J", []string{"text %83J → カ"}},
		{"utf-8", "%25%32%30", []string{"text %20 →  "}},
		{"utf-8", "dGVzdA+Q==", []string{"text dGVzdA+Q=="}},
		{"utf-8", "https:///h\\x", []string{"path x"}},
		// A further layer counts only if an encoder could have written it.
		{"utf-8", "state=%7B%22to%22%3A%22%2Ffind%2F%2522red%2522%22%7D", []string{`query state={"to":"/find/%22red%22"}`}},
		{"utf-8", "pw=p%2541ss&s=a%3D1%26b%3Dx%2526y&t=a+b%2520c", []string{"query pw=p%41ss", "query s=a=1&b=x%26y", "query t=a b%20c"}},
		{"utf-8", "q=th%25C3%25A9%2Bvert&n=1%2B1%3D%25c3%25a9", []string{"query q=th%C3%A9+vert → thé vert", "query n=1+1=%c3%a9 → 1+1=é"}},
		{"utf-8", "a=j%252Ed%2540x&t=13%3A55%252B02", []string{"query a=j%2Ed%40x → j.d@x", "query t=13:55%2B02 → 13:55+02"}},
		{"utf-8", "a=%25C3%25A9%2541&b=a%257Eb~c&c=100%25uface", []string{"query a=%C3%A9%41", "query b=a%7Eb~c", "query c=100%uface"}},
		{"utf-8", "k=a%2Fb%2520(%2529", []string{"query k=a/b%20(%29 → a/b ()"}},
		{"sjis", "%2583%254A", []string{"text %83%4A → カ"}},
		{"utf-8", "%25u20AC", []string{"text %u20AC → €"}},
		// Text is a URL only if it starts as one.
		{"utf-8", "s=%7B%22to%22%3A%22%2Forders%3Fid%3D7%22%2C%22csrf%22%3A%22abc%22%7D", []string{`query s={"to":"/orders?id=7","csrf":"abc"}`}},
		{"utf-8", `{"to":"/orders?id=7","csrf":"abc"}`, []string{`text {"to":"/orders?id=7","csrf":"abc"}`}},
		{"utf-8", "/s?q=a%26admin%3D1 HTTP/1.1", []string{"text /s?q=a&admin=1 HTTP/1.1"}},
		{"utf-8", " a%20b\n", []string{"text  a b\n"}},
		{"utf-8", "https://a.example/s?q=1\nhttps://b.example/t?r=2", nil},
		{"utf-8", "C#+jobs%20x", []string{"text C#+jobs x"}},
		{"utf-8", "%2Fs%3Fq%3D1", []string{"text /s?q=1", ">query q=1"}},
		{"utf-8", "Is it 100%25? yes", []string{"text Is it 100%? yes"}},
		// A URL keeps its own escapes, or else its &s would be misread.
		{"utf-8", "r=%2Fs%2520t%3Fq%3Da%2526b", []string{"query r=/s%20t?q=a%26b", ">path s t", ">query q=a&b"}},
		{"utf-8", "a=/?b=/?c=/?d=/?e=1", []string{"query a=/?b=/?c=/?d=/?e=1", ">query b=/?c=/?d=/?e=1", ">>query c=/?d=/?e=1", ">>>query d=/?e=1"}},
		{"utf-8", "/\n?a=x%FF&%FE=1&n=/?b%3D%25FF", []string{
			"query a=x\uFFFD error 6-9", "query \uFFFD=1 error 10-13", "query n=/?b=%FF", ">query b=\uFFFD error 18-29"}},
		{"gbk", "q=中%CE%C4é", []string{"query q=中文é"}},
	} {
		parts, _ := Parts(c.text, Typed, mustLookUp(c.charset))
		if diff := cmp.Diff(c.want, outline(parts)); diff != "" {
			t.Errorf("%q:\n%s", c.text, diff)
		}
	}
}

func TestLimitsOfParts(t *testing.T) {
	for layers, want := range map[int]string{2: "encoded twice", 7: "encoded 7 times", 20: "encoded 8 times or more"} {
		if parts, _ := Parts("%"+strings.Repeat("25", layers-1)+"20", Typed, UTF8); parts[0].Layers[len(parts[0].Layers)-1].Note != want {
			t.Errorf("%d layers are said to be %q", layers, parts[0].Layers)
		}
	}
	if parts, omitted := Parts(strings.Repeat("a=1&", 1500), Typed, UTF8); len(parts) != 1000 || omitted != 500 {
		t.Errorf("of 1500 parameters, %d are listed and %d omitted", len(parts), omitted)
	}
}
