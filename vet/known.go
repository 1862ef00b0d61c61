package vet

// These are the functions that the analyzers know, by the names that call.name gives.
var (
	// escapesText return one value, escaped.
	escapesText = set(
		"net/url.PathEscape", "net/url.QueryEscape",
		"percent.EncodeURIComponent", "percent.FormEncode", "percent.LegacyEscape",
		"(*percent.Encoding).Encode", "(*percent.Charset).Encode", "(percent.RawQuery).GetEscaped")

	// escapesLink return a link or a part of one, escaped. In a query, that is a value like any other.
	escapesLink = set("(*net/url.URL).EscapedPath", "percent.EncodeURI")

	// writesQuery return a raw query that they have written.
	writesQuery = set(
		"(net/url.Values).Encode", "(percent.Params).Encode", "(percent.Params).Canonical",
		"(*percent.Encoding).EncodeQuery", "(*percent.Charset).EncodeQuery")

	// editsLink take a link first, and return one.
	editsLink = set("percent.AddURLParams", "percent.SetURLParams", "percent.DeleteURLParams", "percent.RewriteURLParams")

	// buildsLink are the other functions of package percent that return an escaped link.
	buildsLink = set("percent.FormatURL", "percent.JoinPath", "percent.JoinSubpath", "percent.RepairURI", "percent.NormalizeURI")

	// readsRequest return a request's data, decoded.
	readsRequest = set(
		"(*net/http.Request).PathValue", "(*net/http.Request).FormValue", "(*net/http.Request).PostFormValue",
		"(*net/http.Request).UserAgent", "(net/http.Header).Get", "(net/url.Values).Get")

	// formatsNumber return a text that needs no escaping.
	formatsNumber = set("strconv.Itoa", "strconv.FormatInt", "strconv.FormatUint", "strconv.FormatBool")

	// getsContext have no effect, and often stand before a link in a call.
	getsContext = set("context.Background", "context.TODO", "(*net/http.Request).Context")

	// trims return a part of their first argument.
	trims = set("strings.Trim", "strings.TrimSpace", "strings.TrimPrefix", "strings.TrimSuffix", "strings.TrimLeft", "strings.TrimRight")

	// filePackages are those whose functions take the names of files.
	filePackages = set("os", "io/fs", "path/filepath")

	// messageFunctions are the names that loggers and makers of errors have, in any package.
	messageFunctions = set(
		"Errorf", "Wrapf", "Print", "Printf", "Println", "Fatal", "Fatalf", "Log", "Logf",
		"Debug", "Debugf", "Info", "Infof", "Warn", "Warnf", "Error")

	// takesLink holds the index of the argument that is a link.
	takesLink = map[string]int{
		"net/http.NewRequest": 1, "net/http.NewRequestWithContext": 2, "net/http.Redirect": 2, "net/http.RedirectHandler": 0,
		"net/http.Get": 0, "net/http.Head": 0, "net/http.Post": 0, "net/http.PostForm": 0,
		"(*net/http.Client).Get": 0, "(*net/http.Client).Head": 0, "(*net/http.Client).Post": 0, "(*net/http.Client).PostForm": 0,
		"net/http/httptest.NewRequest": 1, "net/http/httptest.NewRequestWithContext": 2,
		"net/url.Parse": 0, "net/url.ParseRequestURI": 0, "(*net/url.URL).Parse": 0,
	}
)

func set(names ...string) map[string]bool {
	m := make(map[string]bool, len(names))
	for _, name := range names {
		m[name] = true
	}
	return m
}
