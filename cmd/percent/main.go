// Command percent encodes and decodes its arguments as URI components.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/percent/percent"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 || os.Args[1] != "encode" && os.Args[1] != "decode" {
		log.Print("usage: percent encode|decode text ...")
		os.Exit(2)
	}
	for _, text := range os.Args[2:] {
		var err error
		if os.Args[1] == "encode" {
			text = percent.EncodeURIComponent(text)
		} else if text, err = percent.DecodeURIComponent(text); err != nil {
			log.Fatal(err)
		}
		fmt.Println(text)
	}
}
