package main

import (
	"context"
	"errors"
	"fmt"
	"time"
)

func laterDefinitions(name string) (*int, error) {
	u := "u/" + name // want `FormatURL$`
	u, err := withOptions(u)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", u, err)
	}
	other := "v/" + name // want `FormatURL$`
	return nil, send(other)
}

func branches(name string) (n int, ok bool, s string, t time.Time, _ error) {
	var u string
	if name != "" {
		u = "u/" + name // want `FormatURL$`
	}
	err := send(u)
	return n, ok, s, t, err
}

// The earlier error is still needed, so it must not be overwritten or shadowed.
func liveError(name string) error {
	err := errors.New("first")
	u := "u/" + name // want `FormatURL$`
	if send(u); name != "" {
		send("v/" + name) // want `FormatURL$`
	}
	return err
}

func Loop(names []string) error {
	var err error
	var u string
	for _, name := range names {
		u = "u/" + name // want `FormatURL$`
		if send(u); err == nil {
			err = errors.New("failed")
		}
	}
	return err
}

func errorOfAnotherType(name string) error {
	u := "u/" + name // want `FormatURL$`
	err := len(name)
	fmt.Println(err)
	return send(u)
}

func twoInOneStatement[T any](link, b string) (T, error) {
	var zero T
	switch {
	case link != "":
		sendBoth(context.Background(), "a/"+link, "b/"+b) // want `FormatURL$` `FormatURL$`
	}
	return zero, nil
}

func inClosure(name string) {
	func() error {
		return send("u/" + name) // want `FormatURL$`
	}()
}
