package percent

import (
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"slices"
)

// RedactError applies [RedactURL] to the URLs in the message of err. Use it before
// you log an error from http.Client or url.Parse, because those errors quote the
// whole URL. It also works if the error was wrapped, joined, or formatted with %v.
//
//	RedactError(errors.New(`Get "https://u:p@h/?key=s&page=2": EOF`), "page")
//	// Get "https://xxxxx@h/?key=xxxxx&page=2": EOF
//
// In other text, a word is a URL if it contains scheme://, or a parameter such as ?name= or &name=.
//
//	RedactError(errors.New("GET /cb?code=s: denied"))       // GET /cb?code=xxxxx: denied
//	RedactError(errors.New("open /dt=2024/a.csv: denied"))  // open /dt=2024/a.csv: denied
//
// In an error from url.Parse, every quoted string is hidden, because it may be part of a password.
//
//	_, err := url.Parse("postgres://u:p/w@h")
//	RedactError(err)  // parse "xxxxx": invalid port "xxxxx" after host
//
// If err is nil or has nothing to hide, RedactError returns err itself. Otherwise
// it returns a new error, which is a *url.Error if err is one. [errors.Is] finds
// the same errors as before.
//
// The returned error is safe to log, and so is each error that Unwrap returns.
// An error that you extract with [errors.As] is not safe, unless it is a *url.Error.
// That is redacted, even if the target is a net.Error.
//
// RedactError cannot find these secrets:
//
//   - a secret outside a URL, as in "bad token s3cret";
//   - a password in a URL without a scheme, as in "dial user:s3cret@h";
//   - the text after a space in an unquoted URL, as in "GET /?key=a s3cret".
//
// The last two limits do not apply to the URL of an error from http.Client or url.Parse
// within err. That URL is always redacted in its own error. For the first 64 such URLs,
// it is also redacted wherever the message repeats it.
func RedactError(err error, keep ...string) error {
	r := messageRedactor{keep: slices.Clone(keep)}
	if top, ok := err.(*url.Error); ok && top != nil {
		return r.redactURLError(top)
	}
	var room [8]error
	tree, isComplete := appendTree(room[:0], err)
	r.learnFrom(tree)
	if isComplete && !r.findsSecrets(tree) {
		return err
	}
	return &redactedError{message: r.redact(messageOf(err)), original: err, source: err, keep: r.keep}
}

// redactURLError is RedactError for a *url.Error.
func (r *messageRedactor) redactURLError(e *url.Error) error {
	var room [8]error
	causes, isComplete := appendTree(room[:0], e.Err)
	r.learnFrom(causes)
	redacted := &url.Error{URL: r.learn(e.Op, e.URL), Op: r.redact(e.Op)}
	if wrapsItself(e, 1+len(causes)) {
		redacted.Err = errors.New("the error wraps itself")
		return redacted
	}
	message := messageOf(e.Err)
	cause := redactedError{message: message, original: e, source: e.Err, keep: r.keep}
	if e.Op == "parse" {
		cause.message = hideQuoted(message)
	}
	cause.message = r.redact(cause.message)

	cause.isClean = cause.message == message && isComplete && !r.findsSecrets(causes[min(1, len(causes)):])
	if cause.isClean && redacted.Op == e.Op && redacted.URL == e.URL {
		return e
	}
	redacted.Err = &redactedCause{cause}
	return redacted
}

func (r *messageRedactor) learnFrom(tree []error) {
	for _, err := range tree {
		if e, ok := err.(*url.Error); ok {
			r.learn(e.Op, e.URL)
		}
	}
}

// findsSecrets reports whether the message of any error in tree has something to hide.
func (r *messageRedactor) findsSecrets(tree []error) bool {
	return slices.ContainsFunc(tree, func(err error) bool {
		// A join only repeats the messages of its parts. Asking each of many nested joins would take cubic time.
		return reflect.TypeOf(err) != joinType && r.hasSecret(err)
	})
}

var joinType = reflect.TypeOf(errors.Join(ErrBadEscape))

func (r *messageRedactor) hasSecret(err error) bool {
	message := messageOf(err)
	return r.redact(message) != message
}

// messageOf returns err.Error(). If that panics, it returns what package fmt prints for err.
func messageOf(err error) (message string) {
	defer func() {
		if recover() != nil {
			message = fmt.Sprintf("%s", err)
		}
	}()
	return err.Error()
}

// maxErrors limits the size of a tree, because Unwrap can create new errors forever.
const maxErrors = 1 << 20

// appendTree appends err and all the errors that it wraps, and reports whether the list is complete.
func appendTree(tree []error, err error) (_ []error, isComplete bool) {
	seen := make(map[error]bool)
	add := func(err error) {
		// Only a pointer is sure to be a valid map key.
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
	addCauses := func(err error) {
		defer func() { _ = recover() }() // an Unwrap that panics has no causes to show
		switch err := err.(type) {
		case interface{ Unwrap() error }:
			add(err.Unwrap())
		case interface{ Unwrap() []error }:
			for _, inner := range err.Unwrap() {
				add(inner)
			}
		}
	}
	add(err)
	for i := 0; i < len(tree) && len(tree) <= maxErrors; i++ {
		addCauses(tree[i])
	}
	return tree, len(tree) <= maxErrors
}

// wrapsItself reports whether e, in a tree of the given size, is caused by an
// endless chain of *url.Errors. Its Error method would never return.
func wrapsItself(e *url.Error, size int) bool {
	for ; e != nil && size > 0; size-- {
		e, _ = e.Err.(*url.Error)
	}
	return e != nil
}

// A redactedError replaces an error. errors.Is and errors.As reach the replaced error
// either through Unwrap or through the methods Is and As. If they could take both
// ways, each nested redaction would double their time.
type redactedError struct {
	message  string
	source   error // the error whose message this one replaces
	original error // source, or the *url.Error that source is the cause of
	isClean  bool  // no error in the tree of source has a secret, so Unwrap may return it
	keep     []string
}

func (e *redactedError) Error() string    { return e.message }
func (e *redactedError) GoString() string { return e.message } // or %#v would print source

func (e *redactedError) Unwrap() error {
	if e.isClean {
		return e.source
	}
	return nil
}

func (e *redactedError) Is(target error) bool {
	if e.isClean {
		return target == e.original
	}
	return errors.Is(e.original, target)
}

// As gives the first match. If that match has a secret, As prefers a redacted *url.Error.
func (e *redactedError) As(target any) bool {
	if e.isClean || !errors.As(e.source, target) {
		return false
	}
	result := reflect.ValueOf(target).Elem()
	match, _ := result.Interface().(error)
	urlErr, isURLError := match.(*url.Error)
	if !isURLError && reflect.TypeOf(urlErr).AssignableTo(result.Type()) {
		r := messageRedactor{keep: e.keep}
		tree, _ := appendTree(nil, e.original)
		r.learnFrom(tree)
		isURLError = r.hasSecret(match) && errors.As(e.source, &urlErr)
	}
	if isURLError {
		result.Set(reflect.ValueOf(RedactError(urlErr, e.keep...)))
	}
	return true
}

// A redactedCause is the Err of a redacted *url.Error, which calls these methods.
// A redactedError must not have them, or errors.As would take it for a net.Error.
type redactedCause struct{ redactedError }

func (c *redactedCause) Timeout() bool   { return c.original.(*url.Error).Timeout() }
func (c *redactedCause) Temporary() bool { return c.original.(*url.Error).Temporary() }
