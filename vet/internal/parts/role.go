package parts

import (
	"go/ast"
	"regexp"
	"strings"
)

// A Role says what a value is to its URL.
type Role uint8

const (
	Data     Role = iota // a value that must be escaped
	Base                 // the trusted start of the URL
	Host                 // the whole host or port, which is trusted like a base
	Rest                 // the rest of the URL, which the caller of a helper has built
	RawQuery             // one or more whole parameters, which were built elsewhere
)

// Values tells AssignRoles what is known about a value.
type Values interface {
	NameOf(e ast.Expr) string
	IsParameter(e ast.Expr) bool   // e is a parameter of a function
	IsFromRequest(e ast.Expr) bool // e is read from a request, so it is never trusted
}

var (
	// beforeHost matches the outline before a host or a port.
	beforeHost = regexp.MustCompile(`^[^/?#]*//([^/?#]*@)?([^/?#@]*:)?$|^\x00+:$`)
	// afterHost matches the outline after a host or a port.
	afterHost = regexp.MustCompile(`^(:[^/?#@]{0,200})?($|[/?#\x00])`)
	// onlyOrigin matches an outline that ends with its host or port.
	onlyOrigin = regexp.MustCompile(`^[^/?#]*//[^/?#]*[[:alnum:]]$`)
	// namedAsPath matches the name of a value that is the rest of a URL.
	namedAsPath = regexp.MustCompile(`(?i)(path|endpoint|uri|url)$`)
)

// AssignRoles sets the role of each value. If isURL is false, t is a query.
func (t *Template) AssignRoles(isURL bool, values Values) {
	outline, offset := t.outline(), 0
	var previous *Part // the last value so far
	previousEnd := 0
	for i := range t.Parts {
		p := &t.Parts[i]
		before, after := outline[:offset], outline[offset+len(p.text()):]
		offset += len(p.text())
		if !p.IsValue() {
			continue
		}
		isTrusted := p.Verb == Unknown || !values.IsFromRequest(p.Expr)
		followsBase := previous == nil || previous.Role != Data
		switch {
		case before == "":
			p.Role = Base
		case isTrusted && strings.ContainsAny(before[len(before)-1:], "?&") && (after == "" || strings.ContainsAny(after[:1], "&#")):
			p.Role = RawQuery
		case !isURL || !isTrusted || len(before) > maxOutline:
			p.Role = Data
		case beforeHost.MatchString(before) && afterHost.MatchString(after) && !endsUserinfo.MatchString(after):
			p.Role = Host
		case followsBase && isRest(previous, before, before[previousEnd:], after, p.Expr, values):
			p.Role = Rest
		case followsBase && previous != nil && previousEnd == len(before) && !strings.ContainsAny(before[len(before)-1:], "/="):
			p.Role = Base // as in c.host + c.prefix + "/users"
		default:
			p.Role = Data
		}
		previous, previousEnd = p, offset
	}
}

// isRest reports whether e is the path that a helper appends to its base, as in baseURL + "/" + path.
// base is nil if all the text before e is constant. between is the text between base and e.
func isRest(base *Part, before, between, after string, e ast.Expr, values Values) bool {
	isNamed := namedAsPath.MatchString(values.NameOf(e))
	switch {
	case strings.ContainsAny(before, "?#&="), after != "" && !(isNamed && base != nil && after[0] == '?'):
		return false
	case base == nil:
		return values.IsParameter(e) && (isNamed || onlyOrigin.MatchString(before))
	case !strings.HasSuffix(before, "/"):
		return true
	case base.outline != "" || base.isGrowing:
		return isNamed && values.IsParameter(e) // a variable with visible text counts as a constant
	}
	return isNamed || between == "/"
}
