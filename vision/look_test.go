package vision

import (
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
)

func TestANewTileCannotCrowdAKnownOne(t *testing.T) {
	const old, beside = board.Centre, board.Centre + 1
	for _, tc := range []struct{ apart, least, most float64 }{{.3, 0, .02}, {.6, .3, .7}, {.9, 1, 1}} {
		l := &look{squares: make([]guess, board.Squares)}
		l.squares[old] = guess{kind: [kinds]float64{lettered: 1}, face: centreOf(old)}
		l.squares[beside] = guess{kind: [kinds]float64{lettered: 1}, face: centreOf(old).plus(point{tc.apart, 0})}
		l.separateStraddlers(&board.Board{old: 1})
		if got := l.squares[beside].kind[lettered]; got < tc.least || got > tc.most {
			t.Errorf("%v squares apart, the new tile is %v likely, want %v to %v", tc.apart, got, tc.least, tc.most)
		}
	}
}
