package main_test

import (
	"bufio"
	"bytes"
	"debug/buildinfo"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "percent")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "percent.exe")
	if out, err := exec.Command("go", "build", "-o", binary).CombinedOutput(); err != nil {
		log.Fatalf("%v\n%s", err, out)
	}
	m.Run()
}

type outcome struct {
	Stdout, Stderr string
	Status         int
}

func run(stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	cmd := exec.Command(binary, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	cmd.Run()
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func TestCommand(t *testing.T) {
	long := strings.Repeat("é", 200_000)
	for _, c := range []struct{ args, stdin, stdout, message string }{
		{"encode|A&B/2024 €||-", "ignored", "A%26B%2F2024%20%E2%82%AC\n\n-\n", ""},
		{"decode|A%26B%2F2024%20%E2%82%AC+%1B", "", "A&B/2024 €+\x1b\n", ""},
		{"encode|-mode|uri|a/ (?~", "", "a/%20(?~\n", ""},
		{"encode|a/ (?~|-mode=FORM|b c", "", "a%2F+%28%3F%7E\nb+c\n", ""},
		{"encode|--mode|rfc3986|a/ (?~", "", "a%2F%20%28%3F~\n", ""},
		{"encode|-mode|path|a/ (?~|--|-mode|--", "", "a/%20%28%3F~\n-mode\n--\n", ""},
		{"encode|-charset|GBK|绿茶", "", "%C2%CC%B2%E8\n", ""},
		{"decode|-charset|sjis|%83J", "", "カ\n", ""},

		{"decode|-charset|sjis|テスト%83J|\x83J", "", "テストカ\nカ\n", ""},
		{"decode|-charset|sjis|テ%83", "", "\n", `line 1, column 2: invalid text "%83": not valid Shift_JIS; check the charset of the input`},
		{"decode|-charset|sjis|aé|¥100", "", "aé\n¥100\n", ""},
		{"decode|-charset|iso-2022-jp|%1B%24B%24%22%1B%28Bい", "", "あい\n", ""},
		{"decode|-lenient|5%+%41|%FF", "", "5%+A\n\uFFFD\n", `line 2, column 1: invalid text "%FF": not valid UTF-8; check the charset of the input`},
		{"decode|-lenient|-whole", "5%\n%41", "5%\nA", ""},
		{"encode|-charset|utf-16le|é", "", "%C3%A9\n", ""},

		{"query|-get|q", accessLog, "a b\nCORP\\jan\ntwo\\nlines\n\né\n", ""},
		{"query|-get|q|-json", accessLog, `"a b"` + "\n" + `"CORP\\jan"` + "\n" + `"two\nlines"` + "\n" + `""` + "\n" + `"é"` + "\n", ""},
		{"query|-get|q|x=%FF&q=1|q=%FE", "", "1\n\uFFFD\n", `line 2, column 3: invalid text "%FE": not valid UTF-8; check the charset of the input`},
		{"query|-get|q", `{"uri":"/none","referer":"https://ref.example/?q=1"}`, "",
			"line 1, column 1: " + unreadable},
		{"query|-get|q", "/s?q=tea 12ms\n/s?q=milk\n", "milk\n", "line 1, column 1: the line seems to contain several fields of a log" + cutAdvice},
		{"query|-get|q|/s?q=tea 12ms", "", "tea 12ms\n", ""},
		{"query|-get|q|/s?q=1\nhttps://b.example/t?r=2", "", "", "line 1, column 1: the text contains more than one URL; enter one URL at a time"},
		{"query|-get||-charset|gbk|a=1&=%B2%E8", "", "茶\n", ""},
		{"query|-json", strings.SplitAfter(accessLog, "\n")[0], `[["page","2"],["q","a b"]]` + "\n", ""},

		{"repair", " https://h\\a b\r\n\n5%\n", "https://h/a%20b\n\n5%25\n", ""},
		{"normalize|/%7eann/caf%c3%a9", "", "/~ann/caf%C3%A9\n", ""},
		{"display|/%C5%BE%1B%E2%80%AE", "", "/ž%1B%E2%80%AE\n", ""},
		{"redact|-keep|a, b|https://u:p@h/?a=1&b=2&c=3&d=4|-keep|d", "", "https://xxxxx@h/?a=1&b=2&c=xxxxx&d=4\n", ""},

		{"query|-json|-charset|gbk|/é?q=中文&r=%D6%D0", "", `[["q","中文"],["r","中"]]` + "\n", ""},
		{"query|-json|a/b=1&next=/x?y=%E3%85%A4", "", `[["a/b","1"],["next","/x?y=\u3164"]]` + "\n", ""},

		{"encode", "", "", ""},
		{"encode", "a b\r\n\r\n\nc\rd\xff", "a%20b\n\n\nc\nd%FF\n", ""},
		{"encode", "a\r\rb\r", "a\n\nb\n", ""},
		{"encode", "\xef\xbb\xbfé\xff\n", "%C3%A9%FF\n", ""},
		{"encode", "\xff\xfe\xe9\x00\r\x00\n\x00b\x00", "%C3%A9\nb\n", ""},
		{"encode", "\xfe\xff\x00\xe9", "%C3%A9\n", ""},
		{"encode", long + "\n", strings.Repeat("%C3%A9", 200_000) + "\n", ""},

		{"decode", "a\néé%zz\n%62\n", "a\n\nb\n", `line 2, column 3: bad escape "%zz": % must be followed by two hex digits; write a percent sign as %25`},
		{"decode|-mode|form|ok|a+%FF", "", "ok\na \uFFFD\n", `line 2, column 3: invalid text "%FF": not valid UTF-8; check the charset of the input`},
		{"encode|-charset|latin1|é日", "", "%E9%26%2326085%3B\n", `line 1, column 2: character not in the charset "日": windows-1252 cannot encode it; remove it, or use another charset`},

		{"encode|-whole", "\xef\xbb\xbfa\r\n", "%EF%BB%BFa%0D%0A", ""},
		{"decode|-whole", "%FF\n", "\xff\n", ""},
		{"decode|-whole", long + "\n\n" + long + "%4", long + "\n\n" + long, `line 3, column 200001: bad escape "%4": % must be followed by two hex digits; write a percent sign as %25`},
		{"decode|-whole", strings.Repeat("a", 510) + "%4z", strings.Repeat("a", 510), `line 1, column 511: bad escape "%4z": % must be followed by two hex digits; write a percent sign as %25`},
		{"encode|-whole|-charset|gbk", "茶\n", "%B2%E8%0A", ""},
		{"decode|-whole|-charset|gbk", "a\nb%B2", "", `line 2, column 2: invalid text "%B2": not valid GBK; check the charset of the input`},

		{"query|-json|https://h/p?b=1&a=x+y&b#c=2|?a=1|a=1|/p|next=/a?b#c|h.example/a=b?c ", "",
			`[["b","1"],["a","x y"],["b",""]]` + "\n" + `[["a","1"]]` + "\n" + `[["a","1"]]` + "\n[]\n" + `[["next","/a?b#c"]]` + "\n" + `[["c",""]]` + "\n", ""},
		{"query|-json|-charset|gbk", "q=%B2%E8\r\n", `[["q","茶"]]` + "\n", ""},
		{"query|-json|a=%1B%7F%C2%9B%E2%80%AE%F3%A0%80%81<", "", `[["a","\u001b\u007f\u009b\u202e\udb40\udc01<"]]` + "\n", ""},
		{"query|名前です=%1B[2J%0A\\&e%CC%81=1&bare|=x", "", "NAME      VALUE\n名前です  \\x1b[2J\\n\\\\\ne\u0301         1\nbare\n\nNAME  VALUE\n      x\n", ""},
		{"query|" + long[:100] + "=1&a=2", "", "NAME  VALUE\n" + long[:100] + "  1\na     2\n", ""},
		{"query|-json|/é?a=%FF", "", "[[\"a\",\"\uFFFD\"]]\n", `line 1, column 6: invalid text "%FF": not valid UTF-8; check the charset of the input`},
		{"query|-get|z", strings.Repeat("a&", 20000) + "z=1", "1\n", ""},

		{"explain|a €\x1b|é%2520+", "", explained, ""},
		{"explain|-charset|sjis|?q=%2583J&n=%252F%253Fa%253D1", "", explainedURL, ""},
		{"explain", strings.Repeat("a", 1<<20+1), "", "line 1, column 1: the text is over 1 MB, which is too long to explain; use decode or query, which accept any length"},
	} {
		want := outcome{Stdout: c.stdout}
		if c.message != "" {
			want.Stderr, want.Status = "percent: "+c.message+"\n", 1
		}
		if diff := cmp.Diff(want, run(c.stdin, strings.Split(c.args, "|")...)); diff != "" {
			t.Errorf("percent %s:\n%.2000s", c.args, diff)
		}
	}
}

const (
	cutAdvice  = "; cut out the URL first, for example with awk '{print $7}', cut -f or jq -r .uri"
	unreadable = "the text is not a URL, a query or a request" + cutAdvice
)

// The version is the one that the go command recorded in the program.
func TestVersion(t *testing.T) {
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := run("", "-version"), (outcome{Stdout: "percent " + info.Main.Version + " " + runtime.Version() + "\n"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestUnreadableLogPrintsFewErrors(t *testing.T) {
	got := run(strings.Repeat("GET\t/s\tq=other\n", 5000)+"GET /s?q=tea\n", "query")
	if got.Status != 1 || got.Stdout != "NAME  VALUE\nq     tea\n" || strings.Count(got.Stderr, unreadable) != 10 ||
		!strings.HasSuffix(got.Stderr, "percent: 5000 lines have errors; only the first 10 are shown\n") {
		t.Errorf("it gives %.2000v", got)
	}
}

const explained = `text  a €\x1b

MODE       ENCODED
component  a%20%E2%82%AC%1B
uri        a%20%E2%82%AC%1B
form       a+%E2%82%AC%1B
rfc3986    a%20%E2%82%AC%1B
path       a%20%E2%82%AC%1B

CHARACTER  UTF-8     ESCAPED
space      20        %20
€          E2 82 AC  %E2%82%AC
\x1b       1B        %1B

text     é%2520+
decoded  é%20+

MODE       ENCODED
component  %C3%A9%252520%2B
uri        %C3%A9%252520+
form       %C3%A9%252520%2B
rfc3986    %C3%A9%252520%2B
path       %C3%A9%252520%2B

CHARACTER  UTF-8  ESCAPED
é          C3 A9  %C3%A9
%          25     %25
+          2B     %2B

IF THIS IS ENCODED TEXT
column 7: "+" may be a space. A form decoder reads it as a space, and decodeURIComponent does not. Write a plus sign as %2B.
`

const explainedURL = `text  ?q=%2583J&n=%252F%253Fa%253D1

PART     NAME  VALUE
query    q     %83J
  again        カ           (encoded twice)
query    n     %2F%3Fa%3D1
  again        /?a=1        (encoded twice)
  query  a     1

MODE       ENCODED
component  %3Fq%3D%252583J%26n%3D%25252F%25253Fa%25253D1
uri        ?q=%252583J&n=%25252F%25253Fa%25253D1
form       %3Fq%3D%252583J%26n%3D%25252F%25253Fa%25253D1
rfc3986    %3Fq%3D%252583J%26n%3D%25252F%25253Fa%25253D1
path       %3Fq%3D%252583J%26n%3D%25252F%25253Fa%25253D1

CHARACTER  Shift_JIS  ESCAPED
?          3F         %3F
=          3D         %3D
%          25         %25
&          26         %26
`

const accessLog = `::1 - - [02/Jan/2027:10:00:00 +0000] "GET /s?page=2&q=a+b HTTP/1.1" 200 5 "-" "curl"
::1 - - [02/Jan/2027:10:00:01 +0000] "GET /s?q=CORP%5Cjan&q=two%0Alines&q HTTP/1.1" 200 5 "-" "curl"
::1 - - [02/Jan/2027:10:00:02 +0000] "GET /logo.png HTTP/1.1" 200 5 "https://h/s?a=1&q=referrer" "curl"
::1 - - [02/Jan/2027:10:00:03 +0000] "GET /s?q=\xC3\xA9 HTTP/1.1" 200 5 "-" "curl"
`

func TestExplainOffersReadings(t *testing.T) {
	for text, want := range map[string]string{"%83J%83%81%83%89": `or +カメラ +\(Shift_JIS\)`, "q=%1B$B$%22%1B(B": `or +あ +\(ISO-2022-JP\)`} {
		if got := run("", "explain", text).Stdout; !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s is explained as\n%s", text, got)
		}
	}
}

func TestUsage(t *testing.T) {
	for args, want := range map[string]string{
		"":                      "no command",
		"escape":                `unknown command "escape"`,
		"encode a -json":        "not defined: -json",
		"explain -\x1b":         `not defined: -\x1b`,
		"encode a -mode":        "needs an argument: -mode",
		"encode -mode url":      "component, uri, form, rfc3986, path",
		"query -charset utf-7":  "Shift_JIS, EUC-JP",
		"query -charset utf-16": "cannot be decoded",
		"query -get a -get b":   "only once",
		"encode -lenient":       "not defined: -lenient",
		"decode -whole a":       "remove the text arguments",
	} {
		got := run("", strings.Fields(args)...)
		if got.Status != 2 || got.Stdout != "" || !strings.Contains(got.Stderr, want) || !strings.Contains(got.Stderr, "usage:") {
			t.Errorf("percent %q gives %+v, want status 2 and %q", args, got, want)
		}
	}
	for _, args := range []string{"help", "-h", "encode -h"} {
		if got := run("", strings.Fields(args)...); got.Status != 0 || !strings.HasPrefix(got.Stdout, "usage:") {
			t.Errorf("percent %s gives %+v", args, got)
		}
	}
}

func TestBinaryRoundTrip(t *testing.T) {
	data := make([]byte, 1<<20)
	rand.NewChaCha8([32]byte{}).Read(data)
	for _, mode := range []string{"component", "uri", "form", "rfc3986", "path"} {
		encoded := run(string(data), "encode", "-whole", "-mode", mode)
		if got := run(encoded.Stdout, "decode", "-whole", "-mode", mode); got != (outcome{Stdout: string(data)}) {
			t.Errorf("%s: the data came back changed: %s", mode, got.Stderr)
		}
	}
}

func TestAnswersBeforeInputEnds(t *testing.T) {
	for _, args := range []string{"decode", "decode -whole"} {
		cmd := exec.Command(binary, strings.Fields(args)...)
		stdin, _ := cmd.StdinPipe()
		stdout, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		hung := time.AfterFunc(time.Minute, func() { stdin.Close() })
		io.WriteString(stdin, "a%20b\n")
		if line, _ := bufio.NewReader(stdout).ReadString('\n'); !hung.Stop() || line != "a b\n" {
			t.Errorf("percent %s answered %q, or only at the end of its input", args, line)
		}
		stdin.Close()
		cmd.Wait()
	}
}

func TestFailedReadAndWrite(t *testing.T) {
	readOnly, err := os.Open(binary)
	if err != nil {
		t.Fatal(err)
	}
	defer readOnly.Close()
	dir, err := os.Open(".")
	if err != nil {
		t.Fatal(err)
	}
	defer dir.Close()
	for _, args := range []string{"encode", "query", "encode -whole", "decode -whole", "encode -whole -charset gbk"} {
		for want, cmd := range map[string]*exec.Cmd{
			"write /dev/stdout": {Stdin: strings.NewReader("a"), Stdout: readOnly},
			"read /dev/stdin":   {Stdin: dir},
		} {
			var stderr bytes.Buffer
			cmd.Path, cmd.Args, cmd.Stderr = binary, append([]string{binary}, strings.Fields(args)...), &stderr
			cmd.Run()
			if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(stderr.String(), want) {
				t.Errorf("percent %s: %v, %q, want %q", args, cmd.ProcessState, &stderr, want)
			}
		}
	}
}

func TestTerminalGetsNoControls(t *testing.T) {
	if _, err := exec.LookPath("script"); err != nil || runtime.GOOS != "linux" {
		t.Skip("needs util-linux's script for a terminal")
	}
	for _, command := range []string{`"$PERCENT" decode %1B%5B2J`, `printf %s %1B%5B2J | "$PERCENT" decode -whole`} {
		cmd := exec.Command("script", "-qec", command, os.DevNull)
		cmd.Env = append(os.Environ(), "SHELL=/bin/sh", "PERCENT="+binary)
		if out, err := cmd.Output(); strings.TrimSpace(string(out)) != `\x1b[2J` || err != nil {
			t.Errorf("%s shows %q, %v", command, out, err)
		}
	}
}

func TestTerminalGetsAnAnswerToOneCharacter(t *testing.T) {
	if _, err := exec.LookPath("script"); err != nil || runtime.GOOS != "linux" {
		t.Skip("needs util-linux's script for a terminal")
	}
	cmd := exec.Command("script", "-qec", `"$PERCENT" encode`, os.DevNull)
	cmd.Env = append(os.Environ(), "SHELL=/bin/sh", "PERCENT="+binary)
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer cmd.Wait()
	defer stdin.Close()
	hung := time.AfterFunc(time.Minute, func() { stdin.Close() })
	io.WriteString(stdin, "&\n")
	answered := false
	for lines := bufio.NewScanner(stdout); !answered && lines.Scan(); {
		answered = strings.TrimSpace(lines.Text()) == "%26"
	}
	if !hung.Stop() || !answered {
		t.Error("there was no answer before the end of the input")
	}
}
