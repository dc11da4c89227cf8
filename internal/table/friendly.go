package table

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/analysis"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A dealer keeps the chain of letters for the word list in use. Any goroutine may use it.
type dealer struct {
	mu      sync.Mutex
	words   *lexicon.Lexicon
	trained *analysis.Dealer
}

// train takes a moment the first time for each list.
func (a *dealer) train(words *lexicon.Lexicon) *analysis.Dealer {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.trained == nil || a.words != words {
		a.words, a.trained = words, analysis.NewDealer(words)
	}
	return a.trained
}

// dealSeed is chance for a game's first rack, and that rack ever after. So each
// game is new, but neither an undo nor a restart names other tiles for the same play.
func dealSeed(g *referee.Game) uint64 {
	for _, e := range g.Events() {
		if e.Kind == referee.SetRack {
			return uint64(crc32.ChecksumIEEE([]byte(g.Setup().Tiles.Format(e.Rack))))
		}
	}
	return rand.Uint64()
}

// faceUp returns the tiles that a player may be dealt. Those just exchanged go back only after the draw.
func faceUp(g *referee.Game, player int) board.Rack {
	tiles := g.Setup().Tiles.Unseen(g.Board())
	for _, seat := range g.Seats() {
		tiles, _ = tiles.Without(seat.Rack)
	}
	if sheet := g.Sheet(); len(sheet) > 0 {
		last := sheet[len(sheet)-1]
		if others, _ := tiles.Without(last.Returned); last.Player == player && len(others) >= len(last.Returned) {
			return others
		}
	}
	return tiles
}

// deal fills the racks that the table draws for, as part of the change that emptied them.
func (t *Table) deal(g *referee.Game) (*referee.Game, error) {
	if g.Setup().Friendly && t.words != nil {
		var err error
		if g, err = t.dealer.fillRacks(g, t.words.Lexicon); err != nil {
			return nil, err
		}
	}
	return drawAtRandom(g)
}

func (a *dealer) firstDeal(g *referee.Game, words *lexicon.Lexicon) (*referee.Game, error) {
	if words == nil {
		return nil, api.Deny(api.CauseRules, "table.friendly_needs_list")
	}
	return a.fillRacks(g, words)
}

func (a *dealer) fillRacks(g *referee.Game, words *lexicon.Lexicon) (*referee.Game, error) {
	for player, seat := range g.Seats() {
		if seat.RackKnown() || g.Phase() != referee.Playing {
			continue
		}
		drawn := a.train(words).Draw(dealSeed(g), g.Board(), seat.Rack, faceUp(g, player))
		drawn = drawn[:min(len(drawn), seat.Tiles-len(seat.Rack))]
		var err error
		g, err = g.Apply(referee.Event{Kind: referee.SetRack, Player: player, Rack: slices.Concat(seat.Rack, drawn)})
		if err != nil {
			return nil, err
		}
	}
	return g, nil
}
