package board

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

// A Premium is what is printed on a square.
type Premium uint8

// The premiums.
const (
	Plain Premium = iota
	DoubleLetter
	TripleLetter
	DoubleWord
	TripleWord
)

// Letter returns what the premium multiplies a new tile by.
func (p Premium) Letter() int { return [...]int{1, 2, 3, 1, 1}[p] }

// Word returns what the premium multiplies a word by.
func (p Premium) Word() int { return [...]int{1, 1, 1, 2, 3}[p] }

// A Layout is the printed board: each square's premium, and the square on which play starts.
type Layout struct {
	Premiums [Squares]Premium
	Start    Square // the first play covers it
}

// Standard returns the layout of an ordinary Scrabble board.
func Standard() *Layout {
	return mustParse("standard.layout", ParseLayout)
}

// OpenLayout returns the standard layout for "standard" or "", and otherwise reads the file of that name.
func OpenLayout(name string) (*Layout, error) {
	if name == "" || name == "standard" {
		return Standard(), nil
	}
	return parseFile(name, ParseLayout)
}

var premiumMarks = map[string]Premium{
	"": Plain, ".": Plain, "x": Plain, "-": Plain,
	"d": DoubleLetter, "dl": DoubleLetter, "t": TripleLetter, "tl": TripleLetter,
	"2": DoubleWord, "dw": DoubleWord, "3": TripleWord, "tw": TripleWord,
	"s": DoubleWord, "*": DoubleWord,
}

// ParseLayout reads 15 rows of 15 marks: 2 and 3 for word premiums, d and t for
// letter premiums, x or a dot for a plain square, and s for the start, which
// doubles the word. With no s, the start is the centre.
func ParseLayout(data []byte) (*Layout, error) {
	rows, err := textfile.Rows(data)
	if err != nil {
		return nil, err
	}
	// Titles and notes around the grid hold no marks.
	for len(rows) > Size && !looksLikeMarks(rows[0]) {
		rows = rows[1:]
	}
	for len(rows) > Size && !looksLikeMarks(rows[len(rows)-1]) {
		rows = rows[:len(rows)-1]
	}
	if len(rows) != Size {
		return nil, fmt.Errorf("a layout has %d rows, and this has %d (write x on plain squares)", Size, len(rows))
	}
	layout, starts := &Layout{Start: Centre}, 0
	for r, row := range rows {
		marks := layoutMarks(row)
		if len(marks) != Size {
			return nil, row.Errorf("a row has %d squares, and this has %d", Size, len(marks))
		}
		for c, mark := range marks {
			premium, ok := premiumMarks[mark]
			if !ok {
				return nil, row.Errorf("%q at %v is none of x, d, t, 2, 3 and s", mark, At(r, c))
			}
			layout.Premiums[At(r, c)] = premium
			if mark == "s" || mark == "*" {
				layout.Start = At(r, c)
				starts++
			}
		}
		if starts > 1 {
			return nil, row.Errorf("%v is a second start square", layout.Start)
		}
	}
	return layout, nil
}

func layoutMarks(row textfile.Row) []string {
	marks := slices.Clone(row.Cells)
	if fields := row.Fields(); len(fields) == Size {
		marks = fields
	} else if len(fields) == 1 && len(fields[0]) == Size {
		marks = strings.Split(fields[0], "")
	}
	for len(marks) > Size && marks[len(marks)-1] == "" {
		marks = marks[:len(marks)-1]
	}
	for i := range marks {
		marks[i] = strings.TrimSuffix(strings.ToLower(marks[i]), ".0")
	}
	return marks
}

func looksLikeMarks(row textfile.Row) bool {
	known := 0
	for _, mark := range layoutMarks(row) {
		if _, ok := premiumMarks[mark]; ok && mark != "" {
			known++
		}
	}
	return known > Size/2
}

// MarshalText writes the layout as 15 lines that [ParseLayout] reads. It fails
// for a start away from the centre that does not double the word.
func (l *Layout) MarshalText() ([]byte, error) {
	var text []byte
	for s, premium := range l.Premiums {
		mark := ".dt23"[premium]
		if Square(s) == l.Start && premium == DoubleWord {
			mark = 's'
		} else if Square(s) == l.Start && l.Start != Centre {
			return nil, errors.New("a start square away from the centre must double the word")
		}
		if text = append(text, mark); s%Size == Size-1 {
			text = append(text, '\n')
		}
	}
	return text, nil
}
