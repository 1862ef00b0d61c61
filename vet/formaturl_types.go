package vet

import (
	"go/types"

	"github.com/percent/percent/internal/pattern"
	"github.com/percent/percent/vet/internal/code"
)

// anyShape is the shape of a type that says nothing about its values.
const anyShape = pattern.Value | pattern.Slice | pattern.Params

// A reading is what FormatURL makes of the values of a type.
type reading struct {
	shape     pattern.Shape // zero if they fit nowhere
	ambiguous types.Type    // a number or bool in it that has String and no MarshalText
}

// readType is FormatURL's reading of an argument, for a type. A test checks that the two agree.
func readType(t types.Type, isItem bool) reading {
	for range code.MaxSteps {
		_, isPointer := t.Underlying().(*types.Pointer)
		switch {
		case code.IsOpen(t):
			return reading{shape: anyShape}
		case code.IsMarshaler(t), code.Is(t, types.IsString):
			return reading{shape: pattern.Value}
		case code.Is(t, types.IsBoolean|types.IsInteger|types.IsFloat) && code.IsStringer(t):
			return reading{pattern.Value, t}
		case code.Is(t, types.IsBoolean|types.IsInteger|types.IsFloat):
			return reading{shape: pattern.Value}
		case isPointer && (!code.IsStringer(t) || code.IsStringer(code.Deref(t))):
			t = code.Deref(t)
		case code.IsStringer(t):
			return reading{shape: pattern.Value}
		default:
			return readList(t, isItem)
		}
	}
	return reading{shape: anyShape}
}

// readList is readType for a type that has no text of its own.
func readList(t types.Type, isItem bool) reading {
	var item types.Type
	switch t := t.Underlying().(type) {
	case *types.Slice:
		if item = t.Elem(); types.Identical(item, code.ByteType) {
			return reading{shape: pattern.Value}
		}
		if code.IsTypeParam(item) {
			return reading{shape: anyShape} // it may be a byte
		}
	case *types.Array:
		item = t.Elem()
	}
	switch {
	case item == nil || isItem || types.Identical(item, code.ByteType):
		return reading{}
	case code.IsMarshaler(types.NewPointer(item)):
		return reading{shape: pattern.Slice}
	}
	if r := readType(item, true); r.shape&pattern.Value != 0 {
		return reading{pattern.Slice, r.ambiguous}
	}
	return reading{}
}

// mayContainParams reports whether a value of type t can fit an {x...} in a query.
func mayContainParams(t types.Type) bool {
	for range code.MaxSteps {
		t = code.Deref(t)
	}
	isText := func(t types.Type) bool { return types.Identical(t, code.StringType) || code.IsTypeParam(t) }
	switch t := t.Underlying().(type) {
	case *types.Slice:
		return code.IsNamed(t.Elem(), code.PercentPath, "Param") || code.IsTypeParam(t.Elem())
	case *types.Map:
		values, isSlice := types.Unalias(t.Elem()).(*types.Slice)
		return isText(t.Key()) && (isText(t.Elem()) || isSlice && isText(values.Elem()))
	}
	return code.IsOpen(t)
}
