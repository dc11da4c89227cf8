package table

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

func (t *Table) playOf(c *call) (board.Play, error) {
	if len(c.Tiles.Squares) == 0 {
		return nil, deny(api.CauseCommand, `a play needs "tiles" like {"H8":"Q","I8":"i"}`)
	}
	return t.tiles().ParsePlay(c.Tiles.Squares)
}

func (t *Table) rackOf(c *call) (board.Rack, error) {
	if c.Tiles.Squares != nil {
		return nil, deny(api.CauseCommand, `"tiles" must be a rack like "AEINRS?"`)
	}
	return t.tiles().ParseRack(c.Tiles.Rack)
}

func (t *Table) play(c *call) error {
	play, err := t.playOf(c)
	if err != nil {
		return err
	}
	t.dropPress(errMovedOn)
	var entered inquiry = referee.Entered(play)
	if c.from.Role == api.RoleOwner {
		entered = discreet{entered}
	}
	return t.pursue(c, &attempt{inquiry: entered, player: c.player})
}

// A discreet inquiry looks at the rack last and names none of it, for a sender who
// may not know it. A guess at the rack is then either scored or shown to its player.
type discreet struct{ inquiry }

func (d discreet) Verdict(g *referee.Game) (*referee.Game, *referee.Question, error) {
	rackless, err := g.Apply(referee.Event{Kind: referee.SetRack, Player: g.Turn()})
	if err != nil {
		return nil, nil, err
	}
	if next, question, err := d.inquiry.Verdict(rackless); next == nil {
		return nil, question, err
	}
	next, question, err := d.inquiry.Verdict(g)
	if err != nil {
		err = deny(api.CauseRack, "those tiles are not all on the rack")
	}
	return next, question, err
}

func (t *Table) check(c *call) error {
	if t.game.Setup().Rules.Tournament {
		return deny(api.CauseRules, "a play cannot be checked under tournament rules")
	}
	if c.Tiles.Squares == nil {
		return t.endTurn(c)
	}
	play, err := t.playOf(c)
	if err != nil {
		return err
	}
	// No word with an unnamed blank is judged, so any would pass.
	if i := slices.IndexFunc(play, func(laid board.Placement) bool { return laid.Tile == board.Blank }); i >= 0 {
		return deny(api.CauseCommand, "give the blank at %v as its letter in lower case", play[i].Square)
	}
	e := referee.Event{Kind: referee.Play, Tiles: play}
	if c.from.Role == api.RoleOwner {
		// Held to the rack, checks would spell it out.
		e.Rack = play.Rack()
	}
	next, err := t.current().Apply(e)
	if err == nil {
		t.reply(c, outcome(t.game.Game, next))
	}
	return err
}

func (t *Table) exchange(c *call) error {
	returned, err := t.rackOf(c)
	if len(returned) > 0 && c.from.Role == api.RoleOwner {
		return deny(api.CauseDenied, "which tiles go back is for the player to say: give only their count")
	}
	if err == nil {
		t.apply(c, referee.Event{Kind: referee.Exchange, Returned: returned, Count: c.Count})
	}
	return err
}

func (t *Table) setRack(c *call) error {
	rack, err := t.rackOf(c)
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
		if t.game.Bag()+seat.Tiles-len(rack) <= referee.MaxLost && t.game.Bag() < referee.MaxLost && len(t.game.Sheet()) > 0 {
			cause = api.CauseShort
		}
		return deny(cause, "that is %s, and %s holds %d", message.New("common.tiles", "count", len(rack)), seat.Name, seat.Tiles)
	}
	t.apply(c, referee.Event{Kind: referee.SetRack, Player: c.player, Rack: rack, Short: c.Short && len(rack) < seat.Tiles})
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
	rack, err := t.rackOf(c)
	if err != nil {
		return err
	}
	if asked := leftoverQuestion(t.game.Game); asked != nil && !c.named() {
		c.player = asked.Player
	}
	t.apply(c, referee.Event{Kind: referee.Leftover, Player: c.player, Rack: rack})
	return nil
}

// isContest reports whether one player's phone is not to decide for both.
func (t *Table) isContest() bool {
	rules := t.game.Setup().Rules
	return rules.Challenge != referee.Void || rules.Tournament
}

func (t *Table) finish(c *call) error {
	if c.from.Role == api.RoleSeat && t.isContest() {
		return deny(api.CauseDenied, "under these rules only the table or its owner can finish the game")
	}
	return plainly(referee.Finish)(t, c)
}

func (t *Table) undo(c *call) error {
	last, ok := t.game.Undoable()
	if !ok && t.attempt != nil && t.checkAsked(c, t.attempt) == nil {
		// On the first turn, the question is all that there is to take back.
		t.attempt = nil
		t.announce()
	}
	if ok && c.from.Role == api.RoleSeat {
		own := slices.Contains([]referee.Kind{referee.Play, referee.Pass, referee.Exchange, referee.SetRack, referee.Finish, referee.Resign}, last.Kind)
		switch {
		case t.isContest():
			return deny(api.CauseDenied, "under these rules only the table or its owner can undo")
		case !own || last.Player != c.player:
			return deny(api.CauseDenied, "a seat can undo only its own turn")
		case t.game.Phase() == referee.Over && last.Kind != referee.Play && last.Kind != referee.Resign:
			return deny(api.CauseDenied, "the racks have been shown, so only the table or its owner can undo")
		}
	}
	t.apply(c, referee.Event{Kind: referee.Undo})
	return nil
}

func (t *Table) setOptions(c *call) error {
	if len(c.Options) != 1 {
		return deny(api.CauseCommand, `"options" must hold one entry, for that player`)
	}
	options, err := parseOptions(c.Options[0])
	if err == nil {
		t.apply(c, referee.Event{Kind: referee.SetOptions, Player: c.player, Options: options})
	}
	return err
}
