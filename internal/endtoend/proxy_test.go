package endtoend_test

// This file judges URLs behind servers that decode or resolve a path: nginx, and Tomcat behind nginx.

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
)

// startServer runs the command that launch makes for a free loopback port, until the test ends.
func startServer(t *testing.T, launch func(port, dir string) *exec.Cmd) (origin string) {
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))
	address := listener.Addr().String()
	listener.Close()

	_, port, _ := net.SplitHostPort(address)
	cmd := launch(port, t.TempDir())
	cmd.Stderr = os.Stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { cmd.Process.Kill(); cmd.Wait() })
	for range 2400 {
		if conn, err := net.Dial("tcp", address); err == nil {
			conn.Close()
			return "http://" + address
		}
		time.Sleep(50 * time.Millisecond)
	}
	t.Fatal(cmd.Path, " did not start")
	return ""
}

// startNginx starts nginx with the given directives for every path.
func startNginx(t *testing.T, upstreams, location string) (origin string) {
	needProgram(t, "nginx")
	return startServer(t, func(port, dir string) *exec.Cmd {
		config := fmt.Sprintf(`daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
			http { access_log off; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
				%s server { listen 127.0.0.1:%s; location / { %s } } }`, upstreams, port, location)
		if err := os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o666); err != nil {
			t.Fatal(err)
		}
		return exec.Command("nginx", "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	})
}

// startTomcat starts a server that answers with the path that it routed by.
func startTomcat(t *testing.T) (origin string) {
	const jar = "/usr/share/java/tomcat10-embed-core.jar" // from Debian's libtomcat10-embed-java
	needProgram(t, "java")
	if _, err := os.Stat(jar); err != nil {
		skipUnlessCI(t, err)
	}
	return startServer(t, func(port, dir string) *exec.Cmd {
		return exec.Command("java", "-XX:TieredStopAtLevel=1", "-cp", jar, "testdata/EchoPath.java", port, dir)
	})
}

// nginx decodes %2F before it routes, so a name's slashes add segments there.
// But the name must stay below its directory, and must not be the directory.
func TestArrivalAtNginx(t *testing.T) {
	origin := startNginx(t, "", `return 200 "$args $uri";`)
	if got := fetch(origin + "/files/..%2Fadmin"); got != " /admin" {
		t.Fatalf("this nginx does not resolve escaped dots, so the test proves nothing: %q", got)
	}
	for typed, dir := range awkwardDirs {
		for seed := range Trials(100) {
			r := NewRand(seed)
			// nginx rejects a NUL in a path.
			name := strings.ReplaceAll(r.Pick("../admin", "/", "a/../..", r.Segment(), r.Segment(), r.Segment()), "\x00", "")
			p := r.Params(r.IntN(3))
			for builder, rawURL := range buildAll(origin+"/"+typed, name, p) {
				query, routed, _ := strings.Cut(fetch(rawURL), " ")
				if !strings.HasPrefix(path.Clean(routed), "/"+dir+"/") || !reflect.DeepEqual(Must(url.ParseQuery(query)), p.Values()) {
					t.Fatalf("%s: %q with %q is %s, which nginx reads as %q and %q", builder, name, p, rawURL, routed, query)
				}
			}
		}
	}
}

// With a URI in proxy_pass, nginx decodes the path and passes it on, so Tomcat sees
// a value's slashes and semicolons as its own. The value must still stay in its place.
func TestArrivalAtTomcatBehindNginx(t *testing.T) {
	if testing.Short() {
		t.Skip("Tomcat is slow to start")
	}
	tomcat := startTomcat(t)
	origin := startNginx(t, "upstream tomcat { server "+strings.TrimPrefix(tomcat, "http://")+"; keepalive 2; }",
		`proxy_pass http://tomcat/; proxy_http_version 1.1; proxy_set_header Connection "";`)
	if got := fetch(origin + "/api/u/..%3B/p"); got != "/api/p" {
		t.Fatalf("this Tomcat does not resolve ..; so the test proves nothing: %q", got)
	}
	if got := fetch(tomcat + "/a%2Fb"); !strings.Contains(got, "400") {
		t.Errorf("the docs say that Tomcat rejects %%2F, but it answers %q", got)
	}
	if got := fetch(Must(percent.FormatURL("{base}/s?tags[]={tags}", origin, "a"))); got != "/s" {
		t.Errorf("Tomcat answers a name with brackets with %q", got)
	}

	format := func(pattern string) Call {
		return func(name string) (string, error) { return percent.FormatURL("{base}"+pattern, origin, name) }
	}
	atEnd, inMiddle := regexp.MustCompile(`^/api/u/[^/]`), regexp.MustCompile(`^/api/u/[^/].*/p$`)
	served := 0
	for _, c := range []struct {
		build Call
		place *regexp.Regexp
	}{
		{format("/api/u/{x}"), atEnd},
		{format("/api/u/{x}/p"), inMiddle},
		{format("/api/u/{x};v=1/p"), inMiddle},
		{format("/api/u/{x...}/p"), inMiddle},
		{format("/api/u/{x...};v=1"), atEnd},
		{func(name string) (string, error) { return percent.JoinPath(origin+"/api/u", name, "p") }, inMiddle},
		{func(name string) (string, error) { return percent.JoinSubpath(origin+"/api/u", name) }, atEnd},
	} {
		for _, name := range AllStrings(5, strings.Split(`.;/\a `, "")...) {
			rawURL, err := c.build(name)
			if err != nil {
				continue
			}
			switch routed := fetch(rawURL); {
			case c.place.MatchString(routed):
				served++
			case !strings.Contains(name, `\`) || !strings.Contains(routed, "400"): // Tomcat rejects a backslash
				t.Fatalf("%q gives %s, which Tomcat routes as %q", name, rawURL, routed)
			}
		}
	}
	t.Log(served, "requests were served")
	if served < 10000 {
		t.Error("too many names were rejected")
	}
}
