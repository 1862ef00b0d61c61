package unescaped

import "net/http"

func inTest(name string) { http.Get("/u/" + name) }
