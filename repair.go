package percent

import (
	"strings"

	"github.com/percent/percent/internal/codec"
)

// repairer keeps \ because a browser reads it as /: escaping it can move the host.
var repairer = codec.NewEncoder(unreserved.With(Reserved+`%\`), false, false)

// RepairURI escapes a link that may be partly escaped already. It keeps valid
// escapes, [Unreserved] and [Reserved] characters and \, and escapes the rest,
// a stray % included. It trims nothing. Twice gives the same as once.
func RepairURI(link string) string {
	link = repairer.Encode(link)
	strays := 0
	for i := nextStray(link, 0); i >= 0; i = nextStray(link, i+1) {
		strays++
	}
	if strays == 0 {
		return link
	}
	out, done := make([]byte, 0, len(link)+2*strays), 0
	for i := nextStray(link, 0); i >= 0; i = nextStray(link, done) {
		out, done = append(append(out, link[done:i]...), "%25"...), i+1
	}
	return codec.UnsafeString(append(out, link[done:]...))
}

// nextStray returns the index of the first stray % in s from i on, or -1.
func nextStray(s string, i int) int {
	for i < len(s) {
		if _, ok := codec.EscapeAt(s, i); ok {
			i += 3
		} else if s[i] == '%' {
			return i
		} else if next := strings.IndexByte(s[i:], '%'); next >= 0 {
			i += next
		} else {
			break
		}
	}
	return -1
}
