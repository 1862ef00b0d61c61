package percent

import (
	"net/netip"
	"strings"
)

// hostExtent returns where the host starts and ends in the link: after the
// userinfo, and before the port's colon.
func (h head) hostExtent() (start, end int) {
	userinfo := strings.LastIndexByte(h.authority, '@') + 1
	host, _, _ := cutPort(h.authority[userinfo:])
	start = h.authorityStart() + userinfo
	return start, start + len(host)
}

// cutPort cuts s at its last colon, unless that is inside an IPv6 address's brackets.
func cutPort(s string) (host, port string, found bool) {
	if i := strings.LastIndexByte(s, ':'); i > strings.LastIndexByte(s, ']') {
		return s[:i], s[i+1:], true
	}
	return s, "", false
}

// appendHostValue appends the value of a placeholder in the host or port.
// No escaping can make such a value safe, so anything unusual is refused.
func (p *placeholder) appendHostValue(dst []byte, value string) ([]byte, *Error) {
	switch {
	case p.role == hostPart && !isLabel(value):
		return nil, p.fail(ErrBadHost, "a part of a host takes letters, digits, - and _")
	case p.role == port && !isPort(value):
		return nil, p.fail(ErrBadHost, "a port takes digits")
	case p.role == hostPart || p.role == port:
		return append(dst, value...), nil
	}

	// An IPv6 address without brackets is full of colons, and has no port.
	if strings.Count(value, ":") > 1 && value[0] != '[' {
		value = "[" + value + "]"
	}
	host, portValue, hasPort := cutPort(value)
	switch {
	case !isHostName(host) && !isBracketedIPv6(host), hasPort && !isPort(portValue):
		return nil, p.fail(ErrBadHost, "a host takes an IP address, or a name of ASCII letters, digits and -._")
	case hasPort && p.role == hostOnly:
		return nil, p.fail(ErrBadHost, "the pattern has a port already")
	}
	// The % before the zone of an IPv6 address is written %25 (RFC 6874).
	return append(dst, strings.Replace(value, "%", "%25", 1)...), nil
}

func isBracketedIPv6(host string) bool {
	inner, opened := strings.CutPrefix(host, "[")
	inner, closed := strings.CutSuffix(inner, "]")
	ip, err := netip.ParseAddr(strings.Clone(inner)) // the copy keeps callers' buffers on their stacks
	return opened && closed && err == nil && ip.Is6() && (ip.Zone() == "" || isHostName(ip.Zone()))
}

func isHostName(s string) bool {
	return consistsOf(s, func(c byte) bool { return isLabelChar(c) || c == '.' })
}

func isLabel(s string) bool   { return consistsOf(s, isLabelChar) }
func isPort(s string) bool    { return consistsOf(s, isDigit) }
func isLabelChar(c byte) bool { return isLetter(c) || isDigit(c) || c == '-' || c == '_' }

// consistsOf reports whether s is not empty and all its bytes are allowed.
func consistsOf(s string, allowed func(byte) bool) bool {
	for _, c := range []byte(s) {
		if !allowed(c) {
			return false
		}
	}
	return s != ""
}
