package codec

import "strings"

// These tables give the value of a byte as the first or second digit of an
// escape. A bit above the value says that it is a digit at all.
const (
	isFirst    = 0x100
	isSecond   = 0x200
	bothDigits = isFirst | isSecond
)

var firstDigit = [256]uint16{
	'0': isFirst, isFirst | 0x10, isFirst | 0x20, isFirst | 0x30, isFirst | 0x40,
	'5': isFirst | 0x50, isFirst | 0x60, isFirst | 0x70, isFirst | 0x80, isFirst | 0x90,
	'A': isFirst | 0xA0, isFirst | 0xB0, isFirst | 0xC0, isFirst | 0xD0, isFirst | 0xE0, isFirst | 0xF0,
	'a': isFirst | 0xA0, isFirst | 0xB0, isFirst | 0xC0, isFirst | 0xD0, isFirst | 0xE0, isFirst | 0xF0,
}

var secondDigit = [256]uint16{
	'0': isSecond, isSecond | 0x1, isSecond | 0x2, isSecond | 0x3, isSecond | 0x4,
	'5': isSecond | 0x5, isSecond | 0x6, isSecond | 0x7, isSecond | 0x8, isSecond | 0x9,
	'A': isSecond | 0xA, isSecond | 0xB, isSecond | 0xC, isSecond | 0xD, isSecond | 0xE, isSecond | 0xF,
	'a': isSecond | 0xA, isSecond | 0xB, isSecond | 0xC, isSecond | 0xD, isSecond | 0xE, isSecond | 0xF,
}

// hexPair returns bothDigits plus the byte that two hexadecimal digits stand
// for. If either is not a digit, the result is less than bothDigits.
func hexPair(high, low byte) uint32 { return uint32(firstDigit[high]) | uint32(secondDigit[low]) }

// Hex returns the byte that two hexadecimal digits stand for.
func Hex(high, low byte) (c byte, ok bool) {
	pair := hexPair(high, low)
	return byte(pair), pair >= bothDigits
}

// EscapeAt returns the byte that the escape at s[i:] stands for, if there is one.
func EscapeAt(s string, i int) (c byte, ok bool) {
	if i+2 >= len(s) || s[i] != '%' {
		return 0, false
	}
	return Hex(s[i+1], s[i+2])
}

// HasStray reports whether s has a % that starts no escape.
func HasStray(s string) bool {
	first := strings.IndexByte(s, '%')
	if first < 0 {
		return false
	}
	// A vector kernel finds out sooner than the loop below.
	s = s[first:]
	if level != Portable && len(s) <= shortDecode {
		var buf pieceBuffer
		if _, read, _, _ := unescape(&Decoder{rules: Rules{Strict: true}}, buf[:], s); read == len(s) {
			return false
		}
	}
	for ; s != ""; s = s[len("%XX"):] {
		if s[0] != '%' {
			next := strings.IndexByte(s, '%')
			if next < 0 {
				break
			}
			s = s[next:]
		}
		if _, ok := EscapeAt(s, 0); !ok {
			return true
		}
	}
	return false
}
