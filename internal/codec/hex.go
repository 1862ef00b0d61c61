package codec

import "strings"

// These tables give the value of a byte as the first or second digit of an
// escape. A bit above the value says that it is a digit at all.
const (
	first      = 0x100
	second     = 0x200
	bothDigits = first | second
)

var firstDigit = [256]uint16{
	'0': first, first | 0x10, first | 0x20, first | 0x30, first | 0x40,
	'5': first | 0x50, first | 0x60, first | 0x70, first | 0x80, first | 0x90,
	'A': first | 0xA0, first | 0xB0, first | 0xC0, first | 0xD0, first | 0xE0, first | 0xF0,
	'a': first | 0xA0, first | 0xB0, first | 0xC0, first | 0xD0, first | 0xE0, first | 0xF0,
}

var secondDigit = [256]uint16{
	'0': second, second | 0x1, second | 0x2, second | 0x3, second | 0x4,
	'5': second | 0x5, second | 0x6, second | 0x7, second | 0x8, second | 0x9,
	'A': second | 0xA, second | 0xB, second | 0xC, second | 0xD, second | 0xE, second | 0xF,
	'a': second | 0xA, second | 0xB, second | 0xC, second | 0xD, second | 0xE, second | 0xF,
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
	// A vector kernel finds out several times as fast as the loop below.
	if s = s[first:]; level != Portable && len(s) <= shortDecode {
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
