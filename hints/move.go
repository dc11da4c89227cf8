package hints

import (
	"math/bits"

	"github.com/scrabbletron/scrabbletron/board"
)

// A Move is a play in 16 bytes, for searches that make and take back very many.
type Move struct {
	Tiles     [board.RackSize]board.Tile // those laid, in reading order, and then Empty
	Direction board.Direction
	Line      uint8  // the row of a play across, or the column of a play down
	Used      uint8  // bit i is set if the i-th tile of the sorted rack is laid; of twins, the first ones are
	Squares   uint16 // bit i is set if a tile is laid on the line's i-th square
	Score     int32
}

// Worths says what each choice of tiles to keep is worth, in hundredths of a point.
// Bit i of the index is the i-th tile of the sorted rack. Of twins, the last ones are kept.
type Worths = [1 << board.RackSize]int32

// Square returns the i-th square of the move's line.
func (m *Move) Square(i int) board.Square {
	if m.Direction == board.Across {
		return board.At(int(m.Line), i)
	}
	return board.At(i, int(m.Line))
}

// Play returns the tiles to lay, in reading order.
func (m *Move) Play() board.Play {
	var play board.Play
	for rest := m.Squares; rest != 0; rest &= rest - 1 {
		play = append(play, board.Placement{Square: m.Square(bits.TrailingZeros16(rest)), Tile: m.Tiles[len(play)]})
	}
	return play
}

// move packs a play that was found for the rack.
func (r *rack) move(h *Hint) Move {
	line, start := h.start.Row(), h.start.Column()
	if h.direction == board.Down {
		line, start = start, line
	}
	m := Move{Direction: h.direction, Line: uint8(line), Squares: h.laid << start, Score: int32(h.Score)}
	for n, laid := 0, h.laid; laid != 0; n, laid = n+1, laid&(laid-1) {
		m.Tiles[n] = board.Tile(h.word[bits.TrailingZeros16(laid)&15])
		held, i := m.Tiles[n].OnRack(), 0
		for r.tiles[i] != held || m.Used>>i&1 != 0 {
			i++
		}
		m.Used |= 1 << i
	}
	return m
}
