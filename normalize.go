package percent

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/urls"
)

// NormalizeURI returns rawURL in a standard form. Use it to compare URLs, or
// before you pass a URL to a strict parser.
//
//	NormalizeURI("HTTP://Shop.Example:80/a/../%7eann")  // "http://shop.example/~ann"
//
// It first applies [RepairURI]. It then makes the changes of RFC 3986, sections
// 6.2.2 and 6.2.3. In every URL:
//
//   - The scheme becomes lower case.
//   - Escapes get upper-case digits: %2f becomes %2F.
//   - Escapes of [Unreserved] characters are decoded: %7E becomes ~.
//   - Brackets after the host are escaped, and so is a second #.
//   - A colon in the first segment of a relative URL is escaped: 10:30.html becomes 10%3A30.html.
//
// If the URL starts with http://, https://, ws://, wss:// or ftp://, also:
//
//   - The ASCII letters of the host become lower case.
//   - A default or empty port is removed.
//   - The segments . and .. are resolved.
//   - An empty path becomes /.
//
// The order of parameters is left unchanged, and so are empty segments.
// A non-ASCII host is percent-encoded. It is not converted to Punycode; use
// golang.org/x/net/idna for that.
//
//	NormalizeURI("https://é.example//a?z=1&a=2")  // "https://%C3%A9.example//a?z=1&a=2"
//
// Normalizing the result again does not change it. If you check the host against
// an allow list, check the URL that this function returns.
func NormalizeURI(rawURL string) string {
	rawURL = urls.Repair(rawURL)
	u := urls.Cut(rawURL)
	h := urls.CutHead(u.Head)

	var buf [512]byte
	out := append(scratch(buf[:], len(rawURL)), u.Head[:h.AuthorityStart()]...)
	// What looks like a nested scheme may be data, as in urn:example:Name, so only the first is changed.
	scheme, _, _ := strings.Cut(h.Scheme, ":")
	lowerOutsideEscapes(out[:len(scheme)])

	switch defaultPort := defaultPortOf(out[:len(h.Scheme)]); {
	case defaultPort != "" && strings.HasPrefix(h.Slashes, "//") && h.Authority != "":
		out = appendNormalAuthority(out, h.Authority, defaultPort)
		out = appendResolvedPath(out, h.Path)
	case h.PathStart() == 0:
		// The first segment of %6Aavascript:x must not become a scheme when it is decoded.
		first, _, _ := strings.Cut(h.Path, "/")
		out = appendNormal(appendNormal(out, first, "[]:"), h.Path[len(first):], "[]")
	default:
		out = appendNormal(appendNormal(out, h.Authority, ""), h.Path, "[]")
	}
	out = appendNormal(out, u.Query, "[]")
	if u.Fragment != "" {
		out = appendNormal(append(out, '#'), u.Fragment[1:], "[]#")
	}
	if string(out) == rawURL {
		return rawURL
	}
	return string(out)
}

// defaultPortOf returns the default port of a lower-case scheme with its colon,
// or "" if there is none (WHATWG URL, section 4.2).
func defaultPortOf(scheme []byte) string {
	switch string(scheme) {
	case "http:", "ws:":
		return "80"
	case "https:", "wss:":
		return "443"
	case "ftp:":
		return "21"
	}
	return ""
}

// appendNormalAuthority appends authority with a lower-case host, and without a default port.
func appendNormalAuthority(dst []byte, authority, defaultPort string) []byte {
	userinfo, hostAndPort := urls.CutUserinfo(authority)
	host, port, _ := urls.CutPort(hostAndPort)
	if host == "" || strings.Contains(host, ":") && !strings.HasSuffix(host, "]") {
		// No browser accepts this host, and removing the port would make it a different URL.
		return appendNormal(dst, authority, "")
	}
	dst = appendNormal(dst, userinfo, "")
	hostStart := len(dst)
	dst = appendNormal(dst, host, "")
	name := dst[hostStart:]
	if host[0] == '[' {
		name, _, _ = bytes.Cut(name, []byte("%")) // the zone is the name of an interface, whose case matters
	}
	lowerOutsideEscapes(name)

	var buf [8]byte
	digits := appendNormal(buf[:0], port, "")
	for len(digits) > 1 && digits[0] == '0' && urls.IsDigit(digits[1]) {
		digits = digits[1:]
	}
	if len(digits) == 0 || string(digits) == defaultPort {
		return dst
	}
	return append(append(dst, ':'), digits...)
}

// lowerOutsideEscapes converts the ASCII letters of b to lower case, except for the digits of escapes.
func lowerOutsideEscapes(b []byte) {
	for i := 0; i < len(b); i++ {
		switch {
		case b[i] == '%':
			i += len("XX")
		case 'A' <= b[i] && b[i] <= 'Z':
			b[i] += 'a' - 'A'
		}
	}
}

// appendResolvedPath is appendNormal for a path that follows a host, with its dot
// segments resolved (RFC 3986, section 5.2.4).
func appendResolvedPath(dst []byte, path string) []byte {
	start := len(dst)
	dst = appendNormal(dst, cmp.Or(path, "/"), "[]")
	if !bytes.Contains(dst[start:], []byte("/.")) {
		return dst
	}
	endsInDots := false
	segments := strings.Split(string(dst[start+len("/"):]), "/")
	dst = dst[:start]
	for _, segment := range segments {
		endsInDots = segment == "." || segment == ".."
		switch {
		case !endsInDots:
			dst = append(append(dst, '/'), segment...)
		case segment == "..":
			dst = dst[:start+max(bytes.LastIndexByte(dst[start:], '/'), 0)]
		}
	}
	if endsInDots {
		dst = append(dst, '/')
	}
	return dst
}

// appendNormal appends s, a part of a repaired URL. It writes each escape in its
// standard form, and escapes the characters in forbidden.
func appendNormal(dst []byte, s, forbidden string) []byte {
	for _, c := range []byte(forbidden) {
		if strings.IndexByte(s, c) >= 0 {
			s = strings.ReplaceAll(s, string(c), RFC3986.Encode(string(c)))
		}
	}
	for {
		i := strings.IndexByte(s, '%')
		if i < 0 {
			return append(dst, s...)
		}
		for dst, s = append(dst, s[:i]...), s[i:]; s != "" && s[0] == '%'; s = s[len("%XX"):] {
			c, _ := codec.EscapeAt(s, 0) // a repaired URL contains no stray %
			dst = RFC3986.encoder.AppendByte(dst, c)
		}
	}
}
