package parts

import (
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
)

// checkPosition puts a value between two texts, and compares its position with where net/url finds it.
func checkPosition(t *testing.T, before, after string) {
	const value = "vvv"
	before = "https://" + before
	u, err := url.Parse(before + value + after)
	// Without a ?, a text such as &name= may continue the query of a base.
	head, _, _ := strings.Cut(before, "?")
	if err != nil || strings.ContainsAny(before+after, "v%\x00") || strings.Contains(head, "&") || strings.Count(before+after, "@") > 1 {
		return
	}
	template := Template{Parts: []Part{{Text: before}, {Verb: Joined}, {Text: after}}}
	var isThere bool
	switch at := template.Positions(Open)[1]; at {
	case 0:
		return
	case InUserinfo:
		isThere = strings.Contains(u.User.String(), value)
	case InPath:
		isThere = strings.Contains(u.Path, value)
	case InQuery, InQueryValue:
		query, _, found := strings.Cut(u.RawQuery, value)
		isThere = found && strings.Contains(query[strings.LastIndexByte(query, '&')+1:], "=") == (at == InQueryValue)
	}
	if !isThere {
		t.Fatalf("the position of %s in %s is not %d", value, before+value+after, template.Positions(Open)[1])
	}
}

func TestPositions(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	text := func() (s string) {
		for range r.IntN(7) {
			s += []string{"a", "a", "/", "?", "&", "=", "#", "@", ":"}[r.IntN(9)]
		}
		return s
	}
	for range 100000 {
		checkPosition(t, text(), text())
	}
}

func FuzzPositions(f *testing.F) {
	f.Add("u:", "@h/a")
	f.Add("h/a?b=/", "&c#d")
	f.Fuzz(checkPosition)
}
