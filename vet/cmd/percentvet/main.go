// Percentvet checks calls of percent.FormatURL, and finds links that data can break.
//
//	percentvet ./...                         # both analyzers; -formaturl or -unescaped picks one
//	percentvet -fix ./...                    # with -diff, shows the changes only
//	go vet -vettool=$(which percentvet) ./...
package main

import (
	"github.com/percent/percent/vet"
	"golang.org/x/tools/go/analysis/multichecker"
)

func main() { multichecker.Main(vet.FormatURL, vet.Unescaped) }
