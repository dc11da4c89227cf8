// Package board holds the things on a Scrabble table and the arithmetic of a
// play. It knows no words and no turns.
//
// A [Tile] is an index into a [TileSet], so Ä, CH or an ING tile need no special
// case; only the set can turn a tile into text or points. A [Board] is the tiles
// that lie on the 15x15 grid, and a [Layout] the premiums printed under them.
// [Layout.Check] says whether a [Play] may lie where it does, and
// [Layout.Score] what it earns.
//
// In text, a square is its column and row ("H8"), a lower-case letter on the
// board is a blank standing for that letter, "?" is a blank with no letter, and
// a tile of several letters is bracketed among others ("[CH]ICO").
//
// Tile sets and layouts are data. The built-in ones are parsed by the same code
// as a user's file, which may be at most 64 kB and name at most [MaxLetters] letters.
package board

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

// The dimensions of the game.
const (
	Size     = 15
	Squares  = Size * Size
	RackSize = 7
	Bingo    = 50 // the bonus for playing RackSize tiles at once
)

// A Square is row*Size + column, counted from 0 at A1.
type Square uint8

// Centre is H8.
const Centre Square = Squares / 2

// At returns the square in a row and column, each counted from 0.
func At(row, column int) Square { return Square(row*Size + column) }

// ParseSquare reads a square such as "H8", in either case.
func ParseSquare(text string) (Square, error) {
	if s := strings.ToUpper(strings.TrimSpace(text)); len(s) >= 2 && s[0] >= 'A' && s[0] < 'A'+Size {
		if row, err := strconv.ParseUint(s[1:], 10, 8); err == nil && row >= 1 && row <= Size {
			return At(int(row)-1, int(s[0]-'A')), nil
		}
	}
	return 0, message.New("board.not_a_square", "text", strconv.Quote(text))
}

// Row is counted from 0 at the top.
func (s Square) Row() int { return int(s) / Size }

// Column is counted from 0 at the left.
func (s Square) Column() int { return int(s) % Size }

func (s Square) String() string { return fmt.Sprintf("%c%d", 'A'+s.Column(), s.Row()+1) }

// Step returns the square n further in a direction (back, if n is negative), and
// false if that is off the board.
func (s Square) Step(d Direction, n int) (Square, bool) {
	row, column := s.Row(), s.Column()
	if d == Across {
		column += n
	} else {
		row += n
	}
	return At(row, column), row >= 0 && row < Size && column >= 0 && column < Size
}

// A Direction is the way a word reads.
type Direction uint8

// The two directions.
const (
	Across Direction = iota
	Down
)

// Cross returns the other direction.
func (d Direction) Cross() Direction { return d ^ 1 }

func (d Direction) String() string {
	if d == Across {
		return "across"
	}
	return "down"
}

// A Board is the tile on each square. The zero value is the empty board.
type Board [Squares]Tile

// Count returns the number of tiles on the board.
func (b *Board) Count() int {
	n := 0
	for _, tile := range b {
		if tile != Empty {
			n++
		}
	}
	return n
}

// Tiles returns all that lies on the board, in reading order.
func (b *Board) Tiles() Play {
	var tiles Play
	for square, tile := range b {
		if tile != Empty {
			tiles = append(tiles, Placement{Square(square), tile})
		}
	}
	return tiles
}

// With returns a copy of the board with a play laid on it.
func (b *Board) With(play Play) *Board {
	next := *b
	for _, p := range play {
		next[p.Square] = p.Tile
	}
	return &next
}

// Touches reports whether a tile lies beside, above or below a square.
func (b *Board) Touches(s Square) bool {
	for _, d := range [...]Direction{Across, Down} {
		if b.holds(s.Step(d, -1)) || b.holds(s.Step(d, 1)) {
			return true
		}
	}
	return false
}

func (b *Board) holds(s Square, onBoard bool) bool { return onBoard && b[s] != Empty }

// WordAt returns the run of tiles through a square, which may be a single tile or none.
func (b *Board) WordAt(s Square, d Direction) Word {
	for b[s] != Empty && b.holds(s.Step(d, -1)) {
		s, _ = s.Step(d, -1)
	}
	word := Word{Start: s, Direction: d}
	for ok := true; b.holds(s, ok); s, ok = s.Step(d, 1) {
		word.Tiles = append(word.Tiles, b[s])
	}
	return word
}

// A Word is an unbroken run of tiles on the board.
type Word struct {
	Start     Square
	Direction Direction
	Tiles     []Tile
}

// Square returns the square of the word's i-th tile.
func (w Word) Square(i int) Square {
	s, _ := w.Start.Step(w.Direction, i)
	return s
}

// Place returns the word's place as score sheets write it: the row first for a
// word across ("8H"), the column first for a word down ("H8").
func (w Word) Place() string {
	name := w.Start.String()
	if w.Direction == Across {
		return name[1:] + name[:1]
	}
	return name
}
