package table

import (
	"slices"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/advice"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A computer is what the table keeps for the computer opponents. All of it follows from the game.
type computer struct {
	move    *advice.Move // of the one on turn, once it has chosen
	pausing bool         // before something that it does by itself
}

func (t *Table) isComputer(player int) bool { return t.game.Setup().Players[player].Computer > 0 }

func (t *Table) computerOnTurn() bool {
	return t.game.Game != nil && t.game.Phase() == referee.Playing && t.isComputer(t.game.Turn())
}

// computerHasChosen takes a search's move. If the search failed, the computer passes.
func (t *Table) computerHasChosen(search *advice.Search) {
	if t.advice != search {
		return
	}
	t.computer.move = &advice.Move{}
	if found := search.Latest(); found != nil {
		t.computer.move = &found.Best
	}
	t.announce()
}

// computerMove returns the move of the computer on turn, or nil if there is none yet.
// It has none while it means to challenge the last play.
func (t *Table) computerMove() *advice.Move {
	switch {
	case !t.computerOnTurn() || t.challengeIsDue():
		return nil
	case t.words == nil:
		return &advice.Move{}
	case t.advice == nil:
		return nil
	}
	return t.computer.move
}

func (t *Table) computerTurn() *api.ComputerTurn {
	if !t.computerOnTurn() {
		return nil
	}
	return present.ComputerTurn(t.game.Game, t.computerMove())
}

// waitsForHands reports whether the computer on turn waits for a person to draw or lay its tiles.
func (t *Table) waitsForHands() bool {
	return t.computerOnTurn() && (t.advice == nil || t.advice.Ended())
}

func eventOf(move *advice.Move) referee.Event {
	switch {
	case move.Play != nil:
		return referee.Event{Kind: referee.Play, Tiles: move.Play}
	case move.Exchange != nil:
		return referee.Event{Kind: referee.Exchange, Returned: move.Exchange}
	}
	return referee.Event{Kind: referee.Pass}
}

// challengeIsDue reports whether a person's play is open to a challenge, and would not survive one.
func (t *Table) challengeIsDue() bool {
	if !t.game.CanChallenge() || t.isComputer(t.lastPlay().Player) {
		return false
	}
	stands, known := t.current().Valid(t.lastPlay())
	return known && !stands
}

// computersAct returns what a computer is about to do with no help from a person.
func (t *Table) computersAct() (e referee.Event, due bool) {
	if t.game.Game == nil || t.turn.state == reading || t.turn.state == asking {
		return e, false
	}
	if t.game.Phase() == referee.LastPlay {
		return t.answerLastPlay()
	}
	switch move := t.computerMove(); {
	case !t.computerOnTurn() || t.clock.stopped():
		return e, false
	case t.challengeIsDue():
		return referee.Event{Kind: referee.Challenge, Player: t.game.Turn(), Invalid: true}, true
	case move != nil && t.game.Setup().NoBoard:
		return eventOf(move), true
	}
	return e, false
}

// answerLastPlay challenges a play that went out, or accepts it if no person is left to do either.
func (t *Table) answerLastPlay() (e referee.Event, due bool) {
	e = referee.Event{Kind: referee.Accept, Player: -1}
	people := false
	for player, seat := range t.game.Seats() {
		switch {
		case seat.Resigned || player == t.lastPlay().Player:
		case seat.Computer > 0:
			e.Player = player
		default:
			people = true
		}
	}
	if t.challengeIsDue() {
		e.Kind, e.Invalid = referee.Challenge, true
	}
	return e, e.Player >= 0 && (e.Invalid || !people)
}

// promptComputer has a computer do what is due, after a pause in which the players can see the move before.
func (t *Table) promptComputer() {
	if _, due := t.computersAct(); !due || t.computer.pausing {
		return
	}
	t.computer.pausing = true
	t.background(func() func() {
		select {
		case <-time.After(t.ComputerPause):
		case <-t.done:
		}
		return func() {
			t.computer.pausing = false
			if e, due := t.computersAct(); due {
				t.apply(&call{}, e)
			}
		}
	})
}

// makeComputersMove scores the move that the computer has named, with no look at the board.
func (t *Table) makeComputersMove(c *call) error {
	t.apply(c, eventOf(t.computerMove()))
	return nil
}

// permitNamedMove passes once the computer on turn has named its move.
func (t *Table) permitNamedMove(*call) error {
	if !t.computerOnTurn() {
		return api.Deny(api.CauseRules, "computer.not_on_turn")
	}
	name := t.game.Seats()[t.game.Turn()].Name
	switch {
	case t.words != nil && !t.game.Seats()[t.game.Turn()].RackKnown():
		return api.Deny(api.CauseRack, "computer.rack", "name", name)
	case t.computerMove() == nil:
		return api.Deny(api.CauseBusy, "computer.thinking", "name", name)
	}
	return nil
}

// The commands that any person may send for a computer on a real board, and those that need such a board.
var (
	handsForComputer = []string{
		api.CmdEndTurn, api.CmdComputerMove, api.CmdAnswer, api.CmdCancel, api.CmdRack, api.CmdDraw, api.CmdLeftover,
	}
	needRealTiles = []string{api.CmdEndTurn, api.CmdComputerMove, api.CmdRack, api.CmdDraw, api.CmdLeftover}
)

var errNoBoard = api.Deny(api.CauseRules, "computer.no_board")

// computerFor returns the computer whose tiles a call handles, if it does. With no player
// named, that is the one whom the table waits for, unless the call is about a seat's own tiles.
func (t *Table) computerFor(c *call) (player int, is bool) {
	if t.game.Game == nil || t.game.Setup().NoBoard || !slices.Contains(handsForComputer, c.Cmd) {
		return 0, false
	}
	player = t.game.Turn()
	if asked := t.question(); asked != nil {
		player = asked.Player
	}
	switch {
	case c.Player != nil:
		player = *c.Player
	case c.bySeat() && slices.Contains([]string{api.CmdRack, api.CmdDraw, api.CmdLeftover}, c.Cmd):
		return 0, false
	}
	return player, player >= 0 && player < len(t.players()) && t.isComputer(player)
}

// permitWithComputers refuses to move for a computer, and to handle tiles in a game that has none.
func (t *Table) permitWithComputers(h handler, c *call) error {
	switch {
	case t.game.Setup().NoBoard && slices.Contains(needRealTiles, c.Cmd):
		return errNoBoard
	case h.access&onTurn == 0 || !t.computerOnTurn():
		return nil
	case slices.Contains(handsForComputer, c.Cmd):
		return t.permitNamedMove(c)
	}
	return api.Deny(api.CauseDenied, "computer.chooses", "name", t.game.Seats()[c.player].Name)
}

// beforeComputers returns the game without what the computers last did by themselves, and how many undos that takes.
// An undo goes on to a person's turn, since they would only do the same again.
func (t *Table) beforeComputers() (g *referee.Game, undos int) {
	for g = t.game.Game; ; undos++ {
		last, ok := g.Undoable()
		moved := last.Kind == referee.Play || last.Kind == referee.Pass || last.Kind == referee.Exchange
		unaided := last.Kind == referee.Challenge || moved && g.Setup().NoBoard
		if !ok || !unaided || !t.isComputer(last.Player) {
			return g, undos
		}
		earlier, err := g.Apply(referee.Event{Kind: referee.Undo})
		if err != nil {
			return g, undos
		}
		g = earlier
	}
}

// undoable returns the event that an undo is for.
func (t *Table) undoable() (referee.Event, bool) {
	g, _ := t.beforeComputers()
	return g.Undoable()
}
