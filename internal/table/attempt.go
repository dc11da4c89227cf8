package table

import (
	"context"
	"errors"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// pressLimit keeps the reply to a press within ten seconds.
const pressLimit = 9 * time.Second

// An inquiry works towards a change of the game, and may ask on the way. [*referee.Inquiry] is one.
type inquiry interface {
	Verdict(*referee.Game) (*referee.Game, *referee.Question, error)
	Answer(value string) error
	Allow(words []string, add bool)
}

// An attempt is an inquiry that has not changed the game yet.
type attempt struct {
	inquiry
	player     int
	look       *Look
	checking   bool // the play is only to be scored aloud
	correction bool

	question *api.Question
	refused  []string // the words that could be allowed
}

// A press is a call whose photo is being read.
type press struct {
	*call
	cancel context.CancelFunc
}

// A refusal is kept for the screens of the player whom it concerns.
type refusal struct {
	api.Refusal
	player int
}

func (t *Table) endTurn(c *call) error {
	if t.press != nil {
		return deny(api.CauseBusy, "the board is being read already")
	}
	checking := c.Cmd == api.CmdCheck
	if t.game.Phase() != referee.Playing {
		// The referee has the words for it, and needs no photo.
		return t.pursue(c, &attempt{inquiry: referee.Entered(nil), player: c.player})
	}
	ctx, cancel := context.WithTimeout(c.ctx, pressLimit)
	this := &press{c, cancel}
	t.press, t.attempt, t.refusal = this, nil, nil
	t.announce()
	set, known := t.tiles(), t.game.Board()
	t.aside(func() func() {
		defer cancel()
		look, err := t.eye.look(ctx, set, known, c.photo)
		return func() {
			if t.press != this {
				return
			}
			t.press = nil
			if err != nil {
				t.fail(c, c.player, err)
				return
			}
			t.showPhoto(look.jpeg)
			_ = t.pursue(c, &attempt{inquiry: referee.Seen(look.Sight), player: c.player, look: look, checking: checking})
		}
	})
	return nil
}

func (t *Table) dropPress(why error) {
	if p := t.press; p != nil {
		t.press = nil
		p.cancel()
		t.refuse(p.call, why)
	}
}

func (t *Table) showPhoto(jpeg []byte) {
	t.photo.Store(&jpeg)
	t.photos = t.revision
}

// keepLook teaches the Reader what a photo showed, and files it with the plays that were read from it.
func (t *Table) keepLook(look *Look, saved int) {
	now, id := t.game.Board(), t.game.ID
	t.eye.post(func() { look.Confirm(now) })
	for i, e := range t.game.Events()[saved:] {
		if e.Kind == referee.Play && look.jpeg != nil {
			t.beside.Go(func() {
				if err := t.Store.SavePhoto(id, saved+i, look.jpeg); err != nil {
					t.Log.Warn("the photo was not kept", "error", err)
				}
			})
		}
	}
}

// pursue takes an attempt as far as it goes, and replies. Its error is always nil, for a handler to return.
func (t *Table) pursue(c *call, a *attempt) error {
	before := t.current()
	next, question, err := a.Verdict(before)
	if a.checking && question != nil && question.Topic == referee.AskNoTiles {
		question, err = nil, deny(api.CausePlace, "there are no new tiles to check")
	}
	t.attempt, t.refusal = a, nil
	a.question, a.refused = nil, nil
	switch {
	case question != nil:
		a.question = questionOf(question, a.player)
		t.announce()
		t.settled = t.revision
		t.reply(c, api.Reply{Status: api.StatusQuestion, Question: a.question})
		return nil
	case err == nil && a.checking:
		t.attempt = nil
		t.announce()
		t.reply(c, outcome(before, next))
		return nil
	case err == nil:
		err = t.commit(c, next, a.look)
	}
	if r, ok := errors.AsType[*referee.Refusal](err); ok && !a.checking {
		a.refused = r.Words
	}
	switch {
	case err == nil:
	case a.correction:
		t.announce()
		t.refuse(c, err)
	default:
		t.fail(c, a.player, err)
	}
	return nil
}

// fail refuses a call, and shows why on a player's screens as well.
func (t *Table) fail(c *call, player int, why error) {
	reply := refusalOf(why)
	t.refusal = &refusal{api.Refusal{Revision: t.revision + 1, Reason: reply.Reason, Cause: reply.Cause, Words: reply.Words}, player}
	t.announce()
	t.refuse(c, why)
}

func (t *Table) answer(c *call) error {
	a := t.attempt
	if a == nil || a.question == nil {
		if asked := leftoverQuestion(t.game.Game); asked != nil {
			c.Tiles.Rack = c.Value
			return t.leftover(c)
		}
		return deny(api.CauseRules, "there is no question to answer")
	}
	if err := t.checkAsked(c, a); err != nil {
		return err
	}
	if err := a.Answer(c.Value); err != nil {
		return err
	}
	return t.pursue(c, a)
}

func (t *Table) checkAsked(c *call, a *attempt) error {
	if c.from.Role == api.RoleSeat && (c.player != a.player || a.correction) {
		return deny(api.CauseDenied, "that is not for this seat to settle")
	}
	return nil
}

func (t *Table) cancel(c *call) error {
	if t.attempt != nil {
		if err := t.checkAsked(c, t.attempt); err != nil {
			return err
		}
	}
	if t.press != nil && (c.from.Role != api.RoleSeat || c.player == t.press.player) {
		t.dropPress(&denial{api.CauseStale, "the press was cancelled"})
	} else if t.attempt == nil && t.refusal == nil {
		t.ok(c)
		return nil
	}
	if t.attempt != nil || c.from.Role != api.RoleSeat || t.refusal != nil && t.refusal.player == c.player {
		t.attempt, t.refusal = nil, nil
	}
	t.announce()
	t.ok(c)
	return nil
}

func (t *Table) allow(c *call) error {
	a := t.attempt
	switch {
	case a == nil || len(a.refused) == 0:
		return deny(api.CauseRules, "no word has just been refused")
	case t.game.Setup().Rules.Tournament:
		return deny(api.CauseRules, "under tournament rules the word list is final")
	}
	if err := t.checkAsked(c, a); err != nil {
		return err
	}
	a.Allow(a.refused, c.Cmd == api.CmdAddWord)
	return t.pursue(c, a)
}
