package percent

import "github.com/percent/percent/internal/pattern"

// FormatURL builds a link from a pattern and arguments. As with a prepared
// statement in SQL, the pattern alone sets the structure: no value can add,
// remove or change another part of the link. The package doc has the one limit.
//
//	FormatURL("https://api.example/repos/{owner}/{repo}/contents/{path...?}?ref={ref}", owner, repo, path, ref)
//	FormatURL("{base}/jobs/{id}:cancel?tag={tags}&fields={fields,}&before={t?}&{extra...}", base, 42, tags, fields, t, params)
//	FormatURL("postgres://{user}:{password}@{host}/{db}", user, password, "db.example:5432", db)
//
// Placeholders take the arguments in order. Except for {base}, their names (of
// letters, digits, _ and -) serve only the reader, the error messages and the
// analyzer percentvet, which checks calls as go vet checks Sprintf. Values are
// escaped by the Encoding [RFC3986]. The pattern's own text is escaped as by
// [RepairURI], and so are its brackets outside the host.
//
// # Placeholders
//
//   - {x} takes one value. As the whole value of a query's pair it also takes a
//     slice, which repeats the pair.
//   - {x,} in a path or query, or as the whole host, takes a slice and puts commas
//     between its items.
//   - {x...} at the start of a segment that has no other placeholder takes a string
//     whose slashes stay, or a slice of segments. As a whole piece of a query it
//     takes any number of pairs, even nil, from a [Params], a url.Values, a
//     map[string]string, or a type defined as one of them. Maps are sorted by name.
//   - {x?} and {x,?}, as the whole value of a pair, leave the pair out for nil, an
//     empty string or an empty slice. A zero number or time is a value, so use a
//     pointer to make one optional.
//   - {x?} and {x...?}, as the whole last segment of the path, write nothing for
//     those, or for a slice of empty strings. The slash before them stays.
//   - {base}, at the very start, takes a trusted link, which is repaired but not
//     escaped. The pattern's path and query are added to its own, and its fragment
//     stays unless the pattern has one. It may be relative or empty.
//   - {$} at the end of the path, as in the patterns of http.ServeMux, writes
//     nothing and takes no argument.
//
// # Values
//
// A value is an [encoding.TextMarshaler], which a slice's item may also be through
// its address; else of kind string, bool, integer or float, or a []byte; else a
// fmt.Stringer; else what a pointer points to. So a net.IP is one value and not a
// slice. A float is written as JavaScript prints it.
//
// A number or bool whose String method gives another text, such as a time.Duration,
// is refused: pass x.String(), or convert it. A pointer that only inherits String
// counts as what it points to. A nil pointer is nil, and so is a nil slice that has
// a MarshalText or String method.
//
// # Hosts
//
// A placeholder in a host needs a literal scheme, and no literal comma in the host
// or port. If it is the whole host, it takes an IP address or a name of ASCII
// letters, digits and -._, with a port if the pattern has none. Otherwise a literal
// dot must come later in the host, and it takes letters, digits, - and _. A port
// takes a number up to 65535.
//
// # Errors
//
// [ErrBadPattern] is the programmer's fault: the pattern is wrong, or does not fit
// its arguments. The other errors are the data's:
//
//   - [ErrMissingValue] is for nil or an empty slice without the ?, so that a
//     filter cannot vanish by accident.
//   - [ErrBadHost] is for any other value in a host or port than those above.
//   - [ErrBadSegment] is for the reasons that [JoinPath] and [JoinSubpath] give.
//     But some items of a slice for {x...} may be only slashes, and if it ends the
//     path they may be empty: that is how to send the object key /a//b.
//
// An error's offset is that of the placeholder, and its message never quotes a value.
func FormatURL(pattern string, args ...any) (string, error) {
	var buf [256]byte
	w := urlWriter{out: buf[:0], args: args}
	if err := w.writeURL(pattern); err != nil {
		return "", err
	}
	return string(w.out), nil
}

// patternError gives a fault that package pattern describes its cause.
func patternError(cause error, e *pattern.Error) *Error {
	return &Error{Offset: int64(e.Offset), Length: e.Length, Err: cause, place: e.Place, why: e.Why, whole: e.IsWhole}
}

// refuse returns an error about the argument of p, which it never quotes.
func argumentError(p *pattern.Placeholder, cause error, why string) *Error {
	return patternError(cause, p.NewError(why))
}
