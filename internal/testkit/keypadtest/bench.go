// Package keypadtest puts a dialogue in front of a state that the caller makes up,
// for tests and for the manual's pictures.
package keypadtest

import (
	"slices"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/keypad"
)

// A Bench is a dialogue, what it is told and what it has done.
type Bench struct {
	*keypad.Dialogue
	State api.State
	Hands []api.Hand
	Time  time.Time
	// Next answers the next command, and later ones are answered ok.
	Next *api.Reply

	Sent                     []api.Command
	Beeps, Alerts, PowerOffs int
}

// Letters lists a tile set as a State does.
func Letters(set *board.TileSet) []api.Letter {
	var letters []api.Letter
	add := func(t board.Tile) {
		letters = append(letters, api.Letter{Text: set.Text(t), Count: set.Count(t), Value: set.Value(t)})
	}
	for t := range set.Letters() {
		add(board.Tile(t + 1))
	}
	add(board.Blank)
	return letters
}

// New returns a table that has begun a game for the players, or with none is idle.
func New(set *board.TileSet, players ...string) *Bench {
	b := &Bench{State: api.State{Phase: api.PhaseIdle, Language: set.Name(), Letters: Letters(set)}}
	b.State.Menu.Rules = []string{"home", "north-american", "international"}
	for _, name := range board.TileSetNames() {
		language := api.Language{Name: name, WordLists: []string{"builtin", "none"}}
		b.State.Menu.Languages = append(b.State.Menu.Languages, language)
	}
	b.Restart()
	if len(players) > 0 {
		b.State.Phase, b.State.Game, b.State.Bag = api.PhasePlaying, "1", 100-board.RackSize*len(players)
	}
	for i, name := range players {
		b.State.Players = append(b.State.Players, api.Player{Name: name, Tiles: board.RackSize, CanHint: true})
		b.Hands = append(b.Hands, api.Hand{Player: i, Name: name, Size: board.RackSize})
	}
	b.Publish()
	return b
}

// Restart gives the table a new dialogue, as a power cut does.
func (b *Bench) Restart() {
	b.Dialogue = keypad.New(keypad.Config{
		Send:   func(c api.Command) { b.Sent = append(b.Sent, c) },
		Scored: func() { b.Beeps++ }, Alert: func() { b.Alerts++ }, PowerOff: func() { b.PowerOffs++ },
		Now: func() time.Time { return b.Time }, DimAfter: 5 * time.Minute,
	})
	b.Publish()
}

// Publish tells the dialogue the state and the hands as they now are.
func (b *Bench) Publish(events ...api.Event) {
	b.State.Revision++
	b.State.Actions.Table = b.actions()
	b.Update(api.Update{State: b.State, Hands: slices.Clone(b.Hands), Events: events})
}

// actions stands in for the table's own list, which the tests of package table hold the keypad to.
func (b *Bench) actions() (names []string) {
	s := &b.State
	playing := s.Phase == api.PhasePlaying
	offer := func(when bool, commands ...string) {
		if when {
			names = append(names, commands...)
		}
	}
	offer(playing && !s.Paused, api.CmdEndTurn, api.CmdPlay, api.CmdPass, api.CmdExchange, api.CmdPause)
	offer(playing && !s.Paused && !s.Rules.Tournament, api.CmdCheck)
	offer(playing && !s.NoRacks, api.CmdRack)
	offer(playing || s.Phase == api.PhaseLastPlay, api.CmdFinish)
	offer(playing && !s.Paused && !s.NoRacks && len(s.Players) > 0 && s.Players[s.Turn].CanHint, api.CmdHint)
	offer(s.Paused, api.CmdResume)
	offer(s.CanChallenge, api.CmdChallenge)
	offer(s.CanChallenge && !s.Held, api.CmdHold)
	offer(s.CanUndo, api.CmdUndo)
	offer(s.Phase == api.PhaseOver, api.CmdLeftover)
	offer(slices.ContainsFunc(b.Hands, func(h api.Hand) bool { return h.Refusal != nil }), api.CmdAllow)
	return names
}

// Hold gives a player tiles of one letter each.
func (b *Bench) Hold(player int, rack string) {
	b.Hands[player].Rack = strings.Split(rack, "")
	b.Publish()
}

// Score ends the turn with a play, after which its player has kept some tiles.
func (b *Bench) Score(word string, points int, kept string) {
	s, mover := &b.State, b.State.Turn
	s.Players[mover].Score += points
	s.Sheet = append(s.Sheet, api.Line{Kind: "play", Player: mover, Text: word, Score: points})
	s.Last, s.Turn, s.CanUndo = &api.Move{Words: []string{word}, Score: points}, (mover+1)%len(s.Players), true
	b.Hands[mover].Rack = strings.Split(kept, "")
	b.Publish(api.Event{Kind: api.EventLine, Line: &s.Sheet[len(s.Sheet)-1]})
}

// Keys presses each key of the keypad in turn.
func (b *Bench) Keys(keys string) { b.Presses(strings.Split(keys, "")...) }

// Presses makes each press, and answers the commands that come of it.
func (b *Bench) Presses(presses ...string) {
	for _, press := range presses {
		answered := len(b.Sent)
		for b.Press(press); answered < len(b.Sent); answered++ {
			reply := api.Reply{Status: api.StatusOK}
			if b.Next != nil {
				reply, b.Next = *b.Next, nil
			}
			reply.ID = b.Sent[answered].ID
			b.Reply(reply)
		}
	}
}

// Spell returns the keys for tiles of one letter each.
func (b *Bench) Spell(tiles string) (keys string) {
	code := keypad.NewCode(b.State.Letters)
	for _, tile := range tiles {
		keys += code.Keys(string(tile))
	}
	return keys
}
