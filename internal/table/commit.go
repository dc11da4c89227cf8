package table

import (
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// current returns the game as events should be applied to it now.
func (t *Table) current() *referee.Game {
	g := t.game.Game
	if g.Setup().Rules.Clock > 0 {
		g = g.WithClocks(t.clock.read())
	}
	if t.words != nil {
		g = g.WithWords(t.words)
	}
	return g
}

// apply commits one event, and replies either way.
func (t *Table) apply(c *call, e referee.Event) {
	next, err := t.current().Apply(e)
	if err == nil {
		err = t.commit(c, next, nil)
	}
	if err != nil {
		t.refuse(c, err)
	}
}

// applying handles a command that is no more than an event.
func applying(kind referee.Kind) func(*Table, *call) error {
	return func(t *Table, c *call) error {
		t.apply(c, referee.Event{Kind: kind, Player: c.player})
		return nil
	}
}

// commit makes next the game: on disk, then in public, then in the reply. After
// an error nothing has changed. The sighting, if any, is what next was read from.
func (t *Table) commit(c *call, next *referee.Game, sighting *api.Sighting) error {
	before := t.game.Game
	next, err := t.deal(next)
	if err != nil {
		return err
	}
	change := saved.Change{Saved: len(before.Events())}
	change.Game = t.game
	change.Game.Game = next
	events := next.Events()[change.Saved:]
	change.Add, change.Forget = t.ownWordChanges(events)
	reply := present.Outcome(before, next)
	if err := t.save(c, change, reply); err != nil {
		return err
	}
	t.game.Game = next
	for _, e := range events {
		t.follow(e)
	}
	if sighting != nil {
		t.keepPhoto(sighting, change.Saved)
	}
	t.publish(present.Events(before, next)...)
	t.reply(c, reply)
	return nil
}

// save stores a change under the next revision, and moves to that revision.
func (t *Table) save(c *call, change saved.Change, reply api.Reply) error {
	reply.Revision = t.revision + 1
	change.Revision, change.Receipts = reply.Revision, t.receipts.with(c, reply)
	err := t.Store.Commit(change)
	t.noteDamage()
	if err != nil {
		t.Log.Error("storing the game failed", "error", err)
		t.warnings[api.WarnStorage] = message.New("warning.storage", "why", err)
		// Nobody should lose time to a disk.
		t.clock.paused = t.clock.paused || t.clock.ticking()
		t.announce()
		return api.Deny(api.CauseStorage, "table.not_recorded", "why", err)
	}
	delete(t.warnings, api.WarnStorage)
	t.revision, t.receipts.stored = change.Revision, change.Receipts
	for _, word := range change.Add {
		t.own[word] = true
	}
	for _, word := range change.Forget {
		delete(t.own, word)
	}
	return nil
}

// follow brings what the table keeps beside the game into line with a new event.
func (t *Table) follow(e referee.Event) {
	switch e.Kind {
	case referee.Pause:
		t.clock.paused = true
	case referee.Resume:
		t.clock.started, t.clock.paused, t.clock.held = true, false, false
	case referee.Hint, referee.SetOptions:
	case referee.SetRack:
		// A rack typed out of turn changes nothing that the player on turn acts on.
		if e.Player == t.game.Turn() {
			t.settled = t.revision
			t.hideRefusal()
		}
		if t.game.Phase() != referee.Playing {
			t.moveOn()
		}
	case referee.Play, referee.Pass, referee.Exchange:
		t.clock.started, t.clock.paused = true, false
		t.moveOn()
	default:
		t.moveOn()
	}
}

// keepPhoto tells the reader what a photo showed, and files it with the plays from the first'th event on.
func (t *Table) keepPhoto(sighting *api.Sighting, first int) {
	sighting.Confirm(t.game.Board())
	id := t.game.ID
	for i, e := range t.game.Events()[first:] {
		if e.Kind != referee.Play || sighting.Photo == nil {
			continue
		}
		t.workers.Go(func() {
			if err := t.Store.SavePhoto(id, first+i, sighting.Photo); err != nil {
				t.Log.Warn("the photo was not kept", "error", err)
			}
		})
	}
}
