// Package follow works out the plays of a game from what its board showed over time.
//
// It keeps, for each square, what lies there and since when. The plays are then the likeliest way to divide those
// tiles into legal turns, weighing the order in which they came, the pauses, the side that each arm came from, and
// the word list. Nothing is final: a play that grows, or is taken back, is simply worked out anew.
package follow

import (
	"slices"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// A Doubt is why a person should look at a play.
type Doubt string

// The doubts.
const (
	Sure         Doubt = ""
	DoubtTile    Doubt = "tile"    // a tile is unclear, or a square beside the play was hidden
	DoubtWord    Doubt = "word"    // the list lacks one of its words
	DoubtTurns   Doubt = "turns"   // its tiles could be divided into turns in another way
	DoubtStray   Doubt = "stray"   // tiles that are part of no play came with it
	DoubtUnended Doubt = "unended" // the film ends before it has rested
)

// A Play is one turn's tiles. Its blanks have no letter.
type Play struct {
	Tiles board.Play
	Score int
	Doubt Doubt
	Look  int // the first that showed all of it, counted from 0
	At    time.Duration
	Side  api.Side
}

// A Game follows the tiles that come to one board. It is for one goroutine at a time.
type Game struct {
	set    *board.TileSet
	layout *board.Layout
	isWord func([]board.Tile) bool

	base      board.Board
	squares   [board.Squares]square
	looks     []look
	withdrawn []Play
	closed    []Play // so long ago that their tiles have joined the base
	plays     []Play // worked out when first asked for
	strays    board.Play
	stale     bool
}

// A look is what is kept of a sighting.
type look struct {
	at, pause time.Duration
	side      api.Side
	disturbed bool // some of the tiles that came with it have been lifted or replaced
}

// New begins to follow a board on which the tiles of base have been played. The word list may be nil.
func New(set *board.TileSet, layout *board.Layout, isWord func([]board.Tile) bool, base *board.Board) *Game {
	g := &Game{set: set, layout: layout, isWord: isWord, base: *base}
	for s := range g.squares {
		g.squares[s] = newSquare(set.Letters())
	}
	return g
}

// Rebase says which tiles are no longer to be accounted for. What is known of the others is kept.
func (g *Game) Rebase(base *board.Board) { g.base, g.closed, g.stale = *base, nil, true }

// Join says that some tiles are one play, whenever each came.
func (g *Game) Join(play board.Play) {
	last := 0
	for _, p := range play {
		last = max(last, g.squares[p.Square].since())
	}
	for _, p := range play {
		q := &g.squares[p.Square]
		q.histories[q.best].since = last
	}
	g.stale = true
}

// Apart reports whether one play was seen to be over before the next began, by the arms or by the time.
func Apart(first, next Play) bool {
	if first.Side != api.NoSide && next.Side != api.NoSide && first.Side != next.Side {
		return true
	}
	return next.At-first.At >= 2*shortPause
}

// Looks returns how many sightings have been taken.
func (g *Game) Looks() int { return len(g.looks) }

// See takes a sighting. It reports false, and ignores it, if more tiles have gone than a play has:
// the board has been knocked or cleared.
func (g *Game) See(seen *api.Sighting) bool {
	sight := seen.Sight
	before := g.tiles()
	gone := 0
	for _, t := range before {
		if sight.Squares[t.Square].Empty > 0.5 {
			gone++
		}
	}
	if gone > board.RackSize {
		return false
	}
	plays := g.Plays()
	g.closeOldPlays()
	g.looks = append(g.looks, look{at: seen.At, pause: seen.Pause, side: seen.Side})
	var buried [board.Squares]bool
	for _, t := range before {
		buried[t.Square] = len(before) > board.RackSize && t.look < before[len(before)-1-board.RackSize].look
		if now, p := sight.Squares[t.Square].Best(); now != t.Tile && p > 0.9 && t.certainty > 0.9 {
			g.looks[t.look].disturbed = g.looks[t.look].disturbed || !buried[t.Square]
		}
	}
	for s := range g.squares {
		g.squares[s].see(&sight.Squares[s], len(g.looks)-1, buried[s])
	}
	g.stale = true
	g.noteWithdrawal(plays, seen)
	return true
}

// noteWithdrawal remembers the last play if it has gone, and another arm than its player's took it.
func (g *Game) noteWithdrawal(plays []Play, seen *api.Sighting) {
	if len(plays) == 0 {
		return
	}
	last := plays[len(plays)-1]
	stays := func(p board.Placement) bool { return seen.Sight.Squares[p.Square].Of(p.Tile) > 0.5 }
	photo := seen.Pause == 0
	byOther := seen.Side != last.Side && seen.Side != api.NoSide && last.Side != api.NoSide || seen.Pause > longPause
	if last.Look == len(g.looks)-2 && !slices.ContainsFunc(last.Tiles, stays) && (photo || byOther) {
		g.withdrawn = append(g.withdrawn, last)
	}
}

// Withdrawn returns the plays that were finished and then taken off the board.
func (g *Game) Withdrawn() []Play { return g.withdrawn }

// Plays returns the plays that lie on the board beyond its base, in order.
func (g *Game) Plays() []Play {
	if g.stale {
		g.plays, g.strays = g.divide()
		g.stale = false
	}
	return slices.Concat(g.closed, g.plays)
}

// closeOldPlays keeps the search short, by leaving out the plays that several racks of tiles have followed.
func (g *Game) closeOldPlays() {
	const racks = 3
	tiles := g.tiles()
	if len(tiles) <= racks*board.RackSize {
		return
	}
	horizon := tiles[len(tiles)-racks*board.RackSize].look
	for len(g.plays) > 0 && g.plays[0].Look < horizon {
		g.base = *g.base.With(g.plays[0].Tiles)
		g.closed, g.plays = append(g.closed, g.plays[0]), g.plays[1:]
	}
}

// Strays returns the tiles that are plainly on the board and part of no play.
func (g *Game) Strays() board.Play {
	g.Plays()
	return g.strays
}

// A laid tile is one that lies on the board beyond its base.
type laid struct {
	board.Placement
	look      int
	certainty float64
}

// tiles returns the laid tiles in the order in which they came.
func (g *Game) tiles() []laid {
	var tiles []laid
	for s := range board.Square(board.Squares) {
		if q := &g.squares[s]; q.tile() != board.Empty && g.base[s] == board.Empty {
			tiles = append(tiles, laid{board.Placement{Square: s, Tile: q.tile()}, q.since(), q.certainty()})
		}
	}
	slices.SortStableFunc(tiles, func(a, b laid) int { return a.look - b.look })
	return tiles
}
