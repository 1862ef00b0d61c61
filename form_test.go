package percent_test

import (
	"testing"

	"github.com/percent/percent"
)

func TestFormAnswers(t *testing.T) {
	checkAnswers(t, []answer{
		{infallible(percent.FormEncode), "~* !", "%7E*+%21", failure{}},
		{infallible(percent.Form.Escaping(" ").LowerHex().Encode), "a b/", "a%20b%2f", failure{}},
		{percent.Form.Escaping(" ").Decode, "a+b", "a b", failure{}},
		{percent.FormDecode, "15%+%zz%41", "15% %zzA", failure{}},
		{percent.FormDecode, "é%zz%41", "é%zzA", failure{}},
		{percent.FormDecode, "%C3\xa9", "é", failure{}},
		{percent.FormDecode, "%EF%BB%BF%EF%BF%BD", "\uFEFF\uFFFD", failure{}},
		{percent.FormDecode, "a%F0%9F%92", "a\uFFFD", failure{percent.ErrInvalidText, 1}},
		{percent.FormDecode, "%ED%A0%80", "\uFFFD\uFFFD\uFFFD", failure{percent.ErrInvalidText, 0}},
	})
}
