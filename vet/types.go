package vet

import (
	"go/types"

	"github.com/percent/percent/internal/pattern"
)

var (
	stringType = types.Typ[types.String]
	byteType   = types.Typ[types.Byte]
	errorType  = types.Universe.Lookup("error").Type()
)

// is reports whether t is of one of the basic kinds in info.
func is(t types.Type, info types.BasicInfo) bool {
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

func deref(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func isNamed(t types.Type, pkg, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == pkg
}

// method returns the signature of a method in the method set of t, or nil.
func method(t types.Type, name string) *types.Signature {
	found, _, _ := types.LookupFieldOrMethod(t, false, nil, name)
	if f, ok := found.(*types.Func); ok {
		return f.Signature()
	}
	return nil
}

// hasMethod reports whether t has a method of that name with no parameters and those results.
func hasMethod(t types.Type, name string, results ...types.Type) bool {
	sig := method(t, name)
	if sig == nil || sig.Params().Len() > 0 || sig.Results().Len() != len(results) {
		return false
	}
	for i, result := range results {
		if !types.Identical(sig.Results().At(i).Type(), result) {
			return false
		}
	}
	return true
}

func isStringer(t types.Type) bool { return hasMethod(t, "String", stringType) }

func isMarshaler(t types.Type) bool {
	return hasMethod(t, "MarshalText", types.NewSlice(byteType), errorType)
}

// anyShape is the shape of a type that says nothing about its values.
const anyShape = pattern.Value | pattern.Slice | pattern.Params

// A reading is what FormatURL makes of the values of a type.
type reading struct {
	shape     pattern.Shape // zero if they fit nowhere
	ambiguous types.Type    // a number or bool in it that has String and no MarshalText
}

// readType is FormatURL's reading of an argument, for a type. A test holds the two together.
func readType(t types.Type, isItem bool) reading {
	for range maxSteps {
		_, isPointer := t.Underlying().(*types.Pointer)
		switch {
		case isOpen(t):
			return reading{shape: anyShape}
		case isMarshaler(t), is(t, types.IsString):
			return reading{shape: pattern.Value}
		case is(t, types.IsBoolean|types.IsInteger|types.IsFloat) && isStringer(t):
			return reading{pattern.Value, t}
		case is(t, types.IsBoolean|types.IsInteger|types.IsFloat):
			return reading{shape: pattern.Value}
		case isPointer && (!isStringer(t) || isStringer(deref(t))):
			t = deref(t)
		case isStringer(t):
			return reading{shape: pattern.Value}
		default:
			return readList(t, isItem)
		}
	}
	return reading{shape: anyShape}
}

// isOpen reports whether t is an interface, a type parameter or the type of nil.
func isOpen(t types.Type) bool { return types.IsInterface(t) || t == types.Typ[types.UntypedNil] }

// readList is readType for a type that has no text of its own.
func readList(t types.Type, isItem bool) reading {
	var item types.Type
	switch t := t.Underlying().(type) {
	case *types.Slice:
		if item = t.Elem(); types.Identical(item, byteType) {
			return reading{shape: pattern.Value}
		}
		if isTypeParam(item) {
			return reading{shape: anyShape} // it may be a byte
		}
	case *types.Array:
		item = t.Elem()
	}
	switch {
	case item == nil || isItem || types.Identical(item, byteType):
		return reading{}
	case isMarshaler(types.NewPointer(item)):
		return reading{shape: pattern.Slice}
	}
	if r := readType(item, true); r.shape&pattern.Value != 0 {
		return reading{pattern.Slice, r.ambiguous}
	}
	return reading{}
}

// mayHoldPairs reports whether a value of type t can fit an {x...} in a query.
func mayHoldPairs(t types.Type) bool {
	for range maxSteps {
		t = deref(t)
	}
	isText := func(t types.Type) bool { return types.Identical(t, stringType) || isTypeParam(t) }
	switch t := t.Underlying().(type) {
	case *types.Slice:
		return isNamed(t.Elem(), percentPath, "Param") || isTypeParam(t.Elem())
	case *types.Map:
		values, isSlice := types.Unalias(t.Elem()).(*types.Slice)
		return isText(t.Key()) && (isText(t.Elem()) || isSlice && isText(values.Elem()))
	}
	return isOpen(t)
}

func isTypeParam(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}
