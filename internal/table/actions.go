package table

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// actions lists what each sender may do now, by the same rules that a command meets.
func (t *Table) actions() api.Actions {
	actions := api.Actions{
		Table: t.actionsOf(api.Sender{Role: api.RoleTable}), Owner: t.actionsOf(api.Sender{Role: api.RoleOwner}),
		Seats: [][]string{},
	}
	for _, player := range t.players() {
		actions.Seats = append(actions.Seats, t.actionsOf(api.Sender{Role: api.RoleSeat, Player: player.Name}))
	}
	return actions
}

func (t *Table) players() []referee.Player {
	if t.game.Game == nil {
		return nil
	}
	return t.game.Setup().Players
}

// actionsOf lists the commands that a sender may send for at least one player.
func (t *Table) actionsOf(from api.Sender) []string {
	names := []string{}
	for _, h := range handlers() {
		for player := range max(1, len(t.players())) {
			c := &call{Command: api.Command{Cmd: h.name, Player: &player}, from: from}
			if t.authorise(h, c) == nil && (h.offer == nil || h.offer(t, c)) {
				names = append(names, h.name)
				break
			}
		}
	}
	return names
}

// isContest reports whether one player's phone is not to decide for both.
func (t *Table) isContest() bool { return isContested(t.game.Setup().Rules) }

func isContested(rules referee.Rules) bool {
	return rules.Challenge != referee.Void || rules.Tournament
}

func (t *Table) permitCheck(c *call) error {
	if t.game.Setup().Rules.Tournament {
		return api.Deny(api.CauseRules, "table.no_check")
	}
	if c.Tiles.Squares == nil {
		return t.permitPress(c)
	}
	return nil
}

func (t *Table) permitOpponent(c *call) error {
	switch {
	case !t.game.CanChallenge():
		return api.Deny(api.CauseRules, "table.nothing_open")
	case t.lastPlay().Player == c.player:
		return api.Deny(api.CauseDenied, "table.opponent_only")
	}
	return nil
}

func (t *Table) permitFinish(c *call) error {
	if c.bySeat() && t.isContest() {
		return api.Deny(api.CauseDenied, "table.owner_finishes")
	}
	return nil
}

func (t *Table) permitLeftover(c *call) error {
	if c.bySeat() && t.game.Phase() == referee.Over {
		return api.Deny(api.CauseDenied, "table.owner_changes_result")
	}
	return nil
}

func (t *Table) permitPause(*call) error {
	if t.game.Phase() != referee.Playing {
		return api.Deny(api.CauseRules, "table.stopped")
	}
	return nil
}

// ownEvents are what a seat may undo of its own.
var ownEvents = []referee.Kind{
	referee.Play, referee.Pass, referee.Exchange, referee.SetRack, referee.Finish, referee.Resign,
}

func (t *Table) permitUndo(c *call) error {
	last, ok := t.undoable()
	switch {
	case !ok || !c.bySeat():
	case t.isContest():
		return api.Deny(api.CauseDenied, "table.owner_undoes")
	case !slices.Contains(ownEvents, last.Kind) || last.Player != c.player && !t.isComputer(last.Player):
		return api.Deny(api.CauseDenied, "table.own_turn_only")
	case t.game.Phase() == referee.Over && last.Kind != referee.Play && last.Kind != referee.Resign:
		return api.Deny(api.CauseDenied, "table.racks_shown")
	}
	return nil
}

func (t *Table) offerMove(*call) bool { return t.game.Phase() == referee.Playing && !t.clock.paused }

func (t *Table) offerExchange(c *call) bool {
	return t.offerMove(c) && t.game.Bag() >= max(1, t.game.Setup().Rules.ExchangeMinimum)
}

// offerHint does not look at the rack: whether it is known can give a tile away. A screen asks for a lacking one.
func (t *Table) offerHint(c *call) bool {
	return t.offerMove(c) && t.game.CanHint() && t.words != nil && !t.game.Setup().NoRacks
}

func (t *Table) offerLeave(c *call) bool {
	return t.game.Phase() <= referee.LastPlay && !t.game.Seats()[c.player].Resigned
}

func (t *Table) offerRack(c *call) bool {
	return t.offerLeave(c) && (!t.game.Setup().NoRacks || t.isComputer(c.player))
}

func (t *Table) offerChallenge(c *call) bool { return t.offerLeave(c) && t.permitOpponent(c) == nil }

func (t *Table) offerHold(c *call) bool { return t.offerLeave(c) && !t.clock.held }

func (t *Table) offerLeftover(c *call) bool {
	if t.game.Phase() < referee.Counting {
		return false
	}
	_, err := t.game.Apply(referee.Event{Kind: referee.Leftover, Player: c.player})
	return err == nil
}

func (t *Table) offerResume(*call) bool {
	return t.clock.stopped() && t.game.Phase() == referee.Playing
}

func (t *Table) offerUndo(*call) bool {
	_, ok := t.undoable()
	return ok
}
