package wrappers

import (
	"context"
	"slices"

	"github.com/percent/percent"
)

type Client struct{ base string }

// Outer comes first, so that it is looked at before what it wraps.
func (c *Client) Outer(pattern string, args ...any) error { // want Outer:`wrapper\("{base}/v2/", 1\)`
	return c.Get(context.TODO(), "v2/"+pattern, args...)
}

func (c *Client) Get(_ context.Context, pattern string, args ...any) error { // want Get:`wrapper\("{base}/", 1\)`
	_, err := percent.FormatURL("{base}/"+pattern, append([]any{c.base}, args...)...)
	return err
}

func Plain[T any](pattern string, _ T, args ...any) { // want Plain:`wrapper\("", 0\)`
	percent.FormatURL(pattern, args...)
}

func reassigns(pattern string, args ...any) { // want reassigns:`wrapper\("/{a}/{b}/", 2\)`
	pattern = "/{a}/{b}/" + pattern
	args = slices.Insert(args, 0, 1, 2)
	percent.FormatURL(pattern, args...)
}

func throughLocals(pattern string, args ...any) { // want throughLocals:`wrapper\("/{a}/", 1\)`
	whole, all := "/{a}/"+pattern, slices.Concat([]any{1}, args)
	percent.FormatURL(whole, all...)
}

func stepByStep(pattern string, args ...any) { // want stepByStep:`wrapper\("/{a}/", 1\)`
	all := make([]any, 0, len(args)+1)
	all = append(all, 1)
	all = append(all, args...)
	percent.FormatURL("/{a}/"+pattern, all...)
}

// These are no wrappers, since it is not certain what they pass on.

func sometimes(pattern string, args ...any) {
	if len(args) > 1 {
		pattern = "/{a}/" + pattern
	}
	percent.FormatURL(pattern, args...)
}

func twoWays(pattern string, args ...any) {
	percent.FormatURL("/a/"+pattern, args...)
	percent.FormatURL("/b/"+pattern, args...)
}

func withSuffix(pattern string, args ...any) {
	percent.FormatURL(pattern+"?k={k}", append(args, 1)...)
}

func (c *Client) joinsItsBase(pattern string, args ...any) {
	percent.FormatURL(c.base+pattern, args...) // want `c.base is part of the pattern`
}

func calls() {
	reassigns("{x}", 1)
	reassigns("{x}")               // want `got 2 arguments, want 3.* \(the pattern is "/{a}/{b}/{x}", and the wrapper adds 2`
	throughLocals("{x}", []int{1}) // want `bad pattern in {x}: the argument has type`
	sometimes("{x}")
	twoWays("{x}")
	withSuffix("/{x}", 1)
	local := func(pattern string, args ...any) { percent.FormatURL(pattern, args...) }
	local("/{x}") // want `want 1`
}
