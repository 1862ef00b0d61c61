package percent_test

import (
	"testing"

	"github.com/percent/percent"
)

func TestURIAnswers(t *testing.T) {
	checkAnswers(t, []answer{
		{infallible(percent.EncodeURI), "bin%2F4/10% less?[a]", "bin%252F4/10%25%20less?%5Ba%5D", failure{}},
		{percent.DecodeURI, "%2f%252F%20%5B", "%2f%2F [", failure{}},
		{percent.URI.Escaping("/").Decode, "%2F%3F", "/%3F", failure{}},
	})
}
