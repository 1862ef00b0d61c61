package percent

import (
	"encoding"
	"math"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/codec"
)

// An argKind says what an argument of FormatURL turned out to be.
type argKind uint8

const (
	nilArg   argKind = iota
	valueArg         // one value, which has a text
	sliceArg         // a slice or array that is not itself a value
	otherArg         // a map, a struct or the like
)

// digits is room for the text of a number, on the caller's stack.
type digits [32]byte

// stringer is fmt.Stringer, without importing fmt into every program.
type stringer interface{ String() string }

// maxPointers is how many pointers are followed from an argument. A pointer can
// point to itself.
const maxPointers = 100

// readArg finds out what arg is, by the rules in the doc of FormatURL. For a
// value it returns the text, which may lie in buf. For a slice or anything else
// it returns v, with the pointers followed.
func (p *placeholder) readArg(arg any, buf *digits) (kind argKind, text string, v reflect.Value, err *Error) {
	for range maxPointers {
		v = reflect.ValueOf(arg)
		if arg == nil || v.Kind() == reflect.Pointer && v.IsNil() {
			return nilArg, "", v, nil
		}
		if m, ok := arg.(encoding.TextMarshaler); ok {
			b, marshalErr := m.MarshalText()
			if marshalErr != nil {
				err = p.fail(marshalErr, "")
				err.cause = "MarshalText failed"
			}
			return valueArg, string(b), v, err
		}
		if text, ok := basicText(v, buf); ok {
			return valueArg, text, v, nil
		}
		switch arg := arg.(type) {
		case []byte:
			return valueArg, string(arg), v, nil
		case stringer:
			// A pointer inherits the String method of what it points to. If that is not
			// used for the value itself, as for a time.Duration, it is not used here.
			if v.Kind() == reflect.Pointer && v.Type().Elem().Implements(reflect.TypeFor[stringer]()) {
				break
			}
			return valueArg, arg.String(), v, nil
		}
		switch v.Kind() {
		case reflect.Pointer:
			arg = v.Elem().Interface()
		case reflect.Slice:
			if v.Type().Elem() == reflect.TypeFor[byte]() {
				return valueArg, string(v.Bytes()), v, nil
			}
			return sliceArg, "", v, nil
		case reflect.Array:
			// A hash or a raw UUID is surely not meant as a list of numbers.
			if v.Type().Elem() == reflect.TypeFor[byte]() {
				return otherArg, "", v, nil
			}
			return sliceArg, "", v, nil
		default:
			return otherArg, "", v, nil
		}
	}
	return otherArg, "", v, nil
}

// readItem returns the text of a slice's item, which must be one value.
func (p *placeholder) readItem(slice reflect.Value, index int, buf *digits) (string, *Error) {
	item := slice.Index(index)
	if item.Type() == reflect.TypeFor[string]() {
		return item.String(), nil // Interface would allocate
	}
	kind, text, _, err := p.readArg(item.Interface(), buf)
	if kind != valueArg {
		return "", p.fail(ErrBadPattern, "item "+strconv.Itoa(index+1)+" of its slice is nil, or not one value")
	}
	return text, err
}

// basicText returns the text of a string, bool or number.
func basicText(v reflect.Value, buf *digits) (text string, ok bool) {
	switch {
	case v.Kind() == reflect.String:
		return v.String(), true
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool()), true
	case v.CanInt():
		return codec.UnsafeString(strconv.AppendInt(buf[:0], v.Int(), 10)), true
	case v.CanUint():
		return codec.UnsafeString(strconv.AppendUint(buf[:0], v.Uint(), 10)), true
	case v.CanFloat():
		return floatText(v.Float(), v.Type().Bits()), true
	}
	return "", false
}

// floatText returns the shortest digits that tell f from its neighbours of that
// size, laid out as JavaScript's Number::toString does (ECMA-262, section 6.1.6.1.20).
func floatText(f float64, bits int) string {
	switch {
	case f == 0:
		return "0" // negative zero too
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(f, 'e', -1, bits), "e")
	switch exponent, _ := strconv.Atoi(power); {
	case exponent >= 21:
		return mantissa + "e+" + strconv.Itoa(exponent)
	case exponent <= -7:
		return mantissa + "e" + strconv.Itoa(exponent)
	}
	return strconv.FormatFloat(f, 'f', -1, bits)
}

// pairsOf returns the pairs that v holds, if it is one of the types that hold pairs.
func pairsOf(v reflect.Value) (p Params, ok bool) {
	switch v := v.Interface().(type) {
	case Params:
		return v, true
	case url.Values:
		return ParamsFromValues(v), true
	case map[string]string:
		p = make(Params, 0, len(v))
		for name, value := range v {
			p.Add(name, value)
		}
		slices.SortFunc(p, func(a, b Param) int { return strings.Compare(a.Name, b.Name) })
		return p, true
	}
	return nil, false
}
