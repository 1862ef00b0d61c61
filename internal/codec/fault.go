package codec

// A Fault is a part of the input that is wrong. The zero Fault is none.
type Fault struct {
	Start, End int
	Kind       FaultKind
}

// A FaultKind says what is wrong.
type FaultKind uint8

const (
	BadText      FaultKind = iota // bytes that are not valid in their charset
	StrayPercent                  // a % without two hex digits
	Unmappable                    // a character that the charset to be written lacks
)

// Found reports whether f is a fault.
func (f Fault) Found() bool { return f.End != 0 }

// Shift returns f as seen from an input that has n more bytes in front.
func (f Fault) Shift(n int) Fault {
	if !f.Found() {
		return f
	}
	return Fault{f.Start + n, f.End + n, f.Kind}
}
