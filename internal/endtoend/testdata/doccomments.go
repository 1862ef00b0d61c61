// TestDocComments appends the calls from the doc comments to this program.
package main

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
	"time"

	. "github.com/percent/percent"
)

var _, _, _ = net.IPv4, url.Parse, time.Second

var causes = map[string]error{
	"ErrBadEscape": ErrBadEscape, "ErrInvalidText": ErrInvalidText, "ErrUnmappable": ErrUnmappable,
	"ErrBadSegment": ErrBadSegment, "ErrBadHost": ErrBadHost, "ErrBadPattern": ErrBadPattern,
	"ErrMissingValue": ErrMissingValue, "ErrDuplicateParam": ErrDuplicateParam, "ErrUnknownCharset": ErrUnknownCharset,
}

// show formats results as the doc comments do. It leaves out a nil error, and an empty result before an error.
func show(results ...any) string {
	var shown []string
	for _, result := range results {
		switch result := result.(type) {
		case nil:
		case bool:
			shown = append(shown, fmt.Sprint(result))
		case *Error:
			if first := shown[0]; first == `""` || first == "[]" || first == "<nil>" {
				shown = nil
			}
			for name, cause := range causes {
				if errors.Is(result, cause) {
					shown = append(shown, name)
				}
			}
		case error:
			shown = append(shown, result.Error())
		default:
			shown = append(shown, strings.ReplaceAll(fmt.Sprintf("%q", result), "\ufffd", `\ufffd`))
		}
	}
	return strings.Join(shown, ", ")
}

func check(call, got, want string) {
	if got != want {
		fmt.Printf("%s gives %s, but the doc comment says %s\n", call, got, want)
	}
}

func main() {}
