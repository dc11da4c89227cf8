package analysis

import (
	"context"
	"math"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// A DealReport adds up games played with one way of drawing. A play's word is the one its tiles lie along.
type DealReport struct {
	Games, Plays int
	Letters      int // in the plays' words
	Commonness   int // of the plays' words, in tenths on the Zipf scale
	Everyday     int // plays whose word is an everyday one
	Bingos       int
	Unplayable   int // games in which nobody could go out
	Points       int
}

// PlayDeals has two players who know the words of a level always take their
// highest score. With a nil dealer they draw at random.
func PlayDeals(ctx context.Context, solver *hints.Solver, dealer *Dealer, level lexicon.Level, seed uint64, games int) (DealReport, error) {
	var report DealReport
	words, player := solver.Lexicon(), following(solver, hints.Options{Level: level, Polite: true})
	err := playMany(ctx, games, func(ctx context.Context, number int) (*botGame, error) {
		g := newBotGame(words.Tiles(), seed, number)
		g.dealer = dealer
		return g, g.play(ctx, [2]bot{player, player})
	}, func(g *botGame) { report.add(g, words) })
	return report, err
}

func (r *DealReport) add(g *botGame, words *lexicon.Lexicon) {
	r.Games++
	r.Points += g.scores[0] + g.scores[1]
	if !g.out {
		r.Unplayable++
	}
	for _, hint := range g.plays {
		word := hint.Word().Tiles
		r.Plays++
		r.Letters += len(word)
		r.Commonness += int(math.Round(10 * words.Commonness(word)))
		if words.Within(word, lexicon.Everyday) {
			r.Everyday++
		}
		if len(hint.Play()) == board.RackSize {
			r.Bingos++
		}
	}
}
