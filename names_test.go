package percent_test

import (
	"fmt"
	"testing"

	"github.com/percent/percent"
)

// Few names are compared one by one, and many go in a map.
func TestFewAndManyNames(t *testing.T) {
	const rawURL = "/?a+b=1&%61%20b=2&a%2Bb=3&%FF=4&%=5&a=6&a+bc=7"
	names := []string{"a b", "\xff", "%"}
	for i := range 20 {
		if got := percent.DeleteURLParams(rawURL, names...); got != "/?a%2Bb=3&a=6&a+bc=7" {
			t.Errorf("deleting %d names gives %s", len(names), got)
		}
		if got := percent.RedactURL(rawURL, names...); got != "/?a+b=1&%61%20b=2&a%2Bb=xxxxx&%FF=4&%=5&a=xxxxx&a+bc=xxxxx" {
			t.Errorf("keeping %d names gives %s", len(names), got)
		}
		names = append(names, fmt.Sprint("other", i))
	}
}
