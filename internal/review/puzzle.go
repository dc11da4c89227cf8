package review

import (
	"context"
	"maps"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
	"github.com/scrabbletron/scrabbletron/strategy"
)

var polite = strategy.Vocabulary{Polite: true}

// A play that loses less than both of these is as good as the best, for all that a review can tell.
const slightEquity, slightWin = 1, 0.005

// An Attempt is the verdict on a play that was tried in place of a turn's. It does not give the best one away.
type Attempt struct {
	Word       string  `json:"word"`
	Score      int     `json:"score"`
	EquityLoss float64 `json:"equity_loss"`
	WinLoss    float64 `json:"win_loss"`
	Solved     bool    `json:"solved"` // it is the best play, or as good
}

// Try judges a play in place of a turn that a game's review has judged. Turn is as on the score sheet.
func (r *Reviewer) Try(
	ctx context.Context, game saved.Game, solver *hints.Solver, turn int, play board.Play,
) (Attempt, error) {
	advice := r.Status(game, solver).Advice
	if advice == nil {
		return Attempt{}, message.New("review.not_made")
	}
	i := slices.IndexFunc(advice.Turns, func(t strategy.ReviewedTurn) bool { return t.Turn == turn })
	if i < 0 || advice.Turns[i].Judgement == nil {
		return Attempt{}, message.New("review.not_judged")
	}
	turns, err := strategy.TurnsOf(game.Game)
	if err != nil {
		return Attempt{}, err
	}
	view, set := turns[i].View, game.Setup().Tiles
	if err := checkPlay(view, solver, play); err != nil {
		return Attempt{}, err
	}
	if best := advice.Turns[i].Judgement.Best; maps.Equal(best.Tiles, set.FormatPlay(play)) {
		return Attempt{Word: best.Word, Score: best.Score, Solved: true}, nil
	}
	j, err := strategy.New(solver).Judge(ctx, view, play, strategy.Options{Vocabulary: polite, Threads: r.threads()})
	if err != nil {
		return Attempt{}, err
	}
	solved := j.EquityLoss < slightEquity && j.WinLoss < slightWin
	return Attempt{j.Played.Word, j.Played.Score, j.EquityLoss, j.WinLoss, solved}, nil
}

func checkPlay(view strategy.View, solver *hints.Solver, play board.Play) error {
	if err := view.Layout.Check(view.Board, play); err != nil {
		return err
	}
	list := solver.Lexicon()
	if _, missing := view.Rack.Without(play.Rack()); len(missing) > 0 {
		return message.New("review.not_on_rack", "tiles", list.Tiles().Format(missing))
	}
	for _, word := range view.Board.Words(play) {
		if !list.Has(word.Tiles) {
			return message.New("review.not_a_word", "word", list.Tiles().Word(word.Tiles))
		}
	}
	return nil
}
