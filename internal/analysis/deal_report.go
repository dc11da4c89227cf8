package analysis

import (
	"context"
	"math"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/strategy"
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
func PlayDeals(
	ctx context.Context, solver *hints.Solver, dealer *Dealer, level lexicon.Level, seed uint64, games int,
) (DealReport, error) {
	var report DealReport
	engine := strategy.New(solver)
	err := strategy.PlayMany(ctx, games, func(ctx context.Context, number int) (dealtGame, error) {
		seed := seed<<32 + uint64(number)
		return playDeal(ctx, engine.NewGame(2, strategy.Vocabulary{Level: level, Polite: true}, seed), dealer, seed)
	}, func(g dealtGame) { report.add(g, solver.Lexicon()) })
	return report, err
}

type dealtGame struct {
	end   *strategy.Position
	plays []board.Play
}

func playDeal(ctx context.Context, p *strategy.Position, dealer *Dealer, seed uint64) (dealtGame, error) {
	g := dealtGame{end: p}
	var held [2]board.Rack
	redraw := func(seat int, kept board.Rack) {
		if dealer != nil {
			p.Redraw(seat, kept, func(b *board.Board, bag board.Rack) board.Rack {
				return dealer.Draw(seed, b, kept, bag)
			})
		}
		held[seat] = p.Rack(seat)
	}
	redraw(0, nil)
	redraw(1, nil)
	players := []strategy.Player{strategy.HighestPlayer, strategy.HighestPlayer}
	err := p.PlayOut(ctx, players, func(seat int, m strategy.Move) {
		play := m.Play()
		if play != nil {
			g.plays = append(g.plays, play)
		}
		kept, _ := held[seat].Without(append(play.Rack(), m.Exchange()...))
		redraw(seat, kept)
	})
	return g, err
}

func (r *DealReport) add(g dealtGame, words *lexicon.Lexicon) {
	r.Games++
	r.Points += g.end.Score(0) + g.end.Score(1)
	if len(g.end.Rack(0)) > 0 && len(g.end.Rack(1)) > 0 {
		r.Unplayable++
	}
	b := new(board.Board)
	for _, play := range g.plays {
		word := b.Words(play)[0].Tiles
		b = b.With(play)
		r.Plays++
		r.Letters += len(word)
		r.Commonness += int(math.Round(10 * words.Commonness(word)))
		if words.Within(word, lexicon.Everyday) {
			r.Everyday++
		}
		if len(play) == board.RackSize {
			r.Bingos++
		}
	}
}
