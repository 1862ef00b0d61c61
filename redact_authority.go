package percent

import (
	"slices"
	"strings"

	"github.com/percent/percent/internal/urls"
)

// An authority is the part of some text that RedactURL takes for the userinfo,
// host and port. It decides whether the text is a link at all.
type authority struct {
	start, end  int
	userinfo    string // with its @
	hosts       string // the host and port, or a list of them
	scheme      string // the single scheme:// that the text starts with, or ""
	isWebURL    bool
	atBackslash bool // a backslash ends it
	hasLaterAt  bool // an @ comes after it
}

// webSchemes are those whose paths often hold an @, and whose links seldom hold a raw password.
var webSchemes = []string{"http:", "https:", "ws:", "wss:", "file:", "s3:", "gs:"}

// readAuthority finds the authority of a clean link, whose head is given too.
func readAuthority(rawURL, head string) authority {
	h := urls.CutHead(head)
	a := authority{start: h.AuthorityStart(), end: h.PathStart(), scheme: urls.LeadingScheme(head)}
	firstSegment, _, _ := strings.Cut(head, "/")
	// In s3:password@tcp(h)/db, s3 is the name of a user.
	isUserName := h.Kind != urls.SpecialScheme && strings.Contains(firstSegment, "@")
	a.isWebURL = firstSegment == "" || !isUserName && slices.ContainsFunc(webSchemes, func(s string) bool {
		return len(s) == len(h.Scheme) && strings.EqualFold(s, h.Scheme)
	})
	if !a.isWebURL && a.scheme == "" {
		a.start, a.end = 0, len(firstSegment)
	}
	a.userinfo, a.hosts = urls.CutUserinfo(head[a.start:a.end])
	a.atBackslash = a.start < a.end && strings.HasPrefix(head[a.end:], `\`)
	a.hasLaterAt = strings.Contains(rawURL[a.end:], "@")
	return a
}

func (a *authority) isClearlyURL() bool {
	return !a.looksLikeSettings() && a.hasValidHosts() && !a.passwordMayGoOn()
}

// looksLikeSettings reports whether a has an =, as host=h password=p and
// h;password=p@ss do. But a password in base64 may end with one.
func (a *authority) looksLikeSettings() bool {
	return strings.Contains(a.hosts, "=") ||
		strings.Contains(a.userinfo, "=") && (a.scheme == "" || strings.ContainsAny(a.userinfo, ";,( "))
}

// hasValidHosts reports whether what would be shown as a host can be one. Without
// a userinfo, what follows a colon may be the start of a password.
func (a *authority) hasValidHosts() bool {
	if strings.Contains(a.hosts, " ") {
		return false
	}
	if a.userinfo != "" || !strings.Contains(a.hosts, ":") {
		return true
	}
	for rest := a.hosts; rest != ""; {
		var hostAndPort string
		hostAndPort, rest, _ = strings.Cut(rest, ",")
		host, port, hasPort := urls.CutPort(hostAndPort)
		if hasPort && !consistsOf(port, urls.IsDigit) || strings.Contains(host, ":") && !isBracketedIPv6(host) {
			return false
		}
	}
	return true
}

// passwordMayGoOn reports whether a later @ may end a password that holds a raw
// /, ? or #. No server is on a port of one digit, no web link has a list of hosts,
// and in DOMAIN\user:password@h the backslash is no slash.
func (a *authority) passwordMayGoOn() bool {
	if !a.hasLaterAt {
		return false
	}
	_, port, _ := urls.CutPort(a.hosts)
	isList := strings.Contains(a.hosts, ",") && strings.Contains(a.hosts, ":")
	return !a.isWebURL || a.userinfo != "" || a.atBackslash || len(port) == 1 || isList
}
