package interop

import (
	"fmt"
	"log"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-querystring/query"
	"github.com/gorilla/schema"
	"github.com/percent/percent"
)

type filter struct {
	Text string   `url:"q" schema:"q"`
	Tags []string `url:"tag" schema:"tag"`
	Page int      `url:"page" schema:"page"`
}

// roundTrip sends f out through go-querystring, and reads it back through gorilla/schema.
func roundTrip(f filter) (rawURL string, back filter, err error) {
	values, err := query.Values(f)
	if err != nil {
		return "", back, err
	}
	if rawURL, err = percent.FormatURL("/search?{filter...}", values); err != nil {
		return "", back, err
	}
	p, err := percent.ParseQuery(percent.QueryOf(rawURL))
	if err != nil {
		return "", back, err
	}
	err = schema.NewDecoder().Decode(&back, p.Values())
	return rawURL, back, err
}

func Example_structs() {
	rawURL, back, err := roundTrip(filter{"thé vert", []string{"a;b", "5%"}, 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rawURL)
	fmt.Println(back)
	// Output:
	// /search?page=2&q=th%C3%A9%20vert&tag=a%3Bb&tag=5%25
	// {thé vert [a;b 5%] 2}
}

func TestStructs(t *testing.T) {
	for texts := range slices.Chunk(awkwardTexts(900), 3) {
		want := filter{texts[0], texts[1:], len(texts[0])}
		if rawURL, got, err := roundTrip(want); !reflect.DeepEqual(got, want) || err != nil {
			t.Fatalf("%+v comes back from %s as %+v, %v", want, rawURL, got, err)
		}
	}
}
