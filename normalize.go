package percent

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/urls"
)

// NormalizeURI spells a link one way, to compare it or to hand it to a strict
// parser. It applies [RepairURI], and then sections 6.2.2 and 6.2.3 of RFC 3986.
//
// In any link, it writes the scheme in lower case and escapes with upper-case
// digits, and decodes those of [Unreserved] characters. It escapes what the grammar
// forbids in a path, query or fragment: brackets, a second #, and a colon in the
// first segment of a relative path.
//
// After http://, https://, ws://, wss:// or ftp://, it also writes the host's ASCII
// letters in lower case, drops an empty or default port, resolves dot segments, and
// writes / for an empty path. The order of pairs, empty segments and international
// hosts stay as they are.
//
// It is idempotent. Validate the result, not the input.
func NormalizeURI(rawURL string) string {
	rawURL = urls.Repair(rawURL)
	u := urls.Cut(rawURL)
	h := urls.CutHead(u.Head)

	var buf [512]byte
	out := appendNormal(scratch(buf[:], len(rawURL)), u.Head[:h.PathStart()], "")
	// What looks like a nested scheme may be data, as in urn:example:Name, so its case stays.
	scheme, _, _ := strings.Cut(h.Scheme, ":")
	lowerOutsideEscapes(out[:len(scheme)])

	switch defaultPort := defaultPortAfter(codec.UnsafeString(out)); {
	case defaultPort != "" && h.Authority != "":
		out = normalizeAuthority(out, h.AuthorityStart(), defaultPort)
		out = appendResolvedPath(out, h.Path)
	case h.PathStart() == 0:
		// Once decoded, the first segment of %6Aavascript:x must not be a scheme.
		first, _, _ := strings.Cut(h.Path, "/")
		out = appendNormal(appendNormal(out, first, "[]:"), h.Path[len(first):], "[]")
	default:
		out = appendNormal(out, h.Path, "[]")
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

// defaultPortAfter returns the default port of the scheme:// that a link starts
// with, or "" if it has none (WHATWG URL, section 4.2).
func defaultPortAfter(rawURL string) string {
	switch urls.LeadingScheme(rawURL) {
	case "http://", "ws://":
		return "80"
	case "https://", "wss://":
		return "443"
	case "ftp://":
		return "21"
	}
	return ""
}

// normalizeAuthority respells the host and port of the authority in link[start:], in place.
func normalizeAuthority(rawURL []byte, start int, defaultPort string) []byte {
	userinfo, hostAndPort := urls.CutUserinfo(codec.UnsafeString(rawURL[start:]))
	host, port, _ := urls.CutPort(hostAndPort)
	if host == "" || strings.Contains(host, ":") && !strings.HasSuffix(host, "]") {
		return rawURL // no browser takes it, and without its port it would be another link
	}
	start += len(userinfo)
	name := host
	if host[0] == '[' {
		name, _, _ = strings.Cut(host, "%") // the zone names an interface, whose case counts
	}
	lowerOutsideEscapes(rawURL[start : start+len(name)])

	for len(port) > 1 && port[0] == '0' && urls.IsDigit(port[1]) {
		port = port[1:]
	}
	rawURL = rawURL[:start+len(host)]
	if port == "" || port == defaultPort {
		return rawURL
	}
	return append(append(rawURL, ':'), port...)
}

// lowerOutsideEscapes puts the ASCII letters of b in lower case, but for the digits of its escapes.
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

// appendNormal appends a part of a repaired link, with one spelling for each
// escape, and with the forbidden characters escaped.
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
			c, _ := codec.EscapeAt(s, 0) // a repaired link has no stray %
			dst = RFC3986.encoder.AppendByte(dst, c)
		}
	}
}
