package codec

// splitChunk is how much of a query is searched for delimiters at a time.
const splitChunk = 256

// A delimiter is an & or = of a query: its offset in the decoded chunk, and in the
// lowest bit which of the two it is. The query is searched before decoding, so
// that %26 is no delimiter, and each escape before one moves it two bytes left:
//
//	query       k%20=a%26&z
//	decoded     k =a&&z
//	delimiters  = at offset 2, stored as 2<<1; & at offset 5, stored as 5<<1 | 1
type delimiter uint16

func newDelimiter(offset int, isAmpersand bool) delimiter {
	return delimiter(offset<<1 | bit(isAmpersand))
}

func (d delimiter) offset() int       { return int(d >> 1) }
func (d delimiter) isAmpersand() bool { return d&1 != 0 }

// A cutList contains the delimiters of a chunk. A kernel may write four at a time.
type cutList [splitChunk + 4]delimiter

// SplitQuery appends the parameters of query to dst. They are cut from text, which
// must be query with every % decoded as an escape.
func SplitQuery[P ~struct{ Name, Value string }](dst []P, query, text string) []P {
	var cuts cutList
	// These are offsets in text. equals is -1 until the parameter has an =.
	chunkStart, pairStart, equals := 0, 0, -1
	for query != "" {
		chunk := query[:min(len(query), splitChunk)]
		n, escapes := cut(&cuts, chunk)
		query = query[len(chunk):]
		if query == "" {
			cuts[n] = newDelimiter(len(text)-chunkStart, true) // the end closes the last parameter
			n++
		}
		for _, d := range cuts[:n] {
			at := chunkStart + d.offset()
			if !d.isAmpersand() {
				if equals < 0 {
					equals = at
				}
				continue
			}
			if equals >= 0 {
				dst = append(dst, P{text[pairStart:equals], text[equals+1 : at]})
			} else if at > pairStart {
				dst = append(dst, P{text[pairStart:at], ""})
			}
			pairStart, equals = at+1, -1
		}
		chunkStart += len(chunk) - 2*escapes
	}
	return dst
}

// cutPortable stores an entry for every byte, and keeps it only if the byte is a
// delimiter. That way it has no branch to mispredict.
func cutPortable(cuts *cutList, s string) (n, escapes int) {
	for i, c := range []byte(s) {
		cuts[n] = newDelimiter(i-2*escapes, c == '&')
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
