package percent

// decodeRaw decodes a name or value of a raw query, as Form.Binary() does. It cannot fail.
// RawQuery, RedactURL and the functions that edit a query all compare names in this form.
func decodeRaw(escaped string) string {
	s, _ := Form.byteDecoder.Decode(escaped)
	return s
}

// decodesTo reports whether decodeRaw(escaped) equals name. It does not allocate.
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

// A nameSet is a set of parameter names. A short list is fastest to search in
// order. A long list is stored in a map, which keeps the total time linear.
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

// has reports whether the set contains decodeRaw(escaped).
func (s nameSet) has(escaped string) bool {
	for _, name := range s.few {
		if decodesTo(escaped, name) {
			return true
		}
	}
	return s.many != nil && s.many[decodeRaw(escaped)]
}
