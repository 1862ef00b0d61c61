// Command percent encodes, decodes and explains percent-encoded text.
//
//	percent encode  [-mode component|uri|form|rfc3986|path] [-charset LABEL] [-whole] [text ...]
//	percent decode  [the same flags] [text ...]
//	percent query   [-json] [-charset LABEL] [link or query ...]
//	percent explain [text ...]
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
	"os"
	"strings"

	"github.com/percent/percent/internal/inspect"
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
	if err != nil {
		fmt.Fprintln(os.Stderr, "percent:", err)
	}
	if err != nil || r.faulty {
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
	out      *bufio.Writer
	terminal bool // out must not be given control characters
	faulty   bool
}

// lines takes each line of stdin as a value.
func (r *runner) lines(stdin io.Reader) error {
	in := bufio.NewReader(transform.NewReader(flushingReader{stdin, r.out}, unicode.BOMOverride(transform.Nop)))
	for i := 0; ; i++ {
		line, err := in.ReadString('\n')
		switch {
		case err == nil:
			r.value(i, strings.TrimSuffix(line[:len(line)-1], "\r"))
		case err != io.EOF:
			return err
		default:
			if line != "" {
				r.value(i, line)
			}
			return nil
		}
	}
}

// A flushingReader sends the answers so far before it waits for more input,
// and stops the input once they cannot be written.
type flushingReader struct {
	in  io.Reader
	out *bufio.Writer
}

func (f flushingReader) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.in.Read(p)
}

// value runs the command on the value at index.
func (r *runner) value(index int, text string) {
	if index > 0 && (r.command == "explain" || r.command == "query" && !r.json) {
		r.out.WriteByte('\n')
	}
	var problem *inspect.Problem
	switch r.command {
	case "query":
		problem = r.query(text)
	case "explain":
		r.explain(text)
	default:
		problem = r.convert(text)
		r.out.WriteByte('\n')
	}
	if problem != nil {
		r.report(position{int64(index), characters(text[:problem.Start])}, problem)
	}
}

func (r *runner) report(at position, p *inspect.Problem) {
	r.faulty = true
	r.out.Flush()
	fmt.Fprintf(os.Stderr, "percent: %v: %s\n", at, p.Message)
}
