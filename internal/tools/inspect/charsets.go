package inspect

import (
	"strings"

	"github.com/percent/percent"
)

// UTF8 is the default charset.
var UTF8 = mustLookUp("UTF-8")

func mustLookUp(name string) *percent.Charset {
	c, err := percent.LookupCharset(name)
	if err != nil {
		panic(err) // the names are this file's own
	}
	return c
}

// A Language is a group of charsets. The first Common of them are still widely met.
type Language struct {
	Name     string
	Common   int
	Charsets []string
}

// Languages lists every charset that decodes, UTF-8 first.
var Languages = []Language{
	{"Any language", 0, []string{"UTF-8"}},
	{"Japanese", 3, []string{"Shift_JIS", "EUC-JP", "ISO-2022-JP"}},
	{"Chinese", 2, []string{"GBK", "Big5", "gb18030"}},
	{"Korean", 1, []string{"EUC-KR"}},
	{"Western European", 1, []string{"windows-1252", "ISO-8859-15", "macintosh"}},
	{"Central European", 2, []string{"windows-1250", "ISO-8859-2", "ISO-8859-16"}},
	{"Cyrillic", 2, []string{"windows-1251", "KOI8-R", "KOI8-U", "ISO-8859-5", "IBM866", "x-mac-cyrillic"}},
	{"Greek", 1, []string{"windows-1253", "ISO-8859-7"}},
	{"Turkish", 1, []string{"windows-1254"}},
	{"Baltic", 1, []string{"windows-1257", "ISO-8859-13", "ISO-8859-4"}},
	{"Hebrew", 1, []string{"windows-1255", "ISO-8859-8", "ISO-8859-8-I"}},
	{"Arabic", 1, []string{"windows-1256", "ISO-8859-6"}},
	{"Thai", 1, []string{"windows-874"}},
	{"Vietnamese", 0, []string{"windows-1258"}},
	{"Other", 0, []string{"ISO-8859-3", "ISO-8859-10", "ISO-8859-14", "x-user-defined"}},
}

// CharsetNames lists the charsets of all the Languages.
func CharsetNames() (names []string) {
	for _, l := range Languages {
		names = append(names, l.Charsets...)
	}
	return names
}

// lastShift returns the last sequence of ISO-2022-JP in bytes that changes how
// the bytes after it are read, or "".
func lastShift(bytes string) (shift string) {
	last := -1
	for _, s := range [...]string{"\x1b(B", "\x1b(J", "\x1b(I", "\x1b$B", "\x1b$@"} {
		if i := strings.LastIndex(bytes, s); i > last {
			last, shift = i, s
		}
	}
	return shift
}
