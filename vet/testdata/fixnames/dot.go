package fixnames

import (
	. "fmt"
	. "net/http"
)

func get(rawURL string) error {
	_, err := Get(rawURL)
	return err
}

func Dotted(name string) error {
	return get(Sprintf("/u/%s", name)) // want `no fix: a dot import`
}
