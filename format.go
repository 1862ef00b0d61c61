package percent

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/codec"
)

// FormatURL builds a link from a pattern and arguments. As with a prepared
// statement in SQL, the pattern alone sets the structure: no value can add,
// remove or change another part of the link.
//
//	FormatURL("https://api.example/repos/{owner}/{repo}/contents/{path...}?ref={ref}", owner, repo, path, ref)
//	FormatURL("{base}/jobs/{id}:cancel?tag={tags}&fields={fields,}&before={t?}&{extra...}", base, 42, tags, fields, t, params)
//	FormatURL("postgres://{user}:{password}@{host}/{db}", user, password, "db.example:5432", db)
//
// Placeholders take the arguments in order. Except for {base}, their names (of
// letters, digits, _ and -) serve only the reader and the error messages. Values
// are escaped by the Encoding [RFC3986], and the pattern's own text as [RepairURI]
// would escape it.
//
// # Placeholders
//
//   - {x} takes one value. As the whole value of a query's pair it also takes a
//     slice, which repeats the pair.
//   - {x,} in a path or query takes a slice, and puts commas between its items.
//   - {x?} and {x,?}, as the whole value of a pair, leave the pair out for nil, an
//     empty string or an empty slice. Without the ?, nil or an empty slice is an
//     error, so that a filter cannot vanish by accident. A zero number or time is
//     a value, so use a pointer to make one optional.
//   - {x...} as a whole segment takes a string whose slashes stay, or a slice of
//     segments. Empty segments stay too, though ServeMux and nginx clean them away.
//     As a whole piece of a query it takes any number of pairs, from a [Params], a
//     url.Values or a map[string]string. Maps are sorted by name.
//   - {base}, at the very start, takes a trusted link, which is repaired but not
//     escaped. The pattern's path and query are added to its own, and its fragment
//     stays unless the pattern has one. It may be relative or empty.
//   - {$}, as in the patterns of http.ServeMux, writes nothing and takes no argument.
//
// # Values
//
// A value is an [encoding.TextMarshaler]; else of kind string, bool, integer or
// float, or a []byte; else a fmt.Stringer; else what a pointer points to. So a
// net.IP is one value and not a slice, and a time.Duration is a number, as is a
// pointer to one. A float is written as JavaScript prints it. A nil pointer is nil.
//
// # Hosts
//
// A placeholder in a host needs a literal scheme. If it is the whole host, it
// takes an IP address or a name of ASCII letters, digits and -._, with a port if
// the pattern has none. Otherwise a literal dot must come later in the host, and
// it takes letters, digits, - and _. A port takes digits. Any other value is
// [ErrBadHost].
//
// # Errors
//
// A value in a path is [ErrBadSegment] for the reasons that [JoinPath] gives.
// But a slice for an {x...} that ends the path may be empty or have empty
// segments, and any of its segments may be only slashes, so that a proxy can pass
// on what [SplitPath] gave it. [ErrBadPattern] is for a pattern that is wrong, or
// does not fit its arguments. An error's offset is that of the placeholder, and
// its message never quotes a value.
func FormatURL(pattern string, args ...any) (string, error) {
	var buf [256]byte
	out, err := appendFormat(buf[:0], pattern, args)
	if err != nil {
		return "", err
	}
	return string(out), nil
}

// appendFormat writes the link to out, which is empty, a part at a time.
func appendFormat(out []byte, text string, args []any) ([]byte, *Error) {
	p, err := loadPattern(text)
	if err != nil {
		return nil, err
	}
	if len(args) != len(p.placeholders) {
		return nil, p.countError(len(args))
	}

	var base link
	if p.hasBase {
		base, err = p.placeholders[0].readBase(args[0])
		out = append(out, base.head...)
	} else {
		out, err = p.origin.append(out, args)
	}
	if err != nil {
		return nil, err
	}
	if out, err = p.appendPath(out, args); err != nil {
		return nil, err
	}
	if out, err = p.appendQuery(out, base.query, args); err != nil {
		return nil, err
	}
	if len(p.fragment.placeholders) == 0 && p.fragment.after == "" {
		return append(out, base.fragment...), nil
	}
	return p.fragment.append(out, args)
}

func (p *pattern) countError(args int) *Error {
	why := "it takes " + strconv.Itoa(len(p.placeholders)) + " arguments, and got " + strconv.Itoa(args)
	if len(p.placeholders) == 1 {
		why = "it takes 1 argument, and got " + strconv.Itoa(args)
	}
	if args < len(p.placeholders) {
		return p.placeholders[args].fail(ErrBadPattern, why)
	}
	return &Error{Length: len(p.text), Err: ErrBadPattern, why: why, whole: true}
}

func (p *placeholder) readBase(arg any) (link, *Error) {
	kind, text, v, err := p.readArg(arg, new(digits))
	if err == nil && kind != valueArg {
		err = p.mismatch(kind, v, "a link")
	}
	return cutLink(RepairURI(text)), err
}

// appendPath adds the pattern's path to out, which holds the link up to there.
func (p *pattern) appendPath(out []byte, args []any) ([]byte, *Error) {
	before := codec.UnsafeString(out)
	if p.hasBase && len(p.path) > 0 && strings.HasSuffix(before, "/") {
		out = out[:len(out)-1] // the pattern's path starts with that slash too
	}
	for i := range p.path {
		var err *Error
		if part := &p.path[i]; part.isCompound {
			out, err = part.appendSegment(out, args, i == len(p.path)-1)
		} else {
			out, err = part.append(out, args)
		}
		if err != nil {
			return nil, err
		}
	}
	if (p.hasBase || p.lacksHost) && becameHost(before, out) {
		return nil, p.hostCulprit().fail(ErrBadSegment, whyHost)
	}
	return out, nil
}

// hostCulprit returns the placeholder to blame when the path became a host: the
// one that the path starts with, or else the base, which was waiting for a host.
func (p *pattern) hostCulprit() *placeholder {
	for _, part := range p.path {
		if len(part.placeholders) > 0 && namesNothing(part.placeholders[0].before) {
			return &part.placeholders[0]
		}
		if len(part.placeholders) > 0 || !namesNothing(part.after) {
			break
		}
	}
	return &p.placeholders[0]
}

// appendSegment appends a compound segment of the pattern's path.
func (t *template) appendSegment(out []byte, args []any, endsPath bool) ([]byte, *Error) {
	start, first := len(out), &t.placeholders[0]
	var err *Error
	if first.isSpread {
		out, err = first.appendSegments(out, args[first.index], endsPath)
	} else {
		out, err = t.append(out, args)
	}
	if err != nil {
		return nil, err
	}
	// Values and literal text can make dots together, so look at the finished segment.
	if hasEscapedDots(codec.UnsafeString(out[start:])) {
		return nil, first.fail(ErrBadSegment, whyDots)
	}
	return out, nil
}

// appendSegments appends the argument of an {x...} in a path.
func (p *placeholder) appendSegments(out []byte, arg any, endsPath bool) ([]byte, *Error) {
	var buf digits
	start := len(out)
	switch kind, text, v, err := p.readArg(arg, &buf); {
	case err != nil:
		return nil, err
	case kind == valueArg && namesNothing(text):
		return nil, p.fail(ErrBadSegment, whyNothing)
	case kind == valueArg:
		out = Path.AppendEncodeString(out, text)
	case kind == sliceArg:
		if out, err = p.appendItems(out, v, "/"); err != nil {
			return nil, err
		}
	default:
		return nil, p.mismatch(kind, v, "a path or a slice of segments")
	}
	// Servers merge slashes, which would move the rest of the path up a level.
	if added := codec.UnsafeString(out[start:]); !endsPath && strings.Contains("/"+added+"/", "//") {
		return nil, p.fail(ErrBadSegment, "it has an empty segment, or none, and does not end the path")
	}
	return out, nil
}

// appendQuery adds the base's query, which has its ?, and then the pattern's.
func (p *pattern) appendQuery(out []byte, baseQuery string, args []any) ([]byte, *Error) {
	headEnd := len(out)
	out = append(out, baseQuery...)
	pieces := 0
	for i := range p.query {
		before := len(out)
		if len(out) == headEnd {
			out = append(out, '?')
		} else if pieces > 0 || needsAmpersand(out[headEnd+len("?"):]) {
			out = append(out, '&')
		}
		piece, written, err := p.query[i].appendPiece(out, args)
		switch {
		case err != nil:
			return nil, err
		case written:
			out, pieces = piece, pieces+1
		default:
			out = out[:before]
		}
	}
	if len(out) == 0 && p.query != nil {
		return append(out, '?'), nil // an empty link would inherit the query of its page
	}
	return out, nil
}

// appendPiece appends a piece of the pattern's query, unless it is to be left out.
func (t *template) appendPiece(out []byte, args []any) (_ []byte, written bool, err *Error) {
	n := len(t.placeholders)
	// Only a pair's whole value and an {x...} can repeat a piece or leave it out.
	if n == 0 || t.placeholders[n-1].role != pairValue && !t.placeholders[0].isSpread {
		out, err = t.append(out, args)
		return out, true, err
	}
	last := &t.placeholders[n-1]
	if last.isSpread {
		return last.appendPairs(out, args[last.index])
	}
	if text, ok := args[last.index].(string); ok && text != "" {
		out, err = t.append(out, args)
		return out, true, err
	}
	start := len(out)
	name := template{t.placeholders[:n-1], last.before}
	if out, err = name.append(out, args); err != nil {
		return nil, false, err
	}

	var buf digits
	switch kind, text, v, err := last.readArg(args[last.index], &buf); {
	case err != nil:
		return nil, false, err
	case last.isOptional && (kind == nilArg || kind == valueArg && text == "" || kind == sliceArg && v.Len() == 0):
		return out, false, nil
	case kind == sliceArg && v.Len() > 0 && !last.isList:
		out, err = last.appendItems(out, v, "&"+string(out[start:]))
		return out, true, err
	default:
		out, err = last.appendRead(out, kind, text, v)
		return out, true, err
	}
}

// appendPairs appends the argument of an {x...} in a query.
func (p *placeholder) appendPairs(out []byte, arg any) (_ []byte, written bool, err *Error) {
	kind, _, v, _ := p.readArg(arg, new(digits)) // only a value can fail, and no value fits here
	if kind == sliceArg || kind == otherArg {
		if pairs, ok := pairsOf(v); ok {
			return RFC3986.AppendQuery(out, pairs), len(pairs) > 0, nil
		}
	}
	return nil, false, p.mismatch(kind, v, "a Params, a url.Values or a map[string]string")
}

// append appends t with an argument in place of each {x} and {x,}.
func (t *template) append(out []byte, args []any) ([]byte, *Error) {
	for i := range t.placeholders {
		p := &t.placeholders[i]
		var err *Error
		out = append(out, p.before...)
		// Most arguments are strings and ints, which need no reflection.
		if text, ok := args[p.index].(string); ok && !p.isList {
			out, err = p.appendValue(out, text)
		} else if n, ok := args[p.index].(int); ok && !p.isList && !p.role.isInHost() {
			out = strconv.AppendInt(out, int64(n), 10) // there is nothing to escape or refuse
		} else {
			out, err = p.appendArg(out, args[p.index])
		}
		if err != nil {
			return nil, err
		}
	}
	return append(out, t.after...), nil
}

// appendArg appends the argument of an {x} or an {x,}.
func (p *placeholder) appendArg(out []byte, arg any) ([]byte, *Error) {
	kind, text, v, err := p.readArg(arg, new(digits))
	if err != nil {
		return nil, err
	}
	return p.appendRead(out, kind, text, v)
}

// appendRead appends what readArg found.
func (p *placeholder) appendRead(out []byte, kind argKind, text string, v reflect.Value) ([]byte, *Error) {
	switch {
	case p.isList && kind == sliceArg && v.Len() > 0:
		return p.appendItems(out, v, ",")
	case p.isList:
		return nil, p.mismatch(kind, v, "a slice with items")
	case kind != valueArg:
		return nil, p.mismatch(kind, v, "one value")
	}
	return p.appendValue(out, text)
}

// appendItems appends the items of a slice, with a separator between them.
func (p *placeholder) appendItems(out []byte, slice reflect.Value, separator string) ([]byte, *Error) {
	var buf digits
	for i := range slice.Len() {
		if i > 0 {
			out = append(out, separator...)
		}
		text, err := p.readItem(slice, i, &buf)
		if err == nil {
			out, err = p.appendValue(out, text)
		}
		if err != nil {
			return nil, err
		}
	}
	return out, nil
}

// appendValue appends the text of one value, if the placeholder's role allows it.
func (p *placeholder) appendValue(out []byte, text string) ([]byte, *Error) {
	switch {
	case p.role.isInHost():
		return p.appendHostValue(out, text)
	case p.role == wholeSegment || p.role == inCompoundSegment:
		if !p.isSpread && namesNothing(text) {
			return nil, p.fail(ErrBadSegment, whyNothing)
		}
		if p.role == wholeSegment && hasDots(text) {
			return nil, p.fail(ErrBadSegment, whyDots)
		}
	}
	return RFC3986.encoder.Append(out, text), nil
}

// mismatch says that the argument is not what the placeholder takes.
func (p *placeholder) mismatch(kind argKind, v reflect.Value, takes string) *Error {
	var got string
	switch {
	case kind == nilArg:
		got = "nil"
	case kind == sliceArg && v.Len() == 0:
		got = "an empty slice"
	default:
		got = "of type " + v.Type().String()
	}
	why := "it takes " + takes + ", and its argument is " + got
	if p.role == pairValue && (kind == nilArg || kind == sliceArg && v.Len() == 0) {
		why += "; a ? before the } would leave the pair out"
	}
	return p.fail(ErrBadPattern, why)
}
