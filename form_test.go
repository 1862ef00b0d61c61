package percent_test

import (
	"testing"

	"github.com/percent/percent"
)

func TestFormAnswers(t *testing.T) {
	checkAnswers(t, []answer{
		{infallible(percent.FormEncode), "~* !", "%7E*+%21", fault{}},
		{infallible(percent.Form.Escaping(" ").LowerHex().Encode), "a b/", "a%20b%2f", fault{}},
		{percent.Form.Escaping(" ").Decode, "a+b", "a b", fault{}},
		{percent.FormDecode, "15%+%zz%41", "15% %zzA", fault{}},
		{percent.FormDecode, "é%zz%41", "é%zzA", fault{}},
		{percent.FormDecode, "%C3\xa9", "é", fault{}},
		{percent.FormDecode, "%EF%BB%BF%EF%BF%BD", "\uFEFF\uFFFD", fault{}},
		{percent.FormDecode, "a%F0%9F%92", "a\uFFFD", fault{percent.ErrInvalidText, 1}},
		{percent.FormDecode, "%ED%A0%80", "\uFFFD\uFFFD\uFFFD", fault{percent.ErrInvalidText, 0}},
	})
}
