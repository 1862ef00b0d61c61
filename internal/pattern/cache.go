package pattern

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
)

// recent caches parsed patterns. A program uses only a few, and parsing a pattern
// costs more than using it. A new pattern replaces any old pattern with the same
// hash, so patterns that are built at run time cannot fill the memory.
var (
	recent [1024]atomic.Pointer[Pattern]
	seed   = maphash.MakeSeed()
)

const maxRemembered = 512 // bytes

// Load is [Parse] with a cache of recent patterns.
func Load(text string) (*Pattern, *Error) {
	if len(text) > maxRemembered {
		return Parse(text)
	}
	slot := &recent[maphash.String(seed, text)%uint64(len(recent))]
	if p := slot.Load(); p != nil && p.Text == text {
		return p, nil
	}
	p, err := Parse(strings.Clone(text))
	if err == nil {
		slot.Store(p)
	}
	return p, err
}
