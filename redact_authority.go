package percent

import (
	"slices"
	"strings"

	"github.com/percent/percent/internal/urls"
)

// An authority is the part of a text that RedactURL reads as the userinfo, host
// and port. Its form decides whether the text is a URL at all.
type authority struct {
	start, end  int
	userinfo    string // with its @
	hosts       string // the host and port, or a list of them
	scheme      string // the single scheme:// that the text starts with, or ""
	isWebURL    bool
	atBackslash bool // a backslash ends it
	hasLaterAt  bool // an @ comes after it
}

// webSchemes are the schemes whose paths often contain an @, and whose URLs seldom contain an unescaped password.
var webSchemes = []string{"http:", "https:", "ws:", "wss:", "file:", "s3:", "gs:"}

// readAuthority finds the authority of a clean URL. head is the part of the URL before its query.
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

// looksLikeSettings reports whether a is a list of settings, such as host=h password=p
// or h;password=p@ss. An = alone is not enough, because a password in base64 may end with one.
func (a *authority) looksLikeSettings() bool {
	return strings.Contains(a.hosts, "=") ||
		strings.Contains(a.userinfo, "=") && (a.scheme == "" || strings.ContainsAny(a.userinfo, ";,( "))
}

// hasValidHosts reports whether the text that would be shown as the host is valid.
// If there is no userinfo, the text after a colon may be the start of a password.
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

// passwordMayGoOn reports whether a later @ may end a password that contains an
// unescaped /, ? or #. Even a web URL is suspect in three cases: no server uses a
// one-digit port, no web URL has a list of hosts, and the backslash in
// DOMAIN\user:password@h does not start a path.
func (a *authority) passwordMayGoOn() bool {
	if !a.hasLaterAt {
		return false
	}
	_, port, _ := urls.CutPort(a.hosts)
	isList := strings.Contains(a.hosts, ",") && strings.Contains(a.hosts, ":")
	return !a.isWebURL || a.userinfo != "" || a.atBackslash || len(port) == 1 || isList
}
