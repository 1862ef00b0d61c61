package codec

import "encoding/binary"

// These loops take several bytes a turn. With one byte a turn, counting and
// testing for the end would cost as much as the work itself.

func escapedLenPortable(e *Encoder, s string) int {
	n, i, w := 0, 0, &e.width
	for ; i <= len(s)-8; i += 8 {
		t := s[i : i+8]
		n += int(w[t[0]] + w[t[1]] + w[t[2]] + w[t[3]] + w[t[4]] + w[t[5]] + w[t[6]] + w[t[7]])
	}
	for _, c := range []byte(s[i:]) {
		n += int(w[c])
	}
	return n
}

func spanPortable(e *Encoder, s string) int {
	i, c := 0, &e.changes
	for ; i < len(s)-4; i += 4 {
		if t := s[i : i+4]; c[t[0]]|c[t[1]]|c[t[2]]|c[t[3]] != 0 {
			return i
		}
	}
	// These four indexes cover a tail of one to four bytes.
	if t := s[i:]; t != "" && c[t[0]]|c[t[(len(t)-1)/2]]|c[t[len(t)/2]]|c[t[len(t)-1]] != 0 {
		return i
	}
	return len(s)
}

func escapePortable(e *Encoder, dst []byte, s string) int {
	n, i := 0, 0
	for ; i <= len(s)-8; i += 8 {
		t, out := s[i:i+8], (*[32]byte)(dst[n:n+32:n+32])
		k := e.put(out, 0, t[0])
		k = e.put(out, k, t[1])
		k = e.put(out, k, t[2])
		k = e.put(out, k, t[3])
		k = e.put(out, k, t[4])
		k = e.put(out, k, t[5])
		k = e.put(out, k, t[6])
		n += int(e.put(out, k, t[7]))
	}
	k, out := uint(0), (*[32]byte)(dst[n:])
	for _, c := range []byte(s[i:]) {
		k = e.put(out, k, c)
	}
	return n + int(k)
}

// put writes the encoding of c at out[k:], and returns the index after it.
func (e *Encoder) put(out *[32]byte, k uint, c byte) uint {
	output := e.output[c]
	binary.LittleEndian.PutUint32(out[k:k+4], output)
	return k + uint(output>>24&3) // the mask lets the compiler drop the bounds checks
}
