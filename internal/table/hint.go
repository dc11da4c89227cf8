package table

import (
	"context"
	"errors"

	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// seekAdvice starts a search if the position has changed, and publishes what it finds.
func (t *Table) seekAdvice() {
	search, begun := t.adviser.Consider(t.game.Game, t.words.list(), t.words.extra())
	t.advice = search
	if !begun {
		return
	}
	t.background(func() func() {
		err := search.Wait()
		if err != nil && !errors.Is(err, context.Canceled) {
			t.Log.Error("the search for hints failed", "error", err)
		}
		return func() {
			if t.advice == search {
				t.sendAdvice()
			}
		}
	})
}

func (t *Table) hint(c *call) error {
	e := referee.Event{Kind: referee.Hint}
	if _, err := t.game.Apply(e); err != nil {
		return err
	}
	switch {
	case t.words == nil:
		return api.Deny(api.CauseRules, "table.hints_need_list")
	case t.advice == nil:
		return api.Deny(api.CauseRack, "table.hints_need_rack")
	}
	search, settled := t.advice, t.settled
	t.await(c, func() func() {
		err := search.Wait()
		return func() {
			switch {
			case t.settled != settled:
				t.refuse(c, api.Deny(api.CauseStale, "table.hint_overtaken"))
			case err != nil:
				t.refuse(c, err)
			default:
				t.apply(c, e)
			}
		}
	})
	return nil
}

func (t *Table) hintAt(step int) *api.Hint {
	plays, found := t.advice.Best()
	if !found || step == 0 {
		return nil
	}
	return present.Hint(t.tiles(), plays, step)
}

func (t *Table) hints() api.Hints {
	all := api.Hints{Revision: t.revision, Plays: []api.Move{}}
	if t.game.Game == nil {
		return all
	}
	all.Player = t.game.Turn()
	if t.game.Seats()[all.Player].HintLimit == 0 {
		plays, _ := t.advice.Best()
		all.Plays = present.Moves(t.game.Game, plays)
	}
	return all
}
