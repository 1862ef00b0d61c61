package percent

import (
	"slices"
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/urls"
)

// hidden replaces a secret, as in url.URL.Redacted.
const hidden = "xxxxx"

// RedactURL returns rawURL with xxxxx in place of each part that may be a secret.
// Use it before you log a URL. It hides the user name and password, the values in
// the query, and the fragment. The values of the parameters named in keep stay visible.
//
//	RedactURL("https://ann:pw@h/cb?token=s&page=2#s", "page")
//	// "https://xxxxx@h/cb?token=xxxxx&page=2#xxxxx"
//
// The path stays visible, because a log is of little use without it. So RedactURL
// does not hide a token that is a segment of the path.
//
//	RedactURL("/reset/s3cret")  // "/reset/s3cret"
//
// It accepts any text, and escapes control characters and invisible characters.
//
// # Other places that may contain a secret
//
// If a value is missing, empty or only = signs, the name may be a token. So the name
// is hidden too, unless it is in keep.
//
//	RedactURL("/s?s3cret&czM==&q=")  // "/s?xxxxx&xxxxx&xxxxx"
//
// For a name in keep, the value is shown only up to the first ; or ?, because
// another parameter may start there.
//
//	RedactURL("/s?page=2;token=s", "page")  // "/s?page=2;xxxxx"
//
// Everything after an = in the path is hidden, unless the name before the = is in keep.
// The name starts at the previous slash.
//
//	RedactURL("/cart;jsessionid=s/x?a=1")  // "/cart;jsessionid=xxxxx"
//	RedactURL("/year=2024/a.csv", "year")  // "/year=2024/a.csv"
//
// A second URL inside the first is hidden if it may contain a password.
//
//	RedactURL("https://h/,https://u:p@h")  // "https://h/,https://xxxxx"
//
// # Text that may not be a URL
//
// If RedactURL cannot tell where the host is, it hides everything except a leading
// scheme://. This applies to name=value settings, to a port that is not a number, and to
// an @ after the host. Such an @ may end a password that contains an unescaped /, ? or #.
//
//	RedactURL("host=h password=p")      // "xxxxx"
//	RedactURL("postgres://u:p/w@h/db")  // "postgres://xxxxx"
//
// An @ is common in the paths of web URLs. So an @ after the host is ordinary text if
// both of these are true:
//
//   - The URL has no user name.
//   - The URL starts with /, ? or #, or its scheme is http, https, ws, wss, file, s3 or gs.
//
// As a result, an unescaped password such as "123/x" is not hidden in a web URL.
// Like every client, RedactURL reads "user" as the host and 123 as the port.
//
//	RedactURL("https://h/@ann")        // "https://h/@ann"
//	RedactURL("https://user:123/x@h")  // "https://user:123/x@h"
func RedactURL(rawURL string, keep ...string) string {
	allURIChars := urls.AllURIChars(rawURL) // if so, there is nothing to trim or to escape
	if !allURIChars {
		rawURL = urls.Clean(rawURL)
	}
	var room [16]extent
	secrets := findSecrets(room[:0], rawURL, newNameSet(keep))

	var buf [256]byte
	out, done := scratch(buf[:], len(rawURL)/2), 0
	for _, secret := range secrets {
		out, done = append(append(out, rawURL[done:secret.start]...), hidden...), secret.end
	}
	out = append(out, rawURL[done:]...)
	if !allURIChars {
		// Invisible characters could forge or garble a line of the log.
		return string(appendVisible(nil, codec.UnsafeString(out), printable))
	}
	return string(out)
}

// An extent is a range of bytes in a URL.
type extent struct{ start, end int }

// withSecret appends a range to secrets, unless it is empty.
func withSecret(secrets []extent, start, end int) []extent {
	if start < end {
		return append(secrets, extent{start, end})
	}
	return secrets
}

// findSecrets appends the ranges of a clean URL that must be hidden, in order.
func findSecrets(secrets []extent, rawURL string, kept nameSet) []extent {
	u := urls.Cut(rawURL)
	a := readAuthority(rawURL, u.Head)
	if !a.isClearlyURL() {
		return withSecret(secrets, len(a.scheme), len(rawURL))
	}
	secrets = withSecret(secrets, a.start, a.start+len(a.userinfo)-len("@"))

	if at := pathSecretStart(u.Head[a.end:], kept); at >= 0 {
		secrets = withSecret(secrets, a.end+at, len(rawURL))
	} else {
		// Each parameter may contain a secret, and so may the fragment.
		ampersands := strings.Count(u.Query, "&")
		secrets = slices.Grow(secrets, min(ampersands, len(u.Query)-ampersands)+2)
		queryStart := len(u.Head) + len("?")
		for param := range urls.Params(u.RawQuery()) {
			secrets = withSecret(secrets, queryStart+param.Start+paramSecretStart(param.Text, param.Name, kept), queryStart+param.Start+len(param.Text))
		}
		secrets = withSecret(secrets, len(rawURL)-len(u.Fragment)+len("#"), len(rawURL))
	}
	if a.hasLaterAt {
		secrets = withInnerURL(secrets, rawURL, a.end)
	}
	return secrets
}

// pathSecretStart returns the offset in path from which everything must be hidden, or -1.
func pathSecretStart(path string, kept nameSet) int {
	for from := 0; ; {
		next := strings.IndexByte(path[from:], '=')
		if next < 0 {
			return -1
		}
		equals := from + next
		from = equals + len("=")
		if name := path[strings.LastIndexByte(path[:equals], '/')+1 : equals]; !kept.has(name) {
			return from
		}
	}
}

// paramSecretStart returns the offset in a parameter's text from which it must be hidden.
func paramSecretStart(text, name string, kept nameSet) int {
	valueStart := min(len(name)+len("="), len(text))
	switch value := text[valueStart:]; {
	case kept.has(name):
		// Some servers start another parameter at a semicolon, and a ? shows that a
		// program added its own query to a URL that already had one.
		if i := strings.IndexAny(value, ";?"); i >= 0 {
			return valueStart + i + 1
		}
		return len(text)
	case value == "" || value[0] == '=' && strings.TrimLeft(value, "=") == "":
		return 0
	}
	return valueStart
}

// withInnerURL looks for a visible :// between from and the last @ of rawURL, and
// hides everything after it. That is a second URL, which may contain a password,
// as in a list of proxies.
func withInnerURL(secrets []extent, rawURL string, from int) []extent {
	lastAt := strings.LastIndexByte(rawURL, '@')
	for i := 0; from < lastAt; i++ {
		next := extent{lastAt, lastAt}
		if i < len(secrets) {
			next = secrets[i]
		}
		if at := strings.Index(rawURL[from:min(next.start, lastAt)], "://"); at >= 0 {
			return withSecret(secrets[:i], from+at+len("://"), len(rawURL))
		}
		from = next.end
	}
	return secrets
}
