package lexicon

import (
	"math/bits"

	"github.com/scrabbletron/scrabbletron/board"
)

// NameBlanks gives each unnamed blank the one letter that makes words of it, as a photo
// cannot show it. It returns the blanks with no such letter, or several.
func (l *Lexicon) NameBlanks(b *board.Board) (unnamed []board.Square) {
	for square := range board.Square(board.Squares) {
		if b[square] != board.Blank {
			continue
		}
		letters := ^uint64(0)
		for _, d := range []board.Direction{board.Across, board.Down} {
			if word := b.WordAt(square, d); len(word.Tiles) > 1 {
				at := square.Row() - word.Start.Row() + square.Column() - word.Start.Column()
				letters = l.Hooks(word.Tiles[:at], word.Tiles[at+1:], letters)
			}
		}
		if bits.OnesCount64(letters) == 1 {
			b[square] |= board.Tile(bits.TrailingZeros64(letters))
		} else {
			unnamed = append(unnamed, square)
		}
	}
	return unnamed
}
