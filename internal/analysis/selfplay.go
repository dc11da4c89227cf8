package analysis

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
)

// scorelessTurns in a row end a game between bots.
const scorelessTurns = 6

// A bot chooses a play, or none. Without one it exchanges its rack if the bag allows, and otherwise passes.
type bot func(ctx context.Context, seat int, p hints.Position) ([]hints.Hint, error)

// following returns a bot that always takes the first hint.
func following(solver *hints.Solver, options hints.Options) bot {
	options.Top, options.Threads = 1, 1
	return func(ctx context.Context, _ int, p hints.Position) ([]hints.Hint, error) {
		return solver.Find(ctx, p, options)
	}
}

// A botGame is a game between two bots on the standard board. It keeps only
// what self-play counts, because a referee's game would take most of the time.
type botGame struct {
	set    *board.TileSet
	random *rand.Rand
	dealer *Dealer // nil for draws at random

	board  board.Board
	bag    board.Rack
	racks  [2]board.Rack
	scores [2]int
	plays  []hints.Hint
	out    bool // somebody played their last tile
}

// newBotGame shuffles the bag. The same seed and number give the same bag.
func newBotGame(set *board.TileSet, seed uint64, number int) *botGame {
	g := &botGame{set: set, random: rand.New(rand.NewPCG(seed, uint64(number)))}
	g.bag = set.Unseen(&g.board)
	g.shuffle()
	return g
}

func (g *botGame) shuffle() {
	g.random.Shuffle(len(g.bag), func(i, j int) { g.bag[i], g.bag[j] = g.bag[j], g.bag[i] })
}

func (g *botGame) refill(seat int) {
	drawn := g.bag[:min(board.RackSize-len(g.racks[seat]), len(g.bag))]
	if g.dealer != nil {
		drawn = g.dealer.Draw(g.random.Uint64(), &g.board, g.racks[seat], g.bag)
	}
	g.racks[seat] = slices.Concat(g.racks[seat], drawn)
	g.bag, _ = g.bag.Without(drawn)
}

func (g *botGame) play(ctx context.Context, bots [2]bot) error {
	g.refill(0)
	g.refill(1)
	for seat, scoreless := 0, 0; scoreless < scorelessTurns && !g.out; seat ^= 1 {
		chosen, err := bots[seat](ctx, seat, hints.Position{Board: &g.board, Rack: g.racks[seat]})
		if err != nil {
			return err
		}
		if len(chosen) == 0 {
			g.exchange(seat)
			scoreless++
			continue
		}
		g.lay(seat, chosen[0])
		scoreless = 0
	}
	for seat, rack := range g.racks {
		g.scores[seat] -= g.set.Sum(rack)
		if g.out {
			g.scores[seat^1] += g.set.Sum(rack)
		}
	}
	return nil
}

func (g *botGame) lay(seat int, hint hints.Hint) {
	play := hint.Play()
	g.board = *g.board.With(play)
	g.scores[seat] += hint.Score
	g.plays = append(g.plays, hint)
	g.racks[seat], _ = g.racks[seat].Without(play.Rack())
	g.refill(seat)
	g.out = len(g.racks[seat]) == 0
}

func (g *botGame) exchange(seat int) {
	if len(g.bag) < board.RackSize {
		return
	}
	returned := g.racks[seat]
	g.racks[seat] = nil
	g.refill(seat)
	g.bag = append(g.bag, returned...)
	g.shuffle()
}

// playMany plays numbered games on every core, and tallies them one at a time in
// any order. Tallies are whole numbers, so that the order cannot change a result.
func playMany[T any](ctx context.Context, games int, play func(ctx context.Context, number int) (T, error), tally func(T)) error {
	group, ctx := errgroup.WithContext(ctx)
	var tallying sync.Mutex
	lanes := runtime.GOMAXPROCS(0)
	for lane := range lanes {
		group.Go(func() error {
			for number := lane; number < games; number += lanes {
				result, err := play(ctx, number)
				if err != nil {
					return err
				}
				tallying.Lock()
				tally(result)
				tallying.Unlock()
			}
			return nil
		})
	}
	return group.Wait()
}

// A MatchResult is how strategic play fared against highest-score play.
type MatchResult struct {
	Games, Wins, Ties int
	Lead              int // over all the games, in points
}

// Share is the part of the games won, with a tie as half a win.
func (r MatchResult) Share() float64 { return (float64(r.Wins) + float64(r.Ties)/2) / float64(r.Games) }

// PlayMatch sets the first strategic hint against the highest score. Each deal is played from both sides.
func PlayMatch(ctx context.Context, solver *hints.Solver, seed uint64, games int) (MatchResult, error) {
	var result MatchResult
	strategic, greedy := following(solver, hints.Options{Strategic: true}), following(solver, hints.Options{})
	err := playMany(ctx, games, func(ctx context.Context, number int) (lead int, err error) {
		g, seat, bots := newBotGame(solver.Lexicon().Tiles(), seed, number/2), number%2, [2]bot{greedy, greedy}
		bots[seat] = strategic
		err = g.play(ctx, bots)
		return g.scores[seat] - g.scores[seat^1], err
	}, func(lead int) {
		result.Games++
		result.Lead += lead
		if lead > 0 {
			result.Wins++
		} else if lead == 0 {
			result.Ties++
		}
	})
	return result, err
}
