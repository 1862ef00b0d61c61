package testkit

import (
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/percent/percent"
)

// An Arrival is what a Go client and server make of a URL, all decoded.
type Arrival struct {
	Scheme, User, Password, Host, Fragment string
	Segments                               []string
	Pairs                                  url.Values
}

// Arrive reads URL through RequestURI, which is what http.Client sends.
func Arrive(rawURL string) (a Arrival, ok bool) {
	u, err := url.Parse(rawURL)
	if err != nil || u.Opaque != "" {
		return a, false
	}
	a = Arrival{Scheme: u.Scheme, User: u.User.Username(), Host: u.Host, Fragment: u.Fragment}
	a.Password, _ = u.User.Password()
	sentPath, sentQuery, _ := strings.Cut(u.RequestURI(), "?")
	for s := range strings.SplitSeq(strings.TrimPrefix(sentPath, "/"), "/") {
		a.Segments = append(a.Segments, Must(url.PathUnescape(s)))
	}
	a.Pairs, err = url.ParseQuery(sentQuery)
	return a, err == nil
}

var (
	emptyName  = regexp.MustCompile(`^/*($|;)`)
	dotSegment = regexp.MustCompile(`(^|[/\\])\.\.?($|[/\\;])`)
)

// IsUnsafeName states the path rules for a string that is added to a path.
func IsUnsafeName(s string) bool { return emptyName.MatchString(s) || dotSegment.MatchString(s) }

// IsUnsafeSubpath states them for one whose slashes stay, after a slash.
func IsUnsafeSubpath(s string) bool { return IsUnsafeName(s) || strings.Contains("/"+s, "//") }

// HasNoPath matches a URL with no host and no path. A join adds no slash to it.
var HasNoPath = regexp.MustCompile(`^([^/?#]*://)?($|[?#])`)

var (
	RFC3986       = Model{Keep: Alnum + "-._~"}
	FormBinary    = Model{readsPlus: true, Binary: true}
	URLParts      = regexp.MustCompile(`(?s)^([^?#]*)(\?[^#]*)?(#.*)?$`)
	TrailingSpace = regexp.MustCompile(`[\x00- ]+$`)
	ignoredInURL  = regexp.MustCompile(`^[\x00- ]+|[\x00- ]+$|[\t\n\r]`)
)

// SlowClean is the first steps of the basic URL parser (WHATWG URL, section 4.4).
func SlowClean(rawURL string) string { return ignoredInURL.ReplaceAllString(rawURL, "") }

var notLocal = regexp.MustCompile(`^($|[^/]|//|/%2[Ff]|[^?]*\\)|\p{Cc}`)

func CheckLocal(t testing.TB, rawURL string) {
	t.Helper()
	if got := percent.IsLocalURL(rawURL); got == notLocal.MatchString(rawURL) {
		t.Fatalf("IsLocalURL(%q) = %v", rawURL, got)
	}
}

var (
	EscapeOrByte = regexp.MustCompile(`(?s)%[[:xdigit:]]{2}|.`)
	AnyScheme    = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)
	knownScheme  = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*:)*([hH][tT][tT][pP][sS]?|[wW][sS][sS]?|[fF][tT][pP]|[fF][iI][lL][eE]):`)
)

var (
	afterSpecial = regexp.MustCompile(`^((?:[A-Za-z][A-Za-z0-9+.-]*:)*?(?:[hH][tT][tT][pP][sS]?|[wW][sS][sS]?|[fF][tT][pP]):/*|//+)([^/]*@)`)
	afterOther   = regexp.MustCompile(`^((?:[A-Za-z][A-Za-z0-9+.-]*:)+//)([^/]*@)`)
)

// userinfoIn matches what is before the userinfo of a head with forward slashes, and the userinfo.
func userinfoIn(head string) []string {
	if m := afterSpecial.FindStringSubmatch(head); m != nil && !strings.Contains(":"+strings.ToLower(m[1]), ":file:") {
		return m
	}
	return afterOther.FindStringSubmatch(head)
}

func SlowRepair(rawURL string) string {
	parts := URLParts.FindStringSubmatch(SlowClean(rawURL))
	if knownScheme.MatchString(parts[1]) || !AnyScheme.MatchString(parts[1]) {
		parts[1] = strings.ReplaceAll(parts[1], `\`, "/")
	}
	if m := userinfoIn(parts[1]); m != nil {
		parts[1] = m[1] + strings.NewReplacer("[", "%5B", "]", "%5D").Replace(m[2]) + parts[1][len(m[0]):]
	}
	return EscapeOrByte.ReplaceAllStringFunc(strings.Join(parts[1:], ""), func(token string) string {
		if len(token) == 3 && token[0] == '%' {
			return token
		}
		return Model{Keep: Alnum + "-._~:/?#[]@!$&'()*+,;="}.Encode(token)
	})
}
