package testkit

import (
	"reflect"
	"strings"
	"testing"

	"github.com/percent/percent"
)

// A FormatCase is a random pattern, its arguments, and the URL that they stand for.
type FormatCase struct {
	pattern string
	args    []any
	Want    Arrival
	Pairs   percent.Params
	unsafe  bool // some value must be rejected
}

// FormatCase makes up a pattern a part at a time, and takes its values from value.
func (r Random) FormatCase(value func() string) (c FormatCase) {
	add := func(text string, args ...any) { c.pattern, c.args = c.pattern+text, append(c.args, args...) }
	c.Want.Scheme, c.Want.Host = "https", "h.example"
	switch r.IntN(5) {
	case 0:
		add("{base}", r.Pick("https://h.example/é 1?k=v", " https://h.example\\é 1/?k=v&\n"))
		c.Want.Segments, c.Pairs = []string{"é 1"}, percent.NewParams("k", "v")
	case 1:
		c.Want.User, c.Want.Password = value(), value()
		add("https://{user}:{password}@h.example", c.Want.User, c.Want.Password)
	case 2:
		sub := r.Pick("eu-1", value())
		add("https://x{sub}.h.example:{port}", sub, 81)
		c.Want.Host, c.unsafe = "x"+sub+".h.example:81", sub == "" || strings.Trim(sub, Alnum+"-_") != ""
	default:
		add("https://h.example")
	}
	for range 1 + r.IntN(4) {
		a, b := value(), value()
		segments := []string{a}
		switch r.IntN(6) {
		case 0:
			add("/5% é")
			segments = []string{"5% é"}
		case 1:
			add("/{a}{b}:x", a, b)
			segments, c.unsafe = []string{a + b + ":x"}, c.unsafe || emptyName.MatchString(a) || emptyName.MatchString(b)
		case 2:
			add("/{list,}", []string{a, b})
			segments, c.unsafe = []string{a + "," + b}, c.unsafe || emptyName.MatchString(a) || emptyName.MatchString(b)
		case 3:
			add("/{path...}/end", a)
			c.Want.Segments = append(c.Want.Segments, strings.Split(a+"/end", "/")...)
			c.unsafe = c.unsafe || IsUnsafeSubpath(a+"/end") || IsUnsafeName(a)
			continue
		default:
			add("/{a}", a)
		}
		for _, segment := range segments {
			c.unsafe = c.unsafe || IsUnsafeName(segment)
		}
		c.Want.Segments = append(c.Want.Segments, segments...)
	}
	// sourceOf records where each name comes from: 0 for the pattern, and another number for each argument.
	sourceOf := map[string]int{}
	claim := func(name string, source int) {
		if earlier, found := sourceOf[name]; found && earlier != source {
			c.unsafe = true
		}
		sourceOf[name] = source
	}
	for _, param := range c.Pairs {
		claim(param.Name, -1)
	}
	for i := range r.IntN(4) {
		add([]string{"?", "&", "&"}[i])
		a, b := r.Pick(value(), value(), value(), r.Pick("k", "o", "q", "a")), value()
		switch r.IntN(5) {
		case 0:
			claim("o", 0)
			add("o={o?}", a)
			if a != "" {
				c.Pairs.Add("o", a)
			}
		case 1:
			claim(a, 1+i)
			add("{name}={values}", a, []string{b, a})
			c.Pairs = append(c.Pairs, percent.NewParams(a, b, a, a)...)
		case 2:
			claim(a, 1+i)
			add("{more...}", map[string]string{a: b})
			c.Pairs.Add(a, b)
		default:
			claim("q", 0)
			add("q=<{a}>", a)
			c.Pairs.Add("q", "<"+a+">")
		}
	}
	if r.IntN(2) == 0 {
		c.Want.Fragment = "/" + value()
		add("#/{f}", c.Want.Fragment[1:])
	}
	c.Want.Pairs = c.Pairs.Values()
	return c
}

// CheckFormatted returns the URL of c, or "" if it is rightly rejected.
func CheckFormatted(t testing.TB, c FormatCase) string {
	t.Helper()
	rawURL, err := percent.FormatURL(c.pattern, c.args...)
	if (err != nil) != c.unsafe {
		t.Fatalf("FormatURL(%q, %q) = %q, %v", c.pattern, c.args, rawURL, err)
	}
	if got, ok := Arrive(rawURL); err == nil && (!ok || !reflect.DeepEqual(got, c.Want)) {
		t.Fatalf("FormatURL(%q, %q) = %q, which arrives as\n%+v, want\n%+v", c.pattern, c.args, rawURL, got, c.Want)
	}
	return rawURL
}
