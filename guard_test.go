//go:build linux || darwin

package percent_test

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/percent/percent/internal/codec"
	. "github.com/percent/percent/internal/testkit"
)

// guarded returns memory between two pages that fault on any access.
func guarded(t *testing.T) []byte {
	page := os.Getpagesize()
	all := Must(syscall.Mmap(-1, 0, 6*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE))
	t.Cleanup(func() { syscall.Munmap(all) })
	inner := all[page : 5*page : 5*page]
	if err := syscall.Mprotect(inner, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return inner
}

// edges returns the first and the last n bytes of b.
func edges(b []byte, n int) [][]byte { return [][]byte{b[:n:n], b[len(b)-n:]} }

func TestGuardPages(t *testing.T) {
	srcPages, dstPages := guarded(t), guarded(t)
	for _, unit := range []string{"a", " ", "é", "%41", "a+%E2%82%AC", "%2F%", "&=%3D", "%E6%97%A5"} {
		for n := range 700 {
			if testing.Short() && n > 130 && n%11 != 0 {
				continue
			}
			in := strings.Repeat(unit, n)[:n]
			for _, s := range Subjects[:3] {
				encoded := s.Model.Encode(in)
				decoded, _ := s.Model.DecodeString(in)
				_, queryFailure := s.Model.Parse(in)
				EachLevel(func(level codec.Level) {
					for _, src := range edges(srcPages, n) {
						copy(src, in)
						if _, err := s.ParseQuery(codec.UnsafeString(src)); FailureOf(t, err) != queryFailure {
							t.Fatalf("%s: %s: parsing %q: %v", level, s.Name, in, err)
						}
						// Room for the result alone, and the least with which each fast path runs.
						for _, room := range []int{len(encoded), len(decoded), n + 96, 3*n + 64} {
							for _, dst := range edges(dstPages, room) {
								if got := s.AppendEncode(dst[:0], src); string(got) != encoded {
									t.Fatalf("%s: %s: encoding %q = %q", level, s.Name, in, got)
								}
								if got, _ := s.AppendDecode(dst[:0], src); string(got) != decoded {
									t.Fatalf("%s: %s: decoding %q = %q", level, s.Name, in, got)
								}
							}
						}
					}
				})
			}
		}
	}
}
