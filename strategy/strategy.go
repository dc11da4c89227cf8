// Package strategy chooses among the plays that package hints finds.
//
// An [Engine] advises from a [View], which holds only what one player may know.
// Static play ranks by equity: the score plus the worth of the tiles kept.
// Given time, it simulates the best static moves and ranks them by the chance of
// winning. With two players it goes through the possible draws when the bag holds
// one or two tiles, and solves the endgame when it holds none.
//
// The same parts give a computer opponent ([Engine.Choose]), the review of a game
// ([Engine.Review]) and self-play ([Position]).
package strategy

import (
	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/leave"
)

// Equity is reckoned in whole hundredths of a point, so that it is the same on every machine.
const perPoint = 100

const maxPlayers = 4

// An Engine plays by one word list. It is safe for concurrent use.
type Engine struct {
	solver *hints.Solver
	set    *board.TileSet
	leaves *leave.Table
	values [256]int32 // by tile
}

// New returns an engine that shares a solver's tables. It costs about a millisecond.
func New(solver *hints.Solver) *Engine {
	set := solver.Lexicon().Tiles()
	e := &Engine{solver: solver, set: set, leaves: leave.For(set).Table()}
	for tile := board.Tile(1); int(tile) <= set.Letters(); tile++ {
		e.values[tile] = int32(set.Value(tile))
	}
	return e
}

func (e *Engine) sum(tiles []board.Tile) (points int32) {
	for _, tile := range tiles {
		points += e.values[tile]
	}
	return points
}
