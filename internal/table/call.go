package table

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/wire"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A call is a command being carried out. The zero call is the table's own, and has nobody to answer.
type call struct {
	wire.Command
	ctx     context.Context
	from    wire.Sender
	photo   []byte
	player  int // whom it acts for
	receipt *receipt
}

// A denial is a refusal that is the table's and not the referee's.
type denial struct{ cause, reason string }

func (d *denial) Error() string { return d.reason }

func deny(cause, format string, args ...any) error {
	return &denial{cause, fmt.Sprintf(format, args...)}
}

// An access says who may send a command, and for whom.
type access uint8

const (
	seats    access = 1 << iota // a seat may send it, for its own player
	onTurn                      // only for the player on turn
	secret                      // it is about a rack, so not for the owner
	anyPhase                    // it needs no game
)

// A handler replies to its call, now or later, unless it returns an error.
type handler struct {
	run func(*Table, *call) error
	access
}

func handlers() map[string]handler {
	return map[string]handler{
		wire.CmdNewGame: {(*Table).newGame, anyPhase},
		wire.CmdRematch: {(*Table).rematch, 0},
		wire.CmdTakeUp:  {(*Table).takeUp, anyPhase},
		wire.CmdOptions: {(*Table).setOptions, 0},
		wire.CmdRefresh: {(*Table).refresh, anyPhase},

		wire.CmdEndTurn:  {(*Table).endTurn, seats | onTurn},
		wire.CmdPlay:     {(*Table).play, seats | onTurn},
		wire.CmdCheck:    {(*Table).check, seats | onTurn},
		wire.CmdPass:     {plainly(referee.Pass), seats | onTurn},
		wire.CmdExchange: {(*Table).exchange, seats | onTurn},
		wire.CmdHint:     {(*Table).hint, seats | onTurn | secret},
		wire.CmdAnswer:   {(*Table).answer, seats},
		wire.CmdCancel:   {(*Table).cancel, seats | anyPhase},
		wire.CmdAllow:    {(*Table).allow, seats | onTurn},
		wire.CmdAddWord:  {(*Table).allow, seats | onTurn},

		wire.CmdRack:      {(*Table).setRack, seats | secret},
		wire.CmdDraw:      {(*Table).setRack, seats | secret},
		wire.CmdChallenge: {(*Table).challenge, seats},
		wire.CmdHold:      {(*Table).hold, seats},
		wire.CmdAccept:    {(*Table).accept, seats},
		wire.CmdLeftover:  {(*Table).leftover, seats},
		wire.CmdResign:    {plainly(referee.Resign), seats},
		wire.CmdFinish:    {(*Table).finish, seats},
		wire.CmdPause:     {(*Table).pause, seats},
		wire.CmdResume:    {(*Table).unpause, seats},
		wire.CmdUndo:      {(*Table).undo, seats},

		wire.CmdAmend:       {(*Table).amend, 0},
		wire.CmdInsert:      {(*Table).amend, 0},
		wire.CmdRemove:      {(*Table).remove, 0},
		wire.CmdRenameBlank: {(*Table).renameBlank, 0},
		wire.CmdAdjust:      {(*Table).adjust, 0},
		wire.CmdForgetWord:  {(*Table).forgetWord, anyPhase},
	}
}

func (t *Table) receive(ctx context.Context, request wire.Request) {
	command, err := parse(request.Payload)
	c := &call{Command: command, ctx: ctx, from: request.From, photo: request.Photo}
	if c.receipt = t.receipts.open(command.ID, request); c.receipt == nil {
		return
	}
	if err == nil {
		err = t.dispatch(c)
	}
	if err != nil {
		t.refuse(c, err)
	}
}

// parse returns as much of a malformed command as it can, so that the refusal carries its id.
func parse(payload []byte) (wire.Command, error) {
	var command wire.Command
	if len(payload) > wire.MaxCommandSize {
		return command, deny(wire.CauseCommand, "a command is at most %d kB", wire.MaxCommandSize>>10)
	}
	err := json.Unmarshal(payload, &command)
	if err != nil {
		var head struct{ ID string }
		_ = json.Unmarshal(payload, &head)
		command.ID = head.ID
	}
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	_, isGarbled := errors.AsType[*json.SyntaxError](err)
	switch {
	case isMistyped && mistyped.Field != "":
		return command, deny(wire.CauseCommand, "%q cannot be a JSON %s", strings.TrimPrefix(mistyped.Field, "NewGame."), mistyped.Value)
	case isMistyped || isGarbled:
		return command, deny(wire.CauseCommand, `a command is a JSON object like {"id":"1","cmd":"end_turn"}`)
	case err != nil:
		return command, deny(wire.CauseCommand, "%v", err)
	case command.Cmd == "":
		return command, deny(wire.CauseCommand, `the command has no "cmd"`)
	}
	return command, nil
}

func turnAway(request wire.Request, why error) {
	command, _ := parse(request.Payload)
	reply := refusalOf(why)
	reply.ID = command.ID
	request.Reply(reply)
}

func (t *Table) dispatch(c *call) error {
	h, known := handlers()[c.Cmd]
	switch role := c.from.Role; {
	case !known:
		return deny(wire.CauseCommand, "there is no command %q", c.Cmd)
	case role == 0, role == wire.RoleSeat && h.access&seats == 0:
		return deny(wire.CauseDenied, "only the table's owner can do that")
	case role == wire.RoleOwner && h.access&secret != 0:
		return deny(wire.CauseDenied, "racks and hints are for a player's own seat")
	case c.Revision != nil && (*c.Revision < t.settled || *c.Revision > t.revision):
		return deny(wire.CauseStale, "the game has moved on meanwhile: look again")
	case t.game.Game == nil && h.access&anyPhase == 0:
		return deny(wire.CauseRules, "no game has been started")
	}
	if t.game.Game != nil {
		if err := t.choosePlayer(c, h.access); err != nil {
			return err
		}
	}
	return h.run(t, c)
}

func (t *Table) choosePlayer(c *call, allowed access) error {
	players := t.game.Setup().Players
	c.player = t.game.Turn()
	if c.Player != nil {
		if c.player = *c.Player; c.player < 0 || c.player >= len(players) {
			return deny(wire.CauseCommand, "there is no player %d: they are numbered 0 to %d", c.player, len(players)-1)
		}
	}
	if c.from.Role == wire.RoleSeat {
		own := slices.IndexFunc(players, func(p referee.Player) bool { return p.Name == c.from.Player })
		if own < 0 || c.Player != nil && *c.Player != own {
			return deny(wire.CauseDenied, "a seat acts only for its own player")
		}
		c.player = own
	}
	if allowed&onTurn != 0 && c.player != t.game.Turn() && t.game.Phase() == referee.Playing {
		return deny(wire.CauseDenied, "it is %s's turn", players[t.game.Turn()].Name)
	}
	return nil
}

// named reports whether the command says whom it is for, as a seat's always does.
func (c *call) named() bool { return c.Player != nil || c.from.Role == wire.RoleSeat }

func (t *Table) reply(c *call, reply wire.Reply) {
	if c.receipt != nil {
		reply.Revision = t.revision
		c.receipt.close(reply)
	}
}

func (t *Table) ok(c *call) { t.reply(c, wire.Reply{Status: wire.StatusOK}) }

func (t *Table) refuse(c *call, why error) {
	reply := refusalOf(why)
	// The reason stays out of the log: it can name a tile of a rack.
	t.Log.Debug("refused", "cmd", c.Cmd, "cause", reply.Cause)
	t.reply(c, reply)
}

func refusalOf(err error) wire.Reply {
	reply := wire.Reply{Status: wire.StatusRefused, Reason: err.Error(), Cause: wire.CauseCommand}
	if d, ok := errors.AsType[*denial](err); ok {
		reply.Cause = d.cause
	} else if r, ok := errors.AsType[*referee.Refusal](err); ok {
		reply.Cause, reply.Words = string(r.Cause), r.Words
	}
	return reply
}
