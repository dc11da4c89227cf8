// Package present turns games, moves and refusals into the table's payloads, and puts their messages into words.
package present

import (
	"slices"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// english returns the two forms that a payload gives a message: a text for scripts, and what it was made from.
func english(m *message.Message) (string, api.Wording) {
	return message.English.Text(m), api.WordingOf(m)
}

var phases = map[referee.Phase]string{
	referee.Playing: api.PhasePlaying, referee.LastPlay: api.PhaseLastPlay,
	referee.Counting: api.PhaseCounting, referee.Over: api.PhaseOver,
}

// Game returns what a spectator may know of a game. Its Sheet matches the referee's line for line.
func Game(id string, g *referee.Game) api.State {
	setup := g.Setup()
	set := setup.Tiles
	state := Idle(set, setup.Layout)
	state.Game, state.Rules, state.WordList = id, Rules(setup.Rules), setup.WordList
	state.NoRacks, state.Friendly, state.NoBoard = setup.NoRacks, setup.Friendly, setup.NoBoard
	state.Phase, state.Turn, state.Bag, state.Winners = phases[g.Phase()], g.Turn(), g.Bag(), g.Winners()
	state.Board, state.CanChallenge = set.FormatPlay(g.Board().Tiles()), g.CanChallenge()
	state.Ending = message.Capitalise(message.English.Text(g.EndingMessage()))
	state.EndingWording = api.WordingOf(g.EndingMessage())
	if last, ok := g.Undoable(); ok {
		state.CanUndo, state.UndoesWording = true, api.WordingOf(undone(g, last))
		if last.Kind != referee.Play && last.Kind != referee.Pass && last.Kind != referee.Exchange {
			state.Undoes = message.Capitalise(message.English.Text(undone(g, last)))
		}
	}
	for _, tile := range set.Unseen(g.Board()) {
		state.Unseen[set.Text(tile)]++
	}
	for i, seat := range g.Seats() {
		player := api.Player{
			Name: seat.Name, Score: seat.Score, Tiles: seat.Tiles,
			Options: options(seat.Player), HintsUsed: seat.HintsUsed, Resigned: seat.Resigned,
		}
		handled := seat.Computer > 0 && !setup.NoBoard // people draw and lay its tiles
		if setup.Friendly || handled {
			player.Rack = Rack(set, seat.Rack)
		}
		if setup.Friendly && !setup.NoBoard || handled && setup.DealComputer {
			player.Draw = Rack(set, lastDraw(g, i))
		}
		state.Players = append(state.Players, player)
	}
	for _, line := range g.Sheet() {
		state.Sheet = append(state.Sheet, sheetLine(set, line))
	}
	if plays := g.Plays(); len(plays) > 0 {
		state.Last = Move(set, plays[len(plays)-1])
	}
	if setup.Rules.Clock > 0 {
		state.Clock = Clock(setup.Rules, g.Clocks())
	}
	return state
}

// Idle is a table with no game. Its lists are empty and not null, to spare every reader a check.
func Idle(set *board.TileSet, layout *board.Layout) api.State {
	rows, _ := layout.MarshalText()
	state := api.State{
		Phase: api.PhaseIdle, Language: set.Name(), Layout: strings.Fields(string(rows)),
		Players: []api.Player{}, Sheet: []api.Line{}, Board: map[string]string{}, Unseen: map[string]int{},
	}
	add := func(t board.Tile) {
		state.Letters = append(state.Letters, api.Letter{Text: set.Text(t), Count: set.Count(t), Value: set.Value(t)})
	}
	for t := range board.Tile(set.Letters()) {
		add(t + 1)
	}
	add(board.Blank)
	return state
}

// Clock returns the time that each player has left.
func Clock(rules referee.Rules, used []time.Duration) *api.Clock {
	clock := &api.Clock{}
	for _, spent := range used {
		clock.LeftMs = append(clock.LeftMs, (rules.Clock - spent).Milliseconds())
	}
	return clock
}

func sheetLine(set *board.TileSet, line referee.Line) api.Line {
	shown := api.Line{
		Kind: string(line.Kind), Turn: line.Turn, Player: line.Player, Score: line.Score, Total: line.Total,
		Allowed: line.Allowed, Hint: line.Hint,
	}
	shown.Text, shown.Wording = english(lineText(set, line))
	if len(line.Words) > 0 {
		move := Move(set, line)
		shown.Tiles, shown.Words, shown.Place = move.Tiles, move.Words, move.Place
	}
	return shown
}

// Move returns the line of a play, which needs only its Tiles, Words and Score.
func Move(set *board.TileSet, play referee.Line) *api.Move {
	move := &api.Move{Tiles: set.FormatPlay(play.Tiles), Score: play.Score, Place: play.Words[0].Place()}
	for _, word := range play.Words {
		move.Words = append(move.Words, set.Word(word.Tiles))
	}
	return move
}

// Rack returns the text of each tile.
func Rack(set *board.TileSet, rack board.Rack) []string {
	all := make([]string, len(rack))
	for i, tile := range rack {
		all[i] = set.Text(tile)
	}
	return all
}

// lastDraw returns the tiles that a player's rack has gained since that player's last turn.
func lastDraw(g *referee.Game, player int) board.Rack {
	var kept board.Rack
	for _, line := range g.Sheet() {
		switch {
		case line.Player != player:
		case line.Kind == referee.Exchange && len(line.Returned) == 0:
			kept = nil // not told which went back, the table names a whole rack
		case line.Kind == referee.Play, line.Kind == referee.Pass, line.Kind == referee.Exchange:
			kept, _ = line.Rack.Without(slices.Concat(line.Tiles.Rack(), line.Returned))
		}
	}
	drawn, _ := g.Seats()[player].Rack.Without(kept)
	return drawn
}
