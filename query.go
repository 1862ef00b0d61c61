package percent

import (
	"iter"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/codec"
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
	for _, pair := range p {
		size += len(pair.Name) + len(pair.Value) + 1
	}
	if size <= len(buf)/3 {
		return string(e.AppendQuery(buf[:0], p))
	}
	return codec.UnsafeString(e.AppendQuery(make([]byte, 0, e.queryLen(p)), p))
}

// queryLen returns the length of p as a query, with an & to spare.
func (e *Encoding) queryLen(p Params) (n int) {
	for _, pair := range p {
		n += e.pairEncoder.Len(pair.Name) + e.pairEncoder.Len(pair.Value) + len("=&")
	}
	return n
}

// AppendQuery appends [Encoding.EncodeQuery] of p to dst and returns the extended buffer.
func (e *Encoding) AppendQuery(dst []byte, p Params) []byte {
	return appendPairs(dst, p, func(dst []byte, s string) []byte { return e.pairEncoder.Append(dst, s) })
}

func appendPairs(dst []byte, p Params, appendText func([]byte, string) []byte) []byte {
	for i := range p {
		if i > 0 {
			dst = append(dst, '&')
		}
		dst = appendText(append(appendText(dst, p[i].Name), '='), p[i].Value)
	}
	return dst
}

// ParseQuery parses a query or form body as URLSearchParams does, except that
// a leading ? is data. It is Form.ParseQuery: with [ErrInvalidText] it still
// returns every pair.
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
	if text, fault := e.queryDecoder.Decode(s); !fault.Found() {
		return codec.SplitQuery(p, s, text), nil
	}
	return e.parseEach(p, s, utf8Name, e.pairDecoder.Append)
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
	for raw := range rawPairs(s) {
		if n++; n > MaxParams {
			return nil, &Error{Offset: int64(raw.start), Err: ErrTooManyParams, why: "the limit is " + strconv.Itoa(MaxParams)}
		}
	}
	return make(Params, 0, n), nil
}

// parseEach appends the pairs of s to p, decoding one name or value at a time.
func (e *Encoding) parseEach(p Params, s, charset string, decode func([]byte, string) ([]byte, codec.Fault)) (Params, error) {
	var err error
	var buf []byte
	for raw := range rawPairs(s) {
		// Earlier pairs hold on to their buffer, so start a new one rather than copy it.
		if buf = buf[len(buf):]; cap(buf) < len(raw.name)+len(raw.value) {
			buf = make([]byte, 0, len(s)-raw.start)
		}
		var faults [2]codec.Fault
		buf, faults[0] = decode(buf, raw.name)
		middle := len(buf)
		buf, faults[1] = decode(buf, raw.value)
		if err == nil {
			if err = raw.firstError(faults, charset); err != nil && e.strict {
				return nil, err
			}
		}
		p.Add(codec.UnsafeString(buf[:middle]), codec.UnsafeString(buf[middle:]))
	}
	return p, err
}

// Pairs returns an iterator over the pairs of s, as [Encoding.ParseQuery] reads
// them. It has no limit, and allocates nothing for a pair that needs no decoding.
// At a faulty pair, a strict Encoding yields a zero Param with the error and
// stops. A lenient one yields the browser's pair with the error, and goes on.
func (e *Encoding) Pairs(s string) iter.Seq2[Param, error] {
	return func(yield func(Param, error) bool) {
		for raw := range rawPairs(s) {
			pair, err := e.decodePair(raw)
			if err != nil && e.strict {
				yield(Param{}, err)
				return
			}
			if !yield(pair, err) {
				return
			}
		}
	}
}

func (e *Encoding) decodePair(raw rawPair) (pair Param, err error) {
	var faults [2]codec.Fault
	pair.Name, faults[0] = e.pairDecoder.Decode(raw.name)
	pair.Value, faults[1] = e.pairDecoder.Decode(raw.value)
	return pair, raw.firstError(faults, utf8Name)
}

// A rawPair is a pair as it is written in a query.
type rawPair struct {
	name, value  string
	start, index int
}

func rawPairs(s string) iter.Seq[rawPair] {
	return func(yield func(rawPair) bool) {
		for start, index := 0, 0; start < len(s); start++ {
			if s[start] == '&' {
				continue
			}
			piece, _, _ := strings.Cut(s[start:], "&")
			name, value, _ := strings.Cut(piece, "=")
			if !yield(rawPair{name, value, start, index}) {
				return
			}
			start, index = start+len(piece), index+1
		}
	}
}

// firstError describes the first of the faults in r's name and value, if any.
func (r rawPair) firstError(faults [2]codec.Fault, charset string) error {
	var err *Error
	switch {
	case faults[0].Found():
		err = decodeError(r.name, faults[0], int64(r.start), charset)
		err.place = placeInQuery(2 * r.index)
	case faults[1].Found():
		err = decodeError(r.value, faults[1], int64(r.start+len(r.name)+1), charset)
		err.place = placeInQuery(2*r.index + 1)
	default:
		return nil
	}
	return err
}

// placeInQuery names the string at index i of a query's names and values.
func placeInQuery(i int) string {
	return [2]string{"the name", "the value"}[i%2] + " of pair " + strconv.Itoa(i/2+1)
}
