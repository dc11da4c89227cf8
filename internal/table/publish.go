package table

import (
	"maps"
	"slices"

	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// announce publishes a change that there is nothing to store of.
func (t *Table) announce() {
	t.revision++
	t.publish()
}

// publish follows every change, and so it is also where the clocks are switched and the search for hints begins.
func (t *Table) publish(events ...api.Event) {
	t.seekAdvice()
	t.setClock()
	t.followGame()
	t.promptComputer()
	for i := range events {
		events[i].Revision, events[i].Game = t.revision, t.game.ID
		t.Log.Info(events[i].Message().String())
	}
	t.send(api.Update{State: t.state(), Hands: t.hands(), Hints: t.hints(), Events: events})
}

func (t *Table) state() api.State {
	var state api.State
	if t.game.Game == nil {
		state = present.Idle(t.tiles(), t.Lists.Layout())
	} else {
		state = t.gameState()
	}
	state.Revision, state.Photo, state.Actions = t.revision, t.photoRevision, t.actions()
	state.Preview, state.HandsFree = t.watch.shown, t.handsFree()
	state.Archive, state.Menu.Languages = t.archiveRevision, t.menu
	for _, rules := range referee.Presets() {
		state.Menu.Rules = append(state.Menu.Rules, rules.Name)
	}
	for _, kind := range slices.Sorted(maps.Keys(t.warnings)) {
		if warning := t.warnings[kind]; warning != nil {
			state.Warnings = append(state.Warnings, present.Warning(kind, warning))
		}
	}
	return state
}

// gameState is the game with what only the running table knows of it.
func (t *Table) gameState() api.State {
	state := present.Game(t.game.ID, t.game.Game)
	state.Menu.Last = present.Choices(t.game.Game)
	state.Paused, state.Held = t.clock.paused && state.Phase == api.PhasePlaying, t.clock.held
	state.Reading, state.Question, state.Refusal = t.turn.state == reading, t.question(), t.publicRefusal()
	state.Players[state.Turn].CanHint = t.words != nil && t.game.CanHint() && !t.computerOnTurn()
	state.Computer = t.computerTurn()
	if before, undos := t.beforeComputers(); undos > 0 {
		present.UndoOfEarlier(&state, before)
	}
	if state.Clock != nil {
		state.Clock = present.Clock(t.game.Setup().Rules, t.clock.read())
		state.Clock.Running, state.Clock.Started = t.clock.running(), t.clock.started
	}
	return state
}

func (t *Table) question() *api.Question {
	if t.turn.state == asking {
		return t.turn.question
	}
	return present.Leftover(t.game.Game)
}

func (t *Table) hands() []api.Hand {
	hands := []api.Hand{}
	if t.game.Game == nil {
		return hands
	}
	question := t.question()
	for i, seat := range t.game.Seats() {
		hand := api.Hand{
			Revision: t.revision, Player: i, Name: seat.Name,
			Rack: present.Rack(t.tiles(), seat.Rack), Size: seat.Tiles,
		}
		if i == t.game.Turn() {
			hand.Hint = t.hintAt(seat.HintStep)
		}
		if question != nil && question.Player == i {
			hand.Question = question
		}
		if t.turn.player == i {
			hand.Refusal = t.turn.refusal
		}
		hands = append(hands, hand)
	}
	return hands
}
