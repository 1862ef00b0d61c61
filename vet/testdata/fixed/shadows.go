package main

import "net/url"

func Shadows(name string) (url.URL, error) {
	url := "u/" + name // want `FormatURL$`
	if err := send(url); err != nil {
		return nothing, err
	}
	var zero = nothing
	return zero, nil
}

var nothing url.URL

func Metric(name string) error {
	return send("metrics/" + name + "/now") // want `no fix: name is also given a constant`
}
