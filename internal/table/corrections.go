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

func (t *Table) correct(c *call, q inquiry) error {
	t.pursue(c, attempt{inquiry: q, player: t.game.Turn(), correction: true})
	return nil
}

// amend also inserts.
func (t *Table) amend(c *call) error {
	e := referee.Event{Kind: referee.Amend, Turn: c.Turn, With: &referee.Event{Kind: referee.Kind(c.Action)}}
	if c.Cmd == api.CmdInsert {
		e.Kind = referee.Insert
	}
	var err error
	switch c.Action {
	case "", api.CmdPlay:
		e.With.Kind = referee.Play
		e.With.Tiles, err = t.playOf(c)
		err = cmp.Or(err, checkNamed(e.With.Tiles))
	case api.CmdPass:
	case api.CmdExchange:
		e.With.Count = c.Count
		e.With.Returned, err = t.rackOf(c)
	case api.CmdChallenge:
		return t.amendChallenge(c, e)
	default:
		err = message.New("command.action", "action", strconv.Quote(c.Action))
	}
	if err != nil {
		return err
	}
	return t.correct(c, &correction{e})
}

func checkNamed(play board.Play) error {
	if i := slices.IndexFunc(play, func(p board.Placement) bool { return p.Tile == board.Blank }); i >= 0 {
		return message.New("command.name_blank", "square", play[i].Square)
	}
	return nil
}

// amendChallenge inserts a challenge after the play that the command names, or settles an old one anew.
func (t *Table) amendChallenge(c *call, e referee.Event) error {
	if e.Kind == referee.Insert {
		e.Turn++
	}
	sheet := t.game.Sheet()
	i := slices.IndexFunc(sheet, func(line referee.Line) bool {
		return line.Turn == e.Turn-1 && line.Kind == referee.Play
	})
	if i < 0 {
		return api.Deny(api.CauseRules, "table.not_a_play", "turn", e.Turn-1)
	}
	e.With.Player = c.player
	if !c.named() {
		e.With.Player = (sheet[i].Player + 1) % len(t.game.Seats())
	}
	play, err := t.challenged(sheet[i], c.Words)
	if err != nil {
		return err
	}
	settle := &adjudication{event: e, play: play}
	if c.Value != "" {
		if err := settle.Answer(c.Value); err != nil {
			return err
		}
	}
	return t.correct(c, settle)
}

func (t *Table) remove(c *call) error {
	return t.correct(c, &correction{referee.Event{Kind: referee.Remove, Turn: c.Turn}})
}

func (t *Table) renameBlank(c *call) error {
	square, err := board.ParseSquare(c.Square)
	if err != nil {
		return err
	}
	if !t.game.Board()[square].IsBlank() {
		return api.Deny(api.CauseRules, "table.no_blank", "square", square)
	}
	letter, err := t.tiles().ParseTile(strings.ToUpper(c.Value))
	if err != nil {
		return err
	}
	if err := checkNamed(board.Play{{Square: square, Tile: letter}}); err != nil {
		return err
	}
	e, err := t.game.Replacing(square, letter|board.Blank)
	if err != nil {
		return err
	}
	return t.correct(c, &correction{e})
}

func (t *Table) adjust(c *call) error {
	if c.Player == nil {
		return message.New("command.adjust")
	}
	reason := strings.TrimSpace(c.Reason)
	t.apply(c, referee.Event{Kind: referee.Adjustment, Player: c.player, Points: c.Points, Reason: reason})
	return nil
}
