package strategy

import (
	"slices"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
)

// bruteForce is plain minimax over fresh searches. It shares nothing with the endgame but the word list.
func bruteForce(t *testing.T, b *board.Board, mine, theirs board.Rack, passed bool) int {
	set := board.English()
	best := set.Sum(theirs) - set.Sum(mine)
	if !passed {
		best = -bruteForce(t, b, theirs, mine, true)
	}
	position := hints.Position{Board: b, Rack: mine}
	for _, hint := range must(english().solver.Find(t.Context(), position, hints.Options{})) {
		best = max(best, bruteForceAfter(t, b, mine, theirs, hint.Play(), hint.Score))
	}
	return best
}

func bruteForceAfter(t *testing.T, b *board.Board, mine, theirs board.Rack, play board.Play, score int) int {
	kept, _ := mine.Without(play.Rack())
	if len(kept) == 0 {
		return score + 2*board.English().Sum(theirs)
	}
	return score - bruteForce(t, b.With(play), theirs, kept, play == nil)
}

// replay returns what a line gains, and fails unless it is legal and ends the game.
func replay(t *testing.T, b *board.Board, racks [2]board.Rack, line []Move) (gain int) {
	set, passes := board.English(), 0
	for turn, m := range line {
		side, sign, play := turn%2, 1-turn%2*2, m.Play()
		passes++
		if play != nil {
			var missing board.Rack
			racks[side], missing = racks[side].Without(play.Rack())
			unlisted := func(w board.Word) bool { return !english().solver.Lexicon().Has(w.Tiles) }
			if len(missing) > 0 || board.Standard().Check(b, play) != nil ||
				slices.ContainsFunc(b.Words(play), unlisted) {
				t.Fatalf("move %d of the line is not legal", turn)
			}
			gain += sign * board.Standard().Score(b, set, play)
			b, passes = b.With(play), 0
		}
		if len(racks[side]) == 0 && turn == len(line)-1 {
			return gain + sign*2*set.Sum(racks[1-side])
		}
	}
	if passes != 2 {
		t.Fatal("the line does not end the game")
	}
	return gain + set.Sum(racks[1]) - set.Sum(racks[0])
}

func TestProvedEndgamesAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(30) {
		p := playedUntil(2, seed, func(p *Position) bool { return p.inBag() == 0 })
		if p == nil {
			continue
		}
		// Small racks, some of them with tiles that are hard to play, and on the smallest a blank.
		pool := slices.Concat(p.Rack(0), p.Rack(1), tiles("QVVC"))
		pool = slices.DeleteFunc(pool, board.Tile.IsBlank)
		shuffle(pool, seed)
		sizes := [][2]int{{2, 2}, {3, 1}, {1, 3}, {2, 1}, {1, 1}, {1, 2}}[seed%6]
		racks := [2]board.Rack{pool[:sizes[0]], pool[3:][:sizes[1]]}
		if seed%6 == 4 {
			racks[0][0] = board.Blank
		}
		want := bruteForce(t, &p.board, racks[0], racks[1], false)
		for _, limit := range []int{0, 1} {
			g := newEndgame(t.Context(), p, Vocabulary{}, slices.Concat(racks[:]...), limit)
			g.racks = [2]rack{rackOf(racks[0]), rackOf(racks[1])}
			proved := g.solve(0, false, func() {})
			got := int(g.bestValue.value)
			if proved && got != want || !proved && limit == 0 || replay(t, &p.board, racks, g.best) != got {
				t.Fatalf("seed %d, limit %d: got %d, proved %v, and brute force gives %d",
					seed, limit, got, proved, want)
			}
			first := g.best[0]
			if limit == 0 && bruteForceAfter(t, &p.board, racks[0], racks[1], first.Play(), first.Score()) != want {
				t.Fatalf("seed %d: the first move is not a best one", seed)
			}
		}
	}
}

func TestAnEndgameThatIsStoppedSaysSoAndHasALine(t *testing.T) {
	unproved := 0
	for seed := range uint64(10) {
		p := playedUntil(2, seed, func(p *Position) bool { return p.inBag() == 0 })
		for _, o := range []Options{{Static: true}, {Iterations: 2}} {
			advice := must(english().Advise(t.Context(), p.View(), o))
			end := advice.Ending
			gain := replay(t, &p.board, [2]board.Rack{p.Rack(p.turn), p.Rack(1 - p.turn)}, end.Line)
			if gain != end.Value || advice.Choices[0].Move != end.Line[0] || o.Static && end.Exact {
				t.Errorf("seed %d: %+v, and its line gains %d", seed, end, gain)
			}
			if !o.Static && !end.Exact {
				unproved++
			}
		}
	}
	if unproved == 0 {
		t.Error("80 nodes proved every endgame")
	}
}

func TestDrawsCoverEveryOrderOfTheBag(t *testing.T) {
	draws, ways := drawsOf(tiles("AAEEEIRST"), 2), 0
	for _, d := range draws {
		ways += d.ways
		if !slices.Equal(d.tiles.Sorted(), tiles("AAEEEIRST")) {
			t.Errorf("a draw has the tiles %v", d.tiles)
		}
	}
	if ways != 9*8 || len(draws) != 6*5+2 {
		t.Errorf("%d draws, in %d ways", len(draws), ways)
	}
}
