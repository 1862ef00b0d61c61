package pattern

import (
	"net/url"
	"strings"

	"github.com/percent/percent/internal/urls"
)

// classify gives each placeholder its role, and rejects a placeholder that is not allowed in its position.
func (r *parser) classify() {
	if r.HasBase {
		r.classifyBase()
	} else {
		r.classifyOrigin()
	}
	for _, segment := range r.Path {
		r.classifySegment(segment.Template)
	}
	for _, param := range r.Query {
		classifyParam(param)
		r.recordName(param)
	}
	for i := range r.Placeholders {
		p := &r.Placeholders[i]
		r.checkForm(p)
		p.Takes = p.shapes()
		// Only a base can end where a host should start, and only an {x...} can write a slash.
		r.MayGainHost = r.MayGainHost || p.Role == Base || p.Role == Segments && !r.head.HasHost()
	}
	for _, anchor := range r.anchors {
		if anchor.at != len(r.parts.Head) {
			r.fail(anchor.NewError("{$} is allowed only at the end of the path; remove it"))
		}
	}
}

// classifyBase looks at the placeholder that the pattern starts with.
func (r *parser) classifyBase() {
	base, path := &r.Placeholders[0], r.parts.Head[1:]
	base.Role = Base
	switch {
	case urls.Clean(base.Text) != "{base}":
		r.fail(base.NewError("only {base} can start a pattern; rename the placeholder, or start with a scheme or a slash"))
	case len(r.Placeholders) > 1 && r.Placeholders[1].at == 1:
		r.fail(r.Placeholders[1].NewError("the value could become part of the host; write a slash after {base}"))
	case path != "" && path[0] != '/':
		r.fail(base.NewError("the text after {base} could become part of the host; start that text with /, ? or #"))
	}
}

// classifyOrigin looks at the placeholders in the scheme and the authority.
func (r *parser) classifyOrigin() {
	hostAndPort := r.outline[r.hostStart:r.head.PathStart()]
	host, port, hasPort := urls.CutPort(hostAndPort)
	var (
		hasScheme = r.head.Kind != urls.NoScheme && r.head.Slashes == "//"
		hasComma  = strings.Contains(hostAndPort, ",")
		isIPv6    = strings.HasPrefix(host, "[")
		lastDot   = strings.LastIndexByte(host, '.')
	)
	for i := range r.Origin.Placeholders {
		p := &r.Origin.Placeholders[i]
		at := p.at - r.hostStart
		isWholeHost := at == 0 && len(host) == 1
		isWholePort := at > len(host) && len(port) == 1
		switch {
		case p.at < len(r.head.Scheme):
			r.fail(p.NewError("the value would be part of the scheme; write the scheme in the pattern"))
		case p.at < r.hostStart: // in the userinfo
		case !hasScheme:
			r.fail(p.NewError("a placeholder in the host needs a scheme; start the pattern with one, such as https://"))
		case hasComma:
			r.fail(p.NewError("the value could become part of another host in the list; write {hosts,} for the whole list"))
		case isWholePort:
			p.Role = Port
		case isWholeHost && hasPort:
			p.Role = HostOnly
		case isWholeHost:
			p.Role = HostAndPort
		case at < lastDot && !isIPv6:
			p.Role = HostPart
		default:
			r.fail(p.NewError("the value could become part of the host or port; if it is a path, write a slash before it"))
		}
	}
}

// classifySegment looks at the placeholders in one segment of the path.
func (r *parser) classifySegment(t Template) {
	for i := range t.Placeholders {
		p := &t.Placeholders[i]
		p.EndsPath = p.at == len(r.parts.Head)-1
		opensAlone := len(t.Placeholders) == 1 && p.Before == ""
		switch {
		case opensAlone && p.IsSpread:
			p.Role = Segments
		case opensAlone && t.After == "" && !p.IsList:
			p.Role = WholeSegment
		default:
			p.Role = InSegment
		}
	}
}

// classifyParam looks at one parameter of the query. Only a placeholder at its end gets a special role.
func classifyParam(t Template) {
	if len(t.Placeholders) == 0 || t.After != "" {
		return
	}
	equalsSigns := 0
	for _, p := range t.Placeholders {
		equalsSigns += strings.Count(p.Before, "=")
	}
	last := &t.Placeholders[len(t.Placeholders)-1]
	isAlone := len(t.Placeholders) == 1 && last.Before == ""
	switch {
	case isAlone && last.IsSpread:
		last.Role = WholeParams
	case equalsSigns == 1 && strings.HasSuffix(last.Before, "="):
		last.Role = ParamValue
	}
}

// recordName notes where the name of a parameter comes from.
func (r *parser) recordName(t Template) {
	text := t.After
	if len(t.Placeholders) > 0 {
		text = t.Placeholders[0].Before
	}
	switch name, _, hasEquals := strings.Cut(text, "="); {
	case len(t.Placeholders) > 0 && !hasEquals:
		t.Placeholders[0].isInName = true
		r.NameSources++
	case text != "":
		if r.LiteralNames == nil {
			r.LiteralNames = make(map[string]bool)
		}
		decoded, _ := url.QueryUnescape(name) // repaired text has no stray %
		r.LiteralNames[decoded] = true
	}
}

// checkForm rejects a comma, dots or a ? that the role of p does not allow.
func (r *parser) checkForm(p *Placeholder) {
	var (
		inPathOrQuery = p.at >= r.head.PathStart() && p.at < len(r.parts.Head)+len(r.parts.Query)
		isWholeHost   = p.Role == HostAndPort || p.Role == HostOnly
	)
	switch {
	case p.IsSpread && p.Role != Segments && p.Role != WholeParams:
		r.fail(p.NewError("... is not allowed here; give the placeholder its own segment, as in /{x...}, or its own parameter, as in &{x...}"))
	case p.IsList && !inPathOrQuery && !isWholeHost:
		r.fail(p.NewError("a comma is not allowed here; use it in the path, in the query, or for the whole host"))
	case p.IsOptional && p.Role != ParamValue && !p.IsLastSegment():
		r.fail(p.NewError("? is not allowed here; use it for a whole value, as in ?a={x?}, or for the last segment, as in /{x?} or /{x...?}"))
	}
}

// shapes returns what a placeholder of this role and form takes.
func (p *Placeholder) shapes() Shape {
	switch {
	case p.Role == WholeParams:
		return Params
	case p.IsList:
		return Slice
	case p.Role == Segments || p.Role == ParamValue:
		return Value | Slice
	}
	return Value
}
