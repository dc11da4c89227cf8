package follow

import (
	"math"
	"slices"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// What each piece of evidence is worth, in the natural logarithm of its odds.
const (
	// These are for tiles that could be the end of one play or the whole of the next.
	carriesOnOdds = 2.0 // few plays lengthen the very last one, and every half-laid word is lengthened
	sameSideOdds  = 4.0
	otherSideOdds = -8.0
	pauseOdds     = -2.5 // for each factor of e by which the pause is longer than shortPause
	maxJoinOdds   = 5.0
	photoJoinOdds = -9.0 // a photo is taken when a turn is over

	sharedLookCost = 9.0  // for tiles that came together to be two plays
	overtakenCost  = 7.0  // for a tile to be played before one that came earlier
	noWordCost     = 4.0  // for a play with a word that the list lacks
	strayCost      = 14.0 // for a plain tile to be part of no play

	shortPause = 5 * time.Second
	longPause  = 20 * time.Second

	sureTile  = 0.8  // the least certainty of a tile that needs no second look
	sureTurns = 0.95 // and of a division into turns
)

// joinOdds returns, for each look that brought tiles, the odds that the next tiles carry on the same play.
func (g *Game) joinOdds(tiles []laid) []float64 {
	odds := make([]float64, len(g.looks))
	sidesTell := g.sidesDiffer()
	for i := 1; i < len(tiles); i++ {
		if from, to := tiles[i-1].look, tiles[i].look; from != to {
			odds[from] = g.oddsBetween(from, to, sidesTell)
		}
	}
	return odds
}

// sidesDiffer reports whether the players are known not to sit side by side.
func (g *Game) sidesDiffer() bool {
	first := api.NoSide
	for _, l := range g.looks {
		if first == api.NoSide {
			first = l.side
		} else if l.side != api.NoSide && l.side != first {
			return true
		}
	}
	return false
}

func (g *Game) oddsBetween(from, to int, sidesTell bool) float64 {
	var pause time.Duration
	for _, l := range g.looks[from+1 : to+1] {
		pause = max(pause, l.pause)
	}
	if g.looks[from].disturbed {
		return carriesOnOdds
	} else if pause == 0 {
		return photoJoinOdds
	}
	// A player may think in mid-word for as long as a play rests, so a pause alone never settles it.
	odds := carriesOnOdds + max(pauseOdds*math.Log(pause.Seconds()/shortPause.Seconds()), -carriesOnOdds)
	if pause > longPause {
		odds -= math.Log(pause.Seconds() / longPause.Seconds())
	}
	switch a, b := g.looks[from].side, g.looks[to].side; {
	case a == api.NoSide || b == api.NoSide || !sidesTell:
	case a == b:
		odds += sameSideOdds
	default:
		odds += otherSideOdds
	}
	return min(odds, maxJoinOdds)
}

// makesWords gives a word with an unnamed blank the benefit of the doubt.
func (g *Game) makesWords(b *board.Board, play board.Play) bool {
	return g.isWord == nil || !slices.ContainsFunc(b.Words(play), func(w board.Word) bool {
		return !slices.Contains(w.Tiles, board.Blank) && !g.isWord(w.Tiles)
	})
}

// costAsStray is small for what may be a crumb or a shadow.
func (t laid) costAsStray() float64 {
	if t.certainty < sureTile {
		return max(0, 2*math.Log(t.certainty/(1-t.certainty)))
	}
	return strayCost
}

// unclear reports whether a play has a tile in doubt, or may go on over a square that has not been seen since.
func (g *Game) unclear(b *board.Board, play Play) bool {
	faint := func(p board.Placement) bool { return g.squares[p.Square].certainty() < sureTile }
	if slices.ContainsFunc(play.Tiles, faint) {
		return true
	}
	word := b.Words(play.Tiles)[0]
	for _, beyond := range [...]int{-1, len(word.Tiles)} {
		s, ok := word.Start.Step(word.Direction, beyond)
		if !ok {
			continue
		}
		if q := &g.squares[s]; q.best == 0 && (q.lastSeen < play.Look || q.certainty() < 0.5) {
			return true
		}
	}
	return false
}
