package strategy

import (
	"context"
	"slices"
)

// endgameEffort multiplies the work that a judgement allows an endgame, which is worth proving.
const endgameEffort = 25

func (q *question) judge(ctx context.Context, m Move) *Judgement {
	q.included = &m
	solvable := q.bag == 0 && len(q.held) == 1
	if solvable {
		q.Iterations *= endgameEffort
	}
	advice := q.answer(ctx)
	best := advice.Choices[0]
	played := advice.Choices[slices.IndexFunc(advice.Choices, func(c Choice) bool { return c.same(m) })]
	j := &Judgement{Rack: q.engine.set.Format(q.view.Rack), Reason: advice.Reason, Method: advice.Method}
	if solvable {
		j.Exact = advice.Ending.Exact
	}
	if solvable && !m.same(best.Move) {
		value, proved := q.solveAfter(ctx, m)
		final := finalProspect(q.root.scores[0] - q.root.scores[1] + value)
		played.Win, played.Lead, j.Exact = final.win, final.lead, j.Exact && proved
	}
	// A move that is as good is the best one. It may even be better, by a word that the options leave out.
	if (prospect{played.Win, played.Lead}).utility() >= (prospect{best.Win, best.Lead}).utility() && played != best {
		best, j.Reason = played, q.reason(m, nil)
	}
	j.Played, j.Best = q.write(played), q.write(best)
	j.EquityLoss, j.WinLoss = max(best.Lead-played.Lead, 0), max(best.Win-played.Win, 0)
	return j
}

// solveAfter returns what a move gains in an endgame, if both players do their best after it.
func (q *question) solveAfter(ctx context.Context, m Move) (value int32, proved bool) {
	g := q.endgame(ctx)
	g.racks[0] = g.racks[0].only(^m.packed.Used)
	if g.racks[0].size == 0 {
		return m.packed.Score + 2*q.engine.sum(q.unseen), true
	}
	g.lay(&m)
	proved = g.solve(1, !m.isPlay(), func() {})
	return m.packed.Score - g.bestValue.value, proved
}

func (q *question) write(c Choice) ReviewedMove {
	set := q.engine.set
	written := ReviewedMove{Exchange: set.Format(c.Exchange()), Score: c.Score(), Win: c.Win}
	if play := c.Play(); play != nil {
		word := q.view.Board.Words(play)[0]
		written.Tiles, written.Place, written.Word = set.FormatPlay(play), word.Place(), set.Format(word.Tiles)
	}
	return written
}
