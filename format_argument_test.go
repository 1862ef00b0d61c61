package percent_test

import (
	"errors"
	"math"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
)

type (
	named            string
	namedBytes       []byte
	stringer         struct{}
	failingMarshaler string
	state            int  // prints a name
	numeral          int  // prints its number
	toggle           bool // prints a name
	level            int  // marshals through its address
	labelled         int  // prints a name through its address
	marshalled       int  // has both methods
	names            []string
	tags             []string
)

func (named) String() string    { return "not used, since it is a string" }
func (stringer) String() string { return "a stringer" }

func (state) String() string      { return "closed" }
func (n numeral) String() string  { return strconv.Itoa(int(n)) }
func (toggle) String() string     { return "on" }
func (*labelled) String() string  { return "label" }
func (marshalled) String() string { return "printed" }
func (n names) String() string    { return strings.Join(n, "_") }

func (l *level) MarshalText() ([]byte, error)   { return []byte("L" + strconv.Itoa(int(*l))), nil }
func (marshalled) MarshalText() ([]byte, error) { return []byte("marshalled"), nil }

func (tags) MarshalText() ([]byte, error) { return nil, nil }

var errMarshal = errors.New("cannot marshal secret")

func (failingMarshaler) MarshalText() ([]byte, error) { return nil, errMarshal }

func pointer[T any](v T) *T { return &v }

func TestFormatValues(t *testing.T) {
	for want, arg := range map[string]any{
		"n": named("n"), "true": true, "-128": int8(-128), "18446744073709551615": uint64(math.MaxUint64), "5": numeral(5), "marshalled": marshalled(1), "label": pointer(labelled(1)), "x_y": names{"x", "y"},
		"0.1": float32(0.1), "1e%2B21": float32(1e21), "0.000001": float32(1e-6), "0": math.Copysign(0, -1),
		"NaN": math.NaN(), "Infinity": math.Inf(1), "-Infinity": math.Inf(-1),
		"%FF": []byte{0xFF}, "b": namedBytes("b"), "a%20stringer": &stringer{}, "7": pointer(pointer(7)), "m": pointer(named("m")), "12": big.NewInt(12),
		"10.0.0.1": net.IPv4(10, 0, 0, 1), "01%3A02": net.HardwareAddr{1, 2}, "%2Fa": &url.URL{Path: "/a"},
		"2027-01-02T00%3A00%3A00Z": time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC),
		"L1&k=L2":                  []level{1, 2}, "L3": [1]level{3}, "L4": &[1]level{4}, "L5": []*level{pointer(level(5))}, "6": level(6),
		"1&k=b&k=c": &[]any{1, "b", pointer("c")},
	} {
		checkFormatRows(t, gives("?k="+want, "?k={v}", arg))
	}
	for _, arg := range []any{nil, (*time.Time)(nil), (*int)(nil), pointer[*int](nil), pointer(""), []int(nil), []byte(nil), net.IP(nil)} {
		checkFormatRows(t, gives("/", "/?k={v?}", arg))
	}
	for _, arg := range []any{net.ParseIP("bad"), pointer(net.ParseIP("bad")), net.HardwareAddr(nil), names(nil), tags(nil), []net.IP{nil}} {
		checkFormatRows(t, fails(percent.ErrMissingValue, "?ip={ip}", arg))
	}
	checkFormatRows(t, gives("?a=&b=", "?a={a}&b={b}", []byte(nil), names{}))
	var loop any
	loop = &loop
	for i, arg := range []any{struct{}{}, 1i, func() {}, map[string]string{}, [4]byte{}, [][]int{{1}}, loop,
		state(1), toggle(true), 30 * time.Second, pointer(time.March), []state{1}} {
		if _, err := percent.FormatURL("/?k={v?}", arg); !errors.Is(err, percent.ErrBadPattern) {
			t.Errorf("argument %d gives %v", i, err)
		}
	}
	if _, err := percent.FormatURL("?{params...}", loop); !errors.Is(err, percent.ErrBadPattern) {
		t.Errorf("a pointer to itself gives %v", err)
	}
}

func TestMarshalError(t *testing.T) {
	for _, pattern := range []string{"{base}", "/{v}", "/{v...}", "?k={v?}", "https://{v}"} {
		checkFormatRows(t, fails(errMarshal, pattern, failingMarshaler("")))
	}
	checkMessages(t, map[string]error{"MarshalText failed at offset 3 in {v}": ErrorOf(percent.FormatURL("?k={v}", []failingMarshaler{""}))})
}

func TestFormatHosts(t *testing.T) {
	bad := percent.ErrBadHost
	formatRules{
		"the userinfo takes any text": {
			gives("postgres://u%40x:p%2F%23@db.example:5432/d%20b", "postgres://{user}:{password}@{host}/{db}", "u@x", "p/#", "db.example:5432", "d b"),
			gives("redis://:@a_b", "redis://{user}:{password}@{host}", "", "", "a_b"), gives("redis://a,b@h", "redis://a,{user}@{host}", "b", "h"),
		},
		"the whole host takes an IP address": {
			gives("https://10.0.0.1:81", "https://{host}:{port}", net.IPv4(10, 0, 0, 1), 81), gives("https://[::1]:81/", "https://{host}:81/", netip.IPv6Loopback()),
			gives("https://[::1]:81", "https://{host}", netip.MustParseAddrPort("[::1]:81")), gives("https://[::1]", "https://{host}", "[::1]"),
			gives("https://[fe80::1%25en0]", "https://{host}", "fe80::1%en0"),
		},
		"a part takes a label": {
			gives("https://b-1.s3-eu_1.example/", "https://{bucket}.s3-{region}.example/", "b-1", "eu_1"), gives("https://azAZ09.example", "https://{sub}.example", "azAZ09"),
			fails(bad, "https://{sub}.example/", "a.b"),
		},
		"there is one port": {fails(bad, "https://{host}:81", "h:80"), fails(bad, "https://{host}:{port}", "[::1]:80", 81)},
		"a port is a number up to 65535": {
			gives("https://[::1]:65535", "https://[::1]:{port}", "65535"), gives("https://h:0", "https://h:{port}", int64(0)), fails(bad, "https://h:{port}", 65536),
			fails(bad, "https://{host}", "h:65536"), fails(bad, "https://h:{port}", ""), fails(bad, "https://h:{port}", -1), fails(bad, "https://h:{port}", "+1"),
			fails(bad, "https://h:{port}", "80@evil.example"),
		},
		"a list has a host for each item": {
			gives("mongodb://a:1,[::1]/db?t%5B%5D=x", "mongodb://{hosts,}/db?t[]={t}", []string{"a:1", "::1"}, "x"), gives("mongodb://a,b:1", "mongodb://{hosts,}:1", []string{"a", "b"}),
			fails(bad, "mongodb://{hosts,}", []string{"a", ""}), fails(bad, "mongodb://{hosts,}", []string{"a,b"}), fails(percent.ErrMissingValue, "mongodb://{hosts,}", []string{}),
		},
	}.check(t)
	for _, host := range []string{"", ":80", "h:", "h:x", "u@h", "h/", "h\\", "h?", "h#", "h ", "\th", "é", "%41", "[h]", "[1.2.3.4]", "[::1", "[1::1:80", "::1]", "a:b:c", "::1%a/b", "h[", "h`", "h{", "a,b"} {
		checkFormatRows(t, fails(bad, "https://{host}/", host), fails(bad, "https://{sub}.example/", host))
	}
}
