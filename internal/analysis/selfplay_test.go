package analysis

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

var builtinSolver = sync.OnceValue(func() *hints.Solver {
	words, err := lexicon.Open(lexicon.Builtin, board.English(), "")
	if err != nil {
		panic(err)
	}
	solver, err := hints.New(words)
	if err != nil {
		panic(err)
	}
	return solver
})

func TestBotGamesKeepEveryTileAndPoint(t *testing.T) {
	solver := builtinSolver()
	set, layout := solver.Lexicon().Tiles(), board.Standard()
	player, dealer := following(solver, hints.Options{Level: lexicon.Everyday}), NewDealer(solver.Lexicon())
	for number := range 20 {
		g := newBotGame(set, 1, number)
		if number%2 == 0 {
			g.dealer = dealer
		}
		if err := g.play(t.Context(), [2]bot{player, player}); err != nil {
			t.Fatal(err)
		}
		left := slices.Concat(g.racks[0], g.racks[1])
		if !slices.Equal(slices.Concat(left, g.bag).Sorted(), set.Unseen(&g.board)) {
			t.Errorf("game %d lost or gained a tile", number)
		}
		b, points := new(board.Board), 0
		for _, hint := range g.plays {
			points += layout.Score(b, set, hint.Play())
			b = b.With(hint.Play())
		}
		if !g.out {
			points -= set.Sum(left)
		}
		if points != g.scores[0]+g.scores[1] {
			t.Errorf("game %d ends %v, and its plays give %d", number, g.scores, points)
		}
	}
}

// The seed fixes the result. A thousand games put it within about three points of the true share.
func TestStrategyBeatsTheHighestScore(t *testing.T) {
	result, err := PlayMatch(t.Context(), builtinSolver(), 2, 1000)
	if err != nil || result.Games != 1000 || result.Share() < 0.62 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestLearningIsSeededAndFindsTheBlank(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var learned [2][]float64
	for i := range learned {
		runtime.GOMAXPROCS(1 + 2*i)
		values, err := LearnLeaves(t.Context(), builtinSolver(), 1, 768, func(int) {})
		if err != nil {
			t.Fatal(err)
		}
		kept, _ := board.English().ParseRack("AERT?")
		if with, without := values.Worth(kept), values.Worth(kept[:4]); with < without+10 {
			t.Errorf("AERT is worth %.1f, and with a blank %.1f", without, with)
		}
		learned[i] = values.Weights
	}
	if !slices.Equal(learned[0], learned[1]) {
		t.Error("the number of cores changes what is learned")
	}
}

func TestRegressionRecoversWeights(t *testing.T) {
	want, random := []float64{5, -3, 0.5}, rand.New(rand.NewPCG(1, 1))
	fit := newRegression(len(want))
	for range 50000 {
		features, target := []int{}, 30.0
		for feature, weight := range want {
			if random.IntN(2) == 0 {
				features, target = append(features, feature), target+weight
			}
		}
		fit.add(features, int64(100*target))
	}
	if got := fit.solve(); !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 0.1 }) {
		t.Errorf("got %v", got)
	}
}

func TestDrawFillsTheRackFromTheBag(t *testing.T) {
	set, random := board.English(), rand.New(rand.NewPCG(1, 1))
	for _, dealer := range []*Dealer{NewDealer(builtinSolver().Lexicon()), NewDealer(nil)} {
		for seed := range uint64(200) {
			var b board.Board
			tiles := newBotGame(set, seed, 0).bag
			copy(b[board.Centre:], tiles[90:90+random.IntN(5)])
			kept, bag := tiles[:random.IntN(8)], tiles[8:8+random.IntN(2+random.IntN(80))]
			drawn := dealer.Draw(seed, &b, kept, bag)
			if _, missing := bag.Without(drawn); len(missing) > 0 || len(drawn) != min(board.RackSize-len(kept), len(bag)) {
				t.Fatalf("keeping %s, from %s, drew %s", set.Format(kept), set.Format(bag), set.Format(drawn))
			}
			if !slices.Equal(drawn, dealer.Draw(seed, &b, kept.Sorted(), bag.Sorted())) {
				t.Fatal("the same seed and tiles name another draw")
			}
		}
	}
}

func TestDrawSuitsTheRackAndTheBoard(t *testing.T) {
	set, dealer := board.English(), NewDealer(builtinSolver().Lexicon())
	tiles := func(text string) board.Rack {
		rack, _ := set.ParseRack(text)
		return rack
	}
	drawsOfU := func(kept, onBoard string) (n int) {
		var b board.Board
		copy(b[board.Centre:], tiles(onBoard))
		bag, _ := set.Unseen(&b).Without(tiles(kept))
		draws := map[string]bool{}
		for seed := range uint64(100) {
			drawn := dealer.Draw(seed, &b, tiles(kept), bag)
			n += min(drawn.Count(tiles("U")[0]), 1)
			draws[set.Format(drawn)] = true
		}
		if len(draws) < 50 {
			t.Errorf("100 seeds give only %d draws", len(draws))
		}
		return n
	}
	if plain, kept, open := drawsOfU("T", "R"), drawsOfU("Q", "R"), drawsOfU("T", "Q"); plain > 40 || kept < 80 || open < 80 {
		t.Errorf("of 100 draws, %d have a U; with Q kept, %d; with Q on the board, %d", plain, kept, open)
	}
}

func TestFriendlyDealGivesLongerWords(t *testing.T) {
	var length [2]float64
	for i, dealer := range []*Dealer{nil, NewDealer(builtinSolver().Lexicon())} {
		report, err := PlayDeals(t.Context(), builtinSolver(), dealer, lexicon.Everyday, 3, 40)
		if err != nil || report.Games != 40 || report.Everyday != report.Plays {
			t.Fatalf("got %+v, %v", report, err)
		}
		length[i] = float64(report.Letters) / float64(report.Plays)
	}
	if length[1] < length[0]+0.3 {
		t.Errorf("words have %.2f letters with random draws, and %.2f with friendly ones", length[0], length[1])
	}
}
