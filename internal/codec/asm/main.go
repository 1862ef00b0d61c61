// Command asm generates the AVX2 kernels of package codec.
// The declarations in ../vector_amd64.go say what each one does.
package main

import (
	"log"
	"os"

	b "github.com/mmcloughlin/avo/build"
)

func main() {
	// The kernels take their signatures and field offsets from the package,
	// and -out is relative to it.
	if err := os.Chdir(".."); err != nil {
		log.Fatal(err)
	}
	b.Package(".")
	b.ConstraintExpr("!purego")
	span()
	count()
	escape()
	unescape()
	valid()
	cut()
	b.Generate()
}
