package table

import (
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// seekAdvice starts a search if the position has changed. It publishes the first answer, and the last.
func (t *Table) seekAdvice() {
	search, begun := t.adviser.Consider(t.game.Game, t.words.list(), t.words.extra())
	t.advice = search
	if t.turn.state == reading {
		search.GiveWay()
	}
	if !begun {
		return
	}
	send := func() {
		if t.advice == search {
			t.sendAdvice()
		}
	}
	if t.computerOnTurn() {
		t.computer.move = nil
		send = func() { t.computerHasChosen(search) }
	} else {
		t.background(func() func() {
			search.WaitForFirst()
			return send
		})
	}
	t.background(func() func() {
		if err := search.Wait(); err != nil {
			t.Log.Error("the search for a move failed", "error", err)
		}
		return send
	})
}

// hint ends the thinking, so that every step is about the same move. Other commands do not wait for it.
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
	show := func() {
		switch err := search.Wait(); {
		case t.settled != settled:
			t.refuse(c, api.Deny(api.CauseStale, "table.hint_overtaken"))
		case err != nil:
			t.refuse(c, err)
		default:
			t.apply(c, e)
		}
	}
	if search.Ended() {
		show()
		return nil
	}
	t.workers.Go(func() {
		_ = search.Conclude() // show reports it
		select {
		case t.results <- show:
		case <-t.done:
			c.receipt.close(present.Refusal(errClosing))
		}
	})
	return nil
}

func (t *Table) hintAt(step int) *api.Hint {
	if step == 0 || !t.advice.Ended() || t.advice.Latest() == nil {
		return nil
	}
	return present.Hint(t.game.Game, t.advice.Latest(), step)
}

func (t *Table) hints() api.Hints {
	all := api.Hints{Revision: t.revision, Plays: []api.Move{}}
	if t.game.Game == nil {
		return all
	}
	all.Player = t.game.Turn()
	found := t.advice.Latest()
	if found == nil || t.game.Seats()[all.Player].HintLimit > 0 || t.computerOnTurn() {
		return all
	}
	for _, play := range found.Plays {
		all.Plays = append(all.Plays, *present.Advised(t.game.Game, play))
	}
	if found.Best.Exchange != nil {
		all.Exchange = present.Rack(t.tiles(), found.Best.Exchange.Sorted())
	}
	return all
}
