package percent_test

import (
	"net"
	"net/netip"
	"testing"

	"github.com/percent/percent"
)

func TestFormatHosts(t *testing.T) {
	bad := percent.ErrBadHost
	formatRules{
		"the userinfo takes any text": {
			gives("postgres://u%40x:p%2F%23@db.example:5432/d%20b", "postgres://{user}:{password}@{host}/{db}", "u@x", "p/#", "db.example:5432", "d b"),
			gives("redis://:@a_b", "redis://{user}:{password}@{host}", "", "", "a_b"), gives("redis://a,b@h", "redis://a,{user}@{host}", "b", "h"),
		},
		"the whole host takes an IP address": {
			gives("https://10.0.0.1:81", "https://{host}:{port}", net.IPv4(10, 0, 0, 1), 81), gives("https://[::1]:81/", "https://{host}:81/", netip.IPv6Loopback()),
			gives("https://[::1]:81", "https://{host}", netip.MustParseAddrPort("[::1]:81")), gives("https://[::1]", "https://{host}", "[::1]"),
			gives("https://[fe80::1%25en0]", "https://{host}", "fe80::1%en0"),
		},
		"a part takes a label": {
			gives("https://b-1.s3-eu_1.example/", "https://{bucket}.s3-{region}.example/", "b-1", "eu_1"), gives("https://azAZ09.example", "https://{sub}.example", "azAZ09"),
			fails(bad, "https://{sub}.example/", "a.b"),
		},
		"there is one port": {fails(bad, "https://{host}:81", "h:80"), fails(bad, "https://{host}:{port}", "[::1]:80", 81)},
		"a port is a number up to 65535": {
			gives("https://[::1]:65535", "https://[::1]:{port}", "65535"), gives("https://h:0", "https://h:{port}", int64(0)), fails(bad, "https://h:{port}", 65536),
			fails(bad, "https://{host}", "h:65536"), fails(bad, "https://h:{port}", ""), fails(bad, "https://h:{port}", -1), fails(bad, "https://h:{port}", "+1"),
			fails(bad, "https://h:{port}", "80@evil.example"),
		},
		"a list has a host for each item": {
			gives("mongodb://a:1,[::1]/db?t%5B%5D=x", "mongodb://{hosts,}/db?t[]={t}", []string{"a:1", "::1"}, "x"), gives("mongodb://a,b:1", "mongodb://{hosts,}:1", []string{"a", "b"}),
			fails(bad, "mongodb://{hosts,}", []string{"a", ""}), fails(bad, "mongodb://{hosts,}", []string{"a,b"}), fails(percent.ErrMissingValue, "mongodb://{hosts,}", []string{}),
		},
	}.check(t)
	for _, host := range []string{"", ":80", "h:", "h:x", "u@h", "h/", "h\\", "h?", "h#", "h ", "\th", "é", "%41", "[h]", "[1.2.3.4]", "[::1", "[1::1:80", "::1]", "a:b:c", "::1%a/b", "h[", "h`", "h{", "a,b"} {
		checkFormatRows(t, fails(bad, "https://{host}/", host), fails(bad, "https://{sub}.example/", host))
	}
}
