package percent

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/percent/percent/internal/codec"
)

// A Param is one name and value of a query, not escaped.
type Param struct{ Name, Value string }

// Params is a query, like JavaScript's URLSearchParams: its pairs are in order,
// and a name may repeat. The nil Params is ready to use.
//
// Only Add leaves spare capacity in the slice, so two copies of a Params that
// was parsed or edited can each be added to.
type Params []Param

// NewParams returns the pairs that its arguments form, two by two.
// It panics if their number is odd.
func NewParams(namesAndValues ...string) Params {
	if len(namesAndValues)%2 == 1 {
		panic("percent: NewParams: odd argument count")
	}
	p := make(Params, len(namesAndValues)/2)
	for i := range p {
		p[i] = Param{namesAndValues[2*i], namesAndValues[2*i+1]}
	}
	return p
}

// ParamsFromValues returns the pairs of v, sorted by name as [url.Values.Encode] does.
func ParamsFromValues(v url.Values) Params {
	p := make(Params, 0, len(v))
	names := slices.AppendSeq(make([]string, 0, len(v)), maps.Keys(v))
	slices.Sort(names)
	for _, name := range names {
		for _, value := range v[name] {
			p.Add(name, value)
		}
	}
	return slices.Clip(p)
}

// Values returns the pairs as a new [url.Values], for net/http and struct binders.
func (p Params) Values() url.Values {
	v := make(url.Values, len(p))
	for _, param := range p {
		v.Add(param.Name, param.Value)
	}
	return v
}

func (p Params) index(name string) int {
	return slices.IndexFunc(p, func(param Param) bool { return param.Name == name })
}

// Get returns the first value of name, or "" if it has none.
func (p Params) Get(name string) string {
	value, _ := p.Lookup(name)
	return value
}

// Lookup returns the first value of name, and whether it has one.
func (p Params) Lookup(name string) (string, bool) {
	if i := p.index(name); i >= 0 {
		return p[i].Value, true
	}
	return "", false
}

// GetAll returns the values of name, in order.
func (p Params) GetAll(name string) []string {
	var values []string
	for _, param := range p {
		if param.Name == name {
			values = append(values, param.Value)
		}
	}
	return values
}

// Has reports whether name has a value.
func (p Params) Has(name string) bool {
	return p.index(name) >= 0
}

// Add appends a pair, as the built-in append does.
func (p *Params) Add(name, value string) {
	*p = append(*p, Param{name, value})
}

// Set gives the first pair of that name the value and deletes the others, or
// else adds a pair. Other copies of the slice stay as they were.
func (p *Params) Set(name, value string) {
	first := p.index(name)
	if first < 0 {
		first = len(*p)
	}
	*p = slices.Clip(slices.Insert(p.without(name), first, Param{name, value}))
}

// Delete removes every pair of that name. Other copies of the slice stay as they were.
func (p *Params) Delete(name string) {
	if p.Has(name) {
		*p = p.without(name)
	}
	*p = slices.Clip(*p)
}

// without returns a copy of the pairs with other names, with room for one more.
func (p Params) without(name string) Params {
	others := append(make(Params, 0, len(p)+1), p...)
	return slices.DeleteFunc(others, func(param Param) bool { return param.Name == name })
}

// Sort sorts the pairs by name, in place, as URLSearchParams does: by UTF-16
// code units, and keeping the order of equal names.
func (p Params) Sort() {
	slices.SortStableFunc(p, func(a, b Param) int { return compareUTF16(a.Name, b.Name) })
}

// compareUTF16 compares two strings as if they were UTF-16. That order differs
// from the order of their bytes in one way only: U+E000 to U+FFFF, whose first
// byte is EE or EF, come last.
func compareUTF16(a, b string) int {
	rank := func(c byte) int {
		if c == 0xEE || c == 0xEF {
			return int(c) + 0x100
		}
		return int(c)
	}
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return rank(a[i]) - rank(b[i])
		}
	}
	return len(a) - len(b)
}

// Encode returns the query as URLSearchParams writes it.
// It is shorthand for Form.EncodeQuery.
func (p Params) Encode() string {
	return Form.EncodeQuery(p)
}

// Canonical returns the query as AWS SigV4 and OAuth 1 sign it (RFC 5849,
// section 3.4.1.3.2): in [RFC3986], sorted by encoded name and then encoded value.
func (p Params) Canonical() string {
	size := RFC3986.queryLen(p)
	buf, encoded := make([]byte, 0, size), make(Params, len(p))
	encode := func(s string) string {
		buf = RFC3986.encoder.Append(buf[len(buf):], s)
		return codec.UnsafeString(buf)
	}
	for i, param := range p {
		encoded[i] = Param{encode(param.Name), encode(param.Value)}
	}
	slices.SortFunc(encoded, func(a, b Param) int {
		if order := strings.Compare(a.Name, b.Name); order != 0 {
			return order
		}
		return strings.Compare(a.Value, b.Value)
	})
	out := make([]byte, 0, size)
	for _, param := range encoded {
		out = append(append(out, param.Name...), '=')
		out = append(append(out, param.Value...), '&')
	}
	return strings.TrimSuffix(codec.UnsafeString(out), "&")
}
