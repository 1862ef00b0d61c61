package fixnames

func NoImports(name string) error {
	return get("/u/" + name) // want `FormatURL$`
}
