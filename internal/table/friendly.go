package table

import (
	"math/rand/v2"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

type dealer struct{}

// draw names n of the remaining tiles for a player who has kept some.
func (a *dealer) draw(_ *lexicon.Lexicon, _ *referee.Game, _, remaining board.Rack, n int) (board.Rack, error) {
	rand.Shuffle(len(remaining), func(i, j int) { remaining[i], remaining[j] = remaining[j], remaining[i] })
	return remaining[:n], nil
}

// deal fills the racks of a friendly game, as part of the change that emptied them.
func (t *Table) deal(g *referee.Game) (*referee.Game, error) {
	if !g.Setup().Friendly || t.words == nil {
		return g, nil
	}
	return t.dealer.fillRacks(g, t.words.Lexicon)
}

func (a *dealer) firstDeal(g *referee.Game, words *lexicon.Lexicon) (*referee.Game, error) {
	if words == nil {
		return nil, deny(string(referee.AgainstRules), "the friendly deal needs a word list")
	}
	return a.fillRacks(g, words)
}

func (a *dealer) fillRacks(g *referee.Game, words *lexicon.Lexicon) (*referee.Game, error) {
	for player, seat := range g.Seats() {
		if seat.RackKnown() || g.Phase() != referee.Playing {
			continue
		}
		remaining := g.Setup().Tiles.Unseen(g.Board())
		for _, other := range g.Seats() {
			remaining, _ = remaining.Without(other.Rack)
		}
		drawn, err := a.draw(words, g, seat.Rack, remaining, min(len(remaining), seat.Tiles-len(seat.Rack)))
		if err != nil {
			return nil, err
		}
		if g, err = g.Apply(referee.Event{Kind: referee.SetRack, Player: player, Rack: slices.Concat(seat.Rack, drawn)}); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// lastDraw returns the tiles that a player's rack has gained since that player's last turn.
func lastDraw(g *referee.Game, player int) board.Rack {
	var kept board.Rack
	for _, line := range g.Sheet() {
		switch {
		case line.Player != player:
		case line.Kind == referee.Exchange && len(line.Returned) == 0:
			kept = nil // not told which went back, the table names a whole rack
		case line.Kind == referee.Play, line.Kind == referee.Pass, line.Kind == referee.Exchange:
			kept, _ = line.Rack.Without(slices.Concat(line.Tiles.Rack(), line.Returned))
		}
	}
	drawn, _ := g.Seats()[player].Rack.Without(kept)
	return drawn
}
