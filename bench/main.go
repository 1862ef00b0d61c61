// Command bench times package percent beside its peers, in one run, and prints
// the ratios as Markdown tables.
//
//	go run -C bench . [-seed N] [-rounds N] [-level NAME] [-cpuprofile FILE] [all | suite ...]
//
// The default suite is codec. This program covers other peers than net/url, unusual input and
// whole programs. To compare the main functions with net/url, run go test -bench . in the module's root.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/percent/percent/internal/codec"
)

var (
	rounds      = flag.Int("rounds", 9, "timings of each call; the median counts")
	levelName   = flag.String("level", codec.Levels()[0].String(), fmt.Sprint("the kernels to use, one of ", codec.Levels()))
	traced      = flag.String("traced", "", "make the passes that the suite named instructions counts, on the inputs in `file`")
	sweepFilter = flag.String("rows", "", "run only the rows of the sweep that match `regexp`")
	cpuprofile  = flag.String("cpuprofile", "", "write a CPU profile to `file`")
)

type suite struct {
	name string
	run  func()
}

var suites = []suite{
	{"tables", tableSuite},
	{"codec", codecSuite},
	{"phrases", phraseSuite},
	{"portable", func() { portably(portableSuite) }},
	{"kernels", kernelSuite},
	{"instructions", instructionSuite},
	{"floor", floorSuite},
	{"query", querySuite},
	{"charsets", charsetSuite},
	{"params", paramsSuite},
	{"sweep", sweepSuite},
	{"node", nodeSuite},
	{"command", commandSuite},
	{"scaling", scalingSuite},
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if *traced != "" {
		runTraced(*traced)
		return
	}
	level := slices.IndexFunc(codec.Levels(), func(l codec.Level) bool { return strings.EqualFold(l.String(), *levelName) })
	if level < 0 {
		log.Fatalf("unknown level %q: want one of %v", *levelName, codec.Levels())
	}
	codec.SetLevel(codec.Levels()[level])

	var chosen []suite
	switch {
	case flag.NArg() == 0:
		chosen = []suite{{"codec", codecSuite}}
	case flag.Arg(0) == "all":
		chosen = suites
	}
	for _, name := range slices.DeleteFunc(flag.Args(), func(name string) bool { return name == "all" }) {
		i := slices.IndexFunc(suites, func(s suite) bool { return s.name == name })
		if i < 0 {
			var names []string
			for _, s := range suites {
				names = append(names, s.name)
			}
			log.Fatalf("unknown suite %q: want any of %v", name, names)
		}
		chosen = append(chosen, suites[i])
	}
	if *cpuprofile != "" {
		f := must(os.Create(*cpuprofile))
		if err := pprof.StartCPUProfile(f); err != nil {
			log.Fatal(err)
		}
		defer pprof.StopCPUProfile()
	}
	for _, s := range chosen {
		fmt.Printf("### %s\n\n", s.name)
		s.run()
		fmt.Println()
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
