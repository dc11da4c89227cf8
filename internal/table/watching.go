package table

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/follow"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A Stream tells what happens on the board between presses. Package watch has the contract of each method.
type Stream interface {
	Follow(set *board.TileSet, known *board.Board)
	Glimpses() <-chan api.Glimpse
}

// A board with more unscored tiles than this, or more scored ones gone, is not this game's: the last game still lies
// there, or it has been knocked.
const (
	maxUnscored = 3 * board.RackSize
	maxGone     = 2
)

// watching is what the table knows of the board from its stream.
type watching struct {
	game     string       // the id of the one that is followed
	follower *follow.Game // nil until a sighting of it
	base     board.Board  // the follower's
	latest   *api.Sighting
	shown    *api.Preview
	late     bool // the next player has begun, and the press is missing

	played    *board.Board // the game's tiles
	uncleared *board.Board // the last game's, until they are seen to have gone

	scored board.Play   // the last play that was scored hands-free
	rested bool         // the board has rested, and the sheet has yet to follow it
	tried  *board.Board // what lay there at the last attempt, which is not made twice; nil once that has changed
}

func (t *Table) glimpses() <-chan api.Glimpse {
	if t.Stream == nil {
		return nil
	}
	return t.Stream.Glimpses()
}

// followGame keeps the stream and the follower in step with the game.
func (t *Table) followGame() {
	if t.Stream == nil {
		return
	}
	if t.watch.game != t.game.ID {
		t.watch = watching{game: t.game.ID, uncleared: t.watch.played}
	}
	if t.game.Game != nil {
		t.watch.played = t.game.Board()
	}
	if t.game.Game == nil || !t.offerMove(nil) || t.game.Setup().NoBoard {
		t.Stream.Follow(nil, nil)
	} else {
		t.Stream.Follow(t.tiles(), t.game.Board())
	}
	if base := t.settledTiles(); t.watch.follower != nil && *base != t.watch.base {
		t.watch.base = *base
		t.watch.follower.Rebase(base)
	}
	if open := t.openPlay(); open != nil && t.watch.follower != nil {
		t.watch.follower.Join(open)
	}
	t.watch.shown, t.watch.late = t.preview()
	t.warnings[api.WarnPress] = nil
	if t.watch.late {
		t.warnings[api.WarnPress] = message.New("warning.press", "name", t.players()[t.game.Turn()].Name)
	}
}

// settledTiles is the game's board as a camera sees it, but for a play that may still change.
func (t *Table) settledTiles() *board.Board {
	var tiles board.Board
	if t.game.Game == nil {
		return &tiles
	}
	for s, tile := range t.game.Board() {
		tiles[s] = tile.OnRack()
	}
	for _, p := range t.openPlay() {
		tiles[p.Square] = board.Empty
	}
	return &tiles
}

// isWord is nil wherever the list's verdict is a challenger's business.
func (t *Table) isWord() func([]board.Tile) bool {
	if t.words == nil || t.isContest() {
		return nil
	}
	return t.words.Has
}

func (t *Table) glimpsed(glimpse api.Glimpse) {
	t.watch.rested = false
	if glimpse.Sighting == nil || t.game.Game == nil || !t.offerMove(nil) || !t.see(glimpse.Sighting) {
		return
	}
	dropped := t.dropOutdated()
	if shown, late := t.preview(); dropped || late != t.watch.late || !samePreview(shown, t.watch.shown) {
		t.announce()
	}
	t.watch.rested = glimpse.Stillness == api.Rested
}

// see gives the follower a sighting from the stream, and reports whether that is what it now goes by.
func (t *Table) see(seen *api.Sighting) bool {
	w := &t.watch
	switch {
	case t.Stream == nil || seen.Pause == 0 || w.latest != nil && seen.At < w.latest.At:
		return false
	case seen == w.latest:
		return true
	case !t.isThisGame(seen.Sight):
		return false
	}
	for w.follower == nil || !w.follower.See(seen) {
		w.base = *t.settledTiles()
		w.follower = follow.New(t.tiles(), t.game.Setup().Layout, t.isWord(), &w.base)
	}
	w.latest, w.uncleared = seen, nil
	return true
}

func (t *Table) isThisGame(sight *board.Sight) bool {
	if old := t.watch.uncleared; old != nil && t.game.Board().Count() == 0 {
		gone := func(p board.Placement) bool { return sight.Squares[p.Square].Of(p.Tile.OnRack()) < 0.5 }
		if len(slices.DeleteFunc(old.Tiles(), gone)) > 1 {
			return false
		}
	}
	unscored, gone := 0, 0
	for s, tile := range t.settledTiles() {
		switch reading := &sight.Squares[s]; {
		case tile != board.Empty && reading.Empty > 0.5:
			gone++
		case tile == board.Empty && reading.Empty+reading.Hidden < 0.5:
			unscored++
		}
	}
	return sight.Flaw != board.Covered && sight.Flaw != board.Dark && sight.Flaw != board.Blurred &&
		unscored <= maxUnscored && gone <= maxGone
}

func (t *Table) seenPlays() []follow.Play {
	if t.watch.follower == nil {
		return nil
	}
	return t.watch.follower.Plays()
}

// preview is the newest play that is on the board and not on the sheet, and whether one before it awaits its press.
func (t *Table) preview() (shown *api.Preview, late bool) {
	if t.game.Game == nil || !t.offerMove(nil) || t.game.Setup().Rules.Tournament {
		return nil, false
	}
	plays := t.seenPlays()
	n := len(plays) - 1
	open := t.openPlay()
	if n < 0 || n == 0 && sameTiles(plays[0].Tiles, open) {
		return nil, false
	}
	late = !t.handsFree() && n > 0 && plays[0].Doubt != follow.DoubtTurns && follow.Apart(plays[0], plays[1])
	if !t.LiveScore {
		return nil, late
	}
	before := t.watch.base
	for s, tile := range before {
		if tile != board.Empty {
			before[s] = t.game.Board()[s]
		}
	}
	for _, play := range plays[:n] {
		before = *before.With(play.Tiles)
	}
	line := referee.Line{Tiles: plays[n].Tiles, Words: before.Words(plays[n].Tiles), Score: plays[n].Score}
	shown = &api.Preview{Move: *present.Move(t.tiles(), line)}
	for _, word := range line.Words {
		if isWord := t.isWord(); isWord != nil && !slices.Contains(word.Tiles, board.Blank) && !isWord(word.Tiles) {
			shown.Unknown = append(shown.Unknown, t.tiles().Word(word.Tiles))
		}
	}
	return shown, late
}

func samePreview(a, b *api.Preview) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Place == b.Place && a.Score == b.Score && slices.Equal(a.Words, b.Words)
}

// sameTiles compares two plays as a camera would.
func sameTiles(a, b board.Play) bool {
	return slices.EqualFunc(a.Sorted(), b.Sorted(), func(p, q board.Placement) bool {
		return p.Square == q.Square && p.Tile.OnRack() == q.Tile.OnRack()
	})
}

// inquiryOf reads a press's sighting, with what was seen before it if that shows two turns.
func (t *Table) inquiryOf(seen *api.Sighting, checking bool) inquiry {
	whole := referee.Seen(seen.Sight)
	if !t.see(seen) || checking {
		return whole
	}
	plays, open := t.seenPlays(), t.openPlay()
	t.watch.tried = t.seenTiles()
	if begun, _ := t.computersTilesSeen(); begun {
		return whole
	}
	if open != nil && len(plays) > 0 {
		if len(plays) > 1 || !sameTiles(plays[0].Tiles, open) {
			return t.handsFreeInquiry(plays)
		}
		return whole
	}
	unclear := func(p follow.Play) bool { return p.Doubt == follow.DoubtTile }
	if len(plays) != 2 || plays[0].Look == plays[1].Look || slices.ContainsFunc(plays, unclear) ||
		len(t.watch.follower.Strays()) > 0 {
		return whole
	}
	d := &division{
		topic: api.AskSplit,
		text:  message.New("table.ask_forgotten", "name", t.players()[t.game.Turn()].Name),
	}
	d.ways = []way{{value: "1", label: t.describe(t.game.Board(), t.game.Turn(), plays), steps: entered(plays)}}
	if both := slices.Concat(plays[0].Tiles, plays[1].Tiles); t.game.Setup().Layout.Check(t.game.Board(), both) == nil {
		if !follow.Apart(plays[0], plays[1]) {
			return whole
		}
		label := t.describe(t.game.Board(), t.game.Turn(), []follow.Play{{Tiles: both}})
		d.ways = append(d.ways, way{value: "whole", label: label, steps: []inquiry{whole}})
	}
	return d
}

// describe names the players and the words of some plays that follow each other.
func (t *Table) describe(b *board.Board, player int, plays []follow.Play) *message.Message {
	var labels []*message.Message
	for i, play := range plays {
		name := t.players()[(player+i)%len(t.players())].Name
		word := t.tiles().Word(b.Words(play.Tiles)[0].Tiles)
		labels = append(labels, message.New("referee.choice.play", "name", name, "word", word))
		b = b.With(play.Tiles)
	}
	return message.New("common.verbatim", "text", labels)
}
