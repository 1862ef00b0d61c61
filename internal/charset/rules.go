package charset

// isLead reports whether c starts a longer sequence.
func (k kind) isLead(c byte) bool {
	switch k {
	case singleByte:
		return false
	case shiftJIS:
		return within(c, 0x81, 0x9F) || within(c, 0xE0, 0xFC)
	case eucJP, iso2022JP:
		return within(c, 0x8E, 0x8F) || within(c, 0xA1, 0xFE)
	}
	return within(c, 0x81, 0xFE)
}

// writesLead reports whether the encoder uses the row that lead starts.
func (k kind) writesLead(lead byte) bool {
	switch k {
	case big5:
		return lead >= 0xA1 // the Hong Kong extensions are only read
	case shiftJIS:
		return !within(lead, 0xED, 0xF9) // NEC's copies of rows FA to FC, and private use
	}
	return true
}

// A block gives consecutive code points to a rectangle of codes, row by row:
// every lead byte from first's to last's, with every trail likewise but 7F.
type block struct {
	first, last uint16
	start       rune
}

func walk(blocks []block, f func(lead, trail byte, r rune)) {
	for _, b := range blocks {
		r := b.start
		for lead := b.first >> 8; lead <= b.last>>8; lead++ {
			for trail := b.first & 0xFF; trail <= b.last&0xFF; trail++ {
				if trail != 0x7F {
					f(byte(lead), byte(trail), r)
					r++
				}
			}
		}
	}
}

// indexCorrections returns the standard's values for the pairs that x/text lacks.
func (k kind) indexCorrections() []block {
	switch k {
	case shiftJIS:
		return []block{{0xF040, 0xF9FC, 0xE000}} // private use
	case gbk, gb18030:
		return []block{
			// The three user-defined areas, in which A3A0 is a space.
			{0xAAA1, 0xAFFE, 0xE000}, {0xF8A1, 0xFEFE, 0xE234}, {0xA140, 0xA7A0, 0xE4C6}, {0xA3A0, 0xA3A0, 0x3000},
			// Private use in the gaps between characters.
			{0xA2AB, 0xA2B0, 0xE766}, {0xA2E4, 0xA2E4, 0xE76D}, {0xA2EF, 0xA2F0, 0xE76E}, {0xA2FD, 0xA2FE, 0xE770},
			{0xA4F4, 0xA4FE, 0xE772}, {0xA5F7, 0xA5FE, 0xE77D}, {0xA6B9, 0xA6C0, 0xE785}, {0xA6F6, 0xA6FE, 0xE797},
			{0xA7C2, 0xA7D0, 0xE7A0}, {0xA7F2, 0xA7FE, 0xE7AF}, {0xA896, 0xA8A0, 0xE7BC}, {0xA8C1, 0xA8C4, 0xE7C9},
			{0xA8EA, 0xA8FE, 0xE7CD}, {0xA958, 0xA958, 0xE7E2}, {0xA95B, 0xA95B, 0xE7E3}, {0xA95D, 0xA95F, 0xE7E4},
			{0xA997, 0xA9A3, 0xE7F4}, {0xA9F0, 0xA9FE, 0xE801}, {0xD7FA, 0xD7FE, 0xE810}, {0xFE51, 0xFE53, 0xE816},
			{0xFE6C, 0xFE6C, 0xE831}, {0xFE76, 0xFE76, 0xE83B}, {0xFE91, 0xFE91, 0xE855},
			// Moved out of private use: one by GB18030-2005, and eighteen by GB18030-2022.
			{0xA8BC, 0xA8BC, 0x1E3F},
			{0xA6D9, 0xA6D9, 0xFE10}, {0xA6DA, 0xA6DA, 0xFE12}, {0xA6DB, 0xA6DB, 0xFE11}, {0xA6DC, 0xA6DF, 0xFE13},
			{0xA6EC, 0xA6ED, 0xFE17}, {0xA6F3, 0xA6F3, 0xFE19}, {0xFE59, 0xFE59, 0x9FB4}, {0xFE61, 0xFE61, 0x9FB5},
			{0xFE66, 0xFE67, 0x9FB6}, {0xFE6D, 0xFE6D, 0x9FB8}, {0xFE7E, 0xFE7E, 0x9FB9}, {0xFE90, 0xFE90, 0x9FBA},
			{0xFEA0, 0xFEA0, 0x9FBB},
		}
	}
	return nil
}

// encoderExceptions returns where the encoder is not the inverse of the index.
func (k kind) encoderExceptions() []block {
	switch k {
	case shiftJIS:
		return []block{{0x5C, 0x5C, '¥'}, {0x7E, 0x7E, '‾'}, {0x817C, 0x817C, '−'}}
	case eucJP, iso2022JP:
		return []block{{0x5C, 0x5C, '¥'}, {0x7E, 0x7E, '‾'}, {0xA1DD, 0xA1DD, '−'}}
	case big5: // these six occur twice, and take the later code
		return []block{
			{0xF9F9, 0xF9F9, '═'}, {0xF9E9, 0xF9E9, '╞'}, {0xF9EA, 0xF9EA, '╪'},
			{0xF9EB, 0xF9EB, '╡'}, {0xA451, 0xA451, '十'}, {0xA4CA, 0xA4CA, '卅'},
		}
	case gbk, gb18030: // the code points that GB18030-2022 left keep their old bytes
		return []block{
			{0xA6D9, 0xA6DF, 0xE78D}, {0xA6EC, 0xA6ED, 0xE794}, {0xA6F3, 0xA6F3, 0xE796}, {0xFE59, 0xFE59, 0xE81E},
			{0xFE61, 0xFE61, 0xE826}, {0xFE66, 0xFE67, 0xE82B}, {0xFE6D, 0xFE6D, 0xE832}, {0xFE7E, 0xFE7E, 0xE843},
			{0xFE90, 0xFE90, 0xE854}, {0xFEA0, 0xFEA0, 0xE864},
		}
	}
	return nil
}

// ISO-2022-JP writes the half-width katakana as these ("index ISO-2022-JP katakana").
const (
	firstHalfWidth    = '\uFF61'
	fullWidthKatakana = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜"
)
