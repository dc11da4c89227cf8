package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

// ParsePositions reads a file of CGP lines, or one position in the plain format:
// a rack ("*" is a blank), then 15 rows of 15 squares. There a capital is a
// tile, lower case a blank and "-" an empty square; 2 and 3 are letter premiums,
// and 4 and 9 double and triple the word. A plain centre doubles the word too.
// A nil set is as for [ParseCGP], and no tile counts are enforced.
func ParsePositions(data []byte, set *board.TileSet) ([]*Position, error) {
	return parsePositions(data, set, parsePlain)
}

// ParseBoards is [ParsePositions] for a caller that has a rack of its own, so the file needs none.
// A board with neither a rack nor a premium is read as by [ParseBoard].
func ParseBoards(data []byte, set *board.TileSet) ([]*Position, error) {
	return parsePositions(data, set, func(rows []textfile.Row, set *board.TileSet) (*Position, error) {
		if p, err := parsePlain(rows, set); err == nil {
			return p, nil
		}
		g, err := findGrid(rows)
		if err != nil {
			return nil, err
		}
		if g.count(func(mark string) bool { return plainPremiums[mark] != board.Plain }) > 0 {
			return g.plain(set, nil)
		}
		return g.bare(set)
	})
}

func parsePositions(data []byte, set *board.TileSet, parseGrid func([]textfile.Row, *board.TileSet) (*Position, error)) ([]*Position, error) {
	rows, err := textfile.Rows(data)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(rows, looksLikeCGP) {
		return parseCGPRows(rows, set)
	}
	if set == nil {
		set = builtinSets()[""]
	}
	p, err := parseGrid(rows, set)
	if err != nil {
		return nil, err
	}
	return []*Position{p}, nil
}

// looksLikeCGP wants more strokes in the first word than a date has.
func looksLikeCGP(row textfile.Row) bool {
	first, _, _ := strings.Cut(row.Text, " ")
	return strings.Count(first, "/") > 3
}

func parseCGPRows(rows []textfile.Row, set *board.TileSet) ([]*Position, error) {
	var positions []*Position
	for _, row := range rows[slices.IndexFunc(rows, looksLikeCGP):] {
		p, err := ParseCGP(row.Text, set)
		if err == nil {
			err = checkCase(p)
		}
		if err != nil {
			return nil, row.Errorf("%w", err)
		}
		positions = append(positions, p)
	}
	return positions, nil
}

// checkCase refuses a board of nothing but blanks: its file has lost its capitals, and with them the real blanks.
func checkCase(p *Position) error {
	blanks := board.Rack(p.Board[:]).Count(board.Blank)
	if blanks > max(p.Set.Count(board.Blank), board.RackSize) && blanks == p.Board.Count() {
		return errors.New("the board is all in lower case, which makes every tile a blank: write tiles in capitals")
	}
	return nil
}

var plainPremiums = map[string]board.Premium{
	"-": board.Plain, ".": board.Plain, "–": board.Plain, "": board.Plain,
	"2": board.DoubleLetter, "3": board.TripleLetter, "4": board.DoubleWord, "9": board.TripleWord,
}

func parsePlain(rows []textfile.Row, set *board.TileSet) (*Position, error) {
	// A rack with too many tiles is as long as a mistyped row.
	start := 0
	if len(rows) == board.Size+1 {
		start = 1
	}
	g, err := findGrid(rows[start:])
	if err != nil {
		return nil, err
	}
	above := rows[:start+len(g.above)]
	if len(above) == 0 || len(squareMarks(above[len(above)-1])) == board.Size && start == 1 {
		return nil, rows[0].Errorf("the rack must come before the board")
	}
	line := above[len(above)-1]
	tiles := strings.Join(line.Fields(), "")
	if label, rest, found := strings.Cut(tiles, ":"); found && strings.EqualFold(label, "rack") {
		tiles = rest
	}
	rack, err := parseRack(tiles, set)
	if err != nil {
		return nil, line.Errorf("%w", err)
	}
	// Someone who types the rack and every word in lower case means tiles, not blanks.
	if capitals, small := g.hasCase(); !capitals && small > set.Count(board.Blank) && tiles != strings.ToUpper(tiles) {
		g.toUpper()
	}
	return g.plain(set, rack)
}

// plain reads a grid that marks its own premiums.
func (g *grid) plain(set *board.TileSet, rack board.Rack) (_ *Position, err error) {
	p := &Position{Set: set, Layout: &board.Layout{Start: board.Centre}, Racks: []board.Rack{rack, nil}, Scores: []int{0, 0}}
	for s, mark := range g.marks {
		p.Layout.Premiums[s] = plainPremiums[mark]
	}
	if p.Layout.Premiums[board.Centre] == board.Plain {
		p.Layout.Premiums[board.Centre] = board.DoubleWord
	}
	p.Board, err = g.board(set, func(mark string) bool { _, ok := plainPremiums[mark]; return ok })
	if err != nil {
		return nil, fmt.Errorf("%w; an empty square is -, or 2, 3, 4 or 9 for a premium", err)
	}
	if s := slices.Index(p.Board[:], board.Blank); s >= 0 {
		return nil, g.rows[s/board.Size].Errorf("%v: write a blank on the board as its letter in lower case", board.Square(s))
	}
	return p, nil
}
