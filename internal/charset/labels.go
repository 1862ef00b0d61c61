package charset

import (
	"strings"
	"sync"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// The registry is filled on first use, not by an initializer, so that the linker
// drops the tables of x/text from a program that never looks up a charset.
var registry struct {
	sync.Once
	all     []*Charset
	byLabel map[string]*Charset
}

// All returns every charset that decodes, UTF-8 first.
func All() []*Charset {
	registry.Do(register)
	return registry.all
}

// Lookup returns the charset with the given label, or nil (section 4.2).
func Lookup(label string) *Charset {
	registry.Do(register)
	// Only ASCII folds: the Kelvin sign must not match k.
	return registry.byLabel[strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			r += 'a' - 'A'
		}
		return r
	}, strings.Trim(label, "\t\n\f\r "))]
}

// register lists the standard's encodings and their labels other than the name,
// and six common labels that it lacks: cp874, cp932, cp936, cp949, cp950 and latin-1.
func register() {
	registry.byLabel = make(map[string]*Charset)
	define := func(name string, k kind, index encoding.Encoding, labels string) *Charset {
		c := &Charset{name: name, kind: k, index: index}
		for label := range strings.FieldsSeq(strings.ToLower(name) + " " + labels) {
			registry.byLabel[label] = c
		}
		return c
	}
	define("UTF-16BE", encodeOnly, nil, "unicodefffe")
	define("UTF-16LE", encodeOnly, nil, "csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff utf-16")
	define("replacement", encodeOnly, nil, "csiso2022kr hz-gb-2312 iso-2022-cn iso-2022-cn-ext iso-2022-kr")
	registry.all = []*Charset{
		define("UTF-8", unicode, nil, "unicode-1-1-utf-8 unicode11utf8 unicode20utf8 utf8 x-unicode20utf8"),
		define("IBM866", singleByte, nil, "866 cp866 csibm866"),
		define("ISO-8859-2", singleByte, nil, "csisolatin2 iso-ir-101 iso8859-2 iso88592 "+
			"iso_8859-2 iso_8859-2:1987 l2 latin2"),
		define("ISO-8859-3", singleByte, nil, "csisolatin3 iso-ir-109 iso8859-3 iso88593 "+
			"iso_8859-3 iso_8859-3:1988 l3 latin3"),
		define("ISO-8859-4", singleByte, nil, "csisolatin4 iso-ir-110 iso8859-4 iso88594 "+
			"iso_8859-4 iso_8859-4:1988 l4 latin4"),
		define("ISO-8859-5", singleByte, nil, "csisolatincyrillic cyrillic iso-ir-144 iso8859-5 "+
			"iso88595 iso_8859-5 iso_8859-5:1988"),
		define("ISO-8859-6", singleByte, nil, "arabic asmo-708 csiso88596e csiso88596i "+
			"csisolatinarabic ecma-114 iso-8859-6-e iso-8859-6-i iso-ir-127 iso8859-6 iso88596 iso_8859-6 "+
			"iso_8859-6:1987"),
		define("ISO-8859-7", singleByte, nil, "csisolatingreek ecma-118 elot_928 greek greek8 "+
			"iso-ir-126 iso8859-7 iso88597 iso_8859-7 iso_8859-7:1987 sun_eu_greek"),
		define("ISO-8859-8", singleByte, nil, "csiso88598e csisolatinhebrew hebrew iso-8859-8-e "+
			"iso-ir-138 iso8859-8 iso88598 iso_8859-8 iso_8859-8:1988 visual"),
		define("ISO-8859-8-I", singleByte, nil, "csiso88598i logical"),
		define("ISO-8859-10", singleByte, nil, "csisolatin6 iso-ir-157 iso8859-10 iso885910 l6 "+
			"latin6"),
		define("ISO-8859-13", singleByte, nil, "iso8859-13 iso885913"),
		define("ISO-8859-14", singleByte, nil, "iso8859-14 iso885914"),
		define("ISO-8859-15", singleByte, nil, "csisolatin9 iso8859-15 iso885915 iso_8859-15 l9"),
		define("ISO-8859-16", singleByte, nil, ""),
		define("KOI8-R", singleByte, nil, "cskoi8r koi koi8 koi8_r"),
		define("KOI8-U", singleByte, nil, "koi8-ru"),
		define("macintosh", singleByte, nil, "csmacintosh mac x-mac-roman"),
		define("windows-874", singleByte, nil, "cp874 dos-874 iso-8859-11 iso8859-11 iso885911 "+
			"tis-620"),
		define("windows-1250", singleByte, nil, "cp1250 x-cp1250"),
		define("windows-1251", singleByte, nil, "cp1251 x-cp1251"),
		define("windows-1252", singleByte, nil, "ansi_x3.4-1968 ascii cp1252 cp819 csisolatin1 "+
			"ibm819 iso-8859-1 iso-ir-100 iso8859-1 iso88591 iso_8859-1 iso_8859-1:1987 l1 latin-1 latin1 "+
			"us-ascii x-cp1252"),
		define("windows-1253", singleByte, nil, "cp1253 x-cp1253"),
		define("windows-1254", singleByte, nil, "cp1254 csisolatin5 iso-8859-9 iso-ir-148 iso8859-9 "+
			"iso88599 iso_8859-9 iso_8859-9:1989 l5 latin5 x-cp1254"),
		define("windows-1255", singleByte, nil, "cp1255 x-cp1255"),
		define("windows-1256", singleByte, nil, "cp1256 x-cp1256"),
		define("windows-1257", singleByte, nil, "cp1257 x-cp1257"),
		define("windows-1258", singleByte, nil, "cp1258 x-cp1258"),
		define("x-mac-cyrillic", singleByte, nil, "x-mac-ukrainian"),
		define("x-user-defined", singleByte, nil, ""),
		define("GBK", gbk, simplifiedchinese.GB18030, "chinese cp936 csgb2312 csiso58gb231280 gb2312 "+
			"gb_2312 gb_2312-80 iso-ir-58 x-gbk"),
		define("gb18030", gb18030, simplifiedchinese.GB18030, ""),
		define("Big5", big5, traditionalchinese.Big5, "big5-hkscs cn-big5 cp950 csbig5 x-x-big5"),
		define("EUC-JP", eucJP, japanese.EUCJP, "cseucpkdfmtjapanese x-euc-jp"),
		define("ISO-2022-JP", iso2022JP, japanese.EUCJP, "csiso2022jp"),
		define("Shift_JIS", shiftJIS, japanese.ShiftJIS, "cp932 csshiftjis ms932 ms_kanji shift-jis sjis "+
			"windows-31j x-sjis"),
		define("EUC-KR", eucKR, korean.EUCKR, "cp949 cseuckr csksc56011987 iso-ir-149 korean "+
			"ks_c_5601-1987 ks_c_5601-1989 ksc5601 ksc_5601 windows-949"),
	}
}
