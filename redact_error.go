package percent

import (
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"
)

// RedactError returns err without the secrets of the links in its message. It is
// for the errors of http.Client and url.Parse, which quote the whole link, also
// once they are wrapped, joined or flattened with %v.
//
// The message is the same, with [RedactURL] applied to the URL of any *url.Error
// in the tree, to any quoted string that starts with / or scheme://, and to any
// other text from scheme:// to white space. It also knows the relative links that
// http.Client quotes. From parse " to the end of its line, every quoted string is
// hidden, since net/url quotes pieces of the password there.
//
// An error with nothing to hide, or nil, comes back itself. A *url.Error stays one,
// and err is not changed. [errors.Is] finds what it found before, and nothing that
// Unwrap reaches prints a secret. [errors.As] gives a redacted *url.Error to any
// target that one satisfies, such as a net.Error. It gives errors of other types as
// they were, so do not log those.
//
// A URL with no scheme, or with a space, is found outside quotes only for the first 64 such in a tree.
func RedactError(err error, keep ...string) error {
	tree, isWhole := errorTree(err)
	r := newMessageRedactor(tree, keep)
	if top, ok := err.(*url.Error); ok && top != nil {
		return r.redactURLError(top, len(tree))
	}
	if isWhole && !r.findsSecrets(tree) {
		return err
	}
	return &redactedError{message: r.redact(err.Error()), original: err, source: err, keep: r.keep}
}

// redactURLError is RedactError for a *url.Error, whose tree has that size.
func (r *messageRedactor) redactURLError(e *url.Error, size int) error {
	redacted := &url.Error{Op: r.redact(e.Op), URL: hidden}
	after := position{afterParse: followsParse(e.Op + " ")}
	if !after.afterParse {
		redacted.URL = RedactURL(e.URL, r.keep...)
	}
	after.startIsHidden = strings.HasPrefix(redacted.URL, hidden)
	if wrapsItself(e, size) {
		redacted.Err = errors.New("the error wraps itself")
		return redacted
	}

	message := fmt.Sprintf("%s", e.Err) // as e prints it, even if it is nil
	cause := &redactedError{message: r.redactFrom(after, message), original: e, source: e.Err, keep: r.keep}
	if causes, isWhole := errorTree(e.Err); cause.message == message && isWhole && !r.findsSecrets(causes) {
		cause.safe = e.Err
		if redacted.Op == e.Op && redacted.URL == e.URL {
			return e
		}
	}
	redacted.Err = redactedCause{cause, e}
	return redacted
}

// findsSecrets reports whether the message of any error in tree has something to hide.
func (r *messageRedactor) findsSecrets(tree []error) bool {
	// A join says only what its parts say. To ask each of many nested ones would take cubic time.
	join := reflect.TypeOf(errors.Join(ErrBadEscape))
	return slices.ContainsFunc(tree, func(err error) bool {
		if reflect.TypeOf(err) == join {
			return false
		}
		message := err.Error()
		return r.redact(message) != message
	})
}

// maxErrors is how many errors of a tree are looked at. Unwrap can make up new ones without end.
const maxErrors = 1 << 20

// errorTree lists err and all that it wraps, and reports whether that list is complete.
func errorTree(err error) (tree []error, isWhole bool) {
	seen := make(map[error]bool)
	add := func(err error) {
		// Only a pointer is sure to be a valid key.
		if v := reflect.ValueOf(err); v.Kind() == reflect.Pointer {
			if v.IsNil() || seen[err] {
				return
			}
			seen[err] = true
		}
		if err != nil {
			tree = append(tree, err)
		}
	}
	add(err)
	for i := 0; i < len(tree) && len(tree) <= maxErrors; i++ {
		switch err := tree[i].(type) {
		case interface{ Unwrap() error }:
			add(err.Unwrap())
		case interface{ Unwrap() []error }:
			for _, inner := range err.Unwrap() {
				add(inner)
			}
		}
	}
	return tree, len(tree) <= maxErrors
}

// wrapsItself reports whether the causes of e, in a tree of that size, are
// *url.Errors without end. Its Error method would never return.
func wrapsItself(e *url.Error, size int) bool {
	for ; e != nil && size > 0; size-- {
		e, _ = e.Err.(*url.Error)
	}
	return e != nil
}

// A redactedError stands for an error whose tree holds a secret. It answers
// errors.Is and errors.As for that tree, but does not let Unwrap into it.
type redactedError struct {
	message  string
	original error // what errors.Is searches
	source   error // what errors.As searches: the error whose message this has
	safe     error // source, if nothing in its tree has a secret
	keep     []string
}

func (e *redactedError) Error() string        { return e.message }
func (e *redactedError) Unwrap() error        { return e.safe }
func (e *redactedError) Is(target error) bool { return errors.Is(e.original, target) }

func (e *redactedError) As(target any) bool {
	var inner *url.Error
	if reflect.TypeOf(inner).AssignableTo(reflect.TypeOf(target).Elem()) && errors.As(e.source, &inner) {
		return errors.As(RedactError(inner, e.keep...), target)
	}
	return errors.As(e.source, target)
}

// A redactedCause is the Err of a redacted *url.Error, which asks it whether it
// was a timeout. A redactedError cannot have these methods itself, or errors.As
// would take it for a net.Error.
type redactedCause struct {
	*redactedError
	outer *url.Error
}

func (c redactedCause) Timeout() bool   { return c.outer.Timeout() }
func (c redactedCause) Temporary() bool { return c.outer.Temporary() }
