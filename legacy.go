package percent

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/percent/percent/internal/codec"
)

// legacyASCII encodes ASCII as escape does.
var legacyASCII = codec.NewEncoder(unreserved.With("*+/@").Without("~"), false, false)

// LegacyEscape escapes s as JavaScript's deprecated escape function does
// (ECMA-262, section B.2.1.1). Use it only for an old system that expects this format.
//
// It writes %XX for a character up to U+00FF, and %uXXXX for each UTF-16 code
// unit of any other character. It keeps letters, digits and *+-./@_.
//
//	LegacyEscape("é €")  // "%E9%20%u20AC"
//
// Invalid UTF-8 is written as %uFFFD, and the result is returned with [ErrInvalidText].
func LegacyEscape(s string) (string, error) {
	if codec.SpanASCII(s) == len(s) {
		return legacyASCII.Encode(s), nil
	}
	// No character is longer than its escaped UTF-8, and the last store may write two bytes more.
	var buf [320]byte
	if 3*len(s)+2 <= len(buf) {
		out, err := appendLegacyEscape(buf[:0], s)
		return string(out), err
	}
	out, err := appendLegacyEscape(make([]byte, 0, legacyASCII.Len(s)+2), s)
	return codec.UnsafeString(out), err
}

func appendLegacyEscape(out []byte, s string) (_ []byte, err error) {
	for i := 0; i < len(s); {
		if s[i] < utf8.RuneSelf && i+1 < len(s) && s[i+1] < utf8.RuneSelf {
			run := s[i : i+codec.SpanASCII(s[i:])]
			out, i = legacyASCII.Append(out, run), i+len(run)
			continue
		}
		if s[i] >= 0xE0 {
			var read int
			out, read = appendThreeByteChars(out, s[i:])
			if read > 0 {
				i += read
				continue
			}
		}
		r, size, ok := codec.NextRune(s[i:])
		if !ok && err == nil {
			err = inputError(s, codec.Invalid{Start: i, End: i + size}, 0, utf8Name)
		}
		switch {
		case r <= 0xFF:
			out = legacyASCII.AppendByte(out, byte(r))
		case r <= 0xFFFF:
			out = appendCodeUnit(out, r)
		default:
			high, low := utf16.EncodeRune(r)
			out = appendCodeUnit(appendCodeUnit(out, high), low)
		}
		i += size
	}
	return out, err
}

// appendThreeByteChars is a fast path for the three-byte characters at the start
// of s. Most text in Asian scripts consists of them. It returns how many bytes it read.
func appendThreeByteChars(dst []byte, s string) (_ []byte, read int) {
	for ; read < len(s)-2; read += 3 {
		a, b, c := rune(s[read]), rune(s[read+1]), rune(s[read+2])
		r := a&0x0F<<12 | b&0x3F<<6 | c&0x3F
		if a&0xF0<<16|b&0xC0<<8|c&0xC0 != 0xE08080 || r < 0x800 || utf16.IsSurrogate(r) {
			break
		}
		dst = appendCodeUnit(dst, r)
	}
	return dst, read
}

// appendCodeUnit appends %uXXXX, in one store of eight bytes.
func appendCodeUnit(dst []byte, u rune) []byte {
	const hex = "0123456789ABCDEF"
	packed := uint64(hex[u>>12&15]) | uint64(hex[u>>8&15])<<8 | uint64(hex[u>>4&15])<<16 | uint64(hex[u&15])<<24
	return binary.LittleEndian.AppendUint64(dst, '%'|'u'<<8|packed<<16)[:len(dst)+6]
}

// LegacyUnescape unescapes s as JavaScript's deprecated unescape function does
// (ECMA-262, section B.2.1.2). It reads %XX as a Latin-1 character, and %uXXXX as
// a UTF-16 code unit. A stray % is left unchanged.
//
//	LegacyUnescape("%E9%20%u20AC 5%")  // "é € 5%"
//
// Invalid UTF-8 and unpaired surrogates become U+FFFD, and the result is returned
// with [ErrInvalidText].
func LegacyUnescape(s string) (string, error) {
	if !strings.Contains(s, "%") && utf8.ValidString(s) {
		return s, nil
	}
	var buf [256]byte
	var err error
	out := scratch(buf[:], len(s))
	for i := 0; i < len(s); {
		if s[i] != '%' && s[i] < utf8.RuneSelf {
			out = append(out, s[i])
			i++
			continue
		}
		r, size := codeUnitAt(s, i)
		ok, why := true, whyNotUTF8
		if size == 0 {
			r, size, ok = codec.NextRune(s[i:])
		} else if utf16.IsSurrogate(r) {
			low, lowSize := codeUnitAt(s, i+size)
			r = utf16.DecodeRune(r, low)
			ok, why = r != utf8.RuneError, "a UTF-16 surrogate is missing its other half; check that the input is complete"
			if ok {
				size += lowSize
			}
		}
		if !ok && err == nil {
			invalid := inputError(s, codec.Invalid{Start: i, End: i + size}, 0, utf8Name)
			invalid.why = why
			err = invalid
		}
		out = utf8.AppendRune(out, r)
		i += size
	}
	if string(out) == s {
		return s, nil
	}
	return string(out), err
}

// codeUnitAt reads %XX or %uXXXX at s[i:]. The size is 0 if there is neither.
func codeUnitAt(s string, i int) (u rune, size int) {
	if c, ok := codec.EscapeAt(s, i); ok {
		return rune(c), 3
	}
	if len(s)-i >= 6 && s[i:i+2] == "%u" {
		high, ok1 := codec.Hex(s[i+2], s[i+3])
		low, ok2 := codec.Hex(s[i+4], s[i+5])
		if ok1 && ok2 {
			return rune(high)<<8 | rune(low), 6
		}
	}
	return 0, 0
}
