package percent

import (
	"errors"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/codec"
)

// The causes of an [Error], for use with [errors.Is].
var (
	ErrBadEscape      = errors.New("bad escape")
	ErrInvalidText    = errors.New("invalid text")
	ErrUnmappable     = errors.New("character not in the charset")
	ErrTooManyParams  = errors.New("too many parameters")
	ErrBadSegment     = errors.New("unsafe path segment")
	ErrUnknownCharset = errors.New("unknown charset")
)

// An Error describes the first fault in some input. Since queries hold
// secrets, its message quotes only the faulty escape, character or label.
type Error struct {
	// Offset is where the fault starts in the caller's input, in bytes. For a
	// query parser that is the whole query; for a writer, the name or value.
	Offset int64
	// Err is the cause: one of the package's Err variables.
	Err error

	quote string // a copy, so that the input can be freed or reused
	place string // the pair or segment, if there is one
	why   string // more about the cause
}

// Error names the cause and the place.
func (e *Error) Error() string {
	msg := "percent: " + e.Err.Error()
	if e.quote != "" {
		msg += " " + strconv.Quote(e.quote)
	}
	msg += " at offset " + strconv.FormatInt(e.Offset, 10)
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

// decodeError describes a fault in s, which starts at base in the caller's input.
func decodeError(s string, f codec.Fault, base int64, charset string) *Error {
	err := &Error{Offset: base + int64(f.Start), Err: ErrInvalidText, why: "not " + utf8Name}
	if charset != utf8Name {
		err.why = "not " + charset
	}
	if f.Stray {
		err.Err, err.why = ErrBadEscape, "a % needs two hex digits"
		// Quote what looks meant for digits, and no delimiter or half a character.
		for f.End < min(f.Start+3, len(s)) && unreserved.Has(s[f.End]) {
			f.End++
		}
	}
	err.quote = strings.Clone(s[f.Start:f.End])
	return err
}
