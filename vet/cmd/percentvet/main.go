// Percentvet finds URL-escaping bugs in Go programs.
//
//	percentvet ./...               # run all three analyzers
//	percentvet -misescaped ./...   # run one; the others are -unescaped and -formaturl
//	percentvet -fix ./...          # apply the safe fixes; add -diff to only show them
//	go vet -vettool=$(which percentvet) ./...
//
// To silence a report, write //percentvet:ignore on its line, or on the line before.
package main

import (
	"github.com/percent/percent/vet"
	"golang.org/x/tools/go/analysis/multichecker"
)

func main() { multichecker.Main(vet.Analyzers()...) }
