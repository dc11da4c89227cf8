package analysis

import (
	"math/rand/v2"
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

func TestDrawFillsTheRackFromTheBag(t *testing.T) {
	set, random := board.English(), rand.New(rand.NewPCG(1, 1))
	for _, dealer := range []*Dealer{NewDealer(builtinSolver().Lexicon()), NewDealer(nil)} {
		for seed := range uint64(200) {
			var b board.Board
			tiles := set.Unseen(&b)
			random.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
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
