// This program prints the URLs that it builds, which must be the same after the fix.
package main

import (
	"fmt"
	"net/url"
)

func send(rawURL string) error {
	u, err := url.Parse(rawURL)
	fmt.Println(u)
	return err
}

func withOptions(rawURL string) (string, error) { return rawURL, send(rawURL) }

func main() {
	fmt.Println(Verbs("ann", -7, true, &option{"r1"}), Slashes("a", "v1"), Constants("ann"))
	fmt.Println(Escapers("ann", "a b", url.Values{"k": {"v&"}}), Bases("v1", &url.URL{Scheme: "https", Host: "h"}, "ann", 7))
	fmt.Println(Stringers(new(state("x")), 1e9), BaseWithASlash(client{"https://h/v1/"}, "ann"), RestOfAURL("ann"), Trimmed(" ann"))
	fmt.Println(LiveError("ann"), Loop([]string{"a", "b"}), ErrorOfAnotherType("ann"), Metric("cpu/load"))
	fmt.Println(LaterDefinitions("ann"))
	fmt.Println(Branches("ann"))
	fmt.Println(Generic[int]("a", 1))
	fmt.Println(Preparations("ann", []string{"a"}))
	fmt.Println(OtherResults("ann", 3))
	InClosure("ann")
}
