package percent

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/urls"
)

// MaxParams is the most pairs that a ParseQuery returns. It bounds the memory
// that a hostile request can cost. [Encoding.Pairs] has no limit.
const MaxParams = 10000

// queryDelims are escaped in every name and value. Some servers split at ;.
const queryDelims = "%&=+#; "

// EncodeQuery returns p as a query, without a leading ?. Whatever e keeps,
// it escapes % & = + # and ;, and writes a space as %20, or as + under [Form].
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

// queryLen returns the length of p as a query, with an & to spare.
func (e *Encoding) queryLen(p Params) (n int) {
	for _, param := range p {
		n += e.paramEncoder.Len(param.Name) + e.paramEncoder.Len(param.Value) + len("=&")
	}
	return n
}

// AppendQuery appends [Encoding.EncodeQuery] of p to dst and returns the extended buffer.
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

// ParseQuery parses a query or form body as URLSearchParams does, except that
// a leading ? is data. It is shorthand for Form.ParseQuery: with
// [ErrInvalidText] it still returns every pair.
func ParseQuery(s string) (Params, error) {
	return Form.ParseQuery(s)
}

// ParseQuery parses s, which is what r.URL.RawQuery or a form body holds
// (WHATWG URL, section 5.1). It splits s at each & and each piece at its first
// =, and skips empty pieces. A leading ? is data, and so is ;. Names and values
// decode as in [Encoding.Decode], except that no escape stays as typed.
//
// On a fault, a strict Encoding returns no pairs, and a lenient one all of
// them with the first error. More than [MaxParams] pairs is [ErrTooManyParams].
//
// The names and values may share memory with s and with each other.
func (e *Encoding) ParseQuery(s string) (Params, error) {
	p, err := makeParams(s)
	if p == nil {
		return nil, err
	}
	// Decoding all of s at once spares each short name and value its own call.
	if text, invalid := e.queryDecoder.Decode(s); !invalid.Found() {
		return slices.Clip(codec.SplitQuery(p, s, text)), nil
	}
	return e.parseEach(p, s, utf8Name, e.paramDecoder.Append)
}

// makeParams returns room for the pairs of s, or nil if there are none or too many.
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
			return nil, &Error{Offset: int64(raw.Start), Length: len(raw.Text), Err: ErrTooManyParams, why: "the limit is " + strconv.Itoa(MaxParams)}
		}
	}
	return make(Params, 0, n), nil
}

// parseEach appends the pairs of s to p, decoding one name or value at a time.
func (e *Encoding) parseEach(p Params, s, charset string, decode func([]byte, string) ([]byte, codec.Invalid)) (Params, error) {
	var err error
	var buf []byte
	for raw := range urls.Params(s) {
		// Earlier pairs hold on to their buffer, so start a new one rather than copy it.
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

// Pairs returns an iterator over the pairs of s, as [Encoding.ParseQuery] reads
// them. It has no limit, and allocates nothing for a pair that needs no decoding.
// At a faulty pair, a strict Encoding yields a zero Param with the error and
// stops. A lenient one yields the browser's pair with the error, and goes on.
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

// firstError describes the fault in r's name, or else the one in its value, if any.
func firstError(r *urls.Param, inName, inValue codec.Invalid, charset string) error {
	if !inName.Found() {
		return valueError(r, inValue, charset)
	}
	err := inputError(r.Name, inName, int64(r.Start), charset)
	err.place = theName.ofParam(r.Index)
	return err
}

// valueError describes the fault in r's value, if any.
func valueError(r *urls.Param, f codec.Invalid, charset string) error {
	if !f.Found() {
		return nil
	}
	err := inputError(r.Value, f, int64(r.ValueStart()), charset)
	err.place = theValue.ofParam(r.Index)
	return err
}

// A paramPart is one half of a pair, as error messages call it.
type paramPart string

const (
	theName  paramPart = "the name"
	theValue paramPart = "the value"
)

// ofParam names that part of the pair at index.
func (part paramPart) ofParam(index int) string {
	return string(part) + " of pair " + strconv.Itoa(index+1)
}
