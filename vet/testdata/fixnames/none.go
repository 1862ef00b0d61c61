package fixnames

func noImports(name string) error {
	return get("/u/" + name) // want `FormatURL$`
}
