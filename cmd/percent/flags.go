package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/tools/inspect"
)

const usage = `usage:
  percent encode  [-mode component|uri|form|rfc3986|path] [-charset LABEL] [-whole] [text ...]
  percent decode  [the same flags] [-lenient] [text ...]
  percent query   [-get NAME] [-json] [-charset LABEL] [link, query or line of a log ...]
  percent explain [-charset LABEL] [text ...]
  percent repair | normalize | display [link ...]
  percent redact  [-keep NAME,NAME] [link ...]

Each argument is one value or, with none, each line of standard input.
-whole takes all of standard input as one value, byte for byte.
Put -- before text that starts with a dash.
`

type options struct {
	command     string
	encoding    *percent.Encoding
	charset     *percent.Charset
	whole, json bool
	get         *string                  // the name that query prints the values of, or nil for all pairs
	respell     func(link string) string // what a command on links does
	texts       []string
}

func parseArgs(args []string) (o options, err error) {
	if len(args) == 0 {
		return o, errors.New("no command")
	}
	o.command, args = args[0], args[1:]
	mode, label := inspect.Modes[0].Name, inspect.UTF8.Name()
	flags := flag.NewFlagSet(o.command, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	var lenient bool
	switch o.command {
	case "decode":
		flags.BoolVar(&lenient, "lenient", false, "")
		fallthrough
	case "encode":
		flags.StringVar(&mode, "mode", mode, "")
		flags.StringVar(&label, "charset", label, "")
		flags.BoolVar(&o.whole, "whole", false, "")
	case "query":
		flags.StringVar(&label, "charset", label, "")
		flags.BoolVar(&o.json, "json", false, "")
		flags.Func("get", "", func(name string) error {
			if o.get != nil {
				return errors.New("it can be given only once")
			}
			o.get = &name
			return nil
		})
	case "explain":
		flags.StringVar(&label, "charset", label, "")
	case "repair":
		o.respell = percent.RepairURI
	case "normalize":
		o.respell = percent.NormalizeURI
	case "display":
		o.respell = percent.DisplayURI
	case "redact":
		var keep []string
		flags.Func("keep", "", func(names string) error {
			for name := range strings.SplitSeq(names, ",") {
				name = strings.TrimSpace(name)
				if name != "" {
					keep = append(keep, name)
				}
			}
			return nil
		})
		o.respell = func(link string) string { return percent.RedactURL(link, keep...) }
	case "help", "-h", "-help", "--help":
		return o, flag.ErrHelp
	default:
		return o, fmt.Errorf("unknown command %q", o.command)
	}

	if o.texts, err = parseAnywhere(flags, args); err != nil {
		return o, err
	}
	if o.whole && len(o.texts) > 0 {
		return o, errors.New("-whole reads standard input, and takes no text")
	}
	if o.charset, err = percent.LookupCharset(label); err != nil {
		return o, fmt.Errorf("unknown charset %q: want one of %s, or another WHATWG label of one", label, strings.Join(inspect.CharsetNames(), ", "))
	}
	// A charset that cannot be decoded says so whatever the text, so ask once.
	if _, err := o.charset.Decode(percent.Form, ""); err != nil && o.command != "encode" {
		return o, errors.New(inspect.ProblemOf(err).Message)
	}
	var names []string
	for _, m := range inspect.Modes {
		names = append(names, m.Name)
		if strings.EqualFold(m.Name, mode) {
			o.encoding = m.Encoding
			if lenient {
				o.encoding = m.Encoding.Lenient()
			}
			return o, nil
		}
	}
	return o, fmt.Errorf("unknown mode %q: want one of %s", mode, strings.Join(names, ", "))
}

// parseAnywhere parses the flags wherever they stand before --, and returns the rest.
func parseAnywhere(flags *flag.FlagSet, args []string) (texts []string, err error) {
	var literal []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, literal = args[:i], args[i+1:]
	}
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			return append(texts, literal...), nil
		}
		texts, args = append(texts, flags.Arg(0)), flags.Args()[1:]
	}
}
