package percent

// decodeRaw decodes a name or value as Form.Binary() does, which has no faults.
// It is how the editors, RawQuery and RedactURL see them.
func decodeRaw(escaped string) string {
	s, _ := Form.byteDecoder.Decode(escaped)
	return s
}

// spells reports whether decodeRaw(escaped) is name, without allocating.
func decodesTo(escaped, name string) bool {
	i := 0
	for _, want := range []byte(name) {
		if i == len(escaped) {
			return false
		}
		c, width := escaped[i], 1
		if c == '%' || c == '+' {
			c, width = Form.byteDecoder.ByteAt(escaped, i)
		}
		if c != want {
			return false
		}
		i += width
	}
	return i == len(escaped)
}

// A nameSet holds the names that a caller gave. Comparing with each is fastest
// for a few. With many, a map keeps the time linear.
type nameSet struct {
	few  []string
	many map[string]bool
}

func newNameSet(names []string) nameSet {
	if len(names) <= 8 {
		return nameSet{few: names}
	}
	many := make(map[string]bool, len(names))
	for _, name := range names {
		many[name] = true
	}
	return nameSet{many: many}
}

// has reports whether the set holds decodeRaw(escaped).
func (s nameSet) has(escaped string) bool {
	for _, name := range s.few {
		if decodesTo(escaped, name) {
			return true
		}
	}
	return s.many != nil && s.many[decodeRaw(escaped)]
}
