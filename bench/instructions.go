package main

import (
	"bufio"
	"bytes"
	"log"
	"math"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/codec"
	"github.com/percent/percent/internal/workload"
)

// This file counts the instructions that arm64 executes, under qemu, for
// machines that cannot time arm64. A count is not a time: it knows nothing of
// mispredicted branches, caches or the garbage collector.

// tracedSize is how much of each workload is counted. qemu prints a line for each instruction.
const tracedSize = 4 << 10

// instructionSuite runs runTraced on arm64, and divides net/url's counts by ours.
func instructionSuite() {
	dir := must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(dir)
	exe, inputFile := filepath.Join(dir, "bench"), filepath.Join(dir, "inputs")
	build := exec.Command("go", "build", "-o", exe)
	build.Env, build.Stderr = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0"), os.Stderr
	must(0, build.Run())

	// The workloads are made here, since making them under the trace would take minutes.
	var workloads []string
	for _, class := range classes {
		for _, k := range class.kinds {
			var inputs []string
			for src, size := workload.NewSource(), 0; size < tracedSize; {
				s := k.next(src)
				if len(s) > 8<<10 {
					s = strings.ToValidUTF8(s[:8<<10], "")
				}
				inputs, size = append(inputs, s), size+len(s)
			}
			workloads = append(workloads, strings.Join(inputs, "\t"))
		}
	}
	must(0, os.WriteFile(inputFile, []byte(strings.Join(workloads, "\n")), 0o666))
	counts := countBetweenMarks(exe, "-traced", inputFile)

	newTable("net/url's instructions over ours", "encode", "decode", "encode, portable", "decode, portable")
	for _, class := range classes {
		var logs [4]float64
		for _, k := range class.kinds {
			cells := []string{k.name}
			for i, ours := range counts[2:6] {
				ratio := float64(counts[i%2]) / float64(ours)
				cells, logs[i] = append(cells, ratioText(ratio)), logs[i]+math.Log(ratio)
			}
			printRow(cells...)
			counts = counts[6:]
		}
		printRow(append([]string{"**" + class.name + "**"}, workload.Map(logs[:], func(sum float64) string {
			return "**" + ratioText(math.Exp(sum/float64(len(class.kinds)))) + "**"
		})...)...)
	}
}

// countBetweenMarks runs a program under qemu, and returns how many instructions
// its main thread executes between each call of startCount and of stopCount.
func countBetweenMarks(program ...string) (counts []int) {
	singleStep := "-singlestep"
	if help, _ := exec.Command("qemu-aarch64", "-h").Output(); bytes.Contains(help, []byte("-one-insn-per-tb")) {
		singleStep = "-one-insn-per-tb"
	}
	cmd := exec.Command("qemu-aarch64", append([]string{singleStep, "-d", "exec,nochain"}, program...)...)
	cmd.Env = append(os.Environ(), "GODEBUG=asyncpreemptoff=1")
	trace := bufio.NewScanner(must(cmd.StderrPipe()))
	must(0, cmd.Start())
	n, counting := 0, false
	for trace.Scan() {
		switch line := trace.Bytes(); {
		case !bytes.HasPrefix(line, []byte("Trace 0:")):
		case bytes.HasSuffix(line, []byte("main.startCount")):
			n, counting = 0, true
		case bytes.HasSuffix(line, []byte("main.stopCount")) && counting:
			counts, counting = append(counts, n), false
		default:
			n++
		}
	}
	if err := cmd.Wait(); err != nil {
		log.Fatal("qemu-aarch64: ", err)
	}
	return counts
}

//go:noinline
func startCount() {}

//go:noinline
func stopCount() {}

// The main goroutine stays on the first thread only if it is locked during start-up.
func init() {
	if len(os.Args) > 1 && os.Args[1] == "-traced" {
		runtime.LockOSThread()
	}
}

// runTraced makes six marked passes over each workload of a file: encoding and
// decoding with net/url, with the fastest kernels, and with the portable ones.
func runTraced(file string) {
	debug.SetGCPercent(-1)
	count := func(inputs []string, f func(string) int) {
		p := each(inputs, f)
		p() // the first allocations of a size cost more
		startCount()
		p()
		stopCount()
	}
	for line := range strings.SplitSeq(string(must(os.ReadFile(file))), "\n") {
		text := strings.Split(line, "\t")
		escaped := workload.Map(text, percent.EncodeURIComponent)
		count(text, length(url.QueryEscape))
		count(escaped, orError(url.QueryUnescape))
		for _, level := range []codec.Level{codec.Levels()[0], codec.Portable} {
			codec.SetLevel(level)
			count(text, length(percent.EncodeURIComponent))
			count(escaped, orError(percent.DecodeURIComponent))
		}
	}
}
