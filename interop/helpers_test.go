package interop

import (
	"math/rand/v2"
	"strings"
)

// awkwardTexts returns seeded strings, none empty, that are full of delimiters.
func awkwardTexts(n int) []string {
	r := rand.New(rand.NewPCG(1, 2))
	chars := strings.Split(`az09 +%&=#?/\;,:@[]'*~é茶🍵`, "")
	texts := make([]string, n)
	for i := range texts {
		for range 1 + r.IntN(8) {
			texts[i] += chars[r.IntN(len(chars))]
		}
	}
	return texts
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
