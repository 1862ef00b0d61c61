package visible

import "testing"

// display_test.go in the root package compares every character with Node's tables.
func TestIs(t *testing.T) {
	for want, chars := range map[bool]string{
		true:  "!a~¡é\u0301ж茶한\uFFFD🍵\U00020000",
		false: "\x00 \x7f\u0085\u00a0\u00ad\u0378\u200b\u2028\u202e\u2800\u3000\u3164\ue000\ufe0f\ufeff\uffff\U0001D159\U000E0041\U000E0100",
	} {
		for _, r := range chars {
			if Is(r) != want {
				t.Errorf("Is(%U) = %v", r, !want)
			}
		}
	}
}
