// Package browsertest drives the playground in headless Chromium and Firefox. It is a
// module of its own, so that the driver stays out of the library's go.mod.
package browsertest

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshots = flag.String("screenshots", "", "write screenshots to `dir`")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// playground returns a command that runs the playground in the checkout.
func playground(t *testing.T, args ...string) *exec.Cmd {
	exe := filepath.Join(t.TempDir(), "playground.exe")
	if out, err := exec.Command("go", "build", "-C", "..", "-o", exe).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	cmd := exec.Command(exe, args...)
	cmd.Dir, cmd.Stderr = "..", os.Stderr
	return cmd
}

func serve(t *testing.T) (url string) {
	cmd := playground(t)
	stdout := must(cmd.StdoutPipe())
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { cmd.Process.Kill(); cmd.Wait() })
	url = strings.Fields(must(bufio.NewReader(stdout).ReadString('\n')))[1]
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatal("not on loopback: ", url)
	}
	return url
}

type page struct {
	ctx      context.Context
	mu       sync.Mutex
	requests []string
}

func open(t *testing.T, url string) *page {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium),
		chromedp.DisableGPU, chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(func() { chromedp.Cancel(ctx); cancel() })

	p := &page{ctx: ctx}
	if err := chromedp.Listen(ctx, func(event any) {
		if e, ok := event.(*network.EventRequestWillBeSent); ok && e.Request.URL != "data:," {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.requests = append(p.requests, e.Request.URL)
		}
	}); err != nil {
		t.Fatal(err)
	}
	p.do(t, chromedp.Navigate(url))
	p.check(t, `await until(() => $("#status").textContent != "Loading…"), $("#status").textContent`, `""`)
	return p
}

func (p *page) do(t *testing.T, steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		t.Fatal(err)
	}
}

const helpers = `
const $ = s => document.querySelector(s);
const texts = s => [...document.querySelectorAll(s)].filter(e => e.checkVisibility()).map(e => e.textContent);
const all = s => [...document.querySelectorAll(s)];
const row = mode => all("#results .row").find(r => [...r.querySelectorAll("b")].some(b => b.textContent.endsWith(mode)));
const result = mode => row(mode).querySelector("code").textContent;
const copy = async button => { button.click(); await until(() => button.textContent != "Copy"); return [button.textContent, await navigator.clipboard.readText()] };
// leftOf returns where the first occurrence of some text is drawn.
const leftOf = (e, text) => { const node = [...e.childNodes].find(n => n.nodeValue?.includes(text)), range = new Range();
	range.setStart(node, node.nodeValue.indexOf(text)); range.setEnd(node, range.startOffset + 1); return range.getBoundingClientRect().left };
const attempt = f => { try { return f($("#text").value) } catch { return "" } };
const until = async f => { while (!f()) await new Promise(r => setTimeout(r, 10)) };
`

// check compares the values of two JavaScript expressions.
func (p *page) check(t *testing.T, got, want string) {
	t.Helper()
	values, err := chromedp.Run(p.ctx, chromedp.Evaluate[[]string](
		`(async () => {`+helpers+`return [(`+got+`), (`+want+`), $("#text").value].map(v => JSON.stringify(v))})()`, chromedp.EvalAwaitPromise))
	if err != nil {
		t.Fatal(err)
	}
	if values[0] != values[1] {
		t.Errorf("with %s typed, %s\n  is %s\nwant %s", values[2], got, values[0], values[1])
	}
}

// enter replaces the text as a paste does.
func (p *page) enter(t *testing.T, text string) {
	t.Helper()
	p.check(t, `$("#text").focus(), $("#text").select(), document.execCommand("insertText", false, `+string(must(json.Marshal(text)))+`)`, "true")
}

func (p *page) screenshot(t *testing.T, name string) {
	if *screenshots == "" {
		return
	}
	if err := os.WriteFile(filepath.Join(*screenshots, name+".png"), must(chromedp.Run(p.ctx, chromedp.FullScreenshot(100))), 0o666); err != nil {
		t.Error(err)
	}
}

func TestPage(t *testing.T) {
	url := serve(t)
	p := open(t, url)

	t.Run("keyboard", func(t *testing.T) {
		must(chromedp.CallBrowser(p.ctx, browser.SetPermission, browser.SetPermissionParams{
			Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: browser.PermissionSettingGranted,
		}))
		p.do(t, chromedp.Focus(chromedp.CSS("#text")), chromedp.KeyEvent("a%20b/"), chromedp.KeyEvent(kb.Tab+kb.Tab+kb.Enter))
		p.check(t, `await until(() => document.activeElement.textContent == "Copied"), [texts("#results button"), await navigator.clipboard.readText()]`,
			`[["Copy", "Copied"], "a%2520b/"]`)
		p.do(t, chromedp.Focus(chromedp.CSS("#encode")), chromedp.KeyEvent(kb.ArrowRight))
		p.check(t, `result("URI")`, `"a b/"`)
		p.do(t, chromedp.KeyEvent(kb.ArrowLeft))
	})

	t.Run("agrees with the browser", func(t *testing.T) {
		for _, text := range []string{
			"A&B/2024 €", " !\"#$%&'()*+,-./09:;<=>?@AZ[\\]^_`az{|}~", "日本語 😀\nsecond line", "a%20b%2Fc+d%E2%82%AC%23",
			"100%", "%E2%82", "%ED%A0%80é%41", "%C0%AF%zz",
		} {
			p.enter(t, text)
			p.do(t, chromedp.Click(chromedp.CSS("#encode")))
			p.check(t, `["URIComponent", "URI", "URLSearchParams"].map(result)`,
				`[encodeURIComponent, encodeURI, s => new URLSearchParams([["", s]]).toString().slice(1)].map(attempt)`)
			p.do(t, chromedp.Click(chromedp.CSS("#decode")))
			p.check(t, `["URIComponent", "URI", "URLSearchParams"].map(result)`,
				`[decodeURIComponent, decodeURI, s => new URLSearchParams("k=" + s.replaceAll("&", "%26").replaceAll("é", "%C3%A9")).get("k")].map(attempt)`)
		}
		p.enter(t, "https://shop.example/s?b=1&q=th%C3%A9+vert&&b&off=5%;x#top=1")
		p.check(t, `texts("#parts code:not(.error code)").slice(1, -2)`, `[...new URL($("#text").value).searchParams].flat()`)
	})

	t.Run("peels each value", func(t *testing.T) {
		p.enter(t, "?q=a%2520b&next=https%253A%252F%252Fshop.example%252Fcart%253Fid%253D7&p=100%25face#access_token=a%2Fb")
		p.check(t, `[texts("#parts .value > code"), texts(".layers"), all("section").filter(s => !s.hidden)[0].id]`,
			`[["a%20b", "a b", "https%3A%2F%2Fshop.example%2Fcart%3Fid%3D7", "https://shop.example/cart?id=7", "7", "100%face", "a/b"], ["encoded twice", "encoded twice"], "parts"]`)
		p.check(t, `[await copy(all("#parts button")[0]), await copy(all("#parts button")[1])]`, `[["Copied", "a%20b"], ["Copied", "a b"]]`)
	})

	t.Run("guesses no layer and no URL", func(t *testing.T) {
		p.enter(t, "state=%7B%22to%22%3A%22%2Ffind%2F%2522red%2522%22%7D&pw=p%2541ss&s=a%3D1%26b%3Dx%2526y&j=%7B%22to%22%3A%22%2Fo%3Fid%3D7%22%7D")
		p.check(t, `[texts("#parts .value > code"), await copy($("#parts button"))]`,
			`[[...new URLSearchParams($("#text").value).values()], ["Copied", '{"to":"/find/%22red%22"}']]`)
		p.enter(t, "q=th%25C3%25A9%2Bvert")
		p.check(t, `texts("#parts .value > code")`, `["th%C3%A9+vert", "thé vert"]`)
		for _, text := range []string{`{"to":"/orders?id=7","csrf":"abc"}`, "Is it 100%25? yes"} {
			p.enter(t, text)
			p.check(t, `[texts("#parts"), result("URIComponent")]`, `[[], attempt(decodeURIComponent)]`)
		}
	})

	t.Run("names what each button copies", func(t *testing.T) {
		p.enter(t, "/a?q=%2520")
		p.check(t, `all("button").map(b => b.ariaLabel)`, `['Copy the path segment "a"', 'Copy the value of "q"',
			'Copy the value of "q", decoded again (encoded twice)', "Copy the result of decodeURIComponent"]`)
		p.enter(t, "a%E2%80%8Db")
		p.check(t, `["#results", "#characters"].map(s => $(s + " .unseen").dataset.label)`, `["U+200D", "U+200D"]`)
	})

	t.Run("shows and copies values as they are", func(t *testing.T) {
		p.enter(t, "user=CORP%5Cjan&json=%7B%22a%22%3A%22%5C%22%22%7D&love=%E2%9D%A4%EF%B8%8F")
		p.check(t, `[texts("#parts .value > code"), all("#parts .unseen").length]`, `[["CORP\\jan", '{"a":"\\""}', "❤\ufe0f"], 0]`)
		p.check(t, `await copy($("#parts button"))`, `["Copied", "CORP\\jan"]`)

		p.enter(t, "f=invoice%E2%80%AEfdp.exe%0A%1B")
		p.check(t, `await copy($("#parts button"))`, `["Copied", "invoice\u202efdp.exe\n\x1b"]`)
		p.check(t, `all("#parts .value > code, #results .value > code").map(e => [leftOf(e, "fdp") < leftOf(e, "exe"),
			[...e.querySelectorAll(".unseen")].map(box => getComputedStyle(box, "::before").content).join()])`,
			`Array(2).fill([true, '"U+202E","U+000A","U+001B"'])`)
	})

	t.Run("says each thing once", func(t *testing.T) {
		p.enter(t, "q="+strings.Repeat("x", 100)+"\n😀%FF")
		p.check(t, `[texts(".error mark"), texts(".error p"), all("#results .row").map(r => r.querySelectorAll("b").length), texts("#results .rejected").length]`,
			`[["%FF"], ['At line 2, column 2: "%FF" is not valid UTF-8. If a character was cut short, restore its missing bytes or delete these bytes. '
				+ 'If the text is in another charset, choose that charset.'], [4, 1], 1]`)
	})

	t.Run("errors come before the parts and say how to fix them", func(t *testing.T) {
		p.enter(t, "a=5%&b=6%&c=caf%E9")
		p.check(t, `[all("section").filter(s => !s.hidden).map(s => s.id).slice(0, 3), texts(".error p").map(s => [s.includes("%25"), s.includes("more like it")])]`,
			`[["readings", "errors", "parts"], [[true, true], [false, false]]]`)
		p.screenshot(t, "errors")
	})

	t.Run("offers the readings once", func(t *testing.T) {
		p.enter(t, strings.Repeat("k=%83J%83%81%83%89&", 200))
		p.check(t, `[texts(".reading button").filter(s => s == "Shift_JIS").length, all("button").length < 230]`, `[1, true]`)
		for _, text := range []string{"q=%2583J%2583%2581%2583%2589", "%83J%83%81%83%89=1", "%83J%83%81%83%89"} {
			p.enter(t, text)
			p.check(t, `[texts(".reading code")[0], texts(".reading button")[0]]`, `["カメラ", "Shift_JIS"]`)
		}
	})

	t.Run("a picked charset is evident, and can be undone", func(t *testing.T) {
		p.do(t, chromedp.Click(chromedp.CSS(".reading button")))
		p.check(t, `[result("component, in Shift_JIS"), texts("mark"), $("#charset").selectedOptions[0].parentNode.label, texts(".reading button").includes("GBK")]`,
			`["カメラ", [], "Japanese", true]`)

		p.do(t, chromedp.Click(chromedp.CSS("#encode")))
		p.check(t, `$("#charset").value = "Shift_JIS", $("#charset").dispatchEvent(new Event("input", {bubbles: true}))`, "true")
		p.enter(t, "カメラ")
		p.check(t, `[result("component, in Shift_JIS"), /encodeURI|URLSearch/.test($("#results").textContent), texts("#characters td").slice(0, 3), texts("#bytes")]`,
			`["%83J%83%81%83%89", false, ["カ", "83 4A", "%83J"], ["Bytes in Shift_JIS"]]`)
		p.enter(t, "é€")
		p.check(t, `texts(".error p")`,
			`['Shift_JIS cannot encode "é". It is sent as &#233;, as a browser would send it. Delete it, or choose another charset. There are more like it.']`)
		p.check(t, `$("#charset").value = "UTF-8", $("#charset").dispatchEvent(new Event("input", {bubbles: true}))`, "true")

		p.do(t, chromedp.Click(chromedp.CSS("#decode")))
		p.enter(t, "q=th%C3%A9+vert")
		p.check(t, `[texts(".reading code"), texts(".reading button")]`, `[["thé vert"], ["UTF-8"]]`)
		p.do(t, chromedp.Click(chromedp.CSS(".reading button")))
		p.check(t, `[texts("#parts .value > code"), texts("[aria-pressed=true]")]`, `[["thé vert"], ["UTF-8"]]`)
	})

	t.Run("encoding says which result is for a query value", func(t *testing.T) {
		p.do(t, chromedp.Click(chromedp.CSS("#encode")))
		p.enter(t, "A&B/2024 €")
		p.check(t, `[texts(".default code"), texts(".default small")[0].includes("query value"), all("#results b").every(b => b.nextSibling.textContent.startsWith("for "))]`,
			`[[attempt(encodeURIComponent)], true, true]`)
		p.screenshot(t, "encode")
		p.enter(t, "1+1=2")
		p.check(t, `[texts("#parts"), texts("#findings"), texts("#results b").slice(0, 2)]`, `[[], [], ["encodeURIComponent", "URLSearchParams"]]`)
	})

	t.Run("long text", func(t *testing.T) {
		p.enter(t, strings.Repeat("Zm9v+mFy", 2500)+"=1")
		for _, direction := range []string{"#encode", "#decode"} {
			p.do(t, chromedp.Click(chromedp.CSS(direction)))
			p.check(t, `all(".row").every(row => row.offsetHeight < 300) && document.body.offsetHeight < 2000`, "true")
		}
		p.check(t, `$("#text").value = "a".repeat(2**20 + 1), $("#text").dispatchEvent(new Event("input", {bubbles: true})), $("#text").value = "",
			[$("#status").textContent, texts("section")]`, `["Sorry, the text is over 1 MB, which is too long to explain.", []]`)
	})

	t.Run("a URL may contain spaces", func(t *testing.T) {
		p.enter(t, "https://h/s?q=error 404")
		p.check(t, `[texts("#parts .value > code"), texts("#findings")]`, `[["s", "error 404"], []]`)
	})

	t.Run("one URL at a time", func(t *testing.T) {
		p.enter(t, "https://a.example/s?q=1\nhttps://b.example/t?r=2")
		p.check(t, `[texts("#parts"), texts("#errors p")[0].includes("one URL at a time")]`, `[[], true]`)
		p.enter(t, "https://a.example/s?q=1\n2")
		p.check(t, `[texts("#parts .value > code"), texts("#findings p")[0].includes("line break was removed")]`, `[["s", "12"], true]`)
	})

	t.Run("nothing moves under a double click", func(t *testing.T) {
		const places = `all(".reading button").map(b => [b.textContent, b.getBoundingClientRect()])`
		p.enter(t, "name=%83J%83%81%83%89")
		p.check(t, `window.before = JSON.stringify(`+places+`), texts(".reading button")[0]`, `"Shift_JIS"`)
		at := must(chromedp.Run(p.ctx, chromedp.Evaluate[[]float64](`(r => [r.x + 9, r.y + 9])(document.querySelector(".reading button").getBoundingClientRect())`)))
		p.do(t, chromedp.MouseClickXY(at[0], at[1]), chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
		p.check(t, `[$("#charset").value, texts("[aria-pressed=true]"), texts("#parts .value > code"), JSON.stringify(`+places+`)]`,
			`["Shift_JIS", ["Shift_JIS"], ["カメラ"], window.before]`)
	})

	t.Run("encoding starts in UTF-8", func(t *testing.T) {
		p.do(t, chromedp.Click(chromedp.CSS("#encode")))
		p.enter(t, "€")
		p.check(t, `[$("#charset").value, result("URIComponent")]`, `["UTF-8", attempt(encodeURIComponent)]`)
		p.do(t, chromedp.Click(chromedp.CSS("#decode")))
		p.check(t, `$("#charset").value`, `"Shift_JIS"`)
		p.check(t, `$("#charset").value = "UTF-8", $("#charset").dispatchEvent(new Event("input", {bubbles: true}))`, "true")
	})

	t.Run("every reading is in sight", func(t *testing.T) {
		p.do(t, chromedp.EmulateViewport(880, 700))
		p.enter(t, "q=%EF%F0%E8%E2%E5%F2")
		p.check(t, `scrollTo(0, 0), [texts(".reading code").includes("привет"), all(".reading").length, all(".reading code").every(e => {
			const r = e.getBoundingClientRect(); return document.elementFromPoint(r.x + 2, r.bottom - 2) == e })]`, `[true, 14, true]`)
		p.screenshot(t, "readings")
	})

	t.Run("long readings show what differs", func(t *testing.T) {
		p.enter(t, strings.Repeat("a", 250)+"caf%E9")
		p.check(t, `[texts(".reading code").some(s => s.endsWith("café")), new Set(texts(".reading code")).size]`, `[true, all(".reading").length]`)
	})

	t.Run("says how many characters are left out", func(t *testing.T) {
		var text string
		for c := range rune(1234) {
			text += fmt.Sprintf("%%%X%%%X%%%X", 0xE5, 0x80+c/64, 0x80+c%64)
		}
		p.enter(t, text)
		p.check(t, `[all("#characters tbody tr").length, texts("#characters .omitted")]`, `[1000, ["234 more characters are not shown."]]`)
	})

	t.Run("a copy that works clears the failure of another", func(t *testing.T) {
		p.enter(t, "a=1&b=2")
		p.check(t, `navigator.clipboard.writeText = () => Promise.reject(), [(await copy(all("#parts button")[0]))[0], $("#status").textContent.includes("did not allow")]`, `["Failed", true]`)
		p.check(t, `delete navigator.clipboard.writeText, [await copy(all("#parts button")[1]), $("#status").textContent]`, `[["Copied", "2"], ""]`)
	})

	t.Run("input stays text", func(t *testing.T) {
		p.enter(t, `<i>x</i>=<img/src=x>%3Ci%3E%zz<i>.`)
		p.check(t, `[all("i, img").length, texts("#parts code")[0]]`, `[0, "<i>x</i>"]`)
	})

	t.Run("fits a phone, in light and dark", func(t *testing.T) {
		p.enter(t, "https://shop.example/s?q=th%C3%A9+vert&next=%252Fcart%253Fid%253D7&file=invoice%E2%80%AEfdp.exe")
		for scheme, background := range map[string]string{"light": `"rgb(255, 255, 255)"`, "dark": `"rgb(22, 24, 29)"`} {
			must(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
				Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
			}))
			for device, width := range map[string]int64{"phone": 340, "desktop": 880} {
				p.do(t, chromedp.EmulateViewport(width, 700))
				p.check(t, `[document.documentElement.scrollWidth <= innerWidth, getComputedStyle(document.body).backgroundColor]`, "[true, "+background+"]")
				p.check(t, `all("button").every(b => b.offsetHeight >= 44 && b.offsetWidth >= 44)`, "true")
				p.screenshot(t, device+"-"+scheme)
			}
		}
	})

	t.Run("nothing leaves", func(t *testing.T) {
		p.check(t, `[location.href, history.state, localStorage.length, sessionStorage.length, document.cookie, await indexedDB.databases()]`,
			`["`+url+`", null, 0, 0, "", []]`)
		p.mu.Lock()
		if len(p.requests) != 1 || p.requests[0] != url {
			t.Errorf("requests: %q, want only the page", p.requests)
		}
		p.mu.Unlock()
		// The policy blocks even the page's own address, and markup from a string.
		p.check(t, `await fetch(location.href).then(() => "sent", () => "blocked")`, `"blocked"`)
		p.check(t, `attempt(s => $("#status").innerHTML = s)`, `""`)
	})
}

// staticFile writes the page to disk, and returns its URL.
func staticFile(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "site")
	if err := playground(t, "-out", dir).Run(); err != nil {
		t.Fatal(err)
	}
	return "file://" + filepath.Join(dir, "index.html")
}

func TestStaticFile(t *testing.T) {
	p := open(t, staticFile(t))
	p.enter(t, "é &")
	p.check(t, `result("URIComponent")`, `"%C3%A9%20%26"`)
}
