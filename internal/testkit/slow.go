package testkit

// This file is the reference: the standards' algorithms, step by step and with
// no care for speed. It shares no code or table with the package.

import (
	"fmt"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/percent/percent"
)

const Alnum = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

// A Model is a slow Encoding.
type Model struct {
	Keep, preserve        string
	readsPlus, writesPlus bool
	lower, Strict, Binary bool
}

// AllBut returns the printable ASCII characters outside a percent-encode set.
func AllBut(set string) (keep string) {
	for c := ' '; c <= '~'; c++ {
		if !strings.ContainsRune(set, c) {
			keep += string(c)
		}
	}
	return keep
}

// A Failure is the cause and place of an error. The zero value means no error.
type Failure struct {
	Err    error
	Offset int64
}

func (f Failure) Or(err error, offset int) Failure {
	if f.Err != nil {
		return f
	}
	return Failure{err, int64(offset)}
}

// Encode is "percent-encode after encoding" (WHATWG URL, section 1.3).
func (m Model) Encode(s string) string {
	var b strings.Builder
	for _, c := range []byte(s) {
		switch {
		case m.writesPlus && c == ' ':
			b.WriteByte('+')
		case strings.IndexByte(m.Keep, c) >= 0:
			b.WriteByte(c)
		case m.lower:
			fmt.Fprintf(&b, "%%%02x", c)
		default:
			fmt.Fprintf(&b, "%%%02X", c)
		}
	}
	return b.String()
}

// hexOctet is ParseHexOctet (ECMA-262, section 19.2.6.7).
func hexOctet(s string, k int) (byte, bool) {
	if k+2 > len(s) {
		return 0, false
	}
	n, err := strconv.ParseUint(s[k:k+2], 16, 8)
	return byte(n), err == nil
}

func (m Model) preserves(c byte) bool {
	return strings.IndexByte(m.preserve, c) >= 0 && strings.IndexByte(m.Keep, c) >= 0
}

// Decode returns what a stream delivers: all of s, or what precedes a strict decoder's error.
func (m Model) Decode(s string) (string, Failure) {
	if m.readsPlus {
		s = strings.ReplaceAll(s, "+", " ")
	}
	if m.Strict {
		return m.ecmaDecode(s)
	}
	octets, offsets := m.percentDecode(s)
	if m.Binary {
		return string(octets), Failure{}
	}
	text, bad := utf8Decode(octets)
	if bad >= 0 {
		return text, Failure{percent.ErrInvalidText, int64(offsets[bad])}
	}
	return text, Failure{}
}

// DecodeString is decode as the string and Append forms give it.
func (m Model) DecodeString(s string) (string, Failure) {
	out, f := m.Decode(s)
	if m.Strict && f.Err != nil {
		out = ""
	}
	return out, f
}

// percentDecode is "percent-decode" (WHATWG URL, section 1.3).
func (m Model) percentDecode(s string) (octets []byte, offsets []int) {
	for i := 0; i < len(s); i++ {
		offsets = append(offsets, i)
		if c, ok := hexOctet(s, i+1); s[i] == '%' && ok && !m.preserves(c) {
			octets = append(octets, c)
			i += 2
		} else {
			octets = append(octets, s[i])
		}
	}
	return octets, offsets
}

// ecmaDecode is Decode (ECMA-262, section 19.2.6.6). A JavaScript string is
// always text, so here what is not escaped has to be checked too.
func (m Model) ecmaDecode(s string) (string, Failure) {
	var r strings.Builder
	for k := 0; k < len(s); {
		start, c, escaped := k, s[k], s[k] == '%'
		k++
		if escaped {
			var ok bool
			c, ok = hexOctet(s, k)
			if !ok {
				return r.String(), Failure{percent.ErrBadEscape, int64(start)}
			}
			k += 2
		}
		n := bits.LeadingZeros8(^c)
		if n == 0 || m.Binary {
			if m.preserves(c) {
				r.WriteString(s[start:k])
			} else {
				r.WriteByte(c)
			}
			continue
		}
		octets := []byte{c}
		for j := 1; j < n && k < len(s); j++ {
			if !escaped {
				octets = append(octets, s[k])
				k++
			} else if c, ok := hexOctet(s, k+1); ok && s[k] == '%' {
				octets = append(octets, c)
				k += 3
			}
		}
		char, bad := utf8Decode(octets)
		if bad >= 0 {
			return r.String(), Failure{percent.ErrInvalidText, int64(start)}
		}
		r.WriteString(char)
	}
	return r.String(), Failure{}
}

// utf8Decode is the UTF-8 decoder (WHATWG Encoding, section 8.1.1). It also
// returns the index at which the first error starts, or -1.
func utf8Decode(octets []byte) (text string, bad int) {
	var out []rune
	var point rune
	var seen, needed, start int
	lower, upper := byte(0x80), byte(0xBF)
	bad = -1
	fail := func() {
		if bad < 0 {
			bad = start
		}
		out = append(out, 0xFFFD)
	}
	for i := 0; i < len(octets); i++ {
		c := octets[i]
		if needed == 0 {
			start = i
			switch {
			case c <= 0x7F:
				out = append(out, rune(c))
			case 0xC2 <= c && c <= 0xDF:
				needed, point = 1, rune(c&0x1F)
			case 0xE0 <= c && c <= 0xEF:
				needed, point = 2, rune(c&0xF)
			case 0xF0 <= c && c <= 0xF4:
				needed, point = 3, rune(c&0x7)
			default:
				fail()
			}
			switch c {
			case 0xE0:
				lower = 0xA0
			case 0xED:
				upper = 0x9F
			case 0xF0:
				lower = 0x90
			case 0xF4:
				upper = 0x8F
			}
			continue
		}
		inRange := lower <= c && c <= upper
		lower, upper = 0x80, 0xBF
		if !inRange {
			needed, seen = 0, 0
			i--
			fail()
			continue
		}
		point = point<<6 | rune(c&0x3F)
		seen++
		if seen == needed {
			out = append(out, point)
			needed, seen = 0, 0
		}
	}
	if needed != 0 {
		fail()
	}
	return string(out), bad
}

// SlowEscape is escape (ECMA-262, section B.2.1.1).
func SlowEscape(s string) (string, Failure) {
	text, bad := utf8Decode([]byte(s))
	var r strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		switch {
		case unit < 128 && strings.ContainsRune(Alnum+"_@*+-./", rune(unit)):
			r.WriteByte(byte(unit))
		case unit < 256:
			fmt.Fprintf(&r, "%%%02X", unit)
		default:
			fmt.Fprintf(&r, "%%u%04X", unit)
		}
	}
	if bad >= 0 {
		return r.String(), Failure{percent.ErrInvalidText, int64(bad)}
	}
	return r.String(), Failure{}
}

var legacyToken = regexp.MustCompile(`%u[[:xdigit:]]{4}|%[[:xdigit:]]{2}|%|[^%]+`)

// SlowUnescape is unescape (ECMA-262, section B.2.1.2).
func SlowUnescape(s string) (string, Failure) {
	var units []uint16
	var offsets []int
	_, bad := utf8Decode([]byte(s))
	for _, at := range legacyToken.FindAllStringIndex(s, -1) {
		if token := s[at[0]:at[1]]; token[0] == '%' && token != "%" {
			n, _ := strconv.ParseUint(strings.TrimLeft(token, "%u"), 16, 16)
			units = append(units, uint16(n))
		} else {
			text, _ := utf8Decode([]byte(token))
			units = append(units, utf16.Encode([]rune(text))...)
		}
		for len(offsets) < len(units) {
			offsets = append(offsets, at[0])
		}
	}
	for i := 0; i < len(units); i++ {
		if units[i]>>10 == 0xD800>>10 && i+1 < len(units) && units[i+1]>>10 == 0xDC00>>10 {
			i++
		} else if units[i]>>11 == 0xD800>>11 && (bad < 0 || offsets[i] < bad) {
			bad = offsets[i]
		}
	}
	if bad >= 0 {
		return string(utf16.Decode(units)), Failure{percent.ErrInvalidText, int64(bad)}
	}
	return string(utf16.Decode(units)), Failure{}
}

// A Parsed is a parameter and its error, as Pairs yields them.
type Parsed struct {
	Param   percent.Param
	Failure Failure
}

// Pairs is the application/x-www-form-urlencoded parser (WHATWG URL, section 5.1).
func (m Model) Pairs(s string) (all []Parsed) {
	m.preserve = ""
	offset := 0
	for _, sequence := range strings.Split(s, "&") {
		if sequence != "" {
			name, value, _ := strings.Cut(sequence, "=")
			var p Parsed
			var inName, inValue Failure
			p.Param.Name, inName = m.Decode(name)
			p.Param.Value, inValue = m.Decode(value)
			if inName.Err != nil {
				p.Failure = Failure{inName.Err, int64(offset) + inName.Offset}
			} else if inValue.Err != nil {
				p.Failure = Failure{inValue.Err, int64(offset+len(name)+1) + inValue.Offset}
			}
			if m.Strict && p.Failure.Err != nil {
				return append(all, Parsed{Failure: p.Failure})
			}
			all = append(all, p)
		}
		offset += len(sequence) + 1
	}
	return all
}

func (m Model) Parse(s string) (p percent.Params, f Failure) {
	for _, each := range m.Pairs(s) {
		p, f = append(p, each.Param), f.Or(each.Failure.Err, int(each.Failure.Offset))
	}
	if m.Strict && f.Err != nil {
		p = nil
	}
	return p, f
}

// Write is the application/x-www-form-urlencoded serializer (WHATWG URL, section 5.2).
func (m Model) Write(p percent.Params) string {
	for _, c := range "%&=+#; " {
		m.Keep = strings.ReplaceAll(m.Keep, string(c), "")
	}
	var encoded []string
	for _, param := range p {
		encoded = append(encoded, m.Encode(param.Name)+"="+m.Encode(param.Value))
	}
	return strings.Join(encoded, "&")
}
