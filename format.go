package percent

import "github.com/percent/percent/internal/pattern"

// FormatURL builds a URL from a pattern and arguments. Use it in place of
// fmt.Sprintf. Each placeholder in braces takes the next argument, and escapes it.
//
//	FormatURL("https://h/users/{id}?q={q}&page={page}", "a/b", "1+1", 2)
//	// "https://h/users/a%2Fb?q=1%2B1&page=2"
//
// As with a prepared statement in SQL, only the pattern sets the structure of the
// URL. FormatURL returns an error for a value that escaping cannot make safe.
//
//	FormatURL("/users/{id}/posts", "..")  // ErrBadSegment
//	FormatURL("/users/{id}/posts", "")    // ErrBadSegment
//
// Pass values unescaped. They are escaped with [RFC3986], so a space becomes %20.
// The name in a placeholder, such as id, is only for readers and error messages.
// The exception is {base}, which is the only placeholder that can start a pattern.
// The percentvet command checks calls of FormatURL, as go vet checks calls of Sprintf.
//
// # A base URL
//
// {base} at the start of a pattern takes a trusted URL, such as one from your
// configuration. It is cleaned up with [RepairURI], and is not escaped as a value.
// The pattern adds to its path and query.
//
//	FormatURL("{base}/users/{id}", "https://h/v1/", 7)        // "https://h/v1/users/7"
//	FormatURL("{base}/s?q={q}", "https://h/v1?key=k", "tea")  // "https://h/v1/s?key=k&q=tea"
//
// The base may be relative or empty. Its fragment is kept, unless the pattern has a fragment.
//
// # Optional values
//
// With {x?}, a parameter is left out if its argument is nil, an empty string or an
// empty slice. Zero and false are values, so use a pointer to make them optional.
// If all the parameters are left out, so is the ?.
//
//	FormatURL("/s?q={q?}&page={page?}", "", 0)  // "/s?page=0"
//	FormatURL("/s?q={q}", "")                   // "/s?q="
//	FormatURL("/s?q={q}", nil)                  // ErrMissingValue
//
// The last segment of the path can be optional too. The slash before it is kept.
//
//	FormatURL("/users/{id?}", "")  // "/users/"
//
// # Lists
//
// A slice repeats a parameter. With {x,}, the items are joined with commas.
// An empty slice causes [ErrMissingValue], unless you write {x?} or {x,?}.
//
//	FormatURL("/s?tag={tags}", []string{"a", "b"})  // "/s?tag=a&tag=b"
//	FormatURL("/users/{ids,}", []int{1, 2})         // "/users/1,2"
//
// # Several segments or parameters
//
// In the path, {x...} takes a string whose slashes are kept, or a slice of segments.
// Write {x...?} at the end of the path if the argument may be empty.
//
//	FormatURL("/files/{path...}", "a/b c.txt")           // "/files/a/b%20c.txt"
//	FormatURL("/files/{path...}", []string{"a/b", "c"})  // "/files/a%2Fb/c"
//
// In the query, {x...} takes any number of parameters from a [Params], a url.Values
// or a map[string]string. Maps are sorted by name, and nil adds nothing.
//
//	FormatURL("/s?q={q}&{more...}", "tea", url.Values{"n": {"5"}})  // "/s?q=tea&n=5"
//
// # Duplicate parameters
//
// An argument cannot override a parameter that is set elsewhere. FormatURL returns
// [ErrDuplicateParam] if the same name comes from two sources. The sources are the
// base, the pattern's own text, each {x...}, and each parameter whose name is an
// argument, as in "?{key}=1".
//
//	FormatURL("/a?{more...}&user={u}", url.Values{"user": {"root"}}, "me")  // ErrDuplicateParam
//	FormatURL("{base}?page={n}", "/items?page=1", 2)                        // ErrDuplicateParam
//
// To replace a value on purpose, use [SetURLParams]. A name in the pattern counts
// even if its optional value is left out. One source may repeat a name. In the call
// below, both parameters called t are the pattern's own text.
//
//	FormatURL("/s?t=a&t={t}", "b")  // "/s?t=a&t=b"
//
// Names are compared exactly, after decoding. Some servers also read "User" or
// "user[]" as "user", and FormatURL does not detect those.
//
// # User names, passwords and hosts
//
//	FormatURL("postgres://{user}:{password}@{host}/{db}", "app", "p@ss", "db.example:5432", "shop")
//	// "postgres://app:p%40ss@db.example:5432/shop"
//
// A host cannot be escaped, so FormatURL checks it, and returns [ErrBadHost] if it
// is invalid. The pattern must contain the scheme. These forms are allowed:
//
//   - https://{host} takes an IP address, or a name of ASCII letters, digits and
//     -._ characters. The value may include a port, unless the pattern has one.
//     An IPv6 address gets its brackets.
//   - https://{sub}.example takes letters, digits, - and _, but no dots.
//     A dot and more text must follow the placeholder, so https://api.{x} is not allowed.
//   - https://h:{port} takes a number up to 65535.
//   - mongodb://{hosts,} takes a slice of hosts. Do not write mongodb://{a},{b}.
//
// # Types of values
//
// A value can be a string, a bool, an integer, a float or a []byte. It can also be
// an [encoding.TextMarshaler], such as a time.Time or a net.IP, or a fmt.Stringer.
// MarshalText is used if it exists. Otherwise a string, bool or number is written
// directly, and any other type uses its String method.
// A float is written as JavaScript prints it.
//
//	FormatURL("/s?ip={ip}&max={max}", net.IPv4(10, 0, 0, 1), 1e21)  // "/s?ip=10.0.0.1&max=1e%2B21"
//
// There is one exception. A number or bool is rejected if it has a String method that prints something else.
// For example, time.Second could mean 1s or 1000000000. Pass x.String(), or convert
// x to a plain number.
//
//	FormatURL("/s?timeout={t}", time.Second)  // ErrBadPattern
//
// A pointer is treated like the value that it points to, so a *time.Duration is
// rejected too. A nil pointer counts as nil. So does a nil slice that has a
// MarshalText or String method, such as a nil net.IP. For the items of a slice, a
// MarshalText method with a pointer receiver is also used.
//
// # Errors
//
// [ErrBadPattern] means a mistake in the program: the pattern is invalid, or does
// not match the number or types of the arguments. The other errors depend on the data.
// [ErrBadSegment] has the same causes as in [JoinPath] and [JoinSubpath].
//
// The Offset of the [Error] is the position of the placeholder in the pattern.
// The message never quotes a value.
//
// # Rare cases
//
// A placeholder's name consists of letters, digits, _ and -. Write a literal brace as %7B or %7D.
//
// The pattern's own text is cleaned up as by RepairURI. Brackets after the host are escaped too.
//
//	FormatURL("/my files?t[]={t}", "a")  // "/my%20files?t%5B%5D=a"
//
// Text may surround a placeholder, as in "/jobs/{id}:cancel" or "?q=is:{state}".
// But {x?} must be a whole value or the whole last segment. A slice repeats a
// parameter only if its placeholder is the whole value. In the path, {x...} must
// start its segment, and be the only placeholder in that segment.
//
// Unlike a segment of JoinPath, an item of a slice for {x...} may be "/", which is
// written as %2F. If {x...} ends the pattern's path, items may also be empty, but not
// all of them. This is how to send a key such as "a//b".
//
//	FormatURL("/bucket/{key...}", strings.Split("a//b", "/"))  // "/bucket/a//b"
//
// {$} at the end of the path writes nothing and takes no argument. It lets you
// reuse a pattern of http.ServeMux.
func FormatURL(pattern string, args ...any) (string, error) {
	var buf [256]byte
	w := urlWriter{out: buf[:0], args: args}
	if err := w.writeURL(pattern); err != nil {
		return "", err
	}
	return string(w.out), nil
}

// patternError converts an error of package pattern to an Error with the given cause.
func patternError(cause error, e *pattern.Error) *Error {
	return &Error{Offset: int64(e.Offset), Length: e.Length, Err: cause, place: e.Place, why: e.Why, whole: e.IsWhole}
}

// argumentError returns an error about the argument of p. The error never quotes the argument.
func argumentError(p *pattern.Placeholder, cause error, why string) *Error {
	return patternError(cause, p.NewError(why))
}
