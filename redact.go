package percent

import (
	"cmp"
	"slices"
	"strings"
)

// RedactURL returns link with xxxxx in place of whatever may be a secret, for a
// log. It errs toward hiding, takes links that do not parse, and escapes controls
// and invisible characters. It hides:
//
//   - the whole userinfo, since tokens travel as user names. A password may hold
//     a raw / ? or #, so if a colon comes before the first of those, the userinfo
//     runs to the last @ in the link. That covers a MySQL DSN too;
//   - the host and path after their first =, as in ;jsessionid=;
//   - the value of each pair whose name is not in keep, and a kept value after its
//     first semicolon. A pair with no value, or with only = as padding, may itself
//     be a token, and is hidden whole unless it is kept;
//   - the fragment.
//
// A token that is a segment of the path is not hidden.
func RedactURL(link string, keep ...string) string {
	link = cleanLink(link)
	l := cutLink(link)
	h := cutHead(l.head)

	// Each rule looks at the original link, so what they find may overlap.
	var room [16]extent
	secrets := append(room[:0], userinfoOf(link, h), pathParamsOf(l, h))
	slices.SortFunc(secrets, func(a, b extent) int { return cmp.Compare(a.start, b.start) })
	secrets = appendQuerySecrets(secrets, l, keep)
	secrets = append(secrets, extent{len(link) - len(l.fragment) + len("#"), len(link)})

	var buf [512]byte
	out, done := scratch(buf[:], len(link)), 0
	for _, secret := range secrets {
		if secret.start >= secret.end {
			continue
		}
		if secret.start > done || done == 0 {
			out = append(append(out, link[done:secret.start]...), "xxxxx"...)
		}
		done = max(done, secret.end)
	}
	return escapeInvisible(string(append(out, link[done:]...)))
}

// An extent is a range of bytes of a link. It is empty unless start < end.
type extent struct{ start, end int }

// userinfoOf finds all that may be the link's userinfo.
func userinfoOf(link string, h head) extent {
	start := 0
	if len(h.slashes) >= 2 {
		start = len(link) - len(strings.TrimLeft(link[h.authorityStart():], `/\`))
	}
	rest := link[start:]
	if !strings.Contains(rest, "@") {
		return extent{}
	}
	if end := strings.IndexAny(rest, "/?#"); end >= 0 && !strings.Contains(rest[:end], ":") {
		rest = rest[:end]
	}
	return extent{start, start + strings.LastIndexByte(rest, '@')}
}

// pathParamsOf finds what follows the first = of the link's host and path.
func pathParamsOf(l link, h head) extent {
	// An = in the userinfo is most often padding, and no reason to hide the host.
	// But in jdbc:sqlserver://h;password=p@ss, what looks like a userinfo is a list
	// of settings, and what looks like a host is the rest of the password.
	start := 0
	if at := strings.LastIndexByte(h.authority, '@'); at >= 0 && !strings.ContainsAny(h.authority[:at], ";(") {
		start = h.authorityStart() + at
	}
	equals := strings.IndexByte(l.head[start:], '=')
	if equals < 0 {
		return extent{}
	}
	return extent{start + equals + len("="), len(l.head)}
}

// appendQuerySecrets appends what is to be hidden of each pair, in order.
func appendQuerySecrets(secrets []extent, l link, keep []string) []extent {
	kept := make(map[string]bool)
	for _, name := range keep {
		kept[name] = true
	}
	queryStart := len(l.head) + len("?")
	for raw := range rawPairs(l.rawQuery()) {
		start := raw.valueStart()
		if len(kept) > 0 && kept[editorView(raw.name)] {
			// Some servers start another pair at a semicolon.
			shown, _, _ := strings.Cut(raw.value, ";")
			start += len(shown) + len(";")
		} else if strings.TrimLeft(raw.value, "=") == "" {
			start = raw.start
		}
		secrets = append(secrets, extent{queryStart + start, queryStart + raw.start + len(raw.piece)})
	}
	return secrets
}

// escapeInvisible escapes the characters of s that could forge or garble a line of a log.
func escapeInvisible(s string) string {
	if repairer.Span(s) == len(s) {
		return s
	}
	return string(appendVisible(nil, s, printable))
}
