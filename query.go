package percent

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/urls"
)

// MaxParams is the largest number of parameters that ParseQuery accepts. It limits
// the memory that a hostile request can use. [Encoding.Pairs] and [RawQuery] have no limit.
const MaxParams = 10000

// queryDelims are escaped in every name and value. Some servers split at ;.
const queryDelims = "%&=+#; "

// EncodeQuery returns p as a query, without a leading ?.
//
//	Form.EncodeQuery(NewParams("q", "a b"))     // "q=a+b"
//	RFC3986.EncodeQuery(NewParams("q", "a b"))  // "q=a%20b"
//
// The characters % & = + # ; and the space are always encoded, even if e keeps them.
//
//	URI.EncodeQuery(NewParams("next", "/s?a=1&b"))  // "next=/s?a%3D1%26b"
func (e *Encoding) EncodeQuery(p Params) string {
	var buf [1024]byte
	size := 0
	for _, param := range p {
		size += len(param.Name) + len(param.Value) + 1
	}
	if size <= len(buf)/3 {
		return string(e.AppendQuery(buf[:0], p))
	}
	return codec.UnsafeString(e.AppendQuery(make([]byte, 0, e.queryLen(p)), p))
}

// queryLen returns the length of p as a query, plus one byte for another &.
func (e *Encoding) queryLen(p Params) (n int) {
	for _, param := range p {
		n += e.paramEncoder.Len(param.Name) + e.paramEncoder.Len(param.Value) + len("=&")
	}
	return n
}

// AppendQuery appends the result of [Encoding.EncodeQuery] to dst and returns the extended buffer.
//
//	Form.AppendQuery([]byte("/s?"), NewParams("q", "a b"))  // "/s?q=a+b"
func (e *Encoding) AppendQuery(dst []byte, p Params) []byte {
	for i := range p {
		if i > 0 {
			dst = append(dst, '&')
		}
		dst = append(e.paramEncoder.Append(dst, p[i].Name), '=')
		dst = e.paramEncoder.Append(dst, p[i].Value)
	}
	return dst
}

// ParseQuery parses a query or form body, as URLSearchParams does. Pass it
// r.URL.RawQuery, a body, or the result of [QueryOf].
//
//	ParseQuery("q=a+b&t=1&t=2&debug")  // [{"q" "a b"} {"t" "1"} {"t" "2"} {"debug" ""}]
//
// A semicolon and a stray % are ordinary characters. Unlike URLSearchParams,
// ParseQuery does not remove a leading ?.
//
//	ParseQuery("?a=1;b=5%")  // [{"?a" "1;b=5%"}]
//
// Invalid UTF-8 becomes U+FFFD, and ParseQuery returns all the parameters together
// with [ErrInvalidText]. More than [MaxParams] parameters cause [ErrTooManyParams].
//
// It is shorthand for Form.ParseQuery(s).
func ParseQuery(s string) (Params, error) {
	return Form.ParseQuery(s)
}

// ParseQuery is like the function [ParseQuery], but decodes with e
// (WHATWG URL, section 5.1). It splits s at each &, and each parameter at its
// first =. Empty parameters are skipped.
//
//	Component.ParseQuery("sig=a+b==&&n=1")  // [{"sig" "a+b=="} {"n" "1"}]
//
// Every escape is decoded, even if e is [URI]. If s is invalid, a strict Encoding
// returns no parameters. A lenient Encoding returns all the parameters and the first error.
//
// The names and values may share memory with s and with each other.
func (e *Encoding) ParseQuery(s string) (Params, error) {
	p, err := makeParams(s)
	if p == nil {
		return nil, err
	}
	// Decoding all of s at once is faster than a call for each short name and value.
	if text, invalid := e.queryDecoder.Decode(s); !invalid.Found() {
		return slices.Clip(codec.SplitQuery(p, s, text)), nil
	}
	return e.parseEach(p, s, utf8Name, e.paramDecoder.Append)
}

// makeParams returns an empty Params with room for the parameters of s, or nil if there are none or too many.
func makeParams(s string) (Params, error) {
	if strings.TrimLeft(s, "&") == "" {
		return nil, nil
	}
	if len(s) <= 2*MaxParams {
		return make(Params, 0, min(strings.Count(s, "&")+1, len(s)/2+1)), nil
	}
	n := 0
	for raw := range urls.Params(s) {
		n++
		if n > MaxParams {
			return nil, &Error{Offset: int64(raw.Start), Length: len(raw.Text), Err: ErrTooManyParams, why: "the limit is " + strconv.Itoa(MaxParams) + "; read a longer query with Encoding.Pairs"}
		}
	}
	return make(Params, 0, n), nil
}

// parseEach appends the parameters of s to p, decoding one name or value at a time.
func (e *Encoding) parseEach(p Params, s, charset string, decode func([]byte, string) ([]byte, codec.Invalid)) (Params, error) {
	var err error
	var buf []byte
	for raw := range urls.Params(s) {
		// Earlier parameters still refer to the buffer, so start a new buffer and do not grow this one.
		buf = buf[len(buf):]
		if cap(buf) < len(raw.Name)+len(raw.Value) {
			buf = make([]byte, 0, len(s)-raw.Start)
		}
		var inName, inValue codec.Invalid
		buf, inName = decode(buf, raw.Name)
		middle := len(buf)
		buf, inValue = decode(buf, raw.Value)
		if err == nil {
			if err = firstError(&raw, inName, inValue, charset); err != nil && e.strict {
				return nil, err
			}
		}
		p.Add(codec.UnsafeString(buf[:middle]), codec.UnsafeString(buf[middle:]))
	}
	return slices.Clip(p), err
}

// Pairs returns an iterator over the parameters of s. It reads s as
// [Encoding.ParseQuery] does, but has no limit on the number of parameters.
// It does not allocate for a parameter that needs no decoding.
//
// If a parameter is invalid, a strict Encoding yields a zero Param and the error,
// and stops. A lenient Encoding yields the parameter and the error, and continues.
func (e *Encoding) Pairs(s string) iter.Seq2[Param, error] {
	return func(yield func(Param, error) bool) {
		for raw := range urls.Params(s) {
			param, err := e.decodeParam(raw)
			if err != nil && e.strict {
				yield(Param{}, err)
				return
			}
			if !yield(param, err) {
				return
			}
		}
	}
}

func (e *Encoding) decodeParam(raw urls.Param) (Param, error) {
	name, inName := e.paramDecoder.Decode(raw.Name)
	value, inValue := e.paramDecoder.Decode(raw.Value)
	return Param{name, value}, firstError(&raw, inName, inValue, utf8Name)
}

// firstError returns the error for r's name, or else for its value, or nil if both are valid.
func firstError(r *urls.Param, inName, inValue codec.Invalid, charset string) error {
	if !inName.Found() {
		return valueError(r, inValue, charset)
	}
	err := inputError(r.Name, inName, int64(r.Start), charset)
	err.place = theName.ofParam(r.Index)
	return err
}

// valueError returns the error for r's value, or nil if the value is valid.
func valueError(r *urls.Param, f codec.Invalid, charset string) error {
	if !f.Found() {
		return nil
	}
	err := inputError(r.Value, f, int64(r.ValueStart()), charset)
	err.place = theValue.ofParam(r.Index)
	return err
}

// A paramPart is what error messages call the name or the value of a parameter.
type paramPart string

const (
	theName  paramPart = "the name"
	theValue paramPart = "the value"
)

// ofParam describes that part of the parameter at index.
func (part paramPart) ofParam(index int) string {
	return string(part) + " of parameter " + strconv.Itoa(index+1)
}
