package strategy

import (
	"cmp"
	"context"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

const (
	lastDraws = 2 // tiles in the bag, up to which every draw is gone through
	// A short simulation chooses the moves whose draws are gone through. Each round then drops a third of them.
	screeningIterations, screened = 96, 9
)

// A draw is one way that the unseen tiles may lie: the opponent's rack, then the bag in order.
type draw struct {
	tiles board.Rack
	ways  int
}

func drawsOf(unseen board.Rack, bag int) []draw {
	if bag == 0 {
		return []draw{{unseen, 1}}
	}
	var draws []draw
	for _, last := range slices.Compact(slices.Clone(unseen)) {
		rest, _ := unseen.Without([]board.Tile{last})
		for _, d := range drawsOf(rest, bag-1) {
			draws = append(draws, draw{slices.Concat(d.tiles, board.Rack{last}), d.ways * unseen.Count(last)})
		}
	}
	return draws
}

// tryDraws ranks the leading candidates by the endgames that follow each possible draw, with a
// larger budget in each round. Until the bag is empty both sides play statically, as neither knows the
// other's tiles. It reports whether it finished a round.
func (q *question) tryDraws(ctx context.Context, all []*candidate, each func()) (ranked bool) {
	p := q.engine.newPosition(q.view, Vocabulary{Extra: q.Extra})
	g := newEndgame(ctx, p, q.Vocabulary, slices.Concat(q.view.Rack, q.unseen), q.maxNodes())
	draws := drawsOf(q.unseen.Sorted(), q.bag)
	live := all[:min(screened, len(all))]
	for budget, settled := 0, false; !settled && budget <= maxBudget; budget += budgetStep {
		tried := live
		if i := slices.IndexFunc(all, q.isIncluded); i >= len(live) {
			tried = append(slices.Clone(live), all[i])
		}
		prospects := make([]prospect, len(tried))
		settled = true
		for i, c := range tried {
			var proved bool
			prospects[i], proved = g.overDraws(p, c.Move, draws, q.held, budget)
			if g.stopped {
				return ranked
			}
			settled = settled && proved
		}
		for i, c := range tried {
			c.prospect = prospects[i]
		}
		slices.SortStableFunc(live, func(a, b *candidate) int { return cmp.Compare(b.utility(), a.utility()) })
		// The others were judged more roughly, and may not seem better than those that beat them.
		for i := len(live); i < len(all); i++ {
			if !q.isIncluded(all[i]) {
				all[i].win = min(all[i].win, all[i-1].win)
			}
		}
		live, ranked = live[:min(len(live), max(2*len(live)/3, 3))], true
		each()
	}
	return ranked
}

func (g *endgame) overDraws(p *Position, m Move, draws []draw, held []int, budget int) (mean prospect, proved bool) {
	ways := 0.0
	proved = true
	for _, d := range draws {
		p.deal(d.tiles, held)
		p.Play(m)
		for !p.over && p.inBag() > 0 {
			p.Play(p.Best())
		}
		lead, exact := p.scores[0]-p.scores[1], true
		if !p.over {
			var gain int32
			gain, exact = g.finish(p, budget)
			lead += gain
		}
		p.rewind(0)
		result := finalProspect(lead)
		if !exact {
			result = prospectOf([]float64{float64(lead), 0}, -1, playedOutScale)
		}
		mean = prospect{mean.win + float64(d.ways)*result.win, mean.lead + float64(d.ways)*result.lead}
		ways += float64(d.ways)
		proved = proved && exact
		if g.stopped {
			break
		}
	}
	return prospect{mean.win / ways, mean.lead / ways}, proved
}

// finish returns what seat 0 gains from a position whose bag has just been emptied.
func (g *endgame) finish(p *Position, budget int) (gain int32, proved bool) {
	for i := range p.history {
		g.lay(&p.history[i].move)
	}
	g.racks = [2]rack(p.racks[:2])
	proved = g.round(p.turn, false, budget)
	for i := range slices.Backward(p.history) {
		g.lift(&p.history[i].move)
	}
	return g.bestValue.value * int32(1-2*p.turn), proved
}
