// Command playground builds a page that shows what percent-encoding does to a
// string, and serves it on loopback. Run it in a checkout:
//
//	go run ./playground [-port N] [-out DIR]
//
// The page is one file that contains its script, its style and the library as
// WebAssembly, so that its Content-Security-Policy can forbid every request.
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/percent/percent/internal/tools/inspect"
)

var (
	//go:embed page/index.html
	pageHTML string
	//go:embed page/style.css
	pageCSS string
	//go:embed page/script.js
	pageJS string
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("playground: ")
	port := flag.Int("port", 0, "serve on this loopback `port`, rather than any free one")
	out := flag.String("out", "", "write the page to `dir`/index.html, rather than serve it")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	page, err := buildPage()
	if err == nil && *out != "" {
		err = write(page, *out)
	} else if err == nil {
		err = serve(page, *port)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func write(page []byte, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "index.html"), page, 0o666)
}

func serve(page []byte, port int) error {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return err
	}
	fmt.Printf("Open http://%s/\n", listener.Addr())
	http.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		// The page contains its own policy, but this one rule works only as a header.
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'")
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Write(page)
	})
	return http.Serve(listener, nil)
}

func buildPage() ([]byte, error) {
	wasm, loader, err := buildWasm()
	if err != nil {
		return nil, fmt.Errorf("building the WebAssembly, which needs Go and a checkout: %w", err)
	}
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	zip.Write(wasm) // a Buffer cannot fail
	zip.Close()

	// A browser hashes the text after it has turned any CRLF into LF.
	script, style := strings.ReplaceAll(string(loader)+pageJS, "\r\n", "\n"), strings.ReplaceAll(pageCSS, "\r\n", "\n")
	var page bytes.Buffer
	err = template.Must(template.New("").Parse(pageHTML)).Execute(&page, struct {
		Policy, Style, Script, Wasm string
		Languages                   []inspect.Language
	}{
		"default-src 'none'; script-src " + hash(script) + " 'wasm-unsafe-eval'; style-src " + hash(style) +
			"; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
		style, script, base64.StdEncoding.EncodeToString(packed.Bytes()), inspect.Languages,
	})
	return page.Bytes(), err
}

func hash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// buildWasm returns the program, and the loader of the toolchain that built it.
func buildWasm() (wasm, loader []byte, err error) {
	dir, err := os.MkdirTemp("", "playground")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "main.wasm")
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s", "-o", file, "github.com/percent/percent/playground/wasm")
	build.Env, build.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := build.Run(); err != nil {
		return nil, nil, err
	}
	if wasm, err = os.ReadFile(file); err != nil {
		return nil, nil, err
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, nil, err
	}
	loader, err = os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	return wasm, loader, err
}
