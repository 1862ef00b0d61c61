package percent

import (
	"slices"
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/urls"
)

// hidden is what takes the place of a secret, as in url.URL.Redacted.
const hidden = "xxxxx"

// RedactURL returns link with xxxxx in place of whatever may be a secret, for a
// log. It takes any text, and escapes controls and invisible characters.
//
// In a link it hides:
//
//   - the whole userinfo, since tokens travel as user names, and the fragment;
//   - all that follows the path's first = whose name, back to the slash before it,
//     is not in keep, as in ;jsessionid=;
//   - each value in the query whose name is not in keep, and a kept value after its
//     first ; or ?. A pair with no value, or only = as padding, may itself be a
//     token, and is hidden whole unless it is kept;
//   - all that follows a later :// that would be shown, if an @ comes after that.
//
// Text that is not plainly a link is hidden whole, but for a leading scheme://.
// That is text whose authority has an = or a space as a list of settings does, or
// a port that is no number; and text with an @ after its authority, which may end a
// password that holds a raw /, ? or #. Such an @ is shown only in a link with no
// userinfo that starts with /, ? or #, or has the scheme http, https, ws, wss,
// file, s3 or gs.
//
// RedactURL cannot know that a segment of the path is a token. In
// https://user:123/x@h and https://tok/en@h it sees a host and a path, as any client does.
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

// An extent is a range of bytes of a link.
type extent struct{ start, end int }

// withSecret appends a range to secrets, unless it is empty.
func withSecret(secrets []extent, start, end int) []extent {
	if start < end {
		return append(secrets, extent{start, end})
	}
	return secrets
}

// findSecrets appends the ranges of a clean link that are to be hidden, in order.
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
		// Each pair may have a secret, and so may the fragment.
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

// pathSecretStart returns the offset in path from which all is to be hidden, or -1.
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

// paramSecretStart returns the offset in a pair from which it is to be hidden.
func paramSecretStart(text, name string, kept nameSet) int {
	valueStart := min(len(name)+len("="), len(text))
	switch value := text[valueStart:]; {
	case kept.has(name):
		// Some servers start another pair at a semicolon, and a ? shows that a
		// program added its own query to a link that had one.
		if i := strings.IndexAny(value, ";?"); i >= 0 {
			return valueStart + i + 1
		}
		return len(text)
	case value == "" || value[0] == '=' && strings.TrimLeft(value, "=") == "":
		return 0
	}
	return valueStart
}

// withInnerURL hides all after the first :// that is shown between from and the
// link's last @. That is another link, which may have a password, as in a list of proxies.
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
