package percent

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/percent/percent/internal/codec"
)

// A Param is one parameter of a query. Its name and value are not escaped.
type Param struct{ Name, Value string }

// Params is a list of query parameters, like JavaScript's URLSearchParams.
// It keeps their order, and a name may occur more than once.
// A nil Params is empty and ready to use.
//
//	var p Params
//	p.Add("q", "a b")
//	p.Add("page", "2")
//	p.Encode()  // "q=a+b&page=2"
//
// Params is a slice, so assigning it does not copy the parameters.
// For an independent copy, call [Params.Clone].
type Params []Param

// NewParams returns the parameters given as name, value, name, value and so on.
// It panics if the number of arguments is odd.
//
//	NewParams("q", "tea", "page", "2")  // [{"q" "tea"} {"page" "2"}]
func NewParams(namesAndValues ...string) Params {
	if len(namesAndValues)%2 == 1 {
		panic("percent: NewParams: odd number of arguments; pass a value after each name")
	}
	p := make(Params, len(namesAndValues)/2)
	for i := range p {
		p[i] = Param{namesAndValues[2*i], namesAndValues[2*i+1]}
	}
	return p
}

// ParamsFromValues converts v to Params. It sorts by name, as [url.Values.Encode] does.
//
//	ParamsFromValues(url.Values{"z": {"1"}, "a": {"2"}})  // [{"a" "2"} {"z" "1"}]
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

// Values converts p to a new [url.Values], for use with net/http and other libraries.
//
//	NewParams("t", "a", "t", "b").Values()  // map["t":["a" "b"]]
func (p Params) Values() url.Values {
	v := make(url.Values, len(p))
	for _, param := range p {
		v.Add(param.Name, param.Value)
	}
	return v
}

// Clone returns a copy of p, or nil if p is nil. Changing the copy does not change p.
//
//	p := NewParams("q", "tea")
//	next := p.Clone()
//	next.Add("page", "2")
//	p.Encode()     // "q=tea"
//	next.Encode()  // "q=tea&page=2"
func (p Params) Clone() Params {
	return slices.Clip(slices.Clone(p))
}

func (p Params) index(name string) int {
	return slices.IndexFunc(p, func(param Param) bool { return param.Name == name })
}

// Get returns the first value for name, or "" if there is none.
//
//	NewParams("t", "a", "t", "b").Get("t")  // "a"
func (p Params) Get(name string) string {
	value, _ := p.Lookup(name)
	return value
}

// Lookup returns the first value for name, and reports whether there is one.
//
//	NewParams("q", "").Lookup("q")     // "", true
//	NewParams("q", "").Lookup("page")  // "", false
func (p Params) Lookup(name string) (string, bool) {
	if i := p.index(name); i >= 0 {
		return p[i].Value, true
	}
	return "", false
}

// GetAll returns all the values for name, in order.
//
//	NewParams("t", "a", "t", "b").GetAll("t")  // ["a" "b"]
func (p Params) GetAll(name string) []string {
	var values []string
	for _, param := range p {
		if param.Name == name {
			values = append(values, param.Value)
		}
	}
	return values
}

// Has reports whether p contains a parameter with the given name.
//
//	NewParams("q", "").Has("q")  // true
func (p Params) Has(name string) bool {
	return p.index(name) >= 0
}

// Add appends a parameter to p.
//
// Add works like the built-in append. If two Params share memory, adding to one
// can overwrite a parameter of the other:
//
//	common := make(Params, 0, 4)
//	a, b := common, common
//	a.Add("page", "1")
//	b.Add("page", "2")
//	a.Encode()  // "page=2"
//
// The same can happen if common was built with Add. To avoid it, copy with
// [Params.Clone]. The result of parsing, NewParams, Set or Delete has no spare
// capacity, so it is safe to add to several copies of such a result.
func (p *Params) Add(name, value string) {
	*p = append(*p, Param{name, value})
}

// Set replaces all the values for name with one value, at the position of the
// first. If name is not present, Set appends a parameter. Copies of p are left unchanged.
//
//	p := NewParams("t", "a", "q", "tea", "t", "b")
//	p.Set("t", "c")
//	p.Encode()  // "t=c&q=tea"
func (p *Params) Set(name, value string) {
	first := p.index(name)
	if first < 0 {
		first = len(*p)
	}
	*p = slices.Clip(slices.Insert(p.without(name), first, Param{name, value}))
}

// Delete removes every parameter with the given name. Copies of p are left unchanged.
//
//	p := NewParams("t", "a", "q", "tea", "t", "b")
//	p.Delete("t")
//	p.Encode()  // "q=tea"
func (p *Params) Delete(name string) {
	if p.Has(name) {
		*p = p.without(name)
	}
	*p = slices.Clip(*p)
}

// without returns a copy of p without the parameters called name, and with room for one more.
func (p Params) without(name string) Params {
	others := append(make(Params, 0, len(p)+1), p...)
	return slices.DeleteFunc(others, func(param Param) bool { return param.Name == name })
}

// Sort sorts the parameters by name, in place. Parameters with the same name keep
// their order. As in URLSearchParams, names are compared by UTF-16 code units.
//
//	p := NewParams("z", "2", "a", "3", "z", "1")
//	p.Sort()
//	p.Encode()  // "a=3&z=2&z=1"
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

// Encode returns p as a query or form body, as URLSearchParams writes it.
//
//	NewParams("q", "a b&c", "page", "2").Encode()  // "q=a+b%26c&page=2"
//
// It is shorthand for Form.EncodeQuery(p).
func (p Params) Encode() string {
	return Form.EncodeQuery(p)
}

// Canonical returns the query in the form that AWS Signature Version 4 and OAuth 1
// sign (RFC 5849, section 3.4.1.3.2). It escapes with [RFC3986], and then sorts
// by name and value.
//
//	NewParams("z", "a b", "a", "2", "a", "1").Canonical()  // "a=1&a=2&z=a%20b"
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
