// Package vet contains the analyzers of the percentvet command, for use with other drivers.
//
//   - [Misescaped] finds values that are escaped with the wrong function, escaped twice or decoded twice.
//   - [Unescaped] finds strings that go into a URL unescaped, and can rewrite the code.
//   - [FormatURL] checks calls of percent.FormatURL, as go vet checks calls of fmt.Sprintf.
//
// They prefer silence to a false report, and no fix to a wrong fix.
//
// The work is done by these internal packages. Each builds on those above it:
//
//	code     indexes the variables and calls of a package
//	parts    reads the code that builds a URL into constant text and values
//	flow     follows values: where each goes, and where it comes from
//	rewrite  writes the fix
//	silence  reads the comments that turn off a report
package vet

import "golang.org/x/tools/go/analysis"

// Analyzers returns all three analyzers.
func Analyzers() []*analysis.Analyzer {
	return []*analysis.Analyzer{Misescaped, Unescaped, FormatURL}
}
