package percent

import (
	"strings"

	"github.com/percent/percent/internal/pattern"
	"github.com/percent/percent/internal/urls"
)

// A nameChecker makes sure that each parameter name in a URL has one source. Most
// servers read only the first or the last value for a name, so a second source
// could override the first.
//
// The pattern's own text is one source. The others come from arguments: the base,
// each {x...}, and each parameter whose name contains a placeholder.
type nameChecker struct {
	pattern   *pattern.Pattern
	unchecked int                             // how many sources from arguments are still to come
	sourceOf  map[string]*pattern.Placeholder // for each decoded name from an earlier argument
}

// isNeeded reports whether there is more than one source. Call it before the first check.
func (c *nameChecker) isNeeded() bool {
	return c.unchecked > 1 || c.unchecked == 1 && c.pattern.LiteralNames != nil
}

// check returns an error if query, which came from source, contains a name that has another source.
func (c *nameChecker) check(source *pattern.Placeholder, query string) *Error {
	const advice = "; to replace a value, use SetURLParams"
	c.unchecked--
	for param := range urls.Params(query) {
		name := decodeRaw(param.Name)
		if c.pattern.LiteralNames[name] {
			err := argumentError(source, ErrDuplicateParam, "the pattern also contains this parameter"+advice)
			err.quote = strings.Clone(name)
			return err
		}
		switch earlier := c.sourceOf[name]; {
		case earlier != nil && earlier != source:
			return argumentError(source, ErrDuplicateParam, "a parameter with the same name comes from "+urls.Clean(earlier.Text)+advice)
		case earlier == nil && c.unchecked > 0:
			if c.sourceOf == nil {
				c.sourceOf = make(map[string]*pattern.Placeholder)
			}
			c.sourceOf[name] = source
		}
	}
	return nil
}
