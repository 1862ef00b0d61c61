package codec

// An Invalid is a range of the input that is not valid. The zero value means that the input is valid.
type Invalid struct {
	Start, End int
	Kind       InvalidKind
}

// An InvalidKind says what is wrong.
type InvalidKind uint8

const (
	InvalidText  InvalidKind = iota // bytes that are not valid in their charset
	StrayPercent                    // a % without two hex digits
	Unmappable                      // a character that the target charset cannot encode
)

// Found reports whether f describes invalid input.
func (f Invalid) Found() bool { return f.End != 0 }

// Shift returns f moved n bytes to the right.
func (f Invalid) Shift(n int) Invalid {
	if !f.Found() {
		return f
	}
	return Invalid{f.Start + n, f.End + n, f.Kind}
}
