package misescaped

import "net/url"

func inTest(u *url.URL, id string) { u.Path = url.PathEscape(id) }
