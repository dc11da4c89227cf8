package analysis

import (
	"context"
	"math"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/leave"
)

const (
	// Good play seldom keeps a bad leave, so one turn in this many takes the highest score, to show what such leaves cost.
	exploreEvery = 5
	// Each weight is drawn to zero as if by this many turns, which quiets the rare features.
	shrinkage = 30
)

// LearnLeaves learns by self-play, from nothing, what the tiles kept are worth.
//
// Each round plays with the last round's values, then fits new ones by least
// squares: a leave is worth the score, plus the leave, of the best play that its
// owner has next turn. A round thus looks one turn further ahead than the last.
// The last round plays half of the games, the one before it a quarter, and so on.
func LearnLeaves(ctx context.Context, solver *hints.Solver, seed uint64, games int, progress func(played int)) (*leave.Values, error) {
	const rounds = 7
	set, played := solver.Lexicon().Tiles(), 0
	values := leave.Zero(set)
	for round := range rounds {
		size := games>>(rounds-1-round) - played
		fit, player := newRegression(len(values.Weights)), solver.WithLeaves(values.Worth)
		err := playMany(ctx, size, func(ctx context.Context, number int) ([]lesson, error) {
			return study(ctx, player, newBotGame(set, seed, played+number))
		}, func(lessons []lesson) {
			for _, l := range lessons {
				fit.add(values.Features(nil, l.kept), l.next)
			}
		})
		if err != nil {
			return nil, err
		}
		values.Weights = fit.solve()
		played += size
		progress(played)
	}
	return values, nil
}

// A lesson is a leave, and the value of its owner's next turn in hundredths of a point.
type lesson struct {
	kept board.Rack
	next int64
}

func study(ctx context.Context, solver *hints.Solver, g *botGame) (lessons []lesson, err error) {
	strategic, greedy := following(solver, hints.Options{Strategic: true}), following(solver, hints.Options{})
	var kept [2]*board.Rack
	student := func(ctx context.Context, seat int, p hints.Position) ([]hints.Hint, error) {
		if len(g.bag) == 0 {
			return nil, nil // the ending has a rule of its own, and nothing to teach
		}
		chosen, err := strategic(ctx, seat, p)
		if kept[seat] != nil {
			l := lesson{kept: kept[seat].Sorted()}
			if len(chosen) > 0 {
				l.next = int64(math.Round(100 * chosen[0].Value()))
			}
			lessons, kept[seat] = append(lessons, l), nil
		}
		if err == nil && g.random.IntN(exploreEvery) == 0 {
			chosen, err = greedy(ctx, seat, p)
		}
		if len(chosen) > 0 {
			left, _ := p.Rack.Without(chosen[0].Play().Rack())
			kept[seat] = &left
		}
		return chosen, err
	}
	err = g.play(ctx, [2]bot{student, student})
	return lessons, err
}

// A regression gathers the normal equations of a least-squares fit.
// Its last feature is in every sample, and takes up what any turn is worth.
type regression struct {
	together [][]int64 // how often two features meet
	totals   []int64   // of the targets, by feature
}

func newRegression(features int) *regression {
	r := &regression{together: make([][]int64, features+1), totals: make([]int64, features+1)}
	for i := range r.together {
		r.together[i] = make([]int64, features+1)
	}
	return r
}

func (r *regression) add(features []int, hundredths int64) {
	features = append(features, len(r.totals)-1)
	for _, i := range features {
		r.totals[i] += hundredths
		for _, j := range features {
			r.together[i][j]++
		}
	}
}

// solve returns the weights in points, by Gaussian elimination. The shrinkage
// makes the matrix positive definite, so it needs no pivoting.
func (r *regression) solve() []float64 {
	n := len(r.totals)
	rows := make([][]float64, n)
	for i := range rows {
		rows[i] = make([]float64, n+1)
		for j, count := range r.together[i] {
			rows[i][j] = float64(count)
		}
		rows[i][i] += shrinkage
		rows[i][n] = float64(r.totals[i]) / 100
	}
	for i, pivot := range rows {
		for k, row := range rows {
			if factor := row[i] / pivot[i]; k != i && factor != 0 {
				for j := i; j <= n; j++ {
					row[j] -= factor * pivot[j]
				}
			}
		}
	}
	weights := make([]float64, n-1)
	for i := range weights {
		weights[i] = rows[i][n] / rows[i][i]
	}
	return weights
}
