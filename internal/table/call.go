package table

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A call is a command being carried out. The zero call is the table's own, and has nobody to answer.
type call struct {
	api.Command
	ctx     context.Context
	from    api.Sender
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
		api.CmdNewGame: {(*Table).newGame, anyPhase},
		api.CmdRematch: {(*Table).rematch, 0},
		api.CmdTakeUp:  {(*Table).takeUp, anyPhase},
		api.CmdOptions: {(*Table).setOptions, 0},
		api.CmdRefresh: {(*Table).refresh, anyPhase},

		api.CmdEndTurn:  {(*Table).endTurn, seats | onTurn},
		api.CmdPlay:     {(*Table).play, seats | onTurn},
		api.CmdCheck:    {(*Table).check, seats | onTurn},
		api.CmdPass:     {plainly(referee.Pass), seats | onTurn},
		api.CmdExchange: {(*Table).exchange, seats | onTurn},
		api.CmdHint:     {(*Table).hint, seats | onTurn | secret},
		api.CmdAnswer:   {(*Table).answer, seats},
		api.CmdCancel:   {(*Table).cancel, seats | anyPhase},
		api.CmdAllow:    {(*Table).allow, seats | onTurn},
		api.CmdAddWord:  {(*Table).allow, seats | onTurn},

		api.CmdRack:      {(*Table).setRack, seats | secret},
		api.CmdDraw:      {(*Table).setRack, seats | secret},
		api.CmdChallenge: {(*Table).challenge, seats},
		api.CmdHold:      {(*Table).hold, seats},
		api.CmdAccept:    {(*Table).accept, seats},
		api.CmdLeftover:  {(*Table).leftover, seats},
		api.CmdResign:    {plainly(referee.Resign), seats},
		api.CmdFinish:    {(*Table).finish, seats},
		api.CmdPause:     {(*Table).pause, seats},
		api.CmdResume:    {(*Table).unpause, seats},
		api.CmdUndo:      {(*Table).undo, seats},

		api.CmdAmend:       {(*Table).amend, 0},
		api.CmdInsert:      {(*Table).amend, 0},
		api.CmdRemove:      {(*Table).remove, 0},
		api.CmdRenameBlank: {(*Table).renameBlank, 0},
		api.CmdAdjust:      {(*Table).adjust, 0},
		api.CmdForgetWord:  {(*Table).forgetWord, anyPhase},
	}
}

func (t *Table) receive(ctx context.Context, request api.Request) {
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
func parse(payload []byte) (api.Command, error) {
	var command api.Command
	if len(payload) > api.MaxCommandSize {
		return command, deny(api.CauseCommand, "a command is at most %d kB", api.MaxCommandSize>>10)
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
		return command, deny(api.CauseCommand, "%q cannot be a JSON %s", strings.TrimPrefix(mistyped.Field, "NewGame."), mistyped.Value)
	case isMistyped || isGarbled:
		return command, deny(api.CauseCommand, `a command is a JSON object like {"id":"1","cmd":"end_turn"}`)
	case err != nil:
		return command, deny(api.CauseCommand, "%v", err)
	case command.Cmd == "":
		return command, deny(api.CauseCommand, `the command has no "cmd"`)
	}
	return command, nil
}

func turnAway(request api.Request, why error) {
	command, _ := parse(request.Payload)
	reply := refusalOf(why)
	reply.ID = command.ID
	request.Reply(reply)
}

func (t *Table) dispatch(c *call) error {
	h, known := handlers()[c.Cmd]
	switch role := c.from.Role; {
	case !known:
		return deny(api.CauseCommand, "there is no command %q", c.Cmd)
	case role == 0, role == api.RoleSeat && h.access&seats == 0:
		return deny(api.CauseDenied, "only the table's owner can do that")
	case role == api.RoleOwner && h.access&secret != 0:
		return deny(api.CauseDenied, "racks and hints are for a player's own seat")
	case c.Revision != nil && (*c.Revision < t.settled || *c.Revision > t.revision):
		return deny(api.CauseStale, "the game has moved on meanwhile: look again")
	case t.game.Game == nil && h.access&anyPhase == 0:
		return deny(api.CauseRules, "no game has been started")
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
			return deny(api.CauseCommand, "there is no player %d: they are numbered 0 to %d", c.player, len(players)-1)
		}
	}
	if c.from.Role == api.RoleSeat {
		own := slices.IndexFunc(players, func(p referee.Player) bool { return p.Name == c.from.Player })
		if own < 0 || c.Player != nil && *c.Player != own {
			return deny(api.CauseDenied, "a seat acts only for its own player")
		}
		c.player = own
	}
	if allowed&onTurn != 0 && c.player != t.game.Turn() && t.game.Phase() == referee.Playing {
		return deny(api.CauseDenied, "it is %s's turn", players[t.game.Turn()].Name)
	}
	return nil
}

// named reports whether the command says whom it is for, as a seat's always does.
func (c *call) named() bool { return c.Player != nil || c.from.Role == api.RoleSeat }

func (t *Table) reply(c *call, reply api.Reply) {
	if c.receipt != nil {
		reply.Revision = t.revision
		c.receipt.close(reply)
	}
}

func (t *Table) ok(c *call) { t.reply(c, api.Reply{Status: api.StatusOK}) }

func (t *Table) refuse(c *call, why error) {
	reply := refusalOf(why)
	// The reason stays out of the log: it can name a tile of a rack.
	t.Log.Debug("refused", "cmd", c.Cmd, "cause", reply.Cause)
	t.reply(c, reply)
}

func refusalOf(err error) api.Reply {
	reply := api.Reply{Status: api.StatusRefused, Reason: err.Error(), Cause: api.CauseCommand}
	if d, ok := errors.AsType[*denial](err); ok {
		reply.Cause = d.cause
	} else if r, ok := errors.AsType[*referee.Refusal](err); ok {
		reply.Cause, reply.Words = string(r.Cause), r.Words
	}
	return reply
}
