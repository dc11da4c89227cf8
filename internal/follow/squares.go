package follow

import (
	"math"

	"github.com/scrabbletron/scrabbletron/board"
)

// What it takes to believe that a square has changed, in the natural logarithm of the odds against it. One plain
// look is worth about 6. So one look lays a tile or lifts it, but a tile that is missed or misread in one look, and
// is then seen again, has been there all the time.
const (
	misread     = 0.002 // the chance that a plain reading is wrong
	layCost     = 1.0
	liftCost    = 5.4
	replaceCost = 7.0
	buriedCost  = 40.0 // to lift or replace a tile that a whole rack of others has followed
)

// A history is the likeliest way for a square to have come to hold one thing.
type history struct {
	score   float64
	since   int     // the look that first showed it
	support float64 // the sum of its likelihoods since
	seen    float64 // how many of those looks showed the square
}

// A square holds a history for all that may be on it: nothing, each letter, and last a blank.
type square struct {
	histories []history
	best      int
	lastSeen  int // the last look in which it was not hidden
}

func newSquare(letters int) square {
	q := square{histories: make([]history, letters+2)}
	for i := range q.histories[1:] {
		q.histories[i+1].score = math.Inf(-1)
	}
	return q
}

func (q *square) tileAt(i int) board.Tile {
	if i == len(q.histories)-1 {
		return board.Blank
	}
	return board.Tile(i)
}

func (q *square) tile() board.Tile { return q.tileAt(q.best) }

func (q *square) since() int { return q.histories[q.best].since }

// certainty is the mean of the looks, so many looks at one crumb are no surer than one.
func (q *square) certainty() float64 {
	h := q.histories[q.best]
	return h.support / max(h.seen, 1e-9)
}

// see takes one step of Viterbi's algorithm.
func (q *square) see(r *board.Reading, look int, buried bool) {
	if r.Hidden > 0.5 {
		return
	}
	q.lastSeen = look
	from, was := q.histories[q.best].score, q.best
	for i := range q.histories {
		cost := replaceCost
		switch {
		case was == 0:
			cost = layCost
		case buried:
			cost = buriedCost
		case i == 0:
			cost = liftCost
		}
		h := &q.histories[i]
		if from-cost > h.score {
			*h = history{score: from - cost, since: look}
		}
		p := float64(r.Of(q.tileAt(i)))
		h.score += math.Log(p + float64(r.Hidden) + misread)
		h.support += p
		h.seen += float64(1 - r.Hidden)
	}
	for i, h := range q.histories {
		if h.score > q.histories[q.best].score {
			q.best = i
		}
	}
}
