package percent_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"net"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/percent/percent"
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
	if _, err := percent.FormatURL("?{pairs...}", loop); !errors.Is(err, percent.ErrBadPattern) {
		t.Errorf("a pointer to itself gives %v", err)
	}
}

func TestMarshalError(t *testing.T) {
	for _, pattern := range []string{"{base}", "/{v}", "/{v...}", "?k={v?}", "https://{v}"} {
		checkFormatRows(t, fails(errMarshal, pattern, failingMarshaler("")))
	}
	checkMessages(t, map[string]error{"MarshalText failed at offset 3 in {v}": errorOf(percent.FormatURL("?k={v}", []failingMarshaler{""}))})
}

func TestNodeFloats(t *testing.T) {
	var floats []float64
	for seed := range trials(3000) {
		r := newRand(seed)
		floats = append(floats, float64(r.IntN(2000)-1000)*math.Pow10(r.IntN(40)-15), math.Float64frombits(r.Uint64()&^(1<<52)))
	}
	for i, want := range askNode[string](t, `f => "#" + encodeURIComponent(f)`, floats) {
		if got, err := percent.FormatURL("#{f}", floats[i]); got != want {
			t.Fatalf("%s gives %q, %v; Node gives %q", fmt.Sprint(floats[i]), got, err, want)
		}
	}
}
