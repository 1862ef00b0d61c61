package main

import (
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/tools/inspect"
)

// convert encodes or decodes text. For invalid input, it writes what the library
// returns, which is a browser's result or nothing.
func (r *runner) convert(text string) *inspect.Problem {
	var err error
	var problem *inspect.Problem
	switch {
	case r.command == "encode":
		text, err = r.charset.Encode(r.encoding, text)
	case r.whole:
		text, err = r.charset.Decode(r.encoding, text)
	default:
		text, problem = inspect.Decode(r.charset, r.encoding, text)
	}
	if r.terminal {
		text = inspect.Harmless(text)
	}
	r.out.WriteString(text)
	return cmp.Or(problem, inspect.ProblemOf(err))
}

// convertWhole takes all of stdin as one value, and streams it if it can.
func (r *runner) convertWhole(stdin io.Reader) error {
	r.encoding = r.encoding.Binary()
	if r.charset != inspect.UTF8 || r.terminal && r.command == "decode" {
		all, err := io.ReadAll(stdin)
		if err != nil {
			return err
		}
		if problem := r.convert(string(all)); problem != nil {
			r.report(position{}.after(string(all[:problem.Start])), problem)
		}
		return nil
	}
	// Streams write large pieces, so they need no buffer.
	if r.command == "encode" {
		_, err := io.Copy(percent.NewEncoder(r.encoding, os.Stdout), stdin)
		return err
	}
	in := &tracker{in: stdin}
	_, err := io.Copy(os.Stdout, percent.NewDecoder(r.encoding, in))
	var e *percent.Error
	if errors.As(err, &e) {
		r.report(in.at(e.Offset), inspect.ProblemOf(e))
		return nil
	}
	return err
}
