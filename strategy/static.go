package strategy

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
)

// These are in hundredths of a point.
const (
	// stranded is what failing to go out costs, beyond the tiles left: the next player may end the game.
	stranded = 10 * perPoint
	// exposedVowel is the cost of an opening vowel beside a letter premium, where a dear consonant then counts twice.
	exposedVowel = 70
	// wastedTurn keeps a pass behind any exchange while the bag holds tiles, since a pass changes nothing.
	wastedTurn = 30 * perPoint
)

// lastTiles is the worth of leaving so many tiles in the bag, with two players. Whoever
// empties the bag shows their rack to an opponent who moves first in the endgame.
var lastTiles = [...]int32{0, 6 * perPoint, 4 * perPoint, 2 * perPoint}

// openingMoves is how many opening plays are weighed for their placing.
const openingMoves = 24

// A rated move has its static equity, in hundredths of a point.
type rated struct {
	Move
	equity int32
}

// weighLeaves fills p.worths for the player on turn. It reads no other rack, only the unseen tiles as a whole.
func (p *Position) weighLeaves() {
	r, e, bag := &p.racks[p.turn], p.engine, p.inBag()
	unseen := p.offside
	for _, tile := range r.held() {
		unseen[tile.Letter()]--
	}
	if bag == 0 {
		var others int32
		for kind, n := range unseen {
			others += n * e.values[kind]
		}
		p.worths[0] = -stranded
		for kept := uint(1); kept <= uint(r.all()); kept++ {
			p.worths[kept] = p.worths[kept&(kept-1)] - 2*perPoint*e.values[r.tiles[bits.TrailingZeros(kept)]]
		}
		p.worths[0] = perPoint * others * int32(p.players) / int32(p.players-1)
		return
	}
	e.leaves.Fill(&p.worths, r.held())
	e.leaves.Adjust(&p.worths, r.held(), &unseen, bag)
	if p.players == 2 && bag < board.RackSize+len(lastTiles) {
		for kept := range uint(r.all()) {
			if left := bag - int(r.size) + bits.OnesCount(kept); left > 0 && left < len(lastTiles) {
				p.worths[kept] += lastTiles[left]
			}
		}
	}
}

// rate needs the leaves weighed.
func (p *Position) rate(m Move) rated {
	equity := m.packed.Score*perPoint + p.worths[p.racks[p.turn].all()&^m.packed.Used]
	switch {
	case m.size() == 0 && p.inBag() > 0:
		equity -= wastedTurn
	case m.isPlay() && p.boardHash == 0:
		equity -= exposedVowel * p.exposedVowels(&m.packed)
	}
	return rated{m, equity}
}

func (p *Position) exposedVowels(m *hints.Move) (count int32) {
	for _, laid := range m.Play() {
		for _, side := range [2]int{-1, 1} {
			beside, ok := laid.Square.Step(m.Direction.Cross(), side)
			if ok && p.layout.Premiums[beside].Letter() > 1 && p.engine.leaves.Vowel(laid.Tile) {
				count++
				break
			}
		}
	}
	return count
}

// eachExchange yields the tiles of each distinct exchange that the rules allow.
func (p *Position) eachExchange(yield func(used uint8) bool) {
	if p.inBag() < p.exchangeMinimum {
		return
	}
	r := &p.racks[p.turn]
	twins := r.laterTwins()
	for used := uint8(1); used <= r.all(); used++ {
		if used&twins&^(used<<1) == 0 && bits.OnesCount8(used) <= p.inBag() && !yield(used) {
			return
		}
	}
}

// Best returns the move of static play: the one with the highest equity or, once
// the other player's tiles can be told from the board, the one that best allows for them.
func (p *Position) Best() Move {
	if p.players == 2 && p.inBag() == 0 {
		return p.bestAgainstKnownRack()
	}
	return p.best().Move
}

// best returns the move with the highest equity.
func (p *Position) best() rated {
	if p.boardHash == 0 {
		return p.ranked(1)[0]
	}
	p.weighLeaves()
	return p.bestOf(rated{equity: -infinity}, hints.AllLines())
}

// bestOf returns the best of one move, the plays along some lines and the exchanges. It needs the leaves weighed.
func (p *Position) bestOf(best rated, lines hints.Lines) rated {
	r := &p.racks[p.turn]
	if m, ok := p.grid.Beat(best.equity, r.held(), &p.worths, lines); ok {
		best = p.rate(Move{m})
	} else if best.equity == -infinity {
		best = p.rate(Move{})
	}
	if slices.Max(p.worths[:r.all()]) <= best.equity {
		return best
	}
	for used := range p.eachExchange {
		if equity := p.worths[r.all()&^used]; equity > best.equity {
			best = rated{r.exchange(used), equity}
		}
	}
	return best
}

// ranked returns the top moves by static equity, best first. There is always one.
func (p *Position) ranked(top int) []rated {
	p.weighLeaves()
	r, wanted := &p.racks[p.turn], top
	if p.boardHash == 0 {
		wanted = max(top, openingMoves)
	}
	p.found = p.grid.AppendBest(p.found[:0], r.held(), &p.worths, wanted)
	moves := make([]rated, 0, len(p.found)+1)
	for _, found := range p.found {
		moves = append(moves, p.rate(Move{found}))
	}
	for used := range p.eachExchange {
		moves = append(moves, p.rate(r.exchange(used)))
	}
	moves = append(moves, p.rate(Move{}))
	slices.SortStableFunc(moves, func(a, b rated) int { return cmp.Compare(b.equity, a.equity) })
	return moves[:min(top, len(moves))]
}

// Highest returns the play with the highest score. With none, it exchanges the whole rack if it may, or else passes.
func (p *Position) Highest() Move {
	r := &p.racks[p.turn]
	clear(p.worths[:])
	m, ok := p.grid.Beat(-infinity, r.held(), &p.worths, hints.AllLines())
	switch {
	case ok:
		return Move{m}
	case p.inBag() >= max(p.exchangeMinimum, int(r.size)):
		return r.exchange(r.all())
	}
	return Move{}
}

// bestAgainstKnownRack makes no move on the board. It takes the one that an endgame search would
// try first, by the opponent's plays that it blocks and the plays that its own leave has.
func (p *Position) bestAgainstKnownRack() Move {
	if p.ending == nil {
		p.ending = &endgame{engine: p.engine, grids: [2]*hints.Grid{p.grid, p.grid}}
	}
	g, n := p.ending, node{side: p.turn, passed: p.scoreless > 0}
	g.racks = [2]rack(p.racks[:2])
	best, value, _ := g.bestEnding(n)
	g.listChoices(n, value, 0)
	if here := &g.plies[0]; len(here.choices) > 0 && here.pick(0).guess > value {
		return Move{here.moves[here.choices[0].number]}
	}
	return best
}
