// Package interop tests percent against the libraries that it is used with. It
// is a module of its own, so that they stay out of the library's go.mod.
// Run npm ci here first.
package interop
