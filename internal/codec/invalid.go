package codec

// A Invalid is a part of the input that is wrong. The zero Invalid is none.
type Invalid struct {
	Start, End int
	Kind       InvalidKind
}

// A InvalidKind says what is wrong.
type InvalidKind uint8

const (
	InvalidText  InvalidKind = iota // bytes that are not valid in their charset
	StrayPercent                    // a % without two hex digits
	Unmappable                      // a character that the charset to be written lacks
)

// Found reports whether f is a fault.
func (f Invalid) Found() bool { return f.End != 0 }

// Shift returns f as seen from an input that has n more bytes in front.
func (f Invalid) Shift(n int) Invalid {
	if !f.Found() {
		return f
	}
	return Invalid{f.Start + n, f.End + n, f.Kind}
}
