package hints

import (
	"math/bits"

	"github.com/scrabbletron/scrabbletron/board"
)

// Ranking is done in whole hundredths of a point, so that it is the same on every machine.
const perPoint = 100

// A Hint is one play.
type Hint struct {
	Score int

	word      packedWord
	kept      int32  // what the tiles kept are worth
	laid      uint16 // bit i is set if the word's i-th tile comes from the rack
	start     board.Square
	direction board.Direction
}

// Value is what the play was ranked by: its score, plus the worth of the tiles
// kept if the search was [Options.Strategic].
func (h Hint) Value() float64 { return float64(h.value()) / perPoint }

func (h *Hint) value() int { return h.Score*perPoint + int(h.kept) }

// Word returns the word along which the tiles are laid, with those already on
// the board. [board.Board.Words] gives the cross-words too.
func (h Hint) Word() board.Word {
	tiles := make([]board.Tile, h.word.length())
	for i := range tiles {
		tiles[i] = board.Tile(h.word[i])
	}
	return board.Word{Start: h.start, Direction: h.direction, Tiles: tiles}
}

// Play returns the tiles to lay, in reading order.
func (h Hint) Play() board.Play {
	play := make(board.Play, 0, bits.OnesCount16(h.laid))
	for laid := h.laid; laid != 0; laid &= laid - 1 {
		i := bits.TrailingZeros16(laid)
		square, _ := h.start.Step(h.direction, i)
		play = append(play, board.Placement{Square: square, Tile: board.Tile(h.word[i])})
	}
	return play
}
