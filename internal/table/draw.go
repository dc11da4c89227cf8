package table

import (
	"math/rand/v2"
	"slices"

	"github.com/scrabbletron/scrabbletron/referee"
)

// drawAtRandom fills the racks that the table draws for: all with no board, or else the computers' if so chosen.
// The game's seed decides, so neither an undo nor a restart gives other tiles for the same move.
func drawAtRandom(g *referee.Game) (*referee.Game, error) {
	setup := g.Setup()
	for player, seat := range g.Seats() {
		dealt := setup.NoBoard || setup.DealComputer && seat.Computer > 0
		if !dealt || seat.RackKnown() || g.Phase() == referee.Over {
			continue
		}
		bag := faceUp(g, player).Sorted()
		random := rand.New(rand.NewPCG(setup.Seed, uint64(len(g.Sheet())*referee.MaxPlayers+player)))
		random.Shuffle(len(bag), func(i, j int) { bag[i], bag[j] = bag[j], bag[i] })
		drawn := bag[:min(len(bag), seat.Tiles-len(seat.Rack))]
		e := referee.Event{Kind: referee.SetRack, Player: player, Rack: slices.Concat(seat.Rack, drawn)}
		if g.Phase() == referee.Counting {
			e.Kind = referee.Leftover // an exchange has ended the game
		}
		var err error
		if g, err = g.Apply(e); err != nil {
			return nil, err
		}
	}
	return g, nil
}
