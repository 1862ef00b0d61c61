package percent

import "github.com/percent/percent/internal/urls"

// RepairURI makes a link that a person typed, or that is partly escaped, ready
// to fetch. If net/url parses the result, it sends the path and query unchanged.
//
// Like a browser, RepairURI trims spaces and controls from both ends, drops tabs
// and newlines, and reads a \ before the query as a /, unless the scheme is one
// that browsers do not know. It keeps valid escapes and [Unreserved] and
// [Reserved] characters, and escapes the rest, a stray % included, and brackets
// in the userinfo. It is idempotent.
//
// Validate the result, not the input: a repair can change how net/url reads the host.
func RepairURI(rawURL string) string {
	return urls.Repair(rawURL)
}
