package record

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

// A grid is a board drawn as text: the mark on each square, and the rows they came from.
type grid struct {
	marks [board.Squares]string
	rows  []textfile.Row
	above []textfile.Row // titles, and a rack
}

// findGrid takes the 15 rows of a board from among titles and notes.
func findGrid(rows []textfile.Row) (*grid, error) {
	first := slices.IndexFunc(rows, looksLikeSquares)
	if first < 0 {
		return nil, fmt.Errorf("there is no board here: write %d rows of %[1]d squares, or a line of CGP", board.Size)
	}
	g := &grid{above: rows[:first], rows: rows[first:]}
	if len(g.rows) > board.Size && isColumnHeading(g.rows[0]) {
		g.rows = g.rows[1:]
	}
	for !looksLikeSquares(g.rows[len(g.rows)-1]) && len(g.rows) > 1 {
		g.rows = g.rows[:len(g.rows)-1]
	}
	for r, row := range g.rows {
		marks := squareMarks(row)
		if len(marks) == board.Size+1 && len(row.Cells) > 1 && marks[0] == strconv.Itoa(r+1) {
			marks = marks[1:]
		}
		if len(marks) != board.Size {
			return nil, row.Errorf("%w", errRowWidth(len(marks)))
		}
		if r == board.Size {
			return nil, row.Errorf("a board has %d rows, and this is one more", board.Size)
		}
		copy(g.marks[r*board.Size:], marks)
	}
	if len(g.rows) < board.Size {
		return nil, g.rows[len(g.rows)-1].Errorf("the board ends here, after %d of its %d rows", len(g.rows), board.Size)
	}
	return g, nil
}

var oneSquare = regexp.MustCompile(`\[[^\]]*\]|.`)

// squareMarks splits a row at its separators or, if it has none, after each character.
func squareMarks(row textfile.Row) []string {
	fields := row.Fields()
	switch {
	case len(fields) == board.Size:
		return fields
	case len(fields) == 1 && (len(row.Cells) < board.Size || len(fields[0]) >= board.Size):
		return oneSquare.FindAllString(fields[0], -1)
	}
	marks := row.Cells
	for len(marks) > board.Size && (marks[len(marks)-1] == "" || isWordy(marks[len(marks)-1])) {
		marks = marks[:len(marks)-1]
	}
	for len(marks) > board.Size && marks[0] == "" {
		marks = marks[1:]
	}
	return marks
}

// looksLikeSquares is generous, so that a mistyped row is reported and not taken for a title.
func looksLikeSquares(row textfile.Row) bool {
	marks := squareMarks(row)
	if len(row.Fields()) == 1 && !strings.ContainsAny(row.Text, "-.x2349") && len(marks) != board.Size {
		return false
	}
	return len(marks) > board.RackSize+1 && !slices.ContainsFunc(marks, isWordy) && !strings.Contains(row.Text, "===")
}

// isWordy reports whether a cell is longer than any tile.
func isWordy(cell string) bool { return len([]rune(strings.Trim(cell, "[]"))) > 4 }

func isColumnHeading(row textfile.Row) bool {
	heading := strings.ToUpper(strings.Join(row.Fields(), ""))
	return heading == "ABCDEFGHIJKLMNO" || heading == "123456789101112131415" || heading == "01234567891011121314"
}

// hasCase reports whether any square holds a capital, and how many hold lower case.
func (g *grid) hasCase() (capitals bool, small int) {
	for _, mark := range g.marks {
		if mark != strings.ToLower(mark) {
			capitals = true
		} else if mark != strings.ToUpper(mark) {
			small++
		}
	}
	return capitals, small
}

func (g *grid) toUpper() {
	for s, mark := range g.marks {
		g.marks[s] = strings.ToUpper(mark)
	}
}

// board reads every mark as a tile, but for those that are empty.
func (g *grid) board(set *board.TileSet, empty func(mark string) bool) (board.Board, error) {
	var b board.Board
	for s, mark := range g.marks {
		if empty(mark) {
			continue
		}
		if mark == "_" {
			mark = "?"
		}
		var err error
		if b[s], err = set.ParseTile(mark); err != nil {
			return b, g.rows[s/board.Size].Errorf("%v: %w", board.Square(s), err)
		}
	}
	return b, nil
}

// ParseBoard reads a board alone: a line of CGP, or 15 rows of 15 squares with or
// without separators. A capital is a tile, "_" or "?" an unnamed blank, and
// lower case a named one. Empty squares are all "." or "-", or else all "x";
// then X is a tile, and a file in one case throughout is refused as ambiguous.
// A nil set is as for [ParseCGP].
func ParseBoard(data []byte, set *board.TileSet) (*Position, error) {
	return onePosition(parsePositions(data, set, func(rows []textfile.Row, set *board.TileSet) (*Position, error) {
		g, err := findGrid(rows)
		if err != nil {
			return nil, err
		}
		return g.bare(set)
	}))
}

// bare reads a grid that holds only tiles.
func (g *grid) bare(set *board.TileSet) (*Position, error) {
	empty := func(mark string) bool { return mark == "" || mark == "." || mark == "-" || mark == "·" }
	if g.count(empty) > g.count(func(mark string) bool { return strings.EqualFold(mark, "x") }) {
		if capitals, small := g.hasCase(); !capitals && small > set.Count(board.Blank) {
			g.toUpper()
		}
	} else {
		if err := g.checkCaseOfX(set); err != nil {
			return nil, err
		}
		empty = func(mark string) bool { return mark == "x" || mark == "" }
	}
	b, err := g.board(set, empty)
	if err != nil {
		return nil, err
	}
	return &Position{Set: set, Board: b}, nil
}

func (g *grid) count(is func(mark string) bool) int { return count(g.marks[:], is) }

func (g *grid) checkCaseOfX(set *board.TileSet) error {
	const rule = "so an empty square cannot be told from the X tile: write x for empty squares, and tiles in capitals"
	small, capital := g.count(func(m string) bool { return m == "x" }), g.count(func(m string) bool { return m == "X" })
	// One X too many is a misreading, and is reported as such later.
	if x, _ := set.ParseTile("X"); capital > set.Count(x)+1 {
		return g.rows[slices.Index(g.marks[:], "X")/board.Size].Errorf("%d squares hold a capital X, %s", capital, rule)
	}
	if capitals, letters := g.hasCase(); !capitals && letters > small {
		return g.rows[0].Errorf("the board is all in lower case, %s", rule)
	}
	return nil
}

func onePosition(positions []*Position, err error) (*Position, error) {
	if err != nil {
		return nil, err
	}
	if len(positions) > 1 {
		return nil, errors.New("the file holds several positions, and one is wanted")
	}
	return positions[0], nil
}
