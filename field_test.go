package percent_test

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/percent/percent"
)

// TestFieldCases runs inputs of the kinds that public bug reports describe.
// The expected values are from Node 20, the RFCs and the contract of each call.
func TestFieldCases(t *testing.T) {
	causes := map[string]error{
		"ErrBadEscape": percent.ErrBadEscape, "ErrInvalidText": percent.ErrInvalidText,
		"ErrUnmappable": percent.ErrUnmappable, "ErrBadSegment": percent.ErrBadSegment,
	}
	for _, c := range jsonRows[struct {
		Call, Error string
		Input, Want json.RawMessage
	}](t, must(os.ReadFile("testdata/field-cases.json"))) {
		// The input has one of three shapes, and the other two stay empty.
		var s string
		var pairs [][2]string
		var in struct{ Charset, Text string }
		json.Unmarshal(c.Input, &s)
		json.Unmarshal(c.Input, &pairs)
		json.Unmarshal(c.Input, &in)
		var p percent.Params
		for _, pair := range pairs {
			p.Add(pair[0], pair[1])
		}

		var got string
		var err error
		switch name, _, _ := strings.Cut(c.Call, "("); name {
		case "EncodeURIComponent":
			got = percent.EncodeURIComponent(s)
		case "DecodeURIComponent":
			got, err = percent.DecodeURIComponent(s)
		case "EncodeURI":
			got = percent.EncodeURI(s)
		case "DecodeURI":
			got, err = percent.DecodeURI(s)
		case "RepairURI":
			got = percent.RepairURI(s)
		case "JoinPath":
			got, err = percent.JoinPath("https://example.com/v1/items", s)
		case "Params.Encode":
			got = p.Encode()
		case "Params.Canonical":
			got = p.Canonical()
		case "Charset.Encode":
			got, err = lookup(in.Charset).Encode(percent.Form, in.Text)
		case "Charset.Decode":
			got, err = lookup(in.Charset).Decode(percent.Form, in.Text)
		case "ParseQuery":
			p, err = percent.ParseQuery(s)
		default:
			t.Fatal("unknown call ", c.Call)
		}
		var want string
		var wantPairs [][2]string
		json.Unmarshal(c.Want, &want)
		json.Unmarshal(c.Want, &wantPairs)
		if got != want || c.Call == "ParseQuery" && !cmp.Equal(toArrays(p), wantPairs) || !errors.Is(err, causes[c.Error]) {
			t.Errorf("%s on %s = %q, %q, %v, want %s, %s", c.Call, c.Input, got, p, err, c.Want, c.Error)
		}
	}
}
