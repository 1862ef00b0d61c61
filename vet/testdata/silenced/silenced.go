package silenced

import "net/http"

func Ignored(id string) (*http.Response, error) {
	http.Get("/a/" + id) //percentvet:ignore
	http.Get("/b/" + id) // want `unescaped id`
	//percentvet:ignore id is a number
	http.Get("/c/" + id)
	http.Get("/d/" + id) // want `unescaped id`
	//percentvet:ignored
	http.Get("/e/" + id)        // want `unescaped id`
	return http.Get("/f/" + id) //percentvet:ignore
}

func Nolint(id string, n int) (*http.Response, error) {
	switch n {
	case 1:
		return http.Get("/a/" + id) //nolint:gosec,percentvet // want `it has a nolint comment`
	case 2:
		//nolint
		return http.Get("/b/" + id) // want `it has a nolint comment`
	case 3:
		return http.Get("/c/" + id) //nolint:all // want `it has a nolint comment`
	}
	return http.Get("/d/" + id) //nolint:gosec // want `FormatURL$`
}

func TwoLines(id string) (*http.Response, error) {
	return http.Get( // the URL is on the next lines
		"/a/" + id + // want `no fix`
			"/b") //nolint:percentvet
}

//nolint:percentvet
func WholeFunction(id string) (*http.Response, error) {
	return http.Get("/a/" + id) // want `it has a nolint comment`
}
