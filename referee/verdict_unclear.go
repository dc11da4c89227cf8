package referee

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// unclear reports whether a square may well hold a tile that the picture does not make out.
// A faint blank is not enough, as a shadow between tiles looks the same.
func unclear(r *board.Reading) bool { return 1-r.Empty-r.Blank > veiled || r.Empty < 0.5 }

// leftOut returns a square that may hold one more new tile. However good the play
// is without it, the word may be misspelt or the rack mistyped, so only a player can say.
func leftOut(g *Game, sight *board.Sight, play board.Play) (board.Square, bool) {
	old := &g.state.board
	after := old.With(play)
	for square := range board.Square(board.Squares) {
		r := &sight.Squares[square]
		if after[square] != board.Empty || !unclear(r) {
			continue
		}
		lengthens := g.setup.Layout.Check(old, append(slices.Clip(play), board.Placement{Square: square, Tile: unread})) == nil
		// A letter beside any tile may be a turn of its own, with its press forgotten.
		secondPlay := occupied(r)-float64(r.Blank) > 0.5 && after.Touches(square)
		if lengthens || secondPlay {
			return square, true
		}
	}
	return 0, false
}

// unclearAmong returns an unclear square that would be in one word with a new
// tile. It could mend tiles that seem misplaced, or lengthen either of two plays.
func unclearAmong(old *board.Board, sight *board.Sight, seen board.Play) (board.Square, bool) {
	after := old.With(seen)
	for square := range board.Square(board.Squares) {
		if after[square] != board.Empty || !unclear(&sight.Squares[square]) {
			continue
		}
		for _, word := range after.Words(board.Play{{Square: square, Tile: unread}}) {
			for i := range word.Tiles {
				if s := word.Square(i); s != square && old[s] == board.Empty {
					return square, true
				}
			}
		}
	}
	return 0, false
}
