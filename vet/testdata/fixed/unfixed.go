package main

import (
	"fmt"
	"net/url"
	"os"
	"strings"
)

type marshaled string

func (marshaled) MarshalText() ([]byte, error) { return nil, nil }

func noError(name string) {
	send("u/" + name) // want `no fix: the function has no error to return`
}

func otherPlaces(name string, f float64, m marshaled, open any) error {
	send(fmt.Sprintf("u/%q", name))           // want `no fix: name is printed with %q`
	send(fmt.Sprintf("u/%s/%v", name, f))     // want `no fix: f is not a string`
	send(fmt.Sprintf("u/%s/%v", name, open))  // want `no fix: it is not certain how open is printed`
	send(fmt.Sprintf("u/%s", m))              // want `no fix: m has a MarshalText`
	send("https://" + name + ".example/a")    // want `no fix: a value is outside the path`
	send("u/a#" + name)                       // want `no fix: a value is outside the path`
	send("u/a?" + name + "=1")                // want `no fix: a value in the query does not follow`
	send("https://h.example." + name)         // want `no fix: FormatURL would refuse`
	send("u/a?tags[]=" + name)                // want `no fix: FormatURL would write the link's own text differently`
	send("u/{a}/" + name)                     // want `no fix: FormatURL would write`
	send("&a=/" + name)                       // want `no fix: it is not certain where`
	send("u/" + name + "/" + os.Getenv("X"))  // want `no fix: os.Getenv\("X"\) may be escaped already`
	return send("u/" + /* the user's */ name) // want `no fix: a comment`
}

func appended(name string, v url.Values) error {
	u := "u/" + name + "?" + v.Encode() // want `no fix: more is added to the link`
	u += "&tab=" + name                 // want `no fix: it is added with \+=`
	return send(u)
}

func order(name string) error {
	if name != "" && send("u/"+name) != nil { // want `no fix: moving it`
		return nil
	} else if send("u/"+name) != nil { // want `no fix: moving it`
		return nil
	}
	for send("u/"+name) != nil { // want `no fix: moving it`
	}
	fmt.Println(send("u/first"), send("u/"+name)) // want `no fix: moving it`
	return nil
}

func alsoAFile(name string) error {
	path := "u/" + name // want `no fix: path is also used for something else`
	_ = map[string]int{path: 1}
	return send(path)
}

func jumps(name string) error {
	if name == "" {
		goto end
	}
	send("u/" + name) // want `no fix: a goto`
end:
	return nil
}

func shadows(name string) (url.URL, error) {
	var zero url.URL
	url := "u/" + name // want `FormatURL$`
	send(url)
	return zero, send("v/" + name) // want `no fix: the name url means something else here`
}

func metric(name string) error {
	return send("metrics/" + name + "/now") // want `no fix: name is also given a constant`
}

func oddBases(name string) error {
	route, root := "https://h/#/repos", "https://h/"
	send(route + "/r/" + name)       // want `no fix: route may have a query, a fragment or a last slash`
	return send(root + "/r/" + name) // want `no fix: root may have`
}

func restOfALinkAsAValue(path string, b *strings.Builder) error {
	send(fmt.Sprintf("u/%s/%s", path, b)) // want `no fix: b may be escaped already`
	return send("https://h/v1" + path)    // want `no fix: path follows no delimiter`
}

func load(path string) error {
	os.Stat(path)
	return send(path)
}

func alsoAFileLater(name string) error {
	return load("cache/" + name) // want `no fix: it also names a file`
}
