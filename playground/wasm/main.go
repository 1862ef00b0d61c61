//go:build js && wasm

// Command wasm gives the page's script the library.
package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/tools/inspect"
)

func main() {
	// percentView(text, decode, charset) returns an inspect.Page as JSON.
	js.Global().Set("percentView", js.FuncOf(func(_ js.Value, args []js.Value) any {
		c, err := percent.LookupCharset(args[2].String())
		if err != nil {
			panic(err) // the page offers only the library's own names
		}
		direction := inspect.Encoding
		if args[1].Bool() {
			direction = inspect.Decoding
		}
		view, err := json.Marshal(inspect.NewPage(args[0].String(), direction, c))
		if err != nil {
			panic(err)
		}
		return string(view)
	}))
	select {}
}
