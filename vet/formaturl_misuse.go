package vet

import (
	"go/types"
)

// checkPaths reports escaped text of package percent that is given to a URL's Path.
func (c *checker) checkPaths() {
	for _, e := range c.valuesOfField("net/url", "Path") {
		for _, operand := range c.appendOperands(nil, c.source(e)) {
			from := c.asCall(c.source(operand))
			if name := from.name(); (escapesText[name] || escapesLink[name] || editsLink[name] || buildsLink[name]) && from.callee.Pkg().Path() == percentPath {
				c.pass.ReportRangef(e, "a URL's Path holds decoded text, so the result of %s would be escaped again; give the link to url.Parse or URL.Parse", from.callee.Name())
				break
			}
		}
	}
}

// checkEditorCall reports a raw query that is given to a function that takes a link.
func (c *checker) checkEditorCall(editor *call) {
	if !editsLink[editor.name()] {
		return
	}
	link := c.source(editor.args[0])
	from := c.asCall(link).name()
	if isField(c.varOf(link), "net/url", "RawQuery") || isNamed(c.TypeOf(link), percentPath, "RawQuery") || from == "percent.QueryOf" || writesQuery[from] {
		c.pass.ReportRangef(editor.args[0], "%s takes a link, and %s is a raw query; use the methods of percent.RawQuery",
			editor.callee.Name(), types.ExprString(editor.args[0]))
	}
}
