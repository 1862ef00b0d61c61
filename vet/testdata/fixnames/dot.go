package fixnames

import (
	. "fmt"
	. "net/http"
)

func get(link string) error {
	_, err := Get(link)
	return err
}

func dotted(name string) error {
	return get(Sprintf("/u/%s", name)) // want `no fix: a dot import`
}
