// Command asm generates the amd64 kernels of package codec, and the tables of
// its arm64 kernels. ../kernel.go says what each kernel does.
package main

import (
	"log"
	"os"
	"strings"

	b "github.com/mmcloughlin/avo/build"
)

const constraint = "!purego && !race && !msan && !asan"

func main() {
	// The kernels take their signatures and field offsets from the package,
	// and -out is relative to it.
	if err := os.Chdir(".."); err != nil {
		log.Fatal(err)
	}
	b.Package(".")
	b.ConstraintExpr(strings.ReplaceAll(constraint, " && ", ","))
	spanAVX2()
	escapedLenAVX2()
	escapeAVX2()
	scanAVX2()
	unescapeAVX2()
	validAVX2()
	cutAVX2()

	spanAVX512()
	escapedLenAVX512()
	escapeAVX512()
	scanAVX512()
	unescapeAVX512()
	validAVX512()
	b.Generate()

	if err := os.WriteFile("neon_tables_arm64.s", neonTables(), 0o666); err != nil {
		log.Fatal(err)
	}
}
