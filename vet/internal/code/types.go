package code

import "go/types"

// These are the predeclared types that the analyzers compare with.
var (
	StringType = types.Typ[types.String]
	ByteType   = types.Typ[types.Byte]
	ErrorType  = types.Universe.Lookup("error").Type()
)

// Is reports whether t, which may be nil, has one of the basic kinds in info.
func Is(t types.Type, info types.BasicInfo) bool {
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// Deref returns the type that t points to, or t if it is not a pointer.
func Deref(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// IsNamed reports whether t is the type with the given package path and name.
func IsNamed(t types.Type, pkg, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == pkg
}

// IsError reports whether t, which may be nil, is the type error.
func IsError(t types.Type) bool { return t != nil && types.Identical(t, ErrorType) }

// IsTypeParam reports whether t is a type parameter.
func IsTypeParam(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}

// IsOpen reports whether t says nothing about its values: it is an interface, a type parameter or the type of nil.
func IsOpen(t types.Type) bool { return types.IsInterface(t) || t == types.Typ[types.UntypedNil] }

// Method returns the method with the given name in the method set of t, or nil.
func Method(t types.Type, name string) *types.Func {
	found, _, _ := types.LookupFieldOrMethod(t, false, nil, name)
	method, _ := found.(*types.Func)
	return method
}

// hasMethod reports whether t has a method with the given name and results, and no parameters.
func hasMethod(t types.Type, name string, results ...types.Type) bool {
	method := Method(t, name)
	if method == nil || method.Signature().Params().Len() > 0 || method.Signature().Results().Len() != len(results) {
		return false
	}
	for i, result := range results {
		if !types.Identical(method.Signature().Results().At(i).Type(), result) {
			return false
		}
	}
	return true
}

// IsStringer reports whether t is a fmt.Stringer.
func IsStringer(t types.Type) bool { return hasMethod(t, "String", StringType) }

// IsMarshaler reports whether t is an encoding.TextMarshaler.
func IsMarshaler(t types.Type) bool {
	return hasMethod(t, "MarshalText", types.NewSlice(ByteType), ErrorType)
}

// HasOwnFormat reports whether package fmt prints a t by some other rule than its String method or its plain value.
func HasOwnFormat(t types.Type) bool {
	return Method(t, "Format") != nil || Method(t, "Error") != nil || IsNamed(t, "reflect", "Value")
}
