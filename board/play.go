package board

import (
	"cmp"
	"slices"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

// A Placement is one tile on one square.
type Placement struct {
	Square Square
	Tile   Tile
}

// A Play is the tiles laid in one turn, in any order.
type Play []Placement

// Sorted returns a copy in reading order.
func (p Play) Sorted() Play {
	return slices.SortedFunc(slices.Values(p), func(a, b Placement) int { return cmp.Compare(a.Square, b.Square) })
}

// Rack returns the play's tiles as they were on the rack.
func (p Play) Rack() Rack {
	rack := make(Rack, len(p))
	for i, placed := range p {
		rack[i] = placed.Tile.OnRack()
	}
	return rack
}

// Words returns the words that a play makes or changes on the board that it is
// about to be laid on, the main word first. The play must pass [Layout.Check].
func (b *Board) Words(play Play) []Word {
	if len(play) == 0 {
		return nil
	}
	play = play.Sorted()
	after := b.With(play)
	first := play[0].Square
	along := Across
	if first.Row() != play[len(play)-1].Square.Row() ||
		len(play) == 1 && len(after.WordAt(first, Down).Tiles) > len(after.WordAt(first, Across).Tiles) {
		along = Down
	}
	words := []Word{after.WordAt(first, along)}
	for _, p := range play {
		if cross := after.WordAt(p.Square, along.Cross()); len(cross.Tiles) > 1 {
			words = append(words, cross)
		}
	}
	return words
}

// Check says, in a player's words, why a play may not lie where it does on a
// board, or returns nil. It judges neither words nor racks.
func (l *Layout) Check(b *Board, play Play) error {
	play = play.Sorted()
	if err := b.checkSquares(play); err != nil {
		return err
	}
	if err := b.checkLine(play); err != nil {
		return err
	}
	if *b != (Board{}) {
		if !slices.ContainsFunc(play, func(p Placement) bool { return b.Touches(p.Square) }) {
			return message.New("board.not_touching", "square", play[0].Square)
		}
		return nil
	}
	if !slices.ContainsFunc(play, func(p Placement) bool { return p.Square == l.Start }) {
		return message.New("board.must_cover", "square", l.Start)
	}
	if len(play) < 2 {
		return message.New("board.first_word_short")
	}
	return nil
}

func (b *Board) checkSquares(sorted Play) error {
	if len(sorted) == 0 {
		return message.New("board.no_tiles")
	}
	if len(sorted) > RackSize {
		return message.New("board.too_many_tiles", "count", len(sorted), "most", RackSize)
	}
	for i, p := range sorted {
		switch {
		case p.Square >= Squares:
			return message.New("board.off_board")
		case p.Tile == Empty:
			return message.New("board.no_tile_given", "square", p.Square)
		case b[p.Square] != Empty || i > 0 && sorted[i-1].Square == p.Square:
			return message.New("board.occupied", "square", p.Square)
		}
	}
	return nil
}

func (b *Board) checkLine(sorted Play) error {
	first, last := sorted[0].Square, sorted[len(sorted)-1].Square
	along := Across
	if len(sorted) > 1 && sorted[1].Square.Column() == first.Column() {
		along = Down
	}
	for _, p := range sorted {
		if along == Across && p.Square.Row() != first.Row() || along == Down && p.Square.Column() != first.Column() {
			return message.New("board.not_in_line", "first", first, "second", p.Square)
		}
	}
	after := b.With(sorted)
	for s := first; s != last; s, _ = s.Step(along, 1) {
		if after[s] == Empty {
			return message.New("board.gap", "square", s)
		}
	}
	return nil
}

// Score returns what a play earns on the board that it is about to be laid on.
// The play must pass [Layout.Check].
func (l *Layout) Score(b *Board, set *TileSet, play Play) int {
	total := 0
	for _, word := range b.Words(play) {
		sum, times := 0, 1
		for i, tile := range word.Tiles {
			value := set.Value(tile)
			if s := word.Square(i); b[s] == Empty {
				value *= l.Premiums[s].Letter()
				times *= l.Premiums[s].Word()
			}
			sum += value
		}
		total += sum * times
	}
	if len(play) == RackSize {
		total += Bingo
	}
	return total
}
