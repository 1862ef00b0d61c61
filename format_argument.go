package percent

import (
	"encoding"
	"math"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/pattern"
)

// An argument is an argument of FormatURL, read by the rules in that function's doc.
type argument struct {
	shape     pattern.Shape // which of the next three fields is set; zero for nil or an unsupported type
	text      string
	items     []string
	params    Params
	isNil     bool
	isOmitted bool          // it is empty, and its placeholder is optional
	v         reflect.Value // the argument, with its pointers followed
}

// stringer is fmt.Stringer, without importing fmt into every program.
type stringer interface{ String() string }

// maxPointers is how many pointers are followed from an argument. A pointer can
// point to itself.
const maxPointers = 100

// readArgument reads arg, and returns an error if p does not accept it.
func readArgument(p *pattern.Placeholder, arg any) (argument, *Error) {
	if p.Takes == pattern.Params {
		return readParams(p, arg)
	}
	a, err := readValue(p, reflect.ValueOf(arg))
	if a.shape == pattern.Slice && (p.Takes&pattern.Slice != 0 || p.IsOptional) {
		a.items, err = readItems(p, a.v)
	}
	switch {
	case err != nil:
	case p.IsOptional && a.isBlank(p.Role):
		a.isOmitted = true
	case a.isNil:
		err = missing(p, "nil")
	case a.shape&p.Takes == 0:
		err = patternError(ErrBadPattern, p.Misfit(a.v.Type().String()))
	case a.shape == pattern.Slice && len(a.items) == 0 && (p.Role != pattern.Segments || p.EndsPath):
		// If more of the path follows, this is an empty segment, and writeSegments reports it.
		err = missing(p, "an empty slice")
	}
	return a, err
}

// readBase returns the text of the argument of {base}.
func readBase(p *pattern.Placeholder, arg any) (string, *Error) {
	if text, ok := arg.(string); ok {
		return text, nil // the usual case
	}
	a, err := readArgument(p, arg)
	return a.text, err
}

// isBlank reports whether an optional placeholder with the given role writes nothing for a.
func (a *argument) isBlank(role pattern.Role) bool {
	switch {
	case a.shape == pattern.Value:
		return a.text == ""
	case a.shape == pattern.Slice && role.IsInPath():
		return !slices.ContainsFunc(a.items, func(item string) bool { return item != "" })
	case a.shape == pattern.Slice:
		return len(a.items) == 0
	}
	return a.isNil
}

func missing(p *pattern.Placeholder, what string) *Error {
	why := "the argument is " + what + "; pass a value"
	if p.Role == pattern.ParamValue {
		why += ", or write " + p.OptionalText() + " to leave the parameter out"
	}
	return argumentError(p, ErrMissingValue, why)
}

// readValue finds out what v is, and its text if it is one value.
func readValue(p *pattern.Placeholder, v reflect.Value) (argument, *Error) {
	value := func(text string) (argument, *Error) { return argument{shape: pattern.Value, text: text, v: v}, nil }
	for range maxPointers {
		if v.Kind() == reflect.Interface {
			v = v.Elem()
		}
		if isNil(v) {
			return argument{isNil: true}, nil
		}
		if m, ok := as[encoding.TextMarshaler](v); ok {
			text, err := m.MarshalText()
			if err != nil {
				failure := argumentError(p, err, "")
				failure.cause = "MarshalText failed"
				return argument{}, failure
			}
			return value(string(text))
		}
		s, isStringer := as[stringer](v)
		if text, ok := scalarText(v); ok {
			if isStringer && s.String() != text {
				return argument{}, patternError(ErrBadPattern, p.Ambiguous(v.Type().String()))
			}
			return value(text)
		}
		switch {
		case v.Kind() == reflect.String:
			return value(v.String())
		case v.Kind() == reflect.Pointer && (!isStringer || v.Type().Elem().Implements(reflect.TypeFor[stringer]())):
			// The pointer has no String method of its own, so look at the value that it points to.
			v = v.Elem()
		case isStringer:
			return value(s.String())
		case v.Kind() == reflect.Slice && hasBytes(v):
			return value(string(v.Bytes()))
		case v.Kind() == reflect.Slice, v.Kind() == reflect.Array && !hasBytes(v):
			// A hash or a raw UUID is not meant as a list of numbers, so an array of bytes is excluded.
			return argument{shape: pattern.Slice, v: v}, nil
		default:
			return argument{v: v}, nil
		}
	}
	return argument{v: v}, nil
}

func hasBytes(list reflect.Value) bool { return list.Type().Elem() == reflect.TypeFor[byte]() }

// as returns v as the interface I, if it is one. It allocates only if v has methods.
func as[I any](v reflect.Value) (i I, ok bool) {
	if v.Type().NumMethod() > 0 {
		i, ok = v.Interface().(I)
	}
	return i, ok
}

// isNil reports whether v counts as nil. A nil slice with a MarshalText or String
// method does, because net.ParseIP returns such a slice for invalid input.
func isNil(v reflect.Value) bool {
	if !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return true
	}
	if target := reflect.Indirect(v); target.Kind() != reflect.Slice || !target.IsNil() {
		return false
	}
	_, isMarshaler := as[encoding.TextMarshaler](v)
	_, isStringer := as[stringer](v)
	return isMarshaler || isStringer
}

// readItems returns the text of each item of a slice or array.
func readItems(p *pattern.Placeholder, list reflect.Value) ([]string, *Error) {
	if items, ok := list.Interface().([]string); ok {
		return items, nil
	}
	byAddress := reflect.PointerTo(list.Type().Elem()).Implements(reflect.TypeFor[encoding.TextMarshaler]())
	if byAddress && list.Kind() == reflect.Array && !list.CanAddr() {
		array := reflect.New(list.Type()).Elem()
		array.Set(list)
		list = array
	}
	items := make([]string, list.Len())
	for i := range items {
		v := list.Index(i)
		if byAddress {
			v = v.Addr()
		}
		switch item, err := readValue(p, v); {
		case err != nil:
			return nil, err
		case item.isNil:
			return nil, argumentError(p, ErrMissingValue, "item "+strconv.Itoa(i+1)+" of the slice is nil; remove it")
		case item.shape != pattern.Value:
			return nil, argumentError(p, ErrBadPattern, "item "+strconv.Itoa(i+1)+" of the slice is not a single value; convert it to a string")
		default:
			items[i] = item.text
		}
	}
	return items, nil
}

// readParams reads the argument of an {x...} in a query.
func readParams(p *pattern.Placeholder, arg any) (argument, *Error) {
	v := reflect.ValueOf(arg)
	for i := 0; i < maxPointers && (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface); i++ {
		v = v.Elem()
	}
	var params Params
	switch {
	case !v.IsValid(): // nil has no parameters
	case v.CanConvert(reflect.TypeFor[Params]()):
		params = convert[Params](v)
	case v.CanConvert(reflect.TypeFor[url.Values]()):
		params = ParamsFromValues(convert[url.Values](v))
	case v.CanConvert(reflect.TypeFor[map[string]string]()):
		for name, value := range convert[map[string]string](v) {
			params.Add(name, value)
		}
		slices.SortFunc(params, func(a, b Param) int { return strings.Compare(a.Name, b.Name) })
	default:
		return argument{}, patternError(ErrBadPattern, p.Misfit(v.Type().String()))
	}
	return argument{shape: pattern.Params, params: params, isOmitted: len(params) == 0}, nil
}

func convert[T any](v reflect.Value) T { return v.Convert(reflect.TypeFor[T]()).Interface().(T) }

// scalarText returns the text of a bool or number.
func scalarText(v reflect.Value) (text string, ok bool) {
	switch {
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool()), true
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), true
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), true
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
