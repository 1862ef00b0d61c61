// Command percent encodes, decodes and explains percent-encoded text.
//
//	percent encode  [-mode component|uri|form|rfc3986|path] [-charset LABEL] [-whole] [text ...]
//	percent decode  [the same flags] [-lenient] [text ...]
//	percent query   [-get NAME] [-json] [-charset LABEL] [link, query or line of a log ...]
//	percent explain [-charset LABEL] [text ...]
//	percent repair | normalize | display [link ...]
//	percent redact  [-keep NAME,NAME] [link ...]
//
// Each argument is one value or, with none, each line of standard input.
// The exit status is 1 after a fault and 2 for wrong usage.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/percent/percent/internal/tools/inspect"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func main() {
	opts, err := parseArgs(os.Args[1:])
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintf(os.Stderr, "percent: %s\n\n%s", inspect.Harmless(err.Error()), usage)
		os.Exit(2)
	}
	r := &runner{options: opts, out: bufio.NewWriterSize(os.Stdout, 64<<10), terminal: isTerminal(os.Stdout)}
	switch {
	case err != nil:
		_, err = r.out.WriteString(usage)
	case r.whole:
		err = r.convertWhole(os.Stdin)
	case len(r.texts) > 0:
		for i, text := range r.texts {
			r.value(i, text)
		}
	default:
		err = r.lines(os.Stdin)
	}
	// The writer keeps its first error, so this reports any write that failed.
	if flushErr := r.out.Flush(); flushErr != nil {
		err = flushErr
	}
	if r.command == "query" && r.faults > maxQueryFaults {
		fmt.Fprintf(os.Stderr, "percent: %d lines have faults, of which these are the first %d\n", r.faults, maxQueryFaults)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "percent:", err)
	}
	if err != nil || r.faults > 0 {
		os.Exit(1)
	}
}

func isTerminal(f *os.File) bool {
	info, err := f.Stat()
	null, _ := os.Stat(os.DevNull)
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
}

type runner struct {
	options
	out       *bufio.Writer
	terminal  bool // out must not be given control characters
	faults    int
	hasTables bool // some value has been printed as tables
}

// lines takes each line of stdin as a value.
func (r *runner) lines(stdin *os.File) error {
	var in io.Reader = flushingReader{stdin, r.out}
	// Looking for a BOM waits for three bytes, and a terminal never sends one.
	if !isTerminal(stdin) {
		in = transform.NewReader(in, unicode.BOMOverride(transform.Nop))
	}
	limit := math.MaxInt
	if r.command == "explain" {
		limit = inspect.MaxText + 1 // enough to know that it is too long
	}
	index := 0
	return eachLine(in, limit, func(line string) {
		r.value(index, line)
		index++
	})
}

// value runs the command on the value at index.
func (r *runner) value(index int, text string) {
	var problem *inspect.Problem
	switch {
	case r.command == "query":
		problem = r.query(text)
	case r.command == "explain":
		problem = r.explain(text)
	case r.respell != nil:
		r.out.WriteString(r.respell(text))
		r.out.WriteByte('\n')
	default:
		problem = r.convert(text)
		r.out.WriteByte('\n')
	}
	if problem != nil {
		r.report(position{int64(index), characters(text[:problem.Start])}, problem)
	}
}

// maxQueryFaults keeps a log that query cannot read from printing a fault for every line.
const maxQueryFaults = 10

func (r *runner) report(at position, p *inspect.Problem) {
	r.faults++
	if r.command == "query" && r.faults > maxQueryFaults {
		return
	}
	r.out.Flush()
	fmt.Fprintf(os.Stderr, "percent: %v: %s\n", at, p.Message)
}
