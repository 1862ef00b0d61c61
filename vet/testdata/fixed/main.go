// This program prints the links that it builds, which must be the same after the fix.
package main

import (
	"context"
	"fmt"
	"net/url"
)

func send(link string) error {
	u, err := url.Parse(link)
	fmt.Println(u)
	return err
}

func sendBoth(_ context.Context, a, b string) {
	send(a)
	send(b)
}

func withOptions(link string) (string, error) { return link, send(link) }

func main() {
	fmt.Println(verbs("ann", -7, true, &option{"r1"}), slashes("a", "v1", "b"), constants("ann"))
	fmt.Println(escapers("ann", "a b", url.Values{"k": {"v&"}}), bases("v1", &url.URL{Scheme: "https", Host: "h"}, "ann", 7))
	fmt.Println(Stringers(new(state("x")), 1e9), liveError("ann"), Loop([]string{"a", "b"}), errorOfAnotherType("ann"), metric("cpu/load"))
	fmt.Println(laterDefinitions("ann"))
	fmt.Println(branches("ann"))
	fmt.Println(twoInOneStatement[int]("a", "b"))
	inClosure("ann")
	restOfALink("ann")
}
