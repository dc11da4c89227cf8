package table

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

func (c *call) play(set *board.TileSet) (board.Play, error) {
	if len(c.Tiles.Squares) == 0 {
		return nil, message.New("command.play")
	}
	return set.ParsePlay(c.Tiles.Squares)
}

func (c *call) rack(set *board.TileSet) (board.Rack, error) {
	if c.Tiles.Squares != nil {
		return nil, message.New("command.rack")
	}
	return set.ParseRack(c.Tiles.Rack)
}

func (t *Table) play(c *call) error {
	play, err := c.play(t.tiles())
	if err != nil {
		return err
	}
	var entered inquiry = referee.Entered(play)
	if c.from.Role == api.RoleOwner {
		entered = rackHider{entered}
	}
	t.pursue(c, attempt{inquiry: entered, player: c.player, private: c.bySeat()})
	return nil
}

// A rackHider is an inquiry that looks at the rack last and names none of it, for a sender who
// may not know it. A guess at the rack is then either scored or shown to its player.
type rackHider struct{ inquiry }

func (h rackHider) Verdict(g *referee.Game) (*referee.Game, *referee.Question, error) {
	rackless, err := g.Apply(referee.Event{Kind: referee.SetRack, Player: g.Turn()})
	if err != nil {
		return nil, nil, err
	}
	if next, question, err := h.inquiry.Verdict(rackless); next == nil {
		return nil, question, err
	}
	next, question, err := h.inquiry.Verdict(g)
	if err != nil {
		err = api.Deny(api.CauseRack, "table.not_all_on_rack")
	}
	return next, question, err
}

func (t *Table) check(c *call) error {
	if c.Tiles.Squares == nil {
		return t.endTurn(c)
	}
	play, err := c.play(t.tiles())
	if err != nil {
		return err
	}
	// No word with an unnamed blank is judged, so any would pass.
	if i := slices.IndexFunc(play, func(laid board.Placement) bool { return laid.Tile == board.Blank }); i >= 0 {
		return message.New("command.check_blank", "square", play[i].Square)
	}
	e := referee.Event{Kind: referee.Play, Tiles: play}
	if c.from.Role == api.RoleOwner {
		// Held to the rack, checks would spell it out.
		e.Rack = play.Rack()
	}
	next, err := t.current().Apply(e)
	if err == nil {
		t.reply(c, present.Outcome(t.game.Game, next))
	}
	return err
}

func (t *Table) exchange(c *call) error {
	returned, err := c.rack(t.tiles())
	if err == nil && len(returned) == 0 && t.game.Setup().NoBoard {
		return api.Deny(api.CauseRack, "computer.name_exchange")
	}
	if len(returned) > 0 && c.from.Role == api.RoleOwner {
		return api.Deny(api.CauseDenied, "table.count_only")
	}
	if err == nil {
		t.apply(c, referee.Event{Kind: referee.Exchange, Returned: returned, Count: c.Count})
	}
	return err
}

func (t *Table) setRack(c *call) error {
	rack, err := c.rack(t.tiles())
	if err != nil {
		return err
	}
	seat := t.game.Seats()[c.player]
	var kept board.Rack
	if c.Cmd == api.CmdDraw {
		kept = seat.Rack
	}
	if joined := joinings(t.tiles(), rack, seat.Tiles-len(kept)); len(joined) == 1 {
		rack = joined[0]
	}
	rack = slices.Concat(kept, rack)
	if len(rack) < seat.Tiles && !c.Short && t.game.Phase() <= referee.LastPlay {
		cause := api.CauseRack
		lost := t.game.Bag() + seat.Tiles - len(rack)
		if lost <= referee.MaxLost && len(t.game.Sheet()) > 0 {
			cause = api.CauseShort
		}
		return api.Deny(cause, "table.rack_size", "count", len(rack), "name", seat.Name, "size", seat.Tiles)
	}
	short := c.Short && len(rack) < seat.Tiles
	t.apply(c, referee.Event{Kind: referee.SetRack, Player: c.player, Rack: rack, Short: short})
	return nil
}

// joinings returns the racks of a given size that typed letters could mean, where CH was typed with no brackets.
func joinings(set *board.TileSet, typed board.Rack, size int) []board.Rack {
	const longestTile = 4
	if size <= 0 || len(typed) < size || len(typed) > size*longestTile {
		if size == 0 && len(typed) == 0 {
			return []board.Rack{nil}
		}
		return nil
	}
	var racks []board.Rack
	for n := 1; n <= min(longestTile, len(typed)); n++ {
		tile, err := set.ParseTile(set.Word(typed[:n]))
		if err != nil {
			continue
		}
		for _, rest := range joinings(set, typed[n:], size-1) {
			rack := append(rest, tile).Sorted()
			if !slices.ContainsFunc(racks, func(other board.Rack) bool { return slices.Equal(other, rack) }) {
				racks = append(racks, rack)
			}
		}
	}
	return racks
}

func (t *Table) leftover(c *call) error {
	e, err := leftoverOf(t.game.Game, c)
	if err == nil {
		t.apply(c, e)
	}
	return err
}

func leftoverOf(g *referee.Game, c *call) (referee.Event, error) {
	rack, err := c.rack(g.Setup().Tiles)
	if err != nil {
		return referee.Event{}, err
	}
	if asked := present.Leftover(g); asked != nil && !c.named() {
		c.player = asked.Player
	}
	e := referee.Event{Kind: referee.Leftover, Player: c.player, Rack: rack}
	if g.Phase() == referee.Over {
		e.Kind = referee.Recount
	}
	if _, err := g.Apply(e); err != nil {
		return e, err
	}
	if seat := g.Seats()[c.player]; len(rack) < seat.TilesDue() && !c.Short {
		return e, api.Deny(api.CauseShort, "table.rack_size",
			"count", len(rack), "name", seat.Name, "size", seat.TilesDue())
	}
	return e, nil
}

func (t *Table) undo(c *call) error {
	if !t.offerUndo(c) && t.turn.inquiry != nil && t.permitSettle(c) == nil {
		// On the first turn, the question is all that there is to take back.
		t.dropAttempt()
	}
	undo := referee.Event{Kind: referee.Undo}
	before, undos := t.beforeComputers()
	if _, err := before.Apply(undo); err != nil {
		return err
	}
	for range undos {
		next, err := t.current().Apply(undo)
		if err == nil {
			err = t.commit(&call{}, next, nil)
		}
		if err != nil {
			return err
		}
	}
	t.apply(c, undo)
	return nil
}

func (t *Table) setOptions(c *call) error {
	if len(c.Options) != 1 {
		return message.New("command.one_option")
	}
	options, err := parseOptions(c.Options[0])
	if err == nil {
		t.apply(c, referee.Event{Kind: referee.SetOptions, Player: c.player, Options: options})
	}
	return err
}
