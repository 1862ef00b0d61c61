package percent

import (
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/links"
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
	allURIChars := links.AllURIChars(link) // if so, there is nothing to trim or to escape
	if !allURIChars {
		link = links.Clean(link)
	}
	l := links.Cut(link)
	h := links.CutHead(l.Head)

	// Each rule looks at the original links.Link, so what they find may overlap.
	settings := pathParamsOf(l, h)
	first, second := userinfoOf(link, h), settings
	if second.start < first.start {
		first, second = second, first
	}
	var buf [256]byte
	out, done := hide(scratch(buf[:], len(link)/2), link, 0, first)
	out, done = hide(out, link, done, second)

	queryStart, isKept := len(l.Head)+len("?"), newNameSet(keep)
	for raw := range links.Pairs(l.RawQuery()) {
		start := secretStart(&raw, isKept.has(raw.Name))
		// In h;password=a?b;ssl=1, the first "name" is the rest of the password.
		if raw.Index == 0 && settings != (extent{}) && strings.ContainsAny(raw.Name, settingSeparators) {
			start = raw.Start
		}
		out, done = hide(out, link, done, extent{queryStart + start, queryStart + raw.Start + len(raw.Piece)})
	}
	out, done = hide(out, link, done, extent{len(link) - len(l.Fragment) + len("#"), len(link)})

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
func userinfoOf(link string, h links.Head) extent {
	if strings.IndexByte(link, '@') < 0 {
		return extent{}
	}
	start := 0
	if len(h.Slashes) >= 2 {
		for start = h.AuthorityStart(); link[start] == '/' || link[start] == '\\'; {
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
func pathParamsOf(l links.Link, h links.Head) extent {
	equals := strings.IndexByte(l.Head, '=')
	if equals < 0 {
		return extent{}
	}
	// An = in the userinfo is most often padding, and no reason to hide the host.
	// But in jdbc:sqlserver://h;password=p@ss, what looks like a userinfo is a list
	// of settings, and what looks like a host is the rest of the password.
	user, _ := links.CutUserinfo(h.Authority)
	hostStart := h.AuthorityStart() + len(user)
	if userinfo := l.Head[h.AuthorityStart():hostStart]; !strings.ContainsAny(userinfo, settingSeparators) {
		inHostOrPath := strings.IndexByte(l.Head[hostStart:], '=')
		if inHostOrPath < 0 {
			return extent{}
		}
		equals = hostStart + inHostOrPath
	}
	return extent{equals + len("="), len(l.Head)}
}

// secretStart returns the offset in the query from which a pair is to be hidden.
func secretStart(raw *links.Pair, isKept bool) int {
	switch {
	case isKept:
		// Some servers start another pair at a semicolon.
		shown, _, _ := strings.Cut(raw.Value, ";")
		return raw.ValueStart() + len(shown) + len(";")
	case raw.Value == "" || raw.Value[0] == '=' && strings.TrimLeft(raw.Value, "=") == "":
		return raw.Start
	}
	return raw.ValueStart()
}
