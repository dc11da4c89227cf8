package strategy

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/leave"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

var english = sync.OnceValue(func() *Engine {
	return New(must(hints.New(must(lexicon.Open(lexicon.Builtin, board.English(), "")))))
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tiles(text string) board.Rack { return must(board.English().ParseRack(text)) }

// playedUntil returns a static game at the first turn that meets a condition, or nil if none does.
func playedUntil(players int, seed uint64, reached func(*Position) bool) *Position {
	for p := english().NewGame(players, Vocabulary{}, seed); !p.Over(); p.Play(p.Best()) {
		if reached(p) {
			return p
		}
	}
	return nil
}

func allMoves(p *Position) (moves []hints.Move) {
	for d := range board.Direction(2) {
		for line := range board.Size {
			moves = p.grid.AppendLine(moves, p.Rack(p.turn), d, line)
		}
	}
	return moves
}

func TestKeptCrossChecksFindWhatAFreshSearchDoes(t *testing.T) {
	e, random := english(), rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(8) {
		p := e.NewGame(2+int(seed%3), Vocabulary{}, seed)
		for !p.Over() {
			v := p.View()
			var got, want []uint64
			for _, m := range allMoves(p) {
				got = append(got, mix((&Move{m}).hash(), uint64(m.Score)))
			}
			fresh := must(e.solver.Find(t.Context(), hints.Position{Board: v.Board, Rack: v.Rack}, hints.Options{}))
			for _, hint := range fresh {
				m := must(p.racks[p.turn].play(hint.Play(), hint.Score))
				want = append(want, mix(m.hash(), uint64(hint.Score)))
			}
			slices.Sort(got)
			slices.Sort(want)
			if !slices.Equal(got, want) || len(fresh) > 0 && p.Highest().Score() != fresh[0].Score {
				t.Fatalf("game %d, move %d: %d plays, and a fresh search has %d",
					seed, len(p.history), len(got), len(want))
			}
			top := int32(-infinity)
			best := p.best()
			for _, m := range allMoves(p) {
				top = max(top, p.rate(Move{m}).equity)
			}
			if best.equity < top {
				t.Fatalf("game %d: the best move has equity %d, and another %d", seed, best.equity, top)
			}
			if len(p.history) > 0 && random.IntN(4) == 0 {
				p.Unplay()
				continue
			}
			moves := p.ranked(30)
			p.Play(moves[random.IntN(len(moves))].Move)
		}
	}
}

func TestGamesKeepEveryTileAndPointAndUnplayRestoresThem(t *testing.T) {
	e := english()
	for seed := range uint64(30) {
		p := e.NewGame(2+int(seed%3), Vocabulary{Level: lexicon.Level(seed % 2 * 2)}, seed)
		var hashes []uint64
		var bags []board.Rack
		points := 0
		for !p.Over() {
			hashes, bags = append(hashes, p.Hash()), append(bags, p.Bag())
			m := p.Best()
			if m.isPlay() {
				points += p.layout.Score(&p.board, e.set, m.Play())
			}
			p.Play(m)
		}
		left, total, out := p.Bag(), 0, false
		for seat := range p.players {
			left, total, out = append(left, p.Rack(seat)...), total+p.Score(seat), out || len(p.Rack(seat)) == 0
		}
		if !out {
			points -= e.set.Sum(left[len(p.Bag()):])
		}
		if !slices.Equal(left.Sorted(), e.set.Unseen(&p.board)) || points != total {
			t.Errorf("game %d has %s left, and %d points for plays worth %d", seed, e.set.Format(left), total, points)
		}
		for i := range slices.Backward(hashes) {
			p.Unplay()
			if p.Hash() != hashes[i] || !slices.Equal(p.Bag(), bags[i]) || slices.Index(hashes, hashes[i]) != i {
				t.Fatalf("game %d, move %d: unplay gives another position, or two share a hash", seed, i)
			}
		}
	}
}

// The seed fixes the result. A thousand games put it within about three points of the true share.
func TestStaticPlayBeatsTheHighestScore(t *testing.T) {
	result := must(english().Match(t.Context(), StaticPlayer, HighestPlayer, 2, 500))
	share, _ := result.Margins()
	if result.Games != 1000 || result.Share() < 0.62 || share < 0.02 || share > 0.04 {
		t.Errorf("got %+v, within %.3f", result, share)
	}
}

func TestLearningIsSeededAndFindsTheS(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var learned [2]string
	for i := range learned {
		runtime.GOMAXPROCS(1 + 2*i)
		learned[i] = string(must(english().LearnLeaves(t.Context(), 1, 512, func(int) {})))
	}
	values := leave.Zero(board.English())
	if err := values.UnmarshalText([]byte(learned[0])); err != nil || learned[0] != learned[1] {
		t.Fatalf("the number of cores changes what is learned, or it does not read back: %v", err)
	}
	// The estimate that learning starts from values them alike.
	if s, u := values.Worth(tiles("S")), values.Worth(tiles("U")); s < u+5 {
		t.Errorf("S is worth %.1f, and U %.1f", s, u)
	}
}
