package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A correction is an inquiry only so that the words it makes can be allowed.
type correction struct{ event referee.Event }

func (c *correction) Verdict(g *referee.Game) (*referee.Game, *referee.Question, error) {
	next, err := g.Apply(c.event)
	return next, nil, err
}

func (*correction) Answer(string) error { return nil }

func (c *correction) Allow(words []string, add bool) {
	c.event.Allowed, c.event.Added = append(c.event.Allowed, words...), add
	if c.event.With != nil {
		c.event.With.Allowed = c.event.Allowed
	}
}

// A reviser reads a command as a change to a game, which may be on the table or only in the store.
type reviser func(*referee.Game, *call) (inquiry, error)

// correcting handles a correction of the game on the table.
func correcting(revise reviser) func(*Table, *call) error {
	return func(t *Table, c *call) error {
		q, err := revise(t.game.Game, c)
		if err == nil {
			t.pursue(c, attempt{inquiry: q, player: t.game.Turn(), correction: true})
		}
		return err
	}
}

// amendment also inserts.
func amendment(g *referee.Game, c *call) (inquiry, error) {
	e := referee.Event{Kind: referee.Amend, Turn: c.Turn, With: &referee.Event{Kind: referee.Kind(c.Action)}}
	if c.Cmd == api.CmdInsert {
		e.Kind = referee.Insert
	}
	var err error
	switch c.Action {
	case "", api.CmdPlay:
		e.With.Kind = referee.Play
		e.With.Tiles, err = c.play(g.Setup().Tiles)
		err = cmp.Or(err, checkNamed(e.With.Tiles))
	case api.CmdPass:
	case api.CmdExchange:
		e.With.Count = c.Count
		e.With.Returned, err = c.rack(g.Setup().Tiles)
	case api.CmdChallenge:
		return amendedChallenge(g, c, e)
	default:
		err = message.New("command.action", "action", strconv.Quote(c.Action))
	}
	if err != nil {
		return nil, err
	}
	amended := &correction{e}
	if len(c.Allowed) > 0 {
		if g.Setup().Rules.Tournament {
			return nil, api.Deny(api.CauseRules, "table.list_is_final")
		}
		amended.Allow(c.Allowed, false)
	}
	return amended, nil
}

func checkNamed(play board.Play) error {
	if i := slices.IndexFunc(play, func(p board.Placement) bool { return p.Tile == board.Blank }); i >= 0 {
		return message.New("command.name_blank", "square", play[i].Square)
	}
	return nil
}

// amendedChallenge inserts a challenge after the play that the command names, or settles an old one anew.
func amendedChallenge(g *referee.Game, c *call, e referee.Event) (inquiry, error) {
	if e.Kind == referee.Insert {
		e.Turn++
	}
	sheet := g.Sheet()
	i := slices.IndexFunc(sheet, func(line referee.Line) bool {
		return line.Turn == e.Turn-1 && line.Kind == referee.Play
	})
	if i < 0 {
		return nil, api.Deny(api.CauseRules, "table.not_a_play", "turn", e.Turn-1)
	}
	e.With.Player = c.player
	if !c.named() {
		e.With.Player = (sheet[i].Player + 1) % len(g.Seats())
	}
	play, err := challenged(g.Setup().Tiles, sheet[i], c.Words)
	if err != nil {
		return nil, err
	}
	settle := &adjudication{event: e, play: play}
	if c.Value == "" {
		return settle, nil
	}
	return settle, settle.Answer(c.Value)
}

func removal(_ *referee.Game, c *call) (inquiry, error) {
	return &correction{referee.Event{Kind: referee.Remove, Turn: c.Turn}}, nil
}

func blankRenaming(g *referee.Game, c *call) (inquiry, error) {
	square, err := board.ParseSquare(c.Square)
	if err != nil {
		return nil, err
	}
	if !g.Board()[square].IsBlank() {
		return nil, api.Deny(api.CauseRules, "table.no_blank", "square", square)
	}
	letter, err := g.Setup().Tiles.ParseTile(strings.ToUpper(c.Value))
	if err != nil {
		return nil, err
	}
	if err := checkNamed(board.Play{{Square: square, Tile: letter}}); err != nil {
		return nil, err
	}
	e, err := g.Replacing(square, letter|board.Blank)
	return &correction{e}, err
}

func (t *Table) adjust(c *call) error {
	e, err := adjustmentOf(t.game.Game, c)
	if err == nil {
		t.apply(c, e)
	}
	return err
}

func adjustmentOf(_ *referee.Game, c *call) (referee.Event, error) {
	if c.Player == nil {
		return referee.Event{}, message.New("command.adjust")
	}
	reason := strings.TrimSpace(c.Reason)
	return referee.Event{Kind: referee.Adjustment, Player: c.player, Points: c.Points, Reason: reason}, nil
}
