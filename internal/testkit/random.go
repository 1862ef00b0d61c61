package testkit

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/percent/percent"
)

func (r Random) Value() string { return r.Pick(r.Segment(), r.Text(1+r.IntN(6)), r.Text(1+r.IntN(6))) }

// Trials returns how many random cases to try.
func Trials(n int) uint64 {
	if testing.Short() {
		n /= 10
	}
	return uint64(n)
}

// AllStrings returns every string of up to n of the units.
func AllStrings(n int, units ...string) []string {
	all := []string{""}
	for longest := all; n > 0; n-- {
		start := len(all)
		for _, s := range longest {
			for _, unit := range units {
				all = append(all, s+unit)
			}
		}
		longest = all[start:]
	}
	return all
}

// A Random makes seeded inputs.
type Random struct{ *rand.Rand }

func NewRand(seed uint64) Random { return Random{rand.New(rand.NewPCG(seed, 1))} }

func (r Random) Pick(choices ...string) string { return choices[r.IntN(len(choices))] }

func (r Random) Join(n int, next func() string) string {
	var b strings.Builder
	for range n {
		b.WriteString(next())
	}
	return b.String()
}

// Size is mostly small, and sometimes past each threshold of the codec.
func (r Random) Size() int {
	return r.IntN([]int{4, 12, 12, 40, 40, 40, 150, 150, 400, 3000}[r.IntN(10)])
}

func (r Random) Char() string {
	switch r.IntN(8) {
	case 0, 1:
		return string(rune(r.IntN(0x80)))
	case 2:
		return string(rune(r.IntN([]int{0x800, 0x10000, 0x110000}[r.IntN(3)])))
	case 3:
		return r.Pick(" ", "+", "%", "&", "=", "#", "/", "?", ";", ".", "é", "\uFFFD", "\uFEFF")
	}
	return string(Alnum[r.IntN(len(Alnum))])
}

// Text returns n characters of UTF-8.
func (r Random) Text(n int) string { return r.Join(n, r.Char) }

// Escaped returns n partly escaped characters. Some inputs have no errors, some
// a few and some many. Unless raw is set, the string itself is UTF-8.
func (r Random) Escaped(n int, raw bool) string {
	invalidEvery := []int{1 << 30, n + 1, 4}[r.IntN(3)]
	escapeEvery := []int{1, 2, 20, 1 << 30}[r.IntN(4)]
	return r.Join(n, func() string {
		if r.IntN(invalidEvery) == 0 {
			if raw && r.IntN(3) == 0 {
				return r.Pick("\xff", "\x80", "\xc3", "\xe2\x82", "\xc3%A9", "%C3\xa9", "%E2\x82%AC", "\xed\xa0\x80")
			}
			return r.Pick("%", "%%", "%4", "%zz", "%4g", "%é", "%C3", "%A9", "%E2%82", "%F0%9F%92", "%ED%A0%80", "%C0%AF",
				"%E0%9F%BF", "%F4%90%80%80", "%FF", "%u20AC", "%uD83D", "%uDE00", "%uD83D%uDE00", "%u12", "%U0041")
		}
		c := r.Char()
		if c == "%" || r.IntN(escapeEvery) == 0 {
			return Model{lower: r.IntN(4) == 0}.Encode(c)
		}
		return c
	})
}

// Name returns a name that is likely to come up again.
func (r Random) Name() string {
	if r.IntN(4) == 0 {
		return r.Text(r.IntN(5))
	}
	return r.Pick("a", "b", "ab", "", "a b", "é", "\uFB03", "\uE000", "🌈", "a&b")
}

func (r Random) Params(n int) (p percent.Params) {
	for range n {
		p = append(p, percent.Param{Name: r.Name(), Value: r.Text(r.Size() % 160)})
	}
	return p
}

// Query returns n parameters of every shape. Half the queries are valid.
func (r Random) Query(n int, raw bool) string {
	valid := r.IntN(2) == 0
	return r.Join(n, func() string {
		name, value := Subjects[2].Model.Encode(r.Name()), r.Escaped(r.Size()%50, raw)
		if valid {
			value = Subjects[r.IntN(5)].Model.Encode(r.Text(r.Size() % 50))
		}
		return r.Pick(name+"="+value, name+"="+value, name, value, "%61="+value, "") + r.Pick("&", "&", "&", "")
	})
}

// Base returns a URL, often one that ends where a host could start.
func (r Random) Base() string {
	if r.IntN(2) == 0 {
		return r.Pick("https://h", "https://u:p@h:8/", "/v1", "/a%2Fb/", "rel/a", "//h/a", "s3://b", "") +
			r.Pick("", "", "", "/café", "/My Files/", "/a|b", "/5%", "\\d", "/t\tab", " \n") + r.Pick("", "?", "?a=1&b", "#f?", "?a=+#f")
	}
	return r.Pick("", "", " ", "\x01") + r.Pick("", "", "https:", "HT\tTP:", "ws:", "wss:", "ftp:", "s3:", "x-y.z:") +
		r.Join(r.IntN(4), func() string { return r.Pick("/", "/", "\\", "\n", "h") }) + r.Pick("", "", "?q#f")
}

func (r Random) Segment() string {
	return r.Join(r.IntN(4), func() string {
		return r.Pick("/", "/", "\\", ".", "..", "%2e", "evil.example", "@", ":", ";", "?", "#", r.Char())
	})
}

// URL returns a URL with oddities in every part.
func (r Random) URL() string {
	return r.Pick(r.Base(), r.Base(), "https://h/", "http://u@é.example:80", "jdbc:mysql://[::1]", "file:", "") + r.Join(r.IntN(12), func() string {
		return r.Pick("/", "\\", "?", "#", "[", "]", ":", "@", " ", "\t", "%2f", "%2E", "%7e", "%6A", "%25", "%c3%a9", "\u202e",
			"%E2%80%AE", "%C2%A0", r.Escaped(1, true), r.Escaped(2, true))
	})
}

// Runs returns long runs of escapes with something else between them, as text in most scripts is.
func (r Random) Runs() string {
	return r.Join(1+r.IntN(4), func() string {
		run := Model{lower: r.IntN(4) == 0}.Encode(r.Join(r.IntN(50), func() string { return r.Pick("ж", "茶", "🍵", " ", "/") }))
		return run + r.Pick("", "", ".", ".", "12", "+", "\x7f", "é", "\x80", "%", "%4", "%4g", "%g4", "%FF", "a41")
	})
}
