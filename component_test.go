package percent_test

import (
	"testing"

	"github.com/percent/percent"
)

func TestComponentAnswers(t *testing.T) {
	checkAnswers(t, []answer{
		{infallible(percent.EncodeURIComponent), "A&B/2024 €", "A%26B%2F2024%20%E2%82%AC", failure{}},
		{infallible(percent.EncodeURIComponent), "green tea/hot", "green%20tea%2Fhot", failure{}},
		{infallible(percent.EncodeURIComponent), "don't (ever)! *~ 1+1", "don't%20(ever)!%20*~%201%2B1", failure{}},
		{infallible(percent.EncodeURIComponent), "r&d=2+2", "r%26d%3D2%2B2", failure{}},
		{infallible(percent.EncodeURIComponent), "..", "..", failure{}},
		{infallible(percent.EncodeURIComponent), "x%2Fy %41", "x%252Fy%20%2541", failure{}},
		{infallible(percent.EncodeURIComponent), "p w@:/#+%", "p%20w%40%3A%2F%23%2B%25", failure{}},
		{infallible(percent.EncodeURIComponent), "\xff\xc3", "%FF%C3", failure{}},
		{percent.DecodeURIComponent, "a+b%2Bc", "a+b+c", failure{}},
		{percent.DecodeURIComponent, "15%", "", failure{percent.ErrBadEscape, 2}},
		{percent.DecodeURIComponent, "%E2%82%A", "", failure{percent.ErrInvalidText, 0}},
		{percent.DecodeURIComponent, "a%ED%A0%80", "", failure{percent.ErrInvalidText, 1}},
		{percent.DecodeURIComponent, "%C0%AF", "", failure{percent.ErrInvalidText, 0}},
		{percent.DecodeURIComponent, "ab%C3\xa9", "", failure{percent.ErrInvalidText, 2}},
		{percent.Component.Binary().Decode, "%FF\xfe", "\xff\xfe", failure{}},
	})
}
