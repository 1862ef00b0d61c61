package main

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"time"
)

func LaterDefinitions(name string) (*int, error) {
	u := "u/" + name // want `FormatURL$`
	u, err := withOptions(u)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", u, err)
	}
	other := "v/" + name // want `FormatURL$`
	return nil, send(other)
}

func Branches(name string) (n int, ok bool, s string, t time.Time, _ error) {
	var u string
	if n == 0 {
		u = "u/" + name // want `FormatURL$`
	}
	err := send(u)
	return n, ok, s, t, err
}

// The earlier error is still needed, so it must not be overwritten or shadowed.
func LiveError(name string) error {
	err := errors.New("first")
	u := "u/" + name // want `FormatURL$`
	if failure := send(u); failure != nil {
		return failure
	}
	return err
}

func Loop(names []string) error {
	for _, name := range names {
		if err := send("u/" + name); err != nil { // want `FormatURL$`
			return err
		}
	}
	return nil
}

func ErrorOfAnotherType(name string) error {
	u := "u/" + name // want `FormatURL$`
	err := len(name)
	u += "?n=" + strconv.Itoa(err)
	return send(u)
}

func Generic[T any](name string, rawURL int) (T, error) {
	u := "a/" + name // want `FormatURL$`
	var zero T
	return zero, send(u)
}

func InClosure(name string) {
	func() error {
		return send("u/" + name) // want `FormatURL$`
	}()
}

func Preparations(name string, tags []string) (*option, error) {
	if name == "" {
		return nil, errors.New("no name")
	}
	u := "u/" + name // want `FormatURL$`
	query, result := url.Values{}, new(option)
	for _, tag := range tags {
		query.Add("tag", tag)
		result.RepoID = tag
	}
	n, err := strconv.Atoi("1")
	if err != nil {
		return nil, err
	}
	if n > 0 {
		u += "?" + query.Encode()
	}
	if err := send(u); err != nil {
		return nil, err
	}
	return result, nil
}

// The new return gives the same values as the one that is there.
func OtherResults(name string, sofar int) (int, int, error) {
	if err := send("u/" + name); err != nil { // want `FormatURL$`
		return -1, sofar, err
	}
	return 0, 0, nil
}
