package percent

import (
	"net/netip"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/pattern"
	"github.com/percent/percent/internal/urls"
)

// formatHost returns the text to write for a placeholder in the host or port.
// Escaping cannot make such a value safe, so anything unusual is an error.
func formatHost(p *pattern.Placeholder, value string) (string, *Error) {
	const whyPort = "the port must be a number from 0 to 65535"
	switch {
	case p.Role == pattern.HostPart && !isLabel(value):
		return "", argumentError(p, ErrBadHost, "a part of a host must consist of letters, digits, - and _")
	case p.Role == pattern.Port && !isPort(value):
		return "", argumentError(p, ErrBadHost, whyPort)
	case p.Role == pattern.HostPart || p.Role == pattern.Port:
		return value, nil
	}

	if strings.Contains(value, "://") {
		return "", argumentError(p, ErrBadHost, "the host must not include a scheme; for a whole URL, start the pattern with {base}")
	}
	// An IPv6 address without brackets is full of colons, and has no port.
	if strings.Count(value, ":") > 1 && value[0] != '[' {
		value = "[" + value + "]"
	}
	host, port, hasPort := urls.CutPort(value)
	switch {
	case !isHostName(host) && !isBracketedIPv6(host):
		return "", argumentError(p, ErrBadHost, "the host must be an IP address, or a name of ASCII letters, digits and -._")
	case hasPort && !isPort(port):
		return "", argumentError(p, ErrBadHost, whyPort)
	case hasPort && p.Role == pattern.HostOnly:
		return "", argumentError(p, ErrBadHost, "the pattern already has a port; pass the host without one")
	}
	// The % before the zone of an IPv6 address is written %25 (RFC 6874).
	return strings.Replace(value, "%", "%25", 1), nil
}

func isPort(s string) bool {
	_, err := strconv.ParseUint(s, 10, 16)
	return err == nil
}

func isBracketedIPv6(host string) bool {
	inner, opened := strings.CutPrefix(host, "[")
	inner, closed := strings.CutSuffix(inner, "]")
	ip, err := netip.ParseAddr(inner)
	return opened && closed && err == nil && ip.Is6() && (ip.Zone() == "" || isHostName(ip.Zone()))
}

func isHostName(s string) bool {
	return consistsOf(s, func(c byte) bool { return isLabelChar(c) || c == '.' })
}

func isLabel(s string) bool   { return consistsOf(s, isLabelChar) }
func isLabelChar(c byte) bool { return urls.IsLetter(c) || urls.IsDigit(c) || c == '-' || c == '_' }

// consistsOf reports whether s is not empty and all its bytes are allowed.
func consistsOf(s string, allowed func(byte) bool) bool {
	for _, c := range []byte(s) {
		if !allowed(c) {
			return false
		}
	}
	return s != ""
}
