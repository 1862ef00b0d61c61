package main

import "strconv"

// This file computes the tables that more than one back end uses.

// nibbles is a set of the numbers 0 to 15.
type nibbles uint16

func from(lo, hi int) nibbles { return 1<<(hi+1) - 1<<lo }

// badPairs lists the pairs of adjacent bytes that UTF-8 forbids (Unicode, table
// 3-7), each by the first byte's two nibbles and the second byte's high nibble.
var badPairs = [8][3]nibbles{
	{from(0xC, 0xF), from(0, 0xF), from(0, 7) | from(0xC, 0xF)}, // a lead without a continuation
	{from(0, 7), from(0, 0xF), from(8, 0xB)},                    // a continuation after ASCII
	{1 << 0xC, from(0, 1), from(8, 0xB)},                        // overlong, two bytes
	{1 << 0xE, 1 << 0, from(8, 9)},                              // overlong, three bytes
	{1 << 0xE, 1 << 0xD, from(0xA, 0xB)},                        // a surrogate
	{1 << 0xF, 1<<0 | from(5, 0xF), 1 << 8},                     // overlong, four bytes, or too large
	{1 << 0xF, from(4, 0xF), from(9, 0xB)},                      // too large
	{from(8, 0xB), from(0, 0xF), from(8, 0xB)},                  // two continuations: see validAVX2
}

var pairTableNames = [3]string{"firstHigh", "firstLow", "secondHigh"}

// pairTable returns the look-up for one of the three nibbles of badPairs. It has
// a bit for each pair that the nibble can be part of.
func pairTable(which int) func(nibble int) byte {
	return func(nibble int) (bits byte) {
		for bit, pair := range badPairs {
			bits |= byte(pair[which]>>nibble&1) << bit
		}
		return bits
	}
}

// setBit returns the bit of a codec.Set's row for a high nibble: none, beyond ASCII.
func setBit(high int) byte { return 1 << high }

// hexValue returns the value of c as a hexadecimal digit.
func hexValue(c int) (value byte, ok bool) {
	n, err := strconv.ParseUint(string(rune(c)), 16, 4)
	return byte(n), err == nil
}

// tabulate returns f(0) to f(size-1).
func tabulate(size int, f func(i int) byte) []byte {
	data := make([]byte, size)
	for i := range data {
		data[i] = f(i)
	}
	return data
}

// expansions returns a 32-byte shuffle for each choice of wide bytes among 8. It
// picks from the bytes' first and second digits, interleaved, and has the index
// percent for each %.
func expansions(percent byte) (data []byte) {
	for wide := range 256 {
		row := repeat(percent)[:0]
		for i := range byte(8) {
			if wide>>i&1 != 0 {
				row = append(row, percent, 2*i, 2*i+1)
			} else {
				row = append(row, 2*i)
			}
		}
		data = append(data, row[:blockSize]...)
	}
	return data
}

// compactions returns an 8-byte shuffle for each choice of kept bytes in the
// low half of a lane, the same for the high half, and padding: VPSHUFB reads 16.
func compactions() []byte {
	data := make([]byte, 2*256*8+8)
	for choice := range 2 * 256 {
		row := data[8*choice : 8*choice]
		for i := range 8 {
			if choice>>i&1 != 0 {
				row = append(row, byte(choice/256*8+i))
			}
		}
	}
	return data
}
