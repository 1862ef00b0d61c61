package interop

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent"
)

// askQS returns what a JavaScript function, which can use qs, gives for each input.
func askQS[Out, In any](t *testing.T, f string, inputs []In) (outputs []Out) {
	t.Helper()
	cmd := exec.Command("node", "-e", `const qs = require("qs");
		console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(`+f+`)))`)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(must(json.Marshal(inputs))), os.Stderr
	if err := json.Unmarshal(must(cmd.Output()), &outputs); err != nil || len(outputs) != len(inputs) {
		t.Fatalf("%d answers to %d inputs: %v", len(outputs), len(inputs), err)
	}
	return outputs
}

func TestListsWithQS(t *testing.T) {
	lists := slices.Collect(slices.Chunk(awkwardTexts(900), 3))
	all := func(name string) func(string) []string {
		return func(query string) []string { return must(percent.ParseQuery(query)).GetAll(name) }
	}
	for _, c := range []struct {
		pattern, options string
		read             func(query string) []string
	}{
		{"?tags={tags}", `{arrayFormat: "repeat"}`, all("tags")},
		{"?tags[]={tags}", `{arrayFormat: "brackets"}`, all("tags[]")},
		// Without encodeValuesOnly, qs escapes the commas between the items too.
		{"?tags={tags,}", `{arrayFormat: "comma", comma: true, encodeValuesOnly: true}`,
			func(query string) []string { return must(percent.RawQuery(query).GetList("tags")) }},
	} {
		var queries []string
		for _, list := range lists {
			queries = append(queries, strings.TrimPrefix(must(percent.FormatURL(c.pattern, list)), "?"))
		}
		read := askQS[[]string](t, `q => qs.parse(q, `+c.options+`).tags`, queries)
		written := askQS[string](t, `tags => qs.stringify({tags}, `+c.options+`)`, lists)
		for i, want := range lists {
			if !slices.Equal(read[i], want) {
				t.Fatalf("qs reads %s as %q, want %q", queries[i], read[i], want)
			}
			if got := c.read(written[i]); !slices.Equal(got, want) {
				t.Fatalf("%s from qs is read as %q, want %q", written[i], got, want)
			}
		}
	}
}
