package parts

import (
	"regexp"
	"strings"
)

// A Position is a place in a URL. Positions are bits, so that they can form a set.
type Position uint8

const (
	Open         Position = 1 << iota // at the start, or right after a base: the text that follows decides
	InUserinfo                        // between scheme:// and @
	InPath                            //
	InQuery                           // in the query, but not after an =
	InQueryValue                      // after the = of a parameter
	inHost
	inFragment
	uncertain // in the path or in the query

	// Positions contains all the positions that [Template.Positions] reports.
	Positions = Open | InUserinfo | InPath | InQuery | InQueryValue
)

var (
	startsParam  = regexp.MustCompile(`^&` + paramName + `=`)
	endsUserinfo = regexp.MustCompile(`^[^/?#]{0,200}@`)
)

// Positions returns the position of each part of t, if t itself is at the single position start.
// The result is zero for a part whose position is not certain, or is in the host or the fragment.
func (t *Template) Positions(start Position) []Position {
	positions := make([]Position, len(t.Parts))
	outline, at, offset := t.outline(), start, 0
	for i, p := range t.Parts {
		positions[i] = at & Positions
		if at == inHost && endsUserinfo.MatchString(outline[offset:]) {
			positions[i] = InUserinfo
		}
		if at == InPath && strings.HasSuffix(outline[:offset], hole) {
			positions[i] = Open // the value before it may end the path
		}
		for range len(p.text()) {
			at = at.after(outline, offset)
			offset++
		}
		if p.hasQuery && p.outline == "" && at&(Open|InPath) != 0 {
			at = uncertain
		}
	}
	return positions
}

// after returns the position that follows outline[i], which is at position p.
func (p Position) after(outline string, i int) Position {
	isInQuery := p == InQuery || p == InQueryValue
	switch c := outline[i]; {
	case c == '#' || p == inFragment:
		return inFragment
	case c == '?' && !isInQuery, c == '&' && (isInQuery || startsParam.MatchString(outline[i:])):
		return InQuery
	case c == '=' && isInQuery:
		return InQueryValue
	case c == '=' && p&(Open|InPath) != 0:
		return uncertain
	case c == '/' && p == Open && strings.HasSuffix(outline[:i], ":/"):
		return inHost
	case c == '/' && p == Open && strings.HasSuffix(outline[:i], ":") && strings.HasPrefix(outline[i:], "//"):
		return Open
	case c == '/' && p&(Open|inHost) != 0:
		return InPath
	}
	return p
}
