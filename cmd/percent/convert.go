package main

import (
	"io"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/inspect"
)

// convert encodes or decodes text. With a fault it writes what the library
// returns: the browser's result, or nothing.
func (r *runner) convert(text string) *inspect.Problem {
	f := r.charset.Decode
	if r.command == "encode" {
		f = r.charset.Encode
	}
	result, err := f(r.encoding, text)
	if r.terminal {
		result = inspect.Harmless(result)
	}
	r.out.WriteString(result)
	return inspect.ProblemOf(err, 0)
}

// convertWhole takes all of stdin as one value, and streams it if it can.
func (r *runner) convertWhole(stdin io.Reader) error {
	if r.charset != inspect.UTF8 {
		all, err := io.ReadAll(stdin)
		if err != nil {
			return err
		}
		if problem := r.convert(string(all)); problem != nil {
			r.report(position{}.after(string(all[:problem.Start])), problem)
		}
		return nil
	}
	stdin = flushingReader{stdin, r.out}
	if r.command == "encode" {
		_, err := io.Copy(percent.NewEncoder(r.encoding, r.out), stdin)
		return err
	}
	out := io.Writer(struct{ io.Writer }{r.out}) // hide ReadFrom, in the midst of which no flush is allowed
	if r.terminal {
		out = harmlessWriter{r.out}
	}
	in := &tracker{in: stdin}
	_, err := io.Copy(out, percent.NewDecoder(r.encoding.Binary(), in))
	if e, ok := err.(*percent.Error); ok {
		r.report(in.at(e.Offset), inspect.ProblemOf(e, 0))
		return nil
	}
	return err
}

type harmlessWriter struct{ out io.Writer }

func (w harmlessWriter) Write(p []byte) (int, error) {
	_, err := io.WriteString(w.out, inspect.Harmless(string(p)))
	return len(p), err
}
