package percent

import (
	"errors"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/codec"
)

// The causes of an [Error], for use with [errors.Is].
var (
	// ErrBadEscape is a % without two hexadecimal digits, in a strict decoder's input.
	ErrBadEscape = errors.New("bad escape")
	// ErrInvalidText is bytes that are not UTF-8, or not valid in the charset in use.
	ErrInvalidText = errors.New("invalid text")
	// ErrUnmappable is a character that a [Charset] cannot write.
	ErrUnmappable = errors.New("character not in the charset")
	// ErrTooManyParams is a query with more than [MaxParams] pairs.
	ErrTooManyParams = errors.New("too many parameters")
	// ErrBadSegment is a value that a server could move out of its place in a path.
	ErrBadSegment = errors.New("unsafe path segment")
	// ErrBadHost is a value that may not stand in a host or port.
	ErrBadHost = errors.New("bad host")
	// ErrBadPattern is a pattern of [FormatURL] that is wrong, or does not fit its arguments.
	ErrBadPattern = errors.New("bad pattern")
	// ErrMissingValue is nil or an empty slice, for a placeholder that is not optional.
	ErrMissingValue = errors.New("missing value")
	// ErrUnknownCharset is a label that names no charset, or a charset that cannot be decoded.
	ErrUnknownCharset = errors.New("unknown charset")
)

// An Error describes the first fault in some input. Since queries hold
// secrets, its message quotes only the faulty escape, character or label.
type Error struct {
	// Offset is where the fault starts in the caller's input, in bytes. For a
	// query parser the input is the whole query; for a query writer, the name
	// or value; for a join, the segment or path; for FormatURL, the pattern.
	Offset int64
	// Length is how many bytes of the input the fault covers.
	Length int
	// Err is the cause: one of the package's Err variables, or what a
	// MarshalText method returned to [FormatURL].
	Err error

	cause string // shown instead of the message of Err, which might quote a secret
	quote string // a copy, so that the input can be freed or reused
	place string // the pair, segment or placeholder, if there is one
	why   string // more about the cause
	whole bool   // the fault is the input as a whole, so its offset says nothing
}

// Error names the cause and the place.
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

const utf8Name = "UTF-8" // a constant, so that most messages cost no allocation

// inputError describes a fault in s, which starts at base in the caller's input.
func inputError(s string, f codec.Invalid, base int64, charset string) *Error {
	err := &Error{Offset: base + int64(f.Start)}
	switch {
	case f.Kind == codec.StrayPercent:
		err.Err, err.why = ErrBadEscape, "a % needs two hex digits"
		// Take in what looks meant for digits, but no delimiter or half a character.
		for f.End < min(f.Start+3, len(s)) && unreserved.Has(s[f.End]) {
			f.End++
		}
	case f.Kind == codec.Unmappable:
		err.Err, err.why = ErrUnmappable, charset+" lacks it"
	case charset == utf8Name:
		err.Err, err.why = ErrInvalidText, "not "+utf8Name
	default:
		err.Err, err.why = ErrInvalidText, "not "+charset
	}
	err.Length, err.quote = f.End-f.Start, strings.Clone(s[f.Start:f.End])
	return err
}
