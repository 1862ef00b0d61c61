package percent_test

import (
	"net"
	"net/netip"
	"testing"

	"github.com/percent/percent"
)

func TestFormatHosts(t *testing.T) {
	bad := percent.ErrBadHost
	checkFormatRows(t,
		gives("postgres://u%40x:p%2F%23@db.example:5432/d%20b", "postgres://{user}:{password}@{host}/{db}", "u@x", "p/#", "db.example:5432", "d b"),
		gives("redis://:@a_b", "redis://{user}:{password}@{host}", "", "", "a_b"),
		gives("https://10.0.0.1:81", "https://{host}:{port}", net.IPv4(10, 0, 0, 1), 81),
		gives("https://[::1]:81/", "https://{host}:81/", netip.IPv6Loopback()),
		gives("https://[::1]:81", "https://{host}", netip.MustParseAddrPort("[::1]:81")),
		gives("https://[::1]", "https://{host}", "[::1]"), gives("https://[fe80::1%25en0]", "https://{host}", "fe80::1%en0"),
		gives("https://[::1]:81", "https://[::1]:{port}", "81"),
		gives("https://b-1.s3-eu_1.example/", "https://{bucket}.s3-{region}.example/", "b-1", "eu_1"),
		fails(bad, "https://{host}:81", "h:80"), fails(bad, "https://{host}:{port}", "[::1]:80", 81),
		fails(bad, "https://h:{port}", ""), fails(bad, "https://h:{port}", -1), fails(bad, "https://h:{port}", "80@evil.example"),
	)
	for _, host := range []string{"", ":80", "h:", "h:x", "u@h", "h/", "h\\", "h?", "h#", "h ", "\th", "é", "%41", "[h]", "[1.2.3.4]", "[::1", "::1]", "a:b:c", "::1%a/b"} {
		checkFormatRows(t, fails(bad, "https://{host}/", host), fails(bad, "https://{sub}.example/", host))
	}
	checkFormatRows(t, fails(bad, "https://{sub}.example/", "a.b"))
}
