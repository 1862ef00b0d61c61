package codec

// splitChunk is how much of a query is searched for delimiters at a time.
const splitChunk = 256

// A cutList holds each delimiter of a chunk as its offset in the decoded chunk,
// doubled, plus one for & and zero for =. The kernel writes four at a time.
type cutList [splitChunk + 4]uint16

// SplitQuery appends the pairs of query to dst. They are cut from text, which
// must be query with every % decoded as an escape.
func SplitQuery[P ~struct{ Name, Value string }](dst []P, query, text string) []P {
	var cuts cutList
	base, start, equals := 0, 0, -1
	for query != "" {
		chunk := query[:min(len(query), splitChunk)]
		var n, escapes int
		if Vector {
			n, escapes = cutAVX2(&cuts, chunk)
		} else {
			n, escapes = cutPortable(&cuts, chunk)
		}
		if query = query[len(chunk):]; query == "" {
			cuts[n] = uint16(len(text)-base)<<1 | 1
			n++
		}
		for _, cut := range cuts[:n] {
			at := base + int(cut>>1)
			if cut&1 == 0 {
				if equals < 0 {
					equals = at
				}
				continue
			}
			if equals >= 0 {
				dst = append(dst, P{text[start:equals], text[equals+1 : at]})
			} else if at > start {
				dst = append(dst, P{text[start:at], ""})
			}
			start, equals = at+1, -1
		}
		base += len(chunk) - 2*escapes
	}
	return dst
}

// cutPortable lists the n delimiters of s in cuts, and counts its escapes.
func cutPortable(cuts *cutList, s string) (n, escapes int) {
	for i, c := range []byte(s) {
		cuts[n] = uint16(i-2*escapes)<<1 | uint16(bit(c == '&'))
		n += bit(c == '&') | bit(c == '=')
		escapes += bit(c == '%')
	}
	return n, escapes
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
