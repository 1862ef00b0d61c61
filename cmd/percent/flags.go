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
  percent encode  [-mode MODE] [-charset LABEL] [-whole] [text ...]
  percent decode  [-mode MODE] [-charset LABEL] [-whole] [-lenient] [text ...]
  percent query   [-get NAME] [-json] [-charset LABEL] [URL, query or log line ...]
  percent explain [-charset LABEL] [text ...]
  percent repair | normalize | display [URL ...]
  percent redact  [-keep NAME,NAME] [URL ...]
  percent -version

commands:
  encode, decode  escape or unescape text
  query           print the decoded parameters of a query
  explain         show the parts of a URL, and what may be wrong with it
  repair          escape the characters that a URL may not contain
  normalize       write a URL in a standard form, for comparing
  display         decode the non-ASCII letters in a URL, for reading
  redact          hide the passwords and tokens in a URL

flags:
  -mode     component (the default), uri, form, rfc3986 or path
  -charset  a charset such as shift_jis; the default is utf-8
  -whole    read all of standard input as one value, byte for byte
  -lenient  accept a stray %, as a browser does
  -get      print only the values of this parameter
  -json     print JSON
  -keep     do not hide the values of these parameters

Each argument is one value. Without arguments, each line of standard input is one value.
Put -- before text that starts with a dash.
`

// errVersion asks main to print the version, as flag.ErrHelp asks it to print the usage.
var errVersion = errors.New("version requested")

type options struct {
	command     string
	encoding    *percent.Encoding
	charset     *percent.Charset
	whole, json bool
	get         *string                    // the name whose values query prints, or nil for all parameters
	rewrite     func(rawURL string) string // the function of repair, normalize, display or redact
	texts       []string
}

func parseArgs(args []string) (o options, err error) {
	if len(args) == 0 {
		return o, errors.New("no command was given")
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
				return errors.New("use -get only once")
			}
			o.get = &name
			return nil
		})
	case "explain":
		flags.StringVar(&label, "charset", label, "")
	case "repair":
		o.rewrite = percent.RepairURI
	case "normalize":
		o.rewrite = percent.NormalizeURI
	case "display":
		o.rewrite = percent.DisplayURI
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
		o.rewrite = func(rawURL string) string { return percent.RedactURL(rawURL, keep...) }
	case "help", "-h", "-help", "--help":
		return o, flag.ErrHelp
	case "version", "-version", "--version":
		return o, errVersion
	default:
		return o, fmt.Errorf("unknown command %q", o.command)
	}

	if o.texts, err = parseAnywhere(flags, args); err != nil {
		return o, err
	}
	if o.whole && len(o.texts) > 0 {
		return o, errors.New("-whole reads standard input; remove the text arguments, or remove -whole")
	}
	if o.charset, err = percent.LookupCharset(label); err != nil {
		return o, fmt.Errorf("unknown charset %q; use one of %s, or an alias such as latin1", label, strings.Join(inspect.CharsetNames(), ", "))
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
	return o, fmt.Errorf("unknown mode %q; use one of %s", mode, strings.Join(names, ", "))
}

// parseAnywhere parses the flags anywhere before --, and returns the other arguments.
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
