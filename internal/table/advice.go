package table

import (
	"context"
	"fmt"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

const publishedHints = 5

// A puzzle is what the best plays depend on. It holds only what the player on turn may know.
type puzzle struct {
	words *lexicon.Lexicon
	board board.Board
	rack  string
	level lexicon.Level
	own   int
}

// advice is the best plays for a puzzle.
type advice struct {
	puzzle
	ready bool
	plays []hints.Hint
}

// puzzle returns the zero puzzle if the player on turn is to have no advice.
func (t *Table) puzzle() puzzle {
	if t.game.Game == nil || t.words == nil || t.game.Phase() != referee.Playing {
		return puzzle{}
	}
	seat := t.game.Seats()[t.game.Turn()]
	if !seat.RackKnown() || !t.game.CanHint() && (seat.HintStep == 0 || seat.NoHints) {
		return puzzle{}
	}
	return puzzle{t.words.Lexicon, *t.game.Board(), t.tiles().Format(seat.Rack), max(seat.HintLevel, seat.PlayLevel), len(t.own)}
}

// search returns the work of solving the present puzzle, and what to do with the result on the table's goroutine.
func (t *Table) search(ctx context.Context, then func(error)) func() func() {
	p, seats := t.puzzle(), t.game.Seats()
	position := hints.Position{Board: &p.board, Layout: t.game.Setup().Layout, Rack: seats[t.game.Turn()].Rack, Players: len(seats)}
	options := hints.Options{Top: publishedHints, Strategic: true, Level: p.level, Polite: !t.OffensiveHints, Extra: t.words.extra()}
	return func() func() {
		var plays []hints.Hint
		solver, err := t.Shelf.Solver(p.words)
		if err == nil {
			plays, err = solver.Find(ctx, position, options)
		}
		return func() {
			if err == nil && t.puzzle() == p {
				t.advice = advice{p, true, plays}
			}
			then(err)
		}
	}
}

// seekAdvice starts a search whenever the puzzle has changed.
func (t *Table) seekAdvice(ctx context.Context) {
	p := t.puzzle()
	if p == t.advice.puzzle {
		return
	}
	if t.advice = (advice{puzzle: p}); p != (puzzle{}) {
		t.aside(t.search(ctx, func(err error) {
			if err != nil && ctx.Err() == nil {
				t.Log.Error("the search for hints failed", "error", err)
			}
			t.publishPrivate()
		}))
	}
}

func (t *Table) hint(c *call) error {
	e := referee.Event{Kind: referee.Hint}
	if _, err := t.game.Apply(e); err != nil {
		return err
	}
	switch {
	case t.words == nil:
		return deny(api.CauseRules, "hints need a word list, and this game has none")
	case t.puzzle() == puzzle{}:
		return deny(api.CauseRack, "a hint needs your whole rack")
	}
	settled := t.settled
	t.await(c, t.search(c.ctx, func(err error) {
		switch {
		case err != nil:
			t.refuse(c, err)
		case t.settled != settled:
			t.refuse(c, deny(api.CauseStale, "the game moved on while the hint was sought"))
		default:
			t.apply(c, e)
		}
	}))
	return nil
}

// bestPlays returns the advice, if it is for the present position.
func (t *Table) bestPlays() ([]hints.Hint, bool) {
	if !t.advice.ready || t.advice.puzzle != t.puzzle() {
		return nil, false
	}
	return t.advice.plays, true
}

func (t *Table) hintAt(step int) *api.Hint {
	plays, ready := t.bestPlays()
	if !ready || step == 0 {
		return nil
	}
	if len(plays) == 0 {
		return &api.Hint{Step: step, Text: "No word fits. Exchange or pass."}
	}
	best, word := plays[0], plays[0].Word()
	hint := &api.Hint{Step: step, Score: best.Score, Text: fmt.Sprintf("You can score %d.", best.Score)}
	if step >= 2 {
		hint.Square, hint.Direction = word.Start.String(), word.Direction.String()
		hint.Text = fmt.Sprintf("%d from %s, %s.", best.Score, hint.Square, hint.Direction)
	}
	if step >= referee.HintSteps {
		hint.Word, hint.Tiles = t.tiles().Word(word.Tiles), t.tiles().FormatPlay(best.Play())
		hint.Text = fmt.Sprintf("%s for %s", hint.Word, hint.Text)
	}
	return hint
}

func (t *Table) hints() api.Hints {
	all := api.Hints{Revision: t.revision, Plays: []api.Move{}}
	if t.game.Game == nil {
		return all
	}
	all.Player = t.game.Turn()
	if plays, _ := t.bestPlays(); t.game.Seats()[all.Player].HintLimit == 0 {
		for _, hint := range plays {
			play := hint.Play()
			all.Plays = append(all.Plays, *moveOf(t.tiles(), referee.Line{Tiles: play, Words: t.advice.board.Words(play), Score: hint.Score}))
		}
	}
	return all
}
