package percent

import (
	"strings"

	"github.com/percent/percent/internal/codec"
)

// RedactURL returns link with xxxxx in place of whatever may be a secret, for a
// log. It errs toward hiding, takes links that do not parse, and escapes controls
// and invisible characters. It hides:
//
//   - the whole userinfo, since tokens travel as user names. A password may hold
//     a raw / ? or #, so if a colon comes before the first of those, the userinfo
//     runs to the last @ in the link. That covers a MySQL DSN too. A port's colon
//     counts, so http://h:8080/users/@ann becomes http://xxxxx@ann;
//   - the host and path after their first =, as in ;jsessionid=;
//   - the value of each pair whose name is not in keep, and a kept value after its
//     first semicolon. A pair with no value, or with only = as padding, may itself
//     be a token, and is hidden whole unless it is kept;
//   - the fragment.
//
// A token that is a segment of the path is not hidden. Nor is the start of a
// user:password that holds ://, which cannot be told from jdbc:mysql://.
func RedactURL(link string, keep ...string) string {
	allURIChars := repairer.Span(link) == len(link) // if so, there is nothing to trim or to escape
	if !allURIChars {
		link = cleanLink(link)
	}
	l := cutLink(link)
	h := cutHead(l.head)

	// Each rule looks at the original link, so what they find may overlap.
	settings := pathParamsOf(l, h)
	first, second := userinfoOf(link, h), settings
	if second.start < first.start {
		first, second = second, first
	}
	var buf [256]byte
	out, done := hide(scratch(buf[:], len(link)/2), link, 0, first)
	out, done = hide(out, link, done, second)

	queryStart, isKept := len(l.head)+len("?"), newNameSet(keep)
	for raw := range rawPairs(l.rawQuery()) {
		start := secretStart(&raw, isKept.has(raw.name))
		// In h;password=a?b;ssl=1, the first "name" is the rest of the password.
		if raw.index == 0 && settings != (extent{}) && strings.ContainsAny(raw.name, settingSeparators) {
			start = raw.start
		}
		out, done = hide(out, link, done, extent{queryStart + start, queryStart + raw.start + len(raw.piece)})
	}
	out, done = hide(out, link, done, extent{len(link) - len(l.fragment) + len("#"), len(link)})

	if out = append(out, link[done:]...); !allURIChars {
		// Invisible characters could forge or garble a line of the log.
		return string(appendVisible(nil, codec.UnsafeString(out), printable))
	}
	return string(out)
}

// hide appends the link from done up to a secret, and xxxxx for that. It returns
// how much of the link is then dealt with. Secrets must come in the order of
// their starts, and those that touch or overlap share one xxxxx.
func hide(out []byte, link string, done int, secret extent) ([]byte, int) {
	if secret.start >= secret.end {
		return out, done
	}
	if isFirst := done == 0; isFirst || secret.start > done {
		out = append(append(out, link[done:secret.start]...), "xxxxx"...)
	}
	return out, max(done, secret.end)
}

// An extent is a range of bytes of a link. It is empty unless start < end.
type extent struct{ start, end int }

// userinfoOf finds all that may be the link's userinfo.
func userinfoOf(link string, h head) extent {
	if strings.IndexByte(link, '@') < 0 {
		return extent{}
	}
	start := 0
	if len(h.slashes) >= 2 {
		for start = h.authorityStart(); link[start] == '/' || link[start] == '\\'; {
			start++
		}
	}
	end := start
	for end < len(link) && link[end] != ':' && link[end] != '/' && link[end] != '?' && link[end] != '#' {
		end++
	}
	if hasPassword := end < len(link) && link[end] == ':'; hasPassword {
		end = len(link)
	}
	return extent{start, start + lastAt(link[start:end])}
}

// lastAt returns the index of the last @ in s, or -1. There is seldom more than
// one, and strings.IndexByte uses vector instructions, which LastIndexByte does not.
func lastAt(s string) int {
	for last := -1; ; {
		next := strings.IndexByte(s[last+1:], '@')
		if next < 0 {
			return last
		}
		last += 1 + next
	}
}

// settingSeparators stand between the settings of connection strings, such as
// h;password=p, h,password=p, (host=h)(password=p) and host=h password=p.
const settingSeparators = ";,(& "

// pathParamsOf finds what follows the first = of the link's host and path.
func pathParamsOf(l link, h head) extent {
	equals := strings.IndexByte(l.head, '=')
	if equals < 0 {
		return extent{}
	}
	// An = in the userinfo is most often padding, and no reason to hide the host.
	// But in jdbc:sqlserver://h;password=p@ss, what looks like a userinfo is a list
	// of settings, and what looks like a host is the rest of the password.
	hostStart, _ := h.hostExtent()
	if userinfo := l.head[h.authorityStart():hostStart]; !strings.ContainsAny(userinfo, settingSeparators) {
		inHostOrPath := strings.IndexByte(l.head[hostStart:], '=')
		if inHostOrPath < 0 {
			return extent{}
		}
		equals = hostStart + inHostOrPath
	}
	return extent{equals + len("="), len(l.head)}
}

// secretStart returns the offset in the query from which a pair is to be hidden.
func secretStart(raw *rawPair, isKept bool) int {
	switch {
	case isKept:
		// Some servers start another pair at a semicolon.
		shown, _, _ := strings.Cut(raw.value, ";")
		return raw.valueStart() + len(shown) + len(";")
	case raw.value == "" || raw.value[0] == '=' && strings.TrimLeft(raw.value, "=") == "":
		return raw.start
	}
	return raw.valueStart()
}
