package strategy

import (
	"context"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/leave"
)

const (
	// Good play seldom keeps a bad leave, so one turn in this many takes the highest score, to show what those cost.
	exploreEvery   = 5
	learningRounds = 6
)

// LearnLeaves learns by self-play what the tiles kept are worth, and returns the
// weights as text. The same word list, seed and number of games give the same text.
//
// It starts from an estimate by the tiles' counts and values. Each round plays with
// the last round's weights, then fits new ones by least squares: a leave is worth the
// equity of its owner's best move next turn. A round thus looks one turn further ahead than
// the last. The last round plays half of the games, the one before it a quarter, and so on.
func (e *Engine) LearnLeaves(ctx context.Context, seed uint64, games int, progress func(played int)) ([]byte, error) {
	values, student, played := leave.Estimate(e.set), *e, 0
	for round := range learningRounds {
		size := games>>(learningRounds-1-round) - played
		fit := leave.NewRegression(len(values.Weights))
		student.leaves = values.Table()
		var features []int
		err := PlayMany(ctx, size, func(ctx context.Context, number int) ([]lesson, error) {
			return student.study(mix(seed, uint64(played+number))), ctx.Err()
		}, func(lessons []lesson) {
			for _, l := range lessons {
				features = values.Features(features[:0], l.kept.held())
				fit.Add(features, int64(l.next))
			}
		})
		if err != nil {
			return nil, err
		}
		values.Weights = fit.Solve(values.Weights)
		played += size
		progress(played)
	}
	return values.MarshalText()
}

// A lesson is a leave, and the equity of its owner's next turn, less the luck of the draw.
type lesson struct {
	kept rack
	next int32
}

// study plays a game until the bag is empty. The ending has a rule of its own, and nothing to teach.
func (e *Engine) study(seed uint64) (lessons []lesson) {
	p := e.NewGame(2, Vocabulary{}, seed)
	var last [2]*lesson
	for turn := uint64(0); !p.over && p.inBag() > 0; turn++ {
		seat, best := p.turn, p.best()
		if l := last[seat]; l != nil {
			lessons = append(lessons, lesson{l.kept, l.next + best.equity})
		}
		m := best.Move
		if mix(seed, turn)%exploreEvery == 0 {
			m = p.Highest()
		}
		bag := p.tiles[p.next:]
		last[seat] = &lesson{p.racks[seat].only(^m.packed.Used), -e.luck(bag, min(m.size(), len(bag)))}
		p.Play(m)
	}
	return lessons
}

// luck is how much more the first tiles of a bag are worth, each alone, than as many of its average tile.
// Its mean is zero, so taking it from a lesson removes noise and nothing else.
func (e *Engine) luck(bag board.Rack, drawn int) int32 {
	var first, all int32
	for i, tile := range bag {
		all += e.leaves.Alone(tile)
		if i < drawn {
			first = all
		}
	}
	return first - all*int32(drawn)/int32(len(bag))
}
