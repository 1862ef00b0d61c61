package percent_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/percent/percent"
)

func TestShortResultsFreeLongInputs(t *testing.T) {
	p := percent.NewParams("big", "1")
	drop := func(percent.Param) (string, bool) { return "", false }
	for name, edit := range map[string]func(big string) string{
		"DeleteURLParams":  func(big string) string { return percent.DeleteURLParams("/p?a&big="+big, "big") },
		"SetURLParams":     func(big string) string { return percent.SetURLParams("/p?big="+big, p) },
		"RewriteURLParams": func(big string) string { return percent.RewriteURLParams("/p?big="+big, drop) },
		"AddURLParams":     func(big string) string { return percent.AddURLParams("/p"+big, nil) },
		"QueryOf":          func(big string) string { return percent.QueryOf("/p?a#" + big + "x") },
		"Deleting":         func(big string) string { return string(percent.RawQuery("a&big=" + big).Deleting("big")) },
		"Setting":          func(big string) string { return string(percent.RawQuery("big=" + big).Setting(p)) },
	} {
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		result := edit(strings.Repeat(" ", 10<<20))
		runtime.GC()
		runtime.ReadMemStats(&after)
		if live := int64(after.HeapAlloc) - int64(before.HeapAlloc); live > 1<<20 {
			t.Errorf("%s: %q keeps %d bytes alive", name, result, live)
		}
		runtime.KeepAlive(result)
	}
}
