//go:build !purego && !race && !msan && !asan

package codec

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestGODEBUGTurnsTheKernelsOff(t *testing.T) {
	if strings.HasPrefix(os.Getenv("GODEBUG"), "cpu.avx") {
		t.Skip("level: ", level)
	}
	for _, flag := range []string{"cpu.avx=off", "cpu.avx2=off"} {
		cmd := exec.Command(os.Args[0], "-test.v", "-test.run", t.Name())
		cmd.Env = append(os.Environ(), "GODEBUG="+flag)
		if out, err := cmd.Output(); err != nil || !strings.Contains(string(out), "portable") {
			t.Errorf("with %s: %v\n%s", flag, err, out)
		}
	}
}
