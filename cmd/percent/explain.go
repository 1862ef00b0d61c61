package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent/internal/tools/inspect"
)

// explain prints everything that the tools know about text. The only error is a text that is too long.
func (r *runner) explain(text string) *inspect.Problem {
	if len(text) > inspect.MaxText {
		return &inspect.Problem{Message: inspect.TooLong + "; use decode or query, which accept any length"}
	}
	r.startTables()
	r.explainParts(text)

	rows := [][]string{nil, {"MODE", "ENCODED"}}
	for _, m := range inspect.Modes {
		encoded, _ := r.charset.Encode(m.Encoding, text) // the next table shows what the charset cannot encode
		rows = append(rows, []string{m.Name, encoded})
	}
	r.table(rows)

	escaped, omitted := inspect.Characters(text, r.charset, inspect.Encoding|inspect.Decoding)
	if len(escaped) > 0 {
		rows = [][]string{nil, {"CHARACTER", r.charset.Name(), "ESCAPED"}}
		for _, c := range escaped {
			rows = append(rows, []string{c.Label(), c.Bytes, c.Escaped})
		}
		r.table(rows)
	}
	if omitted > 0 {
		fmt.Fprintf(r.out, "and %d more\n", omitted)
	}
	for i, f := range inspect.Findings(text, r.source(), r.charset, "choose that charset with -charset.") {
		if i == 0 {
			r.out.WriteString("\nIF THIS IS ENCODED TEXT\n")
		}
		fmt.Fprintf(r.out, "column %d: %s\n", characters(text[:f.Start])+1, f.Message)
	}
	return nil
}

// explainParts prints text, and then what each of its parts decodes to.
func (r *runner) explainParts(text string) {
	parts, omitted := inspect.Parts(text, r.source(), r.charset)
	rows := [][]string{{"text", inspect.Visible(text)}}
	if len(parts) == 1 && parts[0].Place == inspect.WholeText {
		if parts[0].IsEncoded {
			rows = append(rows, []string{"decoded", inspect.Visible(parts[0].Value)})
		}
		for _, row := range r.rowsBeneath(&parts[0], "") {
			rows = append(rows, slices.Delete(row, 1, 2)) // it has no name
		}
		r.table(rows)
		return
	}
	r.table(rows)

	rows = [][]string{nil, {"PART", "NAME", "VALUE"}}
	for _, part := range parts {
		indent := strings.Repeat("  ", part.Depth)
		rows = append(rows, []string{indent + string(part.Place), inspect.Visible(part.Name), inspect.Visible(part.Value)})
		// The findings report the errors in the text itself, but not those in a nested URL.
		if part.Depth > 0 && part.Error != nil {
			rows = append(rows, []string{"", "", inBrackets(part.Error.Message)})
		}
		rows = append(rows, r.rowsBeneath(&part, indent)...)
	}
	if len(parts) > 0 {
		r.table(rows)
	}
	if omitted > 0 {
		fmt.Fprintf(r.out, "and %d more; percent query lists every parameter\n", omitted)
	}
}

// rowsBeneath returns the further layers of a part, and its other readings.
func (r *runner) rowsBeneath(part *inspect.Part, indent string) (rows [][]string) {
	for _, layer := range part.Layers {
		rows = append(rows, []string{indent + "  again", "", inspect.Visible(layer.Value), inBrackets(layer.Note)})
	}
	for _, reading := range part.Readings(r.charset) {
		name, value := "", inspect.Visible(reading.Text)
		if reading.IsName {
			name, value = value, name
		}
		rows = append(rows, []string{indent + "  or", name, value, inBrackets(reading.Charsets...)})
	}
	return rows
}

func inBrackets(notes ...string) string { return "(" + strings.Join(notes, ", ") + ")" }
