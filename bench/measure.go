package main

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"
)

// sink keeps results alive, so that no call is optimised away.
var sink int

// A pass calls a function once on each input of a workload, and returns how many there were.
type pass func() int

func each[T any](inputs []T, f func(T) int) pass {
	return func() int {
		n := 0
		for _, in := range inputs {
			n += f(in)
		}
		sink += n
		return len(inputs)
	}
}

func length(f func(string) string) func(string) int {
	return func(s string) int { return len(f(s)) }
}

// A result is the time of one call, in nanoseconds, for percent and its peer.
type result struct{ ours, peer float64 }

func (r result) ratio() float64 { return r.peer / r.ours }

func (r result) String() string {
	return fmt.Sprintf("%sx (%s)", ratioText(r.ratio()), duration(r.ours))
}

func ratioText(r float64) string {
	if r < 0.1 {
		return fmt.Sprintf("%.1g", r)
	}
	return fmt.Sprintf("%.1f", r)
}

func duration(ns float64) string {
	switch {
	case ns < 1e3:
		return fmt.Sprintf("%.0f ns", ns)
	case ns < 1e6:
		return fmt.Sprintf("%.1f µs", ns/1e3)
	}
	return fmt.Sprintf("%.1f ms", ns/1e6)
}

// compare times two passes in turn, so that a busy machine slows both alike.
func compare(ours, peer pass) result {
	var a, b []float64
	for range *rounds {
		a, b = append(a, timePass(ours)), append(b, timePass(peer))
	}
	return result{median(a), median(b)}
}

// timePass repeats p for long enough to include its share of garbage collection.
func timePass(p pass) float64 {
	runtime.GC()
	calls, start := 0, time.Now()
	for time.Since(start) < 20*time.Millisecond {
		calls += p()
	}
	runtime.KeepAlive(sink)
	return float64(time.Since(start)) / float64(calls)
}

// once returns the time that one call of f takes, and the bytes that it allocates.
func once(f func()) (ns, bytes float64) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	f()
	ns = float64(time.Since(start))
	runtime.ReadMemStats(&after)
	return ns, float64(after.TotalAlloc - before.TotalAlloc)
}

func median(v []float64) float64 {
	slices.Sort(v)
	return v[len(v)/2]
}

// A table prints rows of results, and geometric means of runs of them.
type table struct{ pending [][]result }

func newTable(columns ...string) *table {
	printRow(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
	return new(table)
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func (t *table) row(name string, results ...result) {
	cells := []string{name}
	for _, r := range results {
		cells = append(cells, r.String())
	}
	printRow(cells...)
	t.pending = append(t.pending, results)
}

// mean prints the mean ratios of the rows since the last mean.
func (t *table) mean(name string) {
	cells := []string{"**" + name + "**"}
	for column := range t.pending[0] {
		sum := 0.0
		for _, row := range t.pending {
			sum += math.Log(row[column].ratio())
		}
		cells = append(cells, fmt.Sprintf("**%.1fx**", math.Exp(sum/float64(len(t.pending)))))
	}
	printRow(cells...)
	t.pending = nil
}
