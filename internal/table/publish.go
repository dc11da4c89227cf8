package table

import (
	"maps"
	"slices"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A snapshot is the state as it was published, and when.
type snapshot struct {
	api.State
	at time.Time
}

// State returns the public state, with the clocks as they stand now.
func (t *Table) State() api.State {
	last := t.published.Load()
	state := last.State
	if state.Clock != nil && state.Clock.Running {
		clock := *state.Clock
		clock.LeftMs = slices.Clone(clock.LeftMs)
		clock.LeftMs[state.Turn] -= time.Since(last.at).Milliseconds()
		state.Clock = &clock
	}
	return state
}

// announce publishes a change that there is nothing to store of.
func (t *Table) announce() {
	t.revision++
	t.publish()
}

// publish follows every change, and so it is also where the clocks are switched.
func (t *Table) publish() {
	t.setClock()
	state := t.state()
	t.published.Store(&snapshot{state, time.Now()})
	t.Publisher.State(state)
	t.publishPrivate()
}

func (t *Table) publishPrivate() {
	t.Publisher.Hands(t.hands())
	t.Publisher.Hints(t.hints())
}

func (t *Table) state() api.State {
	state := idle(t.tiles(), t.Shelf.Layout())
	if t.game.Game != nil {
		state = Describe(t.game)
		state.Menu.Last = choicesOf(t.game.Game)
		t.describeTurn(&state)
	}
	state.Revision, state.Photo, state.Menu.Languages = t.revision, t.photos, t.menu
	for _, rules := range referee.Presets() {
		state.Menu.Rules = append(state.Menu.Rules, rules.Name)
	}
	for _, kind := range slices.Sorted(maps.Keys(t.warnings)) {
		if text := t.warnings[kind]; text != "" {
			state.Warnings = append(state.Warnings, api.Warning{Kind: kind, Text: text})
		}
	}
	return state
}

// describeTurn adds what only the running table knows.
func (t *Table) describeTurn(state *api.State) {
	state.Paused, state.Held, state.Reading = t.clock.paused && state.Phase == api.PhasePlaying, t.held, t.press != nil
	state.Question = t.question()
	state.Players[state.Turn].CanHint = t.words != nil && t.game.CanHint()
	if state.Clock != nil {
		state.Clock = clockState(t.game.Setup().Rules, t.clock.read())
		state.Clock.Running, state.Clock.Started = t.clock.running(), t.clock.started
	}
}

func (t *Table) question() *api.Question {
	if t.attempt != nil && t.attempt.question != nil {
		return t.attempt.question
	}
	return leftoverQuestion(t.game.Game)
}

func (t *Table) hands() []api.Hand {
	hands := []api.Hand{}
	if t.game.Game == nil {
		return hands
	}
	question := t.question()
	for i, seat := range t.game.Seats() {
		hand := api.Hand{Revision: t.revision, Player: i, Name: seat.Name, Rack: texts(t.tiles(), seat.Rack), Size: seat.Tiles}
		if i == t.game.Turn() {
			hand.Hint = t.hintAt(seat.HintStep)
		}
		if question != nil && question.Player == i {
			hand.Question = question
		}
		if t.refusal != nil && t.refusal.player == i {
			hand.Refusal = &t.refusal.Refusal
		}
		hands = append(hands, hand)
	}
	return hands
}
