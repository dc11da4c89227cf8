// Package advice thinks for the player on turn, in the background, from what that player may know.
// For a person it finds hints, and for a computer opponent its move.
package advice

import (
	"fmt"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
	"github.com/scrabbletron/scrabbletron/strategy"
)

// An Adviser keeps one search going. Only one goroutine may use it.
type Adviser struct {
	Solver    func(*lexicon.Lexicon) (*hints.Solver, error)
	Offensive bool          // offensive words may be suggested
	Think     time.Duration // the longest for a hint; 0 is static play

	search *Search
}

// A position is what the advice depends on.
type position struct {
	words    *lexicon.Lexicon
	extra    int
	board    board.Board
	view     string // the rack, the scores and the sizes of the other racks
	level    lexicon.Level
	strength strategy.Strength // 0 for a person
	seed     uint64
}

// Consider returns the search for a game as it stands, with extra words beside the list's, and whether this call
// began it. It cancels any other. There is none if the player on turn is to have no advice, or has no known rack.
func (a *Adviser) Consider(g *referee.Game, words *lexicon.Lexicon, extra [][]board.Tile) (search *Search, begun bool) {
	view, wanted := viewOf(g)
	if !wanted || words == nil {
		a.Stop()
		return nil, false
	}
	seat := g.Seats()[g.Turn()]
	now := position{
		words: words, extra: len(extra), board: *view.Board,
		view:  fmt.Sprintf("%d %d %d", view.Rack, view.Scores, view.Held),
		level: max(seat.HintLevel, seat.PlayLevel), strength: strategy.Strength(seat.Computer), seed: g.Setup().Seed,
	}
	if seat.Computer > 0 {
		now.level = seat.PlayLevel
	}
	if a.search != nil && a.search.position == now {
		return a.search, false
	}
	a.Stop()
	a.search = a.begin(now, view, strategy.Vocabulary{Level: now.level, Polite: !a.Offensive, Extra: extra})
	return a.search, true
}

// Stop ends the search, if there is one, and forgets it.
func (a *Adviser) Stop() {
	if a.search != nil {
		a.search.cancel()
		a.search = nil
	}
}

func viewOf(g *referee.Game) (view strategy.View, wanted bool) {
	if g == nil || g.Phase() != referee.Playing {
		return view, false
	}
	seat := g.Seats()[g.Turn()]
	shown := seat.HintStep > 0 && !seat.NoHints
	if seat.Computer == 0 && !g.CanHint() && !shown {
		return view, false
	}
	view, err := strategy.ViewOf(g)
	return view, err == nil
}
