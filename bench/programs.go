package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/percent/percent"

	"github.com/percent/percent/internal/workload"
)

// nodeTimer prints the median time of a call of a function, as timePass measures it.
const nodeTimer = `
const {inputs, rounds} = JSON.parse(require("fs").readFileSync(0, "utf8"));
const f = eval(process.argv[1]), times = [];
let sink = 0;
for (let round = -3; round < rounds; round++) { // the first three warm up
	let calls = 0;
	const start = performance.now();
	for (; performance.now() - start < 20; calls += inputs.length) for (const s of inputs) sink += f(s).length;
	if (round >= 0) times.push((performance.now() - start) * 1e6 / calls);
}
console.log(times.sort((a, b) => a - b)[rounds >> 1]);
`

func againstNode(inputs []string, ours func(string) int, js string) result {
	cmd := exec.Command("node", "-e", nodeTimer, js)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(must(json.Marshal(struct {
		Inputs []string `json:"inputs"`
		Rounds int      `json:"rounds"`
	}{inputs, *rounds}))), os.Stderr
	var r result
	if err := json.Unmarshal(must(cmd.Output()), &r.peer); err != nil {
		log.Fatal(err)
	}
	r.ours = median(workload.Map(make([]int, *rounds), func(int) float64 { return timePass(each(inputs, ours)) }))
	return r
}

func nodeSuite() {
	t := newTable("workload", "encodeURIComponent", "decodeURIComponent", "escape", "unescape")
	for _, class := range classes {
		for _, k := range class.kinds {
			text := workload.Make(k.next)
			t.row(k.name,
				againstNode(text, length(percent.EncodeURIComponent), "encodeURIComponent"),
				againstNode(workload.Map(text, percent.EncodeURIComponent), orError(percent.DecodeURIComponent), "decodeURIComponent"),
				againstNode(text, orError(percent.LegacyEscape), "escape"),
				againstNode(workload.Map(text, func(s string) string { return must(percent.LegacyEscape(s)) }), orError(percent.LegacyUnescape), "unescape"))
		}
	}
	fmt.Println()
	t = newTable("parameters", "ParseQuery : new URLSearchParams", "and then Encode : toString")
	for _, n := range []int{4, 12, 200} {
		queries := workload.Make(func(s workload.Source) string { return s.Query(n) })
		t.row(fmt.Sprint(n),
			againstNode(queries, func(q string) int { return len(must(percent.ParseQuery(q))) }, "q => [new URLSearchParams(q).size]"),
			againstNode(queries, func(q string) int { return len(must(percent.ParseQuery(q)).Encode()) }, "q => new URLSearchParams(q).toString()"))
	}
}

// commandSuite times whole processes on a million lines, from a file to a file.
func commandSuite() {
	dir := must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(dir)
	exe, input := filepath.Join(dir, "percent"), filepath.Join(dir, "lines")
	must(exec.Command("go", "build", "-C", "..", "-o", exe, "./cmd/percent").Output())
	src := workload.NewSource()
	lines := workload.Map(make([]int, 1e6), func(int) string { return classes[0].kinds[src.IntN(3)].next(src) + "\n" })
	if err := os.WriteFile(input, []byte(strings.Join(lines, "")), 0o666); err != nil {
		log.Fatal(err)
	}
	logFile := filepath.Join(dir, "log")
	lines = workload.Map(lines, func(line string) string {
		return fmt.Sprintf(`203.0.113.7 - - [02/Jan/2027:10:00:00 +0000] "GET /s?page=2&q=%s HTTP/1.1" 200 512 "-" "Mozilla/5.0"`+"\n",
			percent.FormEncode(strings.TrimSpace(line)))
	})
	must(0, os.WriteFile(logFile, []byte(strings.Join(lines, "")), 0o666))

	newTable("command", "time")
	for _, c := range [][]string{
		{"percent query -get, on an access log", logFile, exe, "query", "-get", "q"},
		{"percent encode", input, exe, "encode"},
		{"jq -Rr @uri", input, "jq", "-Rr", "@uri"},
		{"Python's urllib.parse.quote", input, "python3", "-c",
			"import sys, urllib.parse as p\nsys.stdout.writelines(p.quote(l[:-1], safe='') + '\\n' for l in sys.stdin.buffer)"},
	} {
		printRow(c[0], duration(median(workload.Map(make([]int, 3), func(int) float64 {
			in, out := must(os.Open(c[1])), must(os.Create(filepath.Join(dir, "out")))
			defer in.Close()
			defer out.Close()
			cmd := exec.Command(c[2], c[3:]...)
			cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, os.Stderr
			ns, _ := once(func() { must(0, cmd.Run()) })
			return ns
		}))))
	}
}
