// Package visible says which characters show as themselves. DisplayURI,
// RedactURL, the command and the page all go by it.
package visible

import (
	"sync"
	"unicode"
)

// Is reports whether r leaves a mark of its own on the screen. Spaces of any
// kind, controls, direction marks, fillers, variation selectors, and private or
// unassigned code points do not.
func Is(r rune) bool {
	switch {
	case r <= unicode.MaxASCII:
		return ' ' < r && r <= '~'
	case r >= bmpSize:
		return lookUp(r)
	}
	bmp.Do(fillBMP)
	return bmp.bits[r/8]>>(r%8)&1 != 0
}

// These symbols are printable to Unicode, but are drawn as a blank.
const (
	brailleBlank = '\u2800'
	objectMark   = '\uFFFC'
	nullNotehead = '\U0001D159'
)

func lookUp(r rune) bool {
	return unicode.IsPrint(r) && r != brailleBlank && r != objectMark && r != nullNotehead &&
		!unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

const bmpSize = 0x10000

// bmp remembers lookUp's answers for the Basic Multilingual Plane, because
// searching Unicode's tables would take most of DisplayURI's time.
var bmp struct {
	sync.Once
	bits [bmpSize / 8]byte
}

func fillBMP() {
	for r := range rune(bmpSize) {
		if lookUp(r) {
			bmp.bits[r/8] |= 1 << (r % 8)
		}
	}
}
