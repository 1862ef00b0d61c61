// Package vet holds the analyzers of the command percentvet, for other drivers.
// [FormatURL] checks calls of percent.FormatURL as go vet checks fmt.Sprintf.
// [Unescaped] finds links that were built by hand, and rewrites them.
//
// Both prefer silence to a false report, and no fix to a wrong one.
package vet
