package table

import (
	"context"
	"slices"
	"strconv"

	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A call is a command being carried out. The zero call is the table's own, and has nobody to answer.
type call struct {
	api.Command
	from    api.Sender
	respond func(api.Reply)

	ctx     context.Context // the table's, since a command outlives its sender's patience
	player  int             // whom it acts for
	receipt *receipt
}

func (c *call) bySeat() bool { return c.from.Role == api.RoleSeat }

// named reports whether the command says whom it is for, as a seat's always does.
func (c *call) named() bool { return c.Player != nil || c.bySeat() }

// An access says who may send a command, and for whom.
type access uint8

const (
	seats        access = 1 << iota // a seat may send it, for its own player
	onTurn                          // only for the player on turn
	secret                          // it is about a rack, so not for the owner
	anyPhase                        // it needs no game
	afterLeaving                    // it may be for a player who has resigned
)

// A handler is all that the table knows of one command.
type handler struct {
	name string
	access
	// run replies to its call, now or later, unless it returns an error.
	run func(*Table, *call) error
	// permit, if set, is the table's own rule on who may send it when.
	permit func(*Table, *call) error
	// offer, if set, says whether it would get past the referee now, and be of any use.
	offer func(*Table, *call) bool
}

func handlers() []handler {
	return []handler{
		{api.CmdNewGame, anyPhase, (*Table).newGame, nil, nil},
		{api.CmdRematch, 0, (*Table).rematch, nil, nil},
		{api.CmdTakeUp, anyPhase, (*Table).takeUp, nil, nil},
		{api.CmdOptions, 0, (*Table).setOptions, nil, nil},
		{api.CmdJudge, seats | anyPhase, (*Table).judge, (*Table).permitJudge, nil},
		{api.CmdHandsFree, anyPhase, (*Table).setHandsFree, nil, (*Table).offerHandsFree},
		{api.CmdRefresh, anyPhase, (*Table).refresh, nil, nil},

		{api.CmdEndTurn, seats | onTurn, (*Table).endTurn, (*Table).permitPress, (*Table).offerMove},
		{api.CmdPlay, seats | onTurn, (*Table).play, nil, (*Table).offerMove},
		{api.CmdCheck, seats | onTurn, (*Table).check, (*Table).permitCheck, (*Table).offerMove},
		{api.CmdPass, seats | onTurn, applying(referee.Pass), nil, (*Table).offerMove},
		{api.CmdExchange, seats | onTurn, (*Table).exchange, nil, (*Table).offerExchange},
		{api.CmdHint, seats | onTurn | secret, (*Table).hint, nil, (*Table).offerHint},
		{api.CmdComputerMove, seats | onTurn, (*Table).makeComputersMove, (*Table).permitNamedMove, (*Table).offerMove},
		{api.CmdAnswer, seats, (*Table).answer, (*Table).permitAnswer, nil},
		{api.CmdCancel, seats | anyPhase, (*Table).cancel, (*Table).permitSettle, (*Table).offerCancel},
		{api.CmdAllow, seats | onTurn, (*Table).allow, (*Table).permitAllow, nil},
		{api.CmdAddWord, seats | onTurn, (*Table).allow, (*Table).permitAllow, nil},

		{api.CmdRack, seats | secret, (*Table).setRack, nil, (*Table).offerRack},
		{api.CmdDraw, seats | secret, (*Table).setRack, nil, (*Table).offerRack},
		{api.CmdChallenge, seats, (*Table).challenge, nil, (*Table).offerChallenge},
		{api.CmdHold, seats, (*Table).hold, (*Table).permitOpponent, (*Table).offerHold},
		{api.CmdAccept, seats, applying(referee.Accept), (*Table).permitOpponent, (*Table).offerChallenge},
		{api.CmdLeftover, seats, (*Table).leftover, (*Table).permitLeftover, (*Table).offerLeftover},
		{api.CmdResign, seats, applying(referee.Resign), nil, (*Table).offerLeave},
		{api.CmdFinish, seats, applying(referee.Finish), (*Table).permitFinish, (*Table).offerLeave},
		{api.CmdPause, seats, (*Table).pause, (*Table).permitPause, (*Table).offerMove},
		{api.CmdResume, seats, (*Table).resume, nil, (*Table).offerResume},
		{api.CmdUndo, seats | afterLeaving, (*Table).undo, (*Table).permitUndo, (*Table).offerUndo},

		{api.CmdAmend, 0, correcting(amendment), nil, nil},
		{api.CmdInsert, 0, correcting(amendment), nil, nil},
		{api.CmdRemove, 0, correcting(removal), nil, nil},
		{api.CmdRenameBlank, 0, correcting(blankRenaming), nil, nil},
		{api.CmdAdjust, 0, (*Table).adjust, nil, nil},
		{api.CmdDeleteGame, anyPhase, (*Table).deleteGame, nil, nil},
		{api.CmdForgetWord, anyPhase, (*Table).forgetWord, nil, nil},
	}
}

func (t *Table) receive(ctx context.Context, c *call) {
	c.ctx = ctx
	c.receipt = t.receipts.open(c)
	if c.receipt == nil {
		return
	}
	if err := t.dispatch(c); err != nil {
		t.refuse(c, err)
	}
}

func (t *Table) dispatch(c *call) error {
	if c.Cmd == "" {
		return api.Deny(api.CauseCommand, "command.unnamed")
	}
	all := handlers()
	i := slices.IndexFunc(all, func(h handler) bool { return h.name == c.Cmd })
	if i < 0 {
		return api.Deny(api.CauseCommand, "command.unknown", "name", strconv.Quote(c.Cmd))
	}
	if c.Stored != "" {
		if err := t.admitStored(c); err != nil {
			return err
		}
		if c.Stored != t.game.ID {
			t.correctStored(c)
			return nil
		}
	}
	if err := t.authorise(all[i], c); err != nil {
		return err
	}
	return all[i].run(t, c)
}

// authorise decides whom a call acts for, and refuses one that its sender may not make now. It changes no game.
func (t *Table) authorise(h handler, c *call) error {
	_, forComputer := t.computerFor(c)
	switch {
	case c.from.Role == 0, c.bySeat() && h.access&seats == 0:
		return api.Deny(api.CauseDenied, "table.owner_only")
	case c.from.Role == api.RoleOwner && h.access&secret != 0 && !forComputer:
		return api.Deny(api.CauseDenied, "table.seat_only")
	case c.Revision != nil && (*c.Revision < t.settled || *c.Revision > t.revision):
		return api.Deny(api.CauseStale, "table.stale")
	case t.game.Game == nil && h.access&anyPhase == 0:
		return api.Deny(api.CauseRules, "table.no_game")
	case t.game.Game == nil:
		return nil
	}
	if err := t.choosePlayer(c); err != nil {
		return err
	}
	seat := t.game.Seats()[c.player]
	if seat.Resigned && c.named() && h.access&seats != 0 && h.access&afterLeaving == 0 {
		return api.Deny(api.CauseDenied, "referee.left_game", "name", seat.Name)
	}
	if mover := t.game.Turn(); h.access&onTurn != 0 && c.player != mover && t.game.Phase() == referee.Playing {
		return api.Deny(api.CauseDenied, "table.not_your_turn", "name", t.game.Setup().Players[mover].Name)
	}
	if err := t.permitWithComputers(h, c); err != nil {
		return err
	}
	if h.permit != nil {
		return h.permit(t, c)
	}
	return nil
}

// nominate takes the player whom a command names, or else the one on turn.
func (c *call) nominate(g *referee.Game) error {
	players := g.Setup().Players
	c.player = g.Turn()
	if c.Player != nil {
		c.player = *c.Player
	}
	if c.player < 0 || c.player >= len(players) {
		return api.Deny(api.CauseCommand, "command.no_player", "player", c.player, "last", len(players)-1)
	}
	return nil
}

func (t *Table) choosePlayer(c *call) error {
	if err := c.nominate(t.game.Game); err != nil {
		return err
	}
	players := t.players()
	own := slices.IndexFunc(players, func(p referee.Player) bool { return p.Name == c.from.Player && p.Computer == 0 })
	if computer, is := t.computerFor(c); is && (own >= 0 || !c.bySeat()) {
		c.player = computer
	} else if c.bySeat() {
		if own < 0 || c.Player != nil && *c.Player != own {
			return api.Deny(api.CauseDenied, "table.own_player_only")
		}
		c.player = own
	}
	return nil
}

func (t *Table) reply(c *call, reply api.Reply) {
	if c.receipt != nil {
		reply.Revision = t.revision
		c.receipt.close(reply)
	}
}

func (t *Table) ok(c *call) { t.reply(c, api.Reply{Status: api.StatusOK}) }

func (t *Table) refuse(c *call, why error) {
	reply := present.Refusal(why)
	// The reason stays out of the log: it can name a tile of a rack.
	t.Log.Debug("refused", "cmd", c.Cmd, "cause", reply.Cause)
	t.reply(c, reply)
}
