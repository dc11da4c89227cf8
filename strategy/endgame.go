package strategy

import (
	"context"
	"math"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
)

const (
	infinity = 1 << 28
	// maxPlies covers a pass before each of the last tiles, and two at the end.
	maxPlies  = 4*board.RackSize + 4
	tableSize = 1 << 18
	// perDoubling is what it costs a budget to try a move twice as far down the order.
	perDoubling = 4
	// budgetStep makes each round of a search a few times as long as the one before.
	budgetStep = 6
	// maxBudget is enough for the last move of the order at every turn.
	maxBudget = maxPlies * 20 * perDoubling
)

// An endgame searches two known racks and an empty bag, by negamax with principal
// variation search and a transposition table.
//
// It limits the width and not the depth: every line is played to the end, and a
// move costs more of a budget the further down the order it stands. Each round has a larger
// budget. Beside its best estimate, each node returns bounds that hold whatever was left
// out, and the answer is proved when they meet.
type endgame struct {
	engine    *Engine
	grids     [2]*hints.Grid // by side; the same one if both use the same words
	racks     [2]rack
	boardHash uint64

	table []entry
	cache lineCache
	plies [maxPlies]ply

	ctx      context.Context
	nodes    int
	maxNodes int
	stopped  bool

	best      []Move // the line of the last root move that was searched to the end and led
	bestValue outcome
}

// An outcome is what the side to move gains from here. The truth lies from low to high.
type outcome struct{ value, low, high int32 }

func known(value int32) outcome { return outcome{value, value, value} }

// after is the outcome of a move for its player, given that for the opponent.
func (o outcome) after(score int32) outcome {
	return outcome{score - o.value, max(score-o.high, -infinity), min(score-o.low, infinity)}
}

type entry struct {
	key uint64
	outcome
	move            uint16 // the number of the best choice, plus one
	budget          uint8  // saturates, and then serves no larger budget
	atLeast, atMost bool   // what the search found of the value
}

// newEndgame searches from a position's board. Side 0 uses some words, and tiles lists all that may be played.
func newEndgame(ctx context.Context, p *Position, words Vocabulary, tiles board.Rack, maxNodes int) *endgame {
	g := &endgame{engine: p.engine, boardHash: p.boardHash, ctx: ctx, maxNodes: maxNodes}
	g.table = make([]entry, tableSize)
	g.cache.allocate()
	g.grids[0] = p.newGrid(words, tiles)
	g.grids[1] = g.grids[0]
	if words.Level != 0 {
		g.grids[1] = p.newGrid(Vocabulary{Polite: words.Polite, Extra: words.Extra}, tiles)
	}
	return g
}

func (g *endgame) lay(m *Move) {
	g.boardHash ^= m.hash()
	g.grids[0].Lay(&m.packed)
	if g.grids[1] != g.grids[0] {
		g.grids[1].Lay(&m.packed)
	}
}

func (g *endgame) lift(m *Move) {
	g.boardHash ^= m.hash()
	g.grids[0].Lift(&m.packed)
	if g.grids[1] != g.grids[0] {
		g.grids[1].Lift(&m.packed)
	}
}

// round searches with one budget. It reports whether the value of g.best is proved, and its first move with it.
func (g *endgame) round(side int, passed bool, budget int) (proved bool) {
	o := g.search(node{side: side, passed: passed, principal: true}, -infinity, infinity, budget)
	return !g.stopped && o.high == g.bestValue.value && g.bestValue.low == g.bestValue.value
}

// solve searches until it has a proof or is stopped. It calls each after every round that ends without one.
func (g *endgame) solve(side int, passed bool, each func()) (proved bool) {
	g.best = nil
	for budget := 0; budget <= maxBudget && !g.stopped; budget += budgetStep {
		if g.round(side, passed, budget) {
			return true
		}
		each()
	}
	return false
}

type node struct {
	side, ply int
	passed    bool // the last move was a pass, so another ends the game
	principal bool // its line is wanted, so the table may not cut it short
}

func (g *endgame) key(boardHash uint64, mover, other *rack, side int, passed bool) uint64 {
	if passed {
		side += 2
	}
	return mix(mix(boardHash+uint64(side), mover.key()), other.key())
}

func (g *endgame) probe(key uint64) entry {
	pair := g.table[key%tableSize&^1:]
	for i := range 2 {
		if pair[i].key == key {
			return pair[i]
		}
	}
	return entry{outcome: outcome{0, -infinity, infinity}}
}

// store keeps the dearer search in the first place of a pair, and the latest in the second.
func (g *endgame) store(e entry) {
	pair := g.table[e.key%tableSize&^1:]
	switch {
	case pair[0].key == e.key:
		pair[0] = e
	case e.budget >= pair[0].budget:
		pair[0], pair[1] = e, pair[0]
	default:
		pair[1] = e
	}
}

// settles returns an entry's outcome if that answers a search.
func (e *entry) settles(alpha, beta int32, budget int) (outcome, bool) {
	switch {
	case e.low >= beta:
		return outcome{e.low, e.low, e.high}, true
	case e.high <= alpha:
		return outcome{e.high, e.low, e.high}, true
	}
	return e.outcome, int(e.budget) >= budget && (e.atLeast && e.value >= beta || e.atMost && e.value <= alpha)
}

func (g *endgame) search(n node, alpha, beta int32, budget int) outcome {
	key := g.key(g.boardHash, &g.racks[n.side], &g.racks[1-n.side], n.side, n.passed)
	old := g.probe(key)
	if o, ok := old.settles(alpha, beta, budget); ok && !n.principal {
		return o
	}
	g.nodes++
	if g.nodes%16 == 0 && (g.ctx.Err() != nil || g.maxNodes > 0 && g.nodes > g.maxNodes) {
		g.stopped = true
	}
	if g.stopped {
		return outcome{0, -infinity, infinity}
	}
	o, move := g.expand(n, alpha, beta, budget, old.move)
	if g.stopped {
		return outcome{0, -infinity, infinity}
	}
	o.low, o.high = max(o.low, old.low), min(o.high, old.high)
	if !n.principal {
		o.value = min(max(o.value, o.low), o.high)
	}
	g.store(entry{key, o, move, uint8(min(budget, math.MaxUint8)), o.value > alpha, o.value < beta})
	return o
}

// expand tries a node's moves. It returns the outcome, and the number of the choice to try first next time.
func (g *endgame) expand(n node, alpha, beta int32, budget int, first uint16) (outcome, uint16) {
	here := &g.plies[n.ply]
	total := outcome{-infinity, -infinity, -infinity}
	note := func(m Move, o outcome, rest []Move) (leads bool) {
		total = outcome{max(total.value, o.value), max(total.low, o.low), max(total.high, o.high)}
		if o.value <= alpha {
			return false
		}
		alpha = o.value
		if n.principal {
			here.line = append(append(here.line[:0], m), rest...)
		}
		if n.ply == 0 {
			g.best, g.bestValue = slices.Clone(here.line), o
		}
		return true
	}
	if m, value, ok := g.bestEnding(n); ok {
		note(m, known(value), nil)
	}
	if alpha >= beta {
		total.high = infinity
		return total, first
	}
	dismissed := g.listChoices(n, alpha, first)
	total.value, total.high = max(total.value, dismissed), max(total.high, dismissed)
	for i, tried := 0, 0; i < len(here.choices); i++ {
		cost := rankCosts[min(tried, len(rankCosts)-1)]
		if alpha >= beta || cost > budget {
			for _, c := range here.choices[i:] {
				total.high = max(total.high, c.ceiling)
			}
			break
		}
		c := here.pick(i)
		m := Move{here.moves[c.number]}
		if ceiling := g.ceiling(n, &m, c.ceiling); ceiling <= alpha {
			note(m, outcome{ceiling, -infinity, ceiling}, nil)
			continue
		}
		o := g.try(n, &m, alpha, beta, budget, cost)
		if g.stopped {
			break
		}
		tried++
		o.high = min(o.high, c.ceiling)
		if note(m, o, g.plies[n.ply+1].line) {
			first = uint16(c.number + 1)
		}
	}
	return total, first
}

// ceiling lowers a move's ceiling by what the table has proved of the position after it.
func (g *endgame) ceiling(n node, m *Move, ceiling int32) int32 {
	kept := g.racks[n.side].only(^m.packed.Used)
	next := g.probe(g.key(g.boardHash^m.hash(), &g.racks[1-n.side], &kept, 1-n.side, !m.isPlay()))
	return min(ceiling, next.after(m.packed.Score).high)
}

// try searches a move that does not end the game. One that costs anything is first
// tested against alpha with what is left of the budget, and gets all of it only if it passes.
func (g *endgame) try(n node, m *Move, alpha, beta int32, budget, cost int) (o outcome) {
	held, score := g.racks[n.side], m.packed.Score
	g.racks[n.side] = held.only(^m.packed.Used)
	g.lay(m)
	next := node{side: 1 - n.side, ply: n.ply + 1, passed: !m.isPlay()}
	if cost > 0 {
		o = g.search(next, score-alpha-1, score-alpha, budget-cost).after(score)
	}
	if cost > 0 && n.principal && o.value > alpha {
		o = g.search(next, score-alpha-1, score-alpha, budget).after(score)
	}
	if cost == 0 || o.value > alpha {
		next.principal = n.principal
		o = g.search(next, score-beta, score-alpha, budget).after(score)
	}
	g.lift(m)
	g.racks[n.side] = held
	return o
}

// rankCosts is what a move costs when so many have been tried before it.
var rankCosts = func() (costs [1024]int) {
	for tried := range costs {
		costs[tried] = int(math.Round(perDoubling * math.Log2(float64(tried+1))))
	}
	return costs
}()
