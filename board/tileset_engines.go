package board

import (
	"strings"
	"unicode"

	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

// An engine is another program's form of tile file. Both forms have a letter's small form in the second column and
// no heading, and they differ in the order of the numbers.
type engine uint8

const (
	noEngine engine = iota
	quackle         // A a VALUE COUNT VOWEL, and "blank VALUE COUNT"
	macondo         // A a COUNT VALUE VOWEL, and "? ? COUNT VALUE VOWEL"; also MAGPIE's and wolges's
)

// engineOf tells the forms apart by the blank's row, or failing that by Macondo's commas.
func engineOf(rows []textfile.Row) engine {
	found := noEngine
	for _, row := range rows {
		switch fields := row.Fields(); {
		case !hasSmallForm(fields):
		case fields[0] == "?":
			return macondo
		case strings.Contains(row.Text, ",") && !hasQuackleBlank(rows):
			found = macondo
		default:
			found = quackle
		}
	}
	return found
}

func hasSmallForm(fields []string) bool {
	return len(fields) >= 4 && !isNumber(fields[0]) && !isNumber(fields[1]) && isNumber(fields[2]) &&
		isNumber(fields[3]) && len([]rune(fields[0])) == len([]rune(fields[1]))
}

func hasQuackleBlank(rows []textfile.Row) bool {
	for _, row := range rows {
		if isQuackleBlank(row.Fields()) {
			return true
		}
	}
	return false
}

func isQuackleBlank(fields []string) bool {
	return len(fields) >= 3 && strings.EqualFold(fields[0], "blank")
}

func isNumber(field string) bool { return strings.IndexFunc(field, unicode.IsDigit) == 0 }

// plain returns a row as letter, count and value. Quackle puts bars around a tile of several letters.
func (e engine) plain(fields []string) []string {
	switch {
	case e == quackle && isQuackleBlank(fields):
		return []string{"?", fields[2], fields[1]}
	case e == noEngine || len(fields) < 4:
		return fields
	case e == quackle:
		return []string{strings.Trim(fields[0], "|"), fields[3], fields[2]}
	}
	return []string{fields[0], fields[2], fields[3]}
}
