package browsertest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// A firefox is driven through Marionette, its own protocol for WebDriver's commands.
// Each message is a length, a colon and that much JSON.
type firefox struct {
	t    *testing.T
	conn net.Conn
	in   *bufio.Reader
}

func startFirefox(t *testing.T) *firefox {
	profile := t.TempDir()
	// With port 0, Firefox picks one and writes it to a file. It looks up no names.
	prefs := `user_pref("marionette.port", 0); user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);`
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(prefs), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		hung := time.AfterFunc(time.Minute, func() { cmd.Process.Kill() })
		defer hung.Stop()
		cmd.Wait()
	})
	for range 1200 {
		port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if conn, err := net.Dial("tcp", net.JoinHostPort("127.0.0.1", string(port))); err == nil {
			conn.SetDeadline(time.Now().Add(5 * time.Minute))
			f := &firefox{t, conn, bufio.NewReader(conn)}
			f.read() // its greeting
			f.call("WebDriver:NewSession", map[string]any{"timeouts": map[string]int{"implicit": 120_000}})
			t.Cleanup(func() { f.call("Marionette:Quit", map[string]any{}); conn.Close() })
			return f
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatal("Firefox did not start")
	return nil
}

func (f *firefox) read() []byte {
	var length int
	must(fmt.Fscanf(f.in, "%d:", &length))
	message := make([]byte, length)
	must(io.ReadFull(f.in, message))
	return message
}

// call returns the value that a command gives, as JSON.
func (f *firefox) call(command string, params map[string]any) json.RawMessage {
	f.t.Helper()
	request := must(json.Marshal([]any{0, 1, command, params}))
	must(fmt.Fprintf(f.conn, "%d:%s", len(request), request))
	var failure any
	var result struct{ Value json.RawMessage }
	if err := json.Unmarshal(f.read(), &[]any{new(int), new(int), &failure, &result}); err != nil || failure != nil {
		f.t.Fatalf("%s %v: %v %v", command, params, err, failure)
	}
	return result.Value
}

// find waits for an element, and returns its id.
func (f *firefox) find(selector string) string {
	f.t.Helper()
	var element struct {
		ID string `json:"element-6066-11e4-a52e-4f735466cecf"` // WebDriver's key for one
	}
	must(0, json.Unmarshal(f.call("WebDriver:FindElement", map[string]any{"using": "css selector", "value": selector}), &element))
	return element.ID
}

func TestFirefoxStartsAndCopies(t *testing.T) {
	page, f := staticFile(t), startFirefox(t)
	f.call("WebDriver:Navigate", map[string]any{"url": page})
	text := f.find("#text")
	f.call("WebDriver:ElementSendKeys", map[string]any{"id": text, "text": "A&B/2024 €"})
	f.call("WebDriver:ElementClick", map[string]any{"id": f.find("#results .default button")})
	f.find(`button[aria-label^="Copied"]`)

	const control = "\uE009"
	f.call("WebDriver:ElementSendKeys", map[string]any{"id": text, "text": control + "av"})
	if got := f.call("WebDriver:GetElementProperty", map[string]any{"id": text, "name": "value"}); string(got) != `"A%26B%2F2024%20%E2%82%AC"` {
		t.Errorf("pasting gives %s", got)
	}
}
