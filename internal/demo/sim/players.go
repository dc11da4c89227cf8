package sim

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// A Game is what pretend players did, from the first draw to the last turn.
type Game struct {
	Turns    []Turn
	Leftover []board.Rack // by player
}

// A Turn is one player's play or pass.
type Turn struct {
	Player int         // from 0
	Rack   board.Rack  // before the turn
	Play   board.Play  // nil for a pass
	Score  int         // of the play
	Board  board.Board // after the turn
}

// Play has pretend players play a whole game on the standard board, until one
// goes out or all have passed twice. They make the best polite play of everyday
// words, as a family would. The seed shuffles the bag.
func Play(ctx context.Context, set *board.TileSet, solver *hints.Solver, players int, seed uint64) (Game, error) {
	var laid board.Board
	bag := set.Unseen(&laid)
	if players < 1 || players*board.RackSize > len(bag) {
		return Game{}, fmt.Errorf("%d tiles cannot be dealt to %d players", len(bag), players)
	}
	r := rand.New(rand.NewPCG(seed, 0)) //nolint:gosec // repeatable on purpose
	r.Shuffle(len(bag), func(i, j int) { bag[i], bag[j] = bag[j], bag[i] })
	refill := func(kept board.Rack) board.Rack {
		n := min(board.RackSize-len(kept), len(bag))
		rack := slices.Concat(kept, bag[:n])
		bag = bag[n:]
		return rack
	}
	racks := make([]board.Rack, players)
	for i := range racks {
		racks[i] = refill(nil)
	}

	var turns []Turn
	for passes := 0; passes < 2*players; passes++ {
		turn := Turn{Player: len(turns) % players}
		turn.Rack = racks[turn.Player]
		if err := turn.choose(ctx, solver, hints.Position{Board: &laid, Rack: turn.Rack, Players: max(players, 2)}); err != nil {
			return Game{}, err
		}
		laid = *laid.With(turn.Play)
		turn.Board = laid
		turns = append(turns, turn)
		if turn.Play != nil {
			passes = -1
		}
		kept, _ := turn.Rack.Without(turn.Play.Rack())
		if racks[turn.Player] = refill(kept); len(racks[turn.Player]) == 0 {
			break
		}
	}
	return Game{turns, racks}, nil
}

// choose takes the best play, and reaches for a rare word only rather than pass.
func (t *Turn) choose(ctx context.Context, solver *hints.Solver, position hints.Position) error {
	for _, level := range [...]lexicon.Level{lexicon.Everyday, lexicon.All} {
		best, err := solver.Find(ctx, position, hints.Options{Top: 1, Strategic: true, Level: level, Polite: true})
		if err != nil {
			return err
		}
		if len(best) > 0 {
			t.Play, t.Score = best[0].Play(), best[0].Score
			break
		}
	}
	return nil
}
