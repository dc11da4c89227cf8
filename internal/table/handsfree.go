package table

import (
	"errors"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/follow"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A Switch is a choice that outlasts a restart.
type Switch interface {
	On() bool
	Set(on bool) error
}

// handsFree reports whether plays are scored with no press.
func (t *Table) handsFree() bool { return t.offerHandsFree(nil) && t.HandsFree.On() }

func (t *Table) offerHandsFree(*call) bool {
	return t.Stream != nil && t.HandsFree != nil && (t.game.Game == nil || !t.isContest())
}

func (t *Table) setHandsFree(c *call) error {
	switch {
	case c.Value != "on" && c.Value != "off":
		return message.New("command.hands_free")
	case t.Stream == nil || t.HandsFree == nil || c.Value == "on" && !t.Watcher.Live():
		return api.Deny(api.CauseCamera, "table.hands_free_needs_camera")
	case c.Value == "on" && !t.offerHandsFree(c):
		return api.Deny(api.CauseRules, "table.hands_free_at_home")
	}
	if err := t.HandsFree.Set(c.Value == "on"); err != nil {
		return api.Deny(api.CauseStorage, "table.not_recorded", "why", err)
	}
	t.announce()
	t.ok(c)
	return nil
}

// openPlay is the play that the sheet still follows: it was scored hands-free, and nothing has happened since.
func (t *Table) openPlay() board.Play {
	if t.game.Game == nil || !t.handsFree() || t.watch.scored == nil {
		return nil
	}
	last, _ := t.game.Undoable()
	if last.Kind != referee.Play || t.isComputer(last.Player) || !sameTiles(last.Tiles, t.watch.scored) {
		return nil
	}
	return t.watch.scored
}

func (t *Table) seenTiles() *board.Board {
	tiles := t.watch.base
	for _, play := range t.seenPlays() {
		tiles = *tiles.With(play.Tiles)
	}
	return &tiles
}

// dropOutdated notices that the tiles have changed since the last attempt. Hands-free, no press will replace a
// question or a refusal about them, so it forgets that, and reports whether there was one.
func (t *Table) dropOutdated() bool {
	if t.watch.tried == nil || *t.watch.tried == *t.seenTiles() {
		return false
	}
	t.watch.tried = nil
	if !t.handsFree() || t.turn.sighting == nil {
		return false
	}
	t.forgetTurn()
	return true
}

// scoreRested brings the sheet into line with a board that has rested, as soon as nothing else is under way.
func (t *Table) scoreRested() {
	busy := t.turn.state == reading || t.turn.state == asking || t.blocking != nil
	if !t.watch.rested || busy || !t.handsFree() || !t.offerMove(nil) {
		return
	}
	plays, open := t.seenPlays(), t.openPlay()
	d := t.handsFreeInquiry(plays)
	a := attempt{inquiry: d, player: t.game.Turn(), sighting: t.watch.latest}
	switch begun, complete := t.computersTilesSeen(); {
	case complete:
		a.inquiry = referee.Seen(t.watch.latest.Sight)
	case begun:
		return
	case d.ways[0].undo:
		a.player = t.lastPlay().Player
	case t.computerOnTurn() && t.computerMove() == nil:
		return // until it has named its move
	}
	tried := t.watch.tried != nil
	t.watch.rested, t.watch.tried = false, t.seenTiles()
	if tried || len(plays) == 0 && open == nil || len(plays) == 1 && sameTiles(plays[0].Tiles, open) {
		return
	}
	t.photo.Store(&t.watch.latest.Photo)
	t.photoRevision = t.revision
	t.pursue(&call{}, a)
}

// handsFreeInquiry takes the plays that lie beyond the settled tiles, of which the first may be on the sheet already.
func (t *Table) handsFreeInquiry(plays []follow.Play) *division {
	open := t.openPlay()
	d := &division{scored: func(play board.Play) { t.watch.scored = play }}
	stands := len(plays) > 0 && sameTiles(plays[0].Tiles, open)
	likeliest := way{undo: open != nil && !stands}
	if stands {
		likeliest.steps = t.steps(plays[1:])
	} else {
		likeliest.steps = t.steps(plays)
	}
	d.ways = []way{likeliest}
	if len(plays) > 0 && plays[0].Doubt == follow.DoubtTurns {
		t.askWhichTurns(d, plays, open)
	}
	return d
}

// askWhichTurns gives a division its question, if its first tiles can be both one play and two.
func (t *Table) askWhichTurns(d *division, plays []follow.Play, open board.Play) {
	player := t.game.Turn()
	if open != nil {
		player = t.lastPlay().Player
	}
	var first, next board.Play
	rest := plays[1:]
	for _, p := range plays[0].Tiles {
		if open == nil || slices.ContainsFunc(open, looksLike(p)) {
			first = append(first, p)
		} else {
			next = append(next, p)
		}
	}
	if next == nil && len(rest) > 0 {
		next, rest = rest[0].Tiles, rest[1:]
	}
	base, layout := &t.watch.base, t.game.Setup().Layout
	all := slices.Concat(first, next)
	one, two := []follow.Play{{Tiles: all}}, []follow.Play{{Tiles: first}, {Tiles: next}}
	switch {
	case next == nil || len(first) < len(open) || layout.Check(base, first) != nil:
	case layout.Check(base, all) == nil && layout.Check(base.With(first), next) == nil:
		d.topic, d.text = api.AskLonger, message.New("table.ask_longer")
		d.ways = []way{
			{value: "longer", label: t.describe(base, player, one), undo: open != nil},
			{value: "next", label: t.describe(base, player, two)},
		}
		if open != nil {
			two = two[1:]
		}
		d.ways[0].steps, d.ways[1].steps = t.steps(append(one, rest...)), t.steps(append(two, rest...))
	case open == nil:
		// The referee knows every other way in which they could have been played.
		d.ways[0].steps = []inquiry{referee.Seen(t.watch.latest.Sight)}
	}
}

func looksLike(seen board.Placement) func(board.Placement) bool {
	return func(p board.Placement) bool { return p.Square == seen.Square && p.Tile.OnRack() == seen.Tile }
}

// steps leave a play with a tile in doubt, or a stray one, to the referee, which asks about it.
func (t *Table) steps(plays []follow.Play) []inquiry {
	var steps []inquiry
	for _, play := range plays {
		if play.Doubt == follow.DoubtTile || play.Doubt == follow.DoubtStray {
			return append(steps, referee.Seen(t.watch.latest.Sight))
		}
		steps = append(steps, &guesser{tiles: play.Tiles, isWord: t.isWord()})
	}
	return steps
}

// A guesser is a play whose blanks nobody is asked about. If its words need it, an earlier blank is given another
// letter too, since that one may have been a guess.
type guesser struct {
	inquiry
	tiles  board.Play
	isWord func([]board.Tile) bool
}

func (q *guesser) Verdict(g *referee.Game) (*referee.Game, *referee.Question, error) {
	set := g.Setup().Tiles
	enter := func(g *referee.Game) inquiry {
		return referee.Entered(follow.GuessBlanks(g.Board(), q.tiles, set, q.isWord))
	}
	if q.inquiry == nil {
		q.inquiry = enter(g)
	}
	next, question, err := q.inquiry.Verdict(g)
	if refusal, ok := errors.AsType[*referee.Refusal](err); !ok || refusal.Cause != referee.NotAWord {
		return next, question, err
	}
	for _, p := range g.Board().Tiles() {
		for letter := board.Tile(1); p.Tile.IsBlank() && int(letter) <= set.Letters(); letter++ {
			if renamed := renaming(g, p.Square, letter); renamed != nil {
				if next, _, _ := enter(renamed).Verdict(renamed); next != nil {
					return next, nil, nil
				}
			}
		}
	}
	return nil, nil, err
}

// renaming returns the game with another letter for a blank, or nil if its words would not stand.
func renaming(g *referee.Game, square board.Square, letter board.Tile) *referee.Game {
	e, err := g.Replacing(square, letter|board.Blank)
	if err != nil {
		return nil
	}
	renamed, _ := g.Apply(e)
	return renamed
}
