package percent_test

import (
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/charset"
	. "github.com/percent/percent/internal/testkit"
)

func readDoc(name string) string {
	return strings.ReplaceAll(string(Must(os.ReadFile("docs/"+name))), "\r\n", "\n")
}

// docTables returns the cells of each table whose first heading is given.
func docTables(t *testing.T, name, heading string) (tables [][][]string) {
	for block := range strings.SplitSeq(readDoc(name), "\n\n") {
		if strings.HasPrefix(block, "| "+heading+" |") {
			var rows [][]string
			for line := range strings.Lines(block) {
				rows = append(rows, strings.Split(strings.ReplaceAll(strings.Trim(line, "| \n"), "`", ""), " | "))
			}
			tables = append(tables, slices.Delete(rows, 1, 2))
		}
	}
	if tables == nil {
		t.Fatalf("%s has no table of %s", name, heading)
	}
	return tables
}

var documented = map[string]Call{
	"EncodeURIComponent": Infallible(percent.EncodeURIComponent), "DecodeURIComponent": percent.DecodeURIComponent,
	"EncodeURI": Infallible(percent.EncodeURI), "DecodeURI": percent.DecodeURI,
	"FormEncode": Infallible(percent.FormEncode), "FormDecode": percent.FormDecode,
	"RFC3986.Encode": Infallible(percent.RFC3986.Encode), "LegacyEscape": percent.LegacyEscape,
	"url.QueryEscape": Infallible(url.QueryEscape), "url.QueryUnescape": url.QueryUnescape,
	"url.PathEscape": Infallible(url.PathEscape), "url.PathUnescape": url.PathUnescape,
}

func TestDocsChart(t *testing.T) {
	var chart string
	addRow := func(name string, encode Call) {
		row := fmt.Sprintf("%-16s", name)
		for _, c := range strings.Split(AllBut(Alnum+" "), "") {
			if Must(encode(c)) != c {
				c = " "
			}
			row += " " + c
		}
		chart += strings.TrimRight(row, " ") + "\n"
	}
	for _, s := range Subjects {
		addRow(s.Name, Infallible(s.Encode))
	}
	for _, name := range []string{"LegacyEscape", "url.QueryEscape", "url.PathEscape"} {
		addRow(name, documented[name])
	}
	if !strings.Contains(readDoc("characters.md"), "```\n"+chart+"```") {
		t.Errorf("characters.md should have this chart:\n%s", chart)
	}
}

func TestDocsCharsets(t *testing.T) {
	var got, want []string
	for _, row := range docTables(t, "characters.md", "script")[0][1:] {
		got = append(got, strings.Split(row[1], ", ")...)
	}
	for _, c := range charset.All() {
		want = append(want, c.Name())
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("characters.md lists %q, want %q", got, want)
	}
}

func TestDocsSideBySide(t *testing.T) {
	for _, table := range docTables(t, "migrating.md", "input") {
		for _, row := range table[1:] {
			for i, name := range table[0][1:] {
				out, err := documented[name](row[0])
				got := strings.Trim(strconv.QuoteToASCII(out), `"`)
				if err != nil {
					got = strings.TrimPrefix(got+" and error", " and ")
				}
				if got != row[i+1] {
					t.Errorf("%s(%q) gives %s, and migrating.md says %s", name, row[0], got, row[i+1])
				}
			}
		}
	}
}

// These are the recipes that migrating.md gives for net/url's bytes.
func TestDocsRecipes(t *testing.T) {
	for name, recipe := range map[string]Call{
		"url.QueryEscape":   Infallible(percent.Form.Keeping("~").Escaping("*").Encode),
		"url.PathEscape":    Infallible(percent.RFC3986.Keeping("$&+:=@").Encode),
		"url.QueryUnescape": percent.Form.Strict().Binary().Decode,
		"url.PathUnescape":  percent.Component.Binary().Decode,
	} {
		for seed := range Trials(1000) {
			in := NewRand(seed).Escaped(20, true)
			want, wantErr := documented[name](in)
			if got, err := recipe(in); got != want || (err == nil) != (wantErr == nil) {
				t.Fatalf("the recipe for %s on %q = %q, %v, want %q, %v", name, in, got, err, want, wantErr)
			}
		}
	}
}

var recipeRow = regexp.MustCompile(`^(Example\w*) \[(.*)\]\(\.\./(.*)\)$`)

var shownRecipe = regexp.MustCompile("(?s)<!-- (Example\\w+) -->\n```go\n(.*?)```")

func TestDocsShowTheExamplesExactly(t *testing.T) {
	source := readDoc("../recipes_test.go") + readDoc("../example_test.go")
	recipes := shownRecipe.FindAllStringSubmatch(readDoc("recipes.md"), -1)
	if len(recipes) != 10 {
		t.Errorf("recipes.md shows %d examples, want 10", len(recipes))
	}
	for _, recipe := range recipes {
		_, body, _ := strings.Cut(source, "func "+recipe[1]+"() {")
		body, _, _ = strings.Cut(body, "\n}\n")
		want := strings.TrimPrefix(strings.ReplaceAll(body, "\n\t", "\n"), "\n") + "\n"
		if recipe[2] != want {
			t.Errorf("recipes.md should show this for %s:\n%s", recipe[1], want)
		}
	}
}

func TestDocsListRealExamples(t *testing.T) {
	for _, row := range docTables(t, "recipes.md", "job")[0][1:] {
		m := recipeRow.FindStringSubmatch(row[1] + " " + row[2])
		if m == nil || m[2] != m[3] || !strings.Contains(string(Must(os.ReadFile(m[3]))), "func "+m[1]+"()") {
			t.Errorf("there is no example for %q", row)
		}
	}
}
