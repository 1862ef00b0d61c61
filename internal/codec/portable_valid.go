package codec

func validPortable(s string) bool {
	state := between
	for ; len(s) >= 8; s = s[8:] {
		state = state.after(s[0]).after(s[1]).after(s[2]).after(s[3])
		state = state.after(s[4]).after(s[5]).after(s[6]).after(s[7])
	}
	for _, c := range []byte(s) {
		state = state.after(c)
	}
	return state.isComplete()
}

// A textState is a state of an automaton that checks UTF-8. It has no branch that
// depends on the text, so beyond ASCII it is much faster than utf8.ValidString.
//
// Each byte has a word that contains the next state for every present state, in
// fields of six bits. A state is the position of its own field, so a step is one
// shift. Only the low six bits of a textState count.
type textState uint64

func (s textState) after(c byte) textState { return steps[c] >> (s & 63) }

// afterASCII returns the state after some ASCII, or s itself if there is none.
func (s textState) afterASCII(some bool) textState {
	next := as >> (s & 63)
	if !some {
		next = s
	}
	return next
}

// isComplete reports whether the bytes so far are UTF-8.
func (s textState) isComplete() bool { return s&63 == between }

// The states. The last four follow the lead bytes whose second byte has a
// narrower range than usual (Unicode, table 3-7).
const (
	_       textState = 6 * iota // failed: a field that is left zero leads here, for good
	between                      // between two characters
	need1                        // so many continuation bytes are due
	need2
	need3
	afterE0
	afterED
	afterF0
	afterF4
)

// The words of the kinds of byte. Read next<<present as "from present, go to next".
const (
	xx = 0                  // never in UTF-8
	as = between << between // ASCII
	l2 = need1 << between   // the lead of two bytes
	l3 = need2 << between
	l4 = need3 << between
	e0 = afterE0 << between
	ed = afterED << between
	f0 = afterF0 << between
	f4 = afterF4 << between

	continuation = between<<need1 | need1<<need2 | need2<<need3

	c8 = continuation | need1<<afterED | need2<<afterF4 // 80 to 8F
	c9 = continuation | need1<<afterED | need2<<afterF0 // 90 to 9F
	cA = continuation | need1<<afterE0 | need2<<afterF0 // A0 to BF
)

var steps = [256]textState{
	as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, // 0x00
	as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, // 0x10
	as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, // 0x20
	as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, // 0x30
	as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, // 0x40
	as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, // 0x50
	as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, // 0x60
	as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, as, // 0x70
	c8, c8, c8, c8, c8, c8, c8, c8, c8, c8, c8, c8, c8, c8, c8, c8, // 0x80
	c9, c9, c9, c9, c9, c9, c9, c9, c9, c9, c9, c9, c9, c9, c9, c9, // 0x90
	cA, cA, cA, cA, cA, cA, cA, cA, cA, cA, cA, cA, cA, cA, cA, cA, // 0xA0
	cA, cA, cA, cA, cA, cA, cA, cA, cA, cA, cA, cA, cA, cA, cA, cA, // 0xB0
	xx, xx, l2, l2, l2, l2, l2, l2, l2, l2, l2, l2, l2, l2, l2, l2, // 0xC0
	l2, l2, l2, l2, l2, l2, l2, l2, l2, l2, l2, l2, l2, l2, l2, l2, // 0xD0
	e0, l3, l3, l3, l3, l3, l3, l3, l3, l3, l3, l3, l3, ed, l3, l3, // 0xE0
	f0, l4, l4, l4, f4, xx, xx, xx, xx, xx, xx, xx, xx, xx, xx, xx, // 0xF0
}
