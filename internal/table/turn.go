package table

import (
	"context"
	"errors"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// pressLimit keeps the reply to a press within ten seconds.
const pressLimit = 9 * time.Second

// A turnState is how far the latest attempt to change the game has come.
//
//	any state ─ press ─→ reading ─ photo ──┐     ┌─→ idle     it was scored, or only checked
//	any state ─ play, challenge, correction ┼ verdict ─→ asking   the referee has a question
//	asking ─ answer; refused ─ allow ──────┘     └─→ refused
//
// A cancel, or any other change of the position, leads back to idle.
type turnState uint8

const (
	idle turnState = iota
	reading
	asking
	refused
)

// A turn is the state of the latest attempt. Only this file sets it, and always as a whole.
type turn struct {
	state turnState
	attempt

	press  *call              // reading: the command that waits
	cancel context.CancelFunc // reading

	question *api.Question // asking

	words   []string     // refused: those that could be allowed
	refusal *api.Refusal // refused: for the player's screens, or nil
}

// An inquiry works towards a change of the game, and may ask on the way. [*referee.Inquiry] is one.
type inquiry interface {
	Verdict(*referee.Game) (*referee.Game, *referee.Question, error)
	Answer(value string) error
	Allow(words []string, add bool)
}

// An attempt is an inquiry that has not changed the game yet.
type attempt struct {
	inquiry    // nil if no photo could be read, or none has been yet
	player     int
	sighting   *api.Sighting // nil if it was entered by hand
	private    bool          // it was typed on a phone, so its tiles may still be on the rack
	checking   bool          // the play is only to be scored aloud
	correction bool
}

func (t *Table) permitPress(*call) error {
	if t.turn.state == reading {
		return api.Deny(api.CauseBusy, "table.reading")
	}
	return nil
}

func (t *Table) endTurn(c *call) error {
	if t.game.Setup().NoBoard {
		return errNoBoard
	}
	if move := t.computerMove(); move != nil && move.Play == nil {
		return t.makeComputersMove(c)
	}
	a := attempt{player: c.player, checking: c.Cmd == api.CmdCheck}
	if t.game.Phase() != referee.Playing {
		// The referee has the words for it, and needs no photo.
		t.pursue(c, attempt{inquiry: referee.Entered(nil), player: c.player})
		return nil
	}
	ctx, cancel := context.WithTimeout(c.ctx, pressLimit)
	t.turn = turn{state: reading, attempt: a, press: c, cancel: cancel}
	t.announce()
	set, known := t.tiles(), t.game.Board()
	t.background(func() func() {
		defer cancel()
		sighting, err := t.Watcher.Read(ctx, set, known, c.Photo)
		return func() { t.photoRead(c, sighting, err) }
	})
	return nil
}

func (t *Table) photoRead(c *call, sighting *api.Sighting, err error) {
	if t.turn.press != c {
		return
	}
	a := t.turn.attempt
	t.turn = turn{}
	if err != nil {
		t.reject(c, a, err)
		return
	}
	t.photo.Store(&sighting.Photo)
	t.photoRevision = t.revision
	a.inquiry, a.sighting = t.inquiryOf(sighting, a.checking), sighting
	t.pursue(c, a)
}

var errMovedOn = api.Deny(api.CauseStale, "table.moved_on")

// dropPress refuses the press whose photo is being read, if there is one.
func (t *Table) dropPress(why error) {
	if was := t.turn; was.state == reading {
		t.turn = turn{}
		was.cancel()
		t.refuse(was.press, why)
	}
}

// moveOn drops all that was about the position before.
func (t *Table) moveOn() {
	t.dropPress(errMovedOn)
	t.turn, t.settled, t.clock.held = turn{}, t.revision, false
	t.clock.excused, t.clock.excusedSince = 0, time.Time{}
}

// forgetTurn drops a question or a refusal, and publishes nothing.
func (t *Table) forgetTurn() { t.turn = turn{} }

// hideRefusal takes a refusal off the screens. Its words can still be allowed.
func (t *Table) hideRefusal() {
	if t.turn.state == refused {
		t.turn = turn{state: refused, attempt: t.turn.attempt, words: t.turn.words}
	}
}

// pursue takes an attempt as far as it goes, in place of any other, and replies.
func (t *Table) pursue(c *call, a attempt) {
	t.dropPress(errMovedOn)
	t.turn = turn{}
	before := t.current()
	next, question, err := t.verdict(a, before)
	switch {
	case question != nil && a.checking && question.Topic == referee.AskNoTiles:
		err = api.Deny(api.CausePlace, "table.nothing_to_check")
	case question != nil:
		t.turn = turn{state: asking, attempt: a, question: present.Question(question, a.player)}
		t.announce()
		t.settled = t.revision
		t.reply(c, api.Reply{Status: api.StatusQuestion, Question: t.turn.question})
	case err == nil && a.checking:
		t.announce()
		t.reply(c, present.Outcome(before, next))
	case err == nil:
		err = t.commit(c, next, a.sighting)
	}
	if err != nil {
		t.reject(c, a, err)
	}
}

// reject refuses an attempt. Unless it is a correction, its player's screens show why as well.
func (t *Table) reject(c *call, a attempt, why error) {
	next := turn{state: refused, attempt: a}
	if refusal, ok := errors.AsType[*referee.Refusal](why); ok && !a.checking {
		next.words = refusal.Words
	}
	reply := present.Refusal(why)
	if !a.correction {
		reply.InHand = true
		next.refusal = &api.Refusal{
			Revision: t.revision + 1, Player: a.player,
			Reason: reply.Reason, Wording: reply.Wording, Cause: reply.Cause, Words: reply.Words,
		}
	}
	t.turn = next
	t.announce()
	t.reply(c, reply)
}

// publicRefusal is the refusal as far as everybody may know it, or nil.
func (t *Table) publicRefusal() *api.Refusal {
	if t.turn.refusal == nil || t.turn.private || t.turn.checking {
		return nil
	}
	public := *t.turn.refusal
	if public.Cause == api.CauseRack {
		reason := message.New("table.not_all_on_rack")
		public.Reason, public.Wording = reason.String(), api.WordingOf(reason)
	}
	return &public
}

// permitSettle keeps a seat from answering, allowing or dropping what is another's attempt.
func (t *Table) permitSettle(c *call) error {
	if t.turn.inquiry != nil && c.bySeat() && (c.player != t.turn.player || t.turn.correction) {
		return api.Deny(api.CauseDenied, "table.not_yours_to_settle")
	}
	return nil
}

func (t *Table) permitAnswer(c *call) error {
	switch {
	case t.turn.state == asking:
		return t.permitSettle(c)
	case t.game.Phase() == referee.Counting:
		return nil
	}
	return api.Deny(api.CauseRules, "table.no_question")
}

func (t *Table) answer(c *call) error {
	if t.turn.state != asking {
		c.Tiles.Rack = c.Value
		return t.leftover(c)
	}
	if err := t.turn.Answer(c.Value); err != nil {
		return err
	}
	t.pursue(c, t.turn.attempt)
	return nil
}

func (t *Table) offerCancel(c *call) bool {
	return t.turn.state != idle && (!c.bySeat() || c.player == t.turn.player)
}

func (t *Table) cancel(c *call) error {
	if t.offerCancel(c) {
		t.dropAttempt()
	}
	t.ok(c)
	return nil
}

func (t *Table) dropAttempt() {
	t.dropPress(api.Deny(api.CauseStale, "table.cancelled"))
	t.turn = turn{}
	t.announce()
}

func (t *Table) permitAllow(c *call) error {
	switch {
	case len(t.turn.words) == 0:
		return api.Deny(api.CauseRules, "table.no_word_refused")
	case t.game.Setup().Rules.Tournament:
		return api.Deny(api.CauseRules, "table.list_is_final")
	}
	return t.permitSettle(c)
}

func (t *Table) allow(c *call) error {
	t.turn.Allow(t.turn.words, c.Cmd == api.CmdAddWord)
	t.pursue(c, t.turn.attempt)
	return nil
}
