package links

import (
	"iter"
	"strings"
)

// A Pair is a pair as it is written in a query.
type Pair struct {
	Piece       string // the whole pair
	Name, Value string // what is before and after its first =
	Start       int    // its offset in the query
	Index       int    // how many pairs come before it
}

// Pairs cuts a query into its pairs, and skips empty pieces (WHATWG URL, section 5.1).
func Pairs(query string) iter.Seq[Pair] {
	return func(yield func(Pair) bool) {
		for start, index := 0, 0; start < len(query); start++ {
			if query[start] == '&' {
				continue
			}
			piece := query[start:]
			if end := strings.IndexByte(piece, '&'); end >= 0 {
				piece = piece[:end]
			}
			name, value := piece, ""
			if equals := strings.IndexByte(piece, '='); equals >= 0 {
				name, value = piece[:equals], piece[equals+1:]
			}
			if !yield(Pair{piece, name, value, start, index}) {
				return
			}
			start, index = start+len(piece), index+1
		}
	}
}

// ValueStart returns the offset of the value in the query.
func (p *Pair) ValueStart() int { return p.End() - len(p.Value) }

// End returns the offset in the query of what follows the pair.
func (p *Pair) End() int { return p.Start + len(p.Piece) }
