package percent

import (
	"errors"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/codec"
)

// These errors are the causes of an [Error]. Test for them with [errors.Is].
var (
	// ErrBadEscape means that a strict decoder found a % without two hexadecimal digits.
	ErrBadEscape = errors.New("bad escape")
	// ErrInvalidText means that the text is not valid UTF-8, or is not valid in the chosen charset.
	ErrInvalidText = errors.New("invalid text")
	// ErrUnmappable means that a [Charset] cannot encode a character.
	ErrUnmappable = errors.New("character not in the charset")
	// ErrTooManyParams means that a query contains more than [MaxParams] parameters.
	ErrTooManyParams = errors.New("too many parameters")
	// ErrBadSegment means that a value, such as ".." or "", is not safe in a path.
	ErrBadSegment = errors.New("unsafe path segment")
	// ErrBadHost means that an argument of [FormatURL] is not a valid host or port.
	ErrBadHost = errors.New("bad host")
	// ErrBadPattern means that a pattern of [FormatURL] is invalid, or does not match its arguments.
	ErrBadPattern = errors.New("bad pattern")
	// ErrMissingValue means that a required argument of [FormatURL] is nil or an empty slice.
	ErrMissingValue = errors.New("missing value")
	// ErrDuplicateParam means that an argument of [FormatURL] would repeat a parameter name that is set elsewhere.
	ErrDuplicateParam = errors.New("duplicate parameter")
	// ErrUnknownCharset means that a charset label is unknown, or that the charset cannot be decoded.
	ErrUnknownCharset = errors.New("unknown charset")
)

// An Error describes the first invalid part of an input.
//
// A URL may contain a password, so the message never quotes the whole input. It
// quotes only the invalid escape, character or charset label.
type Error struct {
	// Offset is the position of the invalid part in the input, in bytes.
	//
	// For ParseQuery, the input is the whole query. For Charset.EncodeQuery, it
	// is one name or value. For JoinPath and JoinSubpath, it is the segment or
	// path. For FormatURL, it is the pattern.
	Offset int64
	// Length is the length of the invalid part, in bytes.
	Length int
	// Err is the cause. It is one of the package's Err variables, or the error
	// that a MarshalText method returned to FormatURL.
	Err error

	cause string // replaces the message of Err, which might quote a secret
	quote string // a copy, so that the input can be freed or reused
	place string // the parameter, segment or placeholder, if there is one
	why   string // the details of the cause, and what to do
	whole bool   // the whole input is invalid, so the message leaves out the offset
}

// Error returns a message that gives the cause and the position.
func (e *Error) Error() string {
	msg := "percent: "
	switch {
	case e.cause != "":
		msg += e.cause
	case e.Err != nil:
		msg += e.Err.Error()
	default:
		msg += "unknown error"
	}
	if e.quote != "" {
		msg += " " + strconv.Quote(e.quote)
	}
	if !e.whole && (e.Offset > 0 || e.Length > 0) {
		msg += " at offset " + strconv.FormatInt(e.Offset, 10)
	}
	if e.place != "" {
		msg += " in " + e.place
	}
	if e.why != "" {
		msg += ": " + e.why
	}
	return msg
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

// These are constants so that most messages need no allocation.
const (
	utf8Name     = "UTF-8"
	checkCharset = "; check the charset of the input"
	whyNotUTF8   = "not valid " + utf8Name + checkCharset
)

// inputError returns the error for the invalid part f of s. The string s starts
// at offset base in the caller's input.
func inputError(s string, f codec.Invalid, base int64, charset string) *Error {
	err := &Error{Offset: base + int64(f.Start)}
	switch {
	case f.Kind == codec.StrayPercent:
		err.Err, err.why = ErrBadEscape, "% must be followed by two hex digits; write a percent sign as %25"
		// Also quote the two would-be digits, unless one is a delimiter or part of a longer character.
		for f.End < min(f.Start+3, len(s)) && unreserved.Has(s[f.End]) {
			f.End++
		}
	case f.Kind == codec.Unmappable:
		err.Err, err.why = ErrUnmappable, charset+" cannot encode it; remove it, or use another charset"
	case charset == utf8Name:
		err.Err, err.why = ErrInvalidText, whyNotUTF8
	default:
		err.Err, err.why = ErrInvalidText, "not valid "+charset+checkCharset
	}
	err.Length, err.quote = f.End-f.Start, strings.Clone(s[f.Start:f.End])
	return err
}
