// Package advice looks for the best plays of the player on turn, in the background, from what that player may know.
package advice

import (
	"context"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

// Plays is how many plays a search keeps.
const Plays = 5

// An Adviser keeps one search going. Only one goroutine may use it.
type Adviser struct {
	Solver    func(*lexicon.Lexicon) (*hints.Solver, error)
	Offensive bool // offensive words may be suggested

	search *Search
}

// A position is what the best plays depend on.
type position struct {
	words *lexicon.Lexicon
	extra int
	board board.Board
	rack  string
	level lexicon.Level
}

// A Search is the work on one position. Any goroutine may use it.
type Search struct {
	position
	cancel context.CancelFunc
	done   chan struct{}
	plays  []hints.Hint
	err    error
}

// Consider returns the search for a game as it stands, with extra words beside the list's, and whether this call
// began it. It cancels any other. There is none if the player on turn is to have no advice, or has no known rack.
func (a *Adviser) Consider(g *referee.Game, words *lexicon.Lexicon, extra [][]board.Tile) (search *Search, begun bool) {
	now, wanted := positionOf(g, words, extra)
	if a.search != nil && a.search.position == now {
		return a.search, false
	}
	a.Stop()
	if !wanted {
		return nil, false
	}
	ctx, cancel := context.WithCancel(context.Background())
	search = &Search{position: now, cancel: cancel, done: make(chan struct{})}
	a.search = search
	seats := g.Seats()
	known := hints.Position{Board: g.Board(), Layout: g.Setup().Layout, Rack: seats[g.Turn()].Rack, Players: len(seats)}
	options := hints.Options{Top: Plays, Strategic: true, Level: now.level, Polite: !a.Offensive, Extra: extra}
	go func() {
		defer close(search.done)
		var solver *hints.Solver
		if solver, search.err = a.Solver(words); search.err == nil {
			search.plays, search.err = solver.Find(ctx, known, options)
		}
	}()
	return search, true
}

// Stop cancels the search, if there is one.
func (a *Adviser) Stop() {
	if a.search != nil {
		a.search.cancel()
		a.search = nil
	}
}

func positionOf(g *referee.Game, words *lexicon.Lexicon, extra [][]board.Tile) (p position, wanted bool) {
	if g == nil || words == nil || g.Phase() != referee.Playing {
		return position{}, false
	}
	seat := g.Seats()[g.Turn()]
	shown := seat.HintStep > 0 && !seat.NoHints
	if !seat.RackKnown() || !g.CanHint() && !shown {
		return position{}, false
	}
	rack := g.Setup().Tiles.Format(seat.Rack)
	return position{words, len(extra), *g.Board(), rack, max(seat.HintLevel, seat.PlayLevel)}, true
}

// Wait blocks until the search has ended, and says whether it failed or was cancelled.
func (s *Search) Wait() error {
	<-s.done
	return s.err
}

// Best returns the plays, the best first, once they have been found. A nil Search never has any.
func (s *Search) Best() (plays []hints.Hint, found bool) {
	if s == nil {
		return nil, false
	}
	select {
	case <-s.done:
		return s.plays, s.err == nil
	default:
		return nil, false
	}
}
