package table

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// The kinds of warning.
const (
	warnCamera   = "camera"
	warnStorage  = "storage"
	warnDamage   = "damage"
	warnWordList = "word_list"
)

var errMovedOn = &denial{api.CauseStale, "the game moved on while the board was being read"}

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

// plainly handles a command that is no more than an event.
func plainly(kind referee.Kind) func(*Table, *call) error {
	return func(t *Table, c *call) error {
		t.apply(c, referee.Event{Kind: kind, Player: c.player})
		return nil
	}
}

// commit makes next the game: on disk, then in public, then in the reply. After
// an error nothing has changed. The look, if any, is the photo that next was read from.
func (t *Table) commit(c *call, next *referee.Game, look *Look) error {
	before := t.game.Game
	next, err := t.deal(next)
	if err != nil {
		return err
	}
	saved := len(before.Events())
	events, reply := next.Events()[saved:], outcome(before, next)
	change := store.Change{Saved: saved}
	change.Game, change.Game.Game = t.game, next
	change.Add, change.Forget = t.ownWordChanges(events)
	if err := t.save(c, change, reply); err != nil {
		return err
	}
	t.game.Game = next
	for _, e := range events {
		t.follow(e)
	}
	if look != nil {
		t.keepLook(look, saved)
	}
	t.publish()
	for _, event := range announcements(before, next) {
		event.Revision, event.Game = t.revision, t.game.ID
		t.Log.Info(event.Text)
		t.Publisher.Event(event)
	}
	t.reply(c, reply)
	return nil
}

// save stores a change under the next revision, and moves to that revision.
func (t *Table) save(c *call, change store.Change, reply api.Reply) error {
	reply.Revision = t.revision + 1
	change.Revision, change.Receipts = reply.Revision, t.receipts.with(c, reply)
	err := t.Store.Commit(change)
	t.noteDamage()
	if err != nil {
		t.Log.Error("storing the game failed", "error", err)
		t.warnings[warnStorage] = "Moves cannot be stored: " + err.Error()
		// Nobody should lose time to a disk.
		t.clock.paused = t.clock.paused || t.clock.ticking()
		t.announce()
		return deny(api.CauseStorage, "that was not recorded, because %v", err)
	}
	delete(t.warnings, warnStorage)
	t.revision, t.receipts.stored = change.Revision, change.Receipts
	for _, word := range change.Add {
		t.own[word] = true
	}
	for _, word := range change.Forget {
		delete(t.own, word)
	}
	return nil
}

func (t *Table) noteDamage() {
	if notice := t.Store.Notice(); notice != t.damage {
		t.Log.Warn(notice)
		t.damage, t.warnings[warnDamage] = notice, "The stored games were damaged. What could be read is saved, and the old file is kept."
	}
}

// follow brings what the table keeps beside the game into line with a new event.
func (t *Table) follow(e referee.Event) {
	switch e.Kind {
	case referee.Pause:
		t.clock.paused = true
	case referee.Resume:
		t.clock.started, t.clock.paused, t.held = true, false, false
	case referee.Hint, referee.SetOptions:
	case referee.SetRack:
		// A rack typed out of turn changes nothing that the player on turn acts on.
		if e.Player == t.game.Turn() {
			t.settled, t.refusal = t.revision, nil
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

// moveOn drops all that was about the position before.
func (t *Table) moveOn() {
	t.settled, t.held = t.revision, false
	t.attempt, t.refusal = nil, nil
	t.dropPress(errMovedOn)
}

// outcome is the reply to the command that led from one game to the next.
func outcome(before, next *referee.Game) api.Reply {
	reply, saved := api.Reply{Status: api.StatusOK}, len(before.Events())
	for _, line := range next.Sheet() {
		switch {
		case line.Event < saved:
		case line.Kind == referee.Play:
			reply.Earlier, reply.Move = reply.Move, moveOf(next.Setup().Tiles, line)
		case slices.Contains([]referee.Kind{referee.Challenge, referee.Withdrawn, referee.LostTurn}, line.Kind):
			reply.Text = sentence(next, line)
		}
	}
	return reply
}

// announcements returns the public events that lead from one game to the next.
func announcements(before, next *referee.Game) []api.Event {
	var events []api.Event
	saved := len(before.Events())
	for i, e := range next.Events()[saved:] {
		switch e.Kind {
		case referee.Undo:
			undone, _ := before.Undoable()
			events = append(events, api.Event{Kind: api.EventUndo, Text: "Undone: " + undoneText(before, undone)})
		case referee.Amend, referee.Insert, referee.Remove:
			events = append(events, api.Event{Kind: api.EventCorrection, Text: correctionText(e)})
		case referee.Pause:
			events = append(events, api.Event{Kind: api.EventPause, Text: "The game is paused"})
		case referee.Resume:
			events = append(events, api.Event{Kind: api.EventResume, Text: "The game goes on"})
		default:
			events = append(events, lineEvents(next, saved+i)...)
		}
	}
	if next.Phase() == referee.Over && (before.Phase() != referee.Over || !slices.Equal(scores(before), scores(next))) {
		events = append(events, lineEvents(next, -1)...)
		events = append(events, api.Event{Kind: api.EventGameOver, Text: resultText(next)})
	}
	return events
}

// lineEvents announces the lines that one event wrote or, for -1, those of the ending.
func lineEvents(g *referee.Game, event int) []api.Event {
	var events []api.Event
	for _, line := range g.Sheet() {
		if line.Event == event && line.Kind != referee.Handicap {
			events = append(events, api.Event{Kind: api.EventLine, Text: sentence(g, line), Line: new(lineOf(g.Setup().Tiles, line))})
		}
	}
	return events
}

func scores(g *referee.Game) []int {
	var all []int
	for _, seat := range g.Seats() {
		all = append(all, seat.Score)
	}
	return all
}
