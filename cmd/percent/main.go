// Command percent encodes, decodes and explains percent-encoded text.
//
//	$ percent encode 'A&B/2024 €'
//	A%26B%2F2024%20%E2%82%AC
//	$ percent query -get q '/s?q=green+tea'
//	green tea
//
// Each argument is one value. Without arguments, each line of standard input is
// one value. Run "percent help" for all the commands and flags.
//
// The exit status is 1 for invalid input, and 2 for wrong usage.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"runtime/debug"

	"github.com/percent/percent/internal/tools/inspect"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func main() {
	opts, err := parseArgs(os.Args[1:])
	if err != nil && err != errVersion && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintf(os.Stderr, "percent: %s\n\n%s", inspect.Harmless(err.Error()), usage)
		os.Exit(2)
	}
	r := &runner{options: opts, out: bufio.NewWriterSize(os.Stdout, 64<<10), terminal: isTerminal(os.Stdout)}
	switch {
	case err == errVersion:
		_, err = fmt.Fprintln(r.out, "percent", version())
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
	if r.command == "query" && r.errorCount > maxQueryErrors {
		fmt.Fprintf(os.Stderr, "percent: %d lines have errors; only the first %d are shown\n", r.errorCount, maxQueryErrors)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "percent:", err)
	}
	if err != nil || r.errorCount > 0 {
		os.Exit(1)
	}
}

// version returns the versions of the module and of Go that the go command recorded in this program.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(unknown version)"
	}
	return info.Main.Version + " " + info.GoVersion
}

func isTerminal(f *os.File) bool {
	info, err := f.Stat()
	null, _ := os.Stat(os.DevNull)
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
}

type runner struct {
	options
	out        *bufio.Writer
	terminal   bool // out must not be given control characters
	errorCount int
	hasTables  bool // some value has been printed as tables
}

func (r *runner) source() inspect.Source {
	if len(r.texts) > 0 {
		return inspect.Typed
	}
	return inspect.Line
}

// lines takes each line of stdin as a value.
func (r *runner) lines(stdin *os.File) error {
	var in io.Reader = flushingReader{stdin, r.out}
	// Looking for a BOM waits for three bytes, and a terminal never sends one.
	if !isTerminal(stdin) {
		// The transformer reads 4 KB at a time, which would be too many system calls.
		in = transform.NewReader(bufio.NewReaderSize(in, 256<<10), unicode.BOMOverride(transform.Nop))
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
	case r.rewrite != nil:
		r.out.WriteString(r.rewrite(text))
		r.out.WriteByte('\n')
	default:
		problem = r.convert(text)
		r.out.WriteByte('\n')
	}
	if problem != nil {
		r.report(position{int64(index), characters(text[:problem.Start])}, problem)
	}
}

// maxQueryErrors keeps a log that query cannot read from causing an error message for every line.
const maxQueryErrors = 10

func (r *runner) report(at position, p *inspect.Problem) {
	r.errorCount++
	if r.command == "query" && r.errorCount > maxQueryErrors {
		return
	}
	r.out.Flush()
	fmt.Fprintf(os.Stderr, "percent: %v: %s\n", at, p.Message)
}
