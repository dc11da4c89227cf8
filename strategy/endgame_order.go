package strategy

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
)

// These guesses, in points, only order moves. They change how soon an answer is found, and never a proof.
const (
	slowTurn  = 8 // the cost of needing one more turn to go out
	slowPlay  = 4 // the worth of each tile kept while the opponent has one that cannot be played
	passLate  = 15
	maxPlaces = 6 // of the opponent's plays that do not go out, the number that are worth blocking
)

// A ply is the working space of one level of an endgame search.
type ply struct {
	moves   []hints.Move
	replies []hints.Move
	choices []choice
	line    []Move

	outs, others threats
	plan         plan
}

// A choice is a move that does not end the game.
type choice struct {
	number  int32 // in the ply's moves
	guess   int32
	ceiling int32 // its value is sure to be no higher
}

// pick puts the i-th best choice in its place. Most nodes need only the first few, so it sorts late.
func (p *ply) pick(i int) choice {
	const sortFrom = 4
	rest := p.choices[i:]
	if i == sortFrom {
		slices.SortFunc(rest, func(a, b choice) int { return cmp.Compare(b.guess, a.guess) })
	} else if i < sortFrom {
		best := 0
		for j := range rest {
			if rest[j].guess > rest[best].guess {
				best = j
			}
		}
		rest[0], rest[best] = rest[best], rest[0]
	}
	return rest[0]
}

// listChoices lists the moves that may beat alpha, and returns the highest ceiling of the others.
// A move that leaves the opponent a way out has a ceiling, which dismisses most moves without a search.
func (g *endgame) listChoices(n node, alpha int32, first uint16) (dismissed int32) {
	here, mine, theirs := &g.plies[n.ply], &g.racks[n.side], &g.racks[1-n.side]
	stuck := g.findThreats(here, 1-n.side)
	theirSum, plan := g.engine.sum(theirs.held()), &here.plan
	plan.begin(g.engine, mine)
	if !n.passed {
		here.moves = append(here.moves, hints.Move{})
	}
	here.choices, dismissed = here.choices[:0], -infinity
	for i := range here.moves {
		m := &here.moves[i]
		kept := mine.all() &^ m.Used
		if kept == 0 {
			continue
		}
		c := choice{number: int32(i), ceiling: infinity}
		out, loses := here.outs.survivor(m)
		if loses {
			c.ceiling = m.Score - out - 2*plan.sums[kept&127]
		}
		if m.Used == 0 {
			c.ceiling = min(c.ceiling, theirSum-plan.sums[kept&127])
		}
		if c.ceiling <= alpha {
			dismissed = max(dismissed, c.ceiling)
			continue
		}
		c.guess = c.ceiling
		if !loses {
			reply, _ := here.others.survivor(m)
			c.guess = min(c.ceiling, m.Score-reply+plan.follow(here.moves, m, kept, theirSum))
		}
		if stuck {
			c.guess += slowPlay * int32(bits.OnesCount8(kept))
		}
		if m.Used == 0 {
			c.guess -= passLate
		}
		if i+1 == int(first) {
			c.guess = infinity
		}
		here.choices = append(here.choices, c)
	}
	return dismissed
}

// findThreats reports whether the side has a tile that it cannot play now.
func (g *endgame) findThreats(here *ply, side int) (stuck bool) {
	r := &g.racks[side]
	here.replies = g.appendMoves(here.replies[:0], side)
	here.outs.count, here.others.count = 0, 0
	playable := r.laterTwins()
	for i := range here.replies {
		m := &here.replies[i]
		playable |= m.Used
		if m.Used == r.all() {
			here.outs.offer(m, len(here.outs.moves))
		} else {
			here.others.offer(m, maxPlaces)
		}
	}
	here.outs.locate(g.grids[side])
	here.others.locate(g.grids[side])
	return playable != r.all()
}

// A plan guesses what each leave of a rack will go on to earn, from the plays that the rack has now.
type plan struct {
	rack  *rack
	ready bool
	sums  [1 << board.RackSize]int32
	// used turns any choice of tiles into the one that a move would name for the same letters.
	used  [1 << board.RackSize]uint8
	best  [1 << board.RackSize][2]*hints.Move // by the tiles used; the second is away from the first
	later [1 << board.RackSize]int32          // for a leave that takes two turns or more; infinity until worked out
}

func (p *plan) begin(e *Engine, r *rack) {
	p.rack, p.ready = r, false
	for i, tile := range r.held() {
		for tiles := range 1 << i {
			p.sums[(1<<i|tiles)&127] = p.sums[tiles&127] + e.values[tile]
		}
	}
}

func (p *plan) prepare(moves []hints.Move) {
	p.ready = true
	twins, first := p.rack.laterTwins(), 0
	for i := range int(p.rack.size) {
		if twins>>i&1 == 0 {
			first = i
		}
		for tiles := range 1 << i {
			used := p.used[tiles]
			p.used[1<<i|tiles] = used | 1<<(first+bits.TrailingZeros8(^(used>>first)))
		}
	}
	for tiles := range 1 << p.rack.size {
		p.best[tiles], p.later[tiles] = [2]*hints.Move{}, infinity
	}
	for i := range moves {
		m := &moves[i]
		switch best := &p.best[m.Used&127]; {
		case best[0] == nil:
			best[0] = m
		case m.Score > best[0].Score:
			if !near(m, best[0]) {
				best[1] = best[0]
			}
			best[0] = m
		case (best[1] == nil || m.Score > best[1].Score) && !near(m, best[0]):
			best[1] = m
		}
	}
}

// near reports whether two plays overlap or touch.
func near(a, b *hints.Move) bool {
	wide := func(squares uint16) uint16 { return squares | squares<<1 | squares>>1 }
	if a.Direction == b.Direction {
		return a.Line-b.Line+1 <= 2 && wide(a.Squares)&b.Squares != 0
	}
	return wide(a.Squares)>>b.Line&(wide(b.Squares)>>a.Line)&1 != 0
}

// follow guesses what the tiles kept by a move will earn.
func (p *plan) follow(moves []hints.Move, m *hints.Move, kept uint8, theirSum int32) int32 {
	if !p.ready {
		p.prepare(moves)
	}
	outs := &p.best[p.used[kept&127]&127]
	for _, out := range outs {
		if out != nil && !near(m, out) {
			return out.Score + theirSum
		}
	}
	if p.later[kept&127] == infinity {
		p.later[kept&127] = p.slowly(kept)
	}
	if outs[0] != nil {
		return max(p.later[kept&127], outs[0].Score/3)
	}
	return p.later[kept&127]
}

func (p *plan) slowly(kept uint8) int32 {
	worth := -2 * p.sums[kept&127]
	for part := (kept - 1) & kept; part != 0; part = (part - 1) & kept {
		next, rest := p.best[p.used[part&127]&127][0], kept&^part
		if next == nil {
			continue
		}
		if last := p.best[p.used[rest&127]&127][0]; last != nil {
			worth = max(worth, (2*next.Score+last.Score)/3-p.sums[rest&127])
		} else {
			worth = max(worth, 2*next.Score/3-2*p.sums[rest&127])
		}
	}
	return worth - slowTurn
}
