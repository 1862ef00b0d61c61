package percent_test

import (
	"testing"

	"github.com/percent/percent"
)

func TestComponentAnswers(t *testing.T) {
	checkAnswers(t, []answer{
		{infallible(percent.EncodeURIComponent), "A&B/2024 €", "A%26B%2F2024%20%E2%82%AC", fault{}},
		{infallible(percent.EncodeURIComponent), "green tea/hot", "green%20tea%2Fhot", fault{}},
		{infallible(percent.EncodeURIComponent), "don't (ever)! *~ 1+1", "don't%20(ever)!%20*~%201%2B1", fault{}},
		{infallible(percent.EncodeURIComponent), "r&d=2+2", "r%26d%3D2%2B2", fault{}},
		{infallible(percent.EncodeURIComponent), "..", "..", fault{}},
		{infallible(percent.EncodeURIComponent), "x%2Fy %41", "x%252Fy%20%2541", fault{}},
		{infallible(percent.EncodeURIComponent), "p w@:/#+%", "p%20w%40%3A%2F%23%2B%25", fault{}},
		{infallible(percent.EncodeURIComponent), "\xff\xc3", "%FF%C3", fault{}},
		{percent.DecodeURIComponent, "a+b%2Bc", "a+b+c", fault{}},
		{percent.DecodeURIComponent, "15%", "", fault{percent.ErrBadEscape, 2}},
		{percent.DecodeURIComponent, "%E2%82%A", "", fault{percent.ErrInvalidText, 0}},
		{percent.DecodeURIComponent, "a%ED%A0%80", "", fault{percent.ErrInvalidText, 1}},
		{percent.DecodeURIComponent, "%C0%AF", "", fault{percent.ErrInvalidText, 0}},
		{percent.DecodeURIComponent, "ab%C3\xa9", "", fault{percent.ErrInvalidText, 2}},
		{percent.Component.Binary().Decode, "%FF\xfe", "\xff\xfe", fault{}},
	})
}
