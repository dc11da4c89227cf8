package present

import (
	"fmt"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// All that is worded in this file is public, so none of it may name a tile that is still on a rack.

// endingLines is the Event of the lines that a game's ending writes.
const endingLines = -1

// NewGame announces a game that has been put on the table.
func NewGame(g *referee.Game) api.Event {
	return newEvent(api.EventNewGame, message.New("event.new_game", "names", names(g)))
}

// Events announces what led from one game to the next. The caller fills in their Revision and Game.
func Events(before, next *referee.Game) []api.Event {
	var events []api.Event
	saved := len(before.Events())
	for i, e := range next.Events()[saved:] {
		switch e.Kind {
		case referee.Undo:
			last, _ := before.Undoable()
			events = append(events, newEvent(api.EventUndo, message.New("event.undo", "what", undone(before, last))))
		case referee.Amend, referee.Insert, referee.Remove:
			said := message.New("event.correction."+string(e.Kind), "turn", e.Turn)
			events = append(events, newEvent(api.EventCorrection, said))
		case referee.Pause:
			events = append(events, newEvent(api.EventPause, message.New("event.pause")))
		case referee.Resume:
			events = append(events, newEvent(api.EventResume, message.New("event.resume")))
		default:
			events = append(events, lineEvents(next, saved+i)...)
		}
	}
	sameScores := slices.EqualFunc(before.Seats(), next.Seats(), func(a, b referee.Seat) bool {
		return a.Score == b.Score
	})
	if next.Phase() == referee.Over && (before.Phase() != referee.Over || !sameScores) {
		events = append(events, lineEvents(next, endingLines)...)
		events = append(events, newEvent(api.EventGameOver, result(next)))
	}
	return events
}

func newEvent(kind string, m *message.Message) api.Event {
	event := api.Event{Kind: kind}
	event.Text, event.Wording = english(m)
	return event
}

// lineEvents announces the lines that one of the game's events wrote.
func lineEvents(g *referee.Game, index int) []api.Event {
	var events []api.Event
	for _, line := range g.Sheet() {
		if line.Event == index && line.Kind != referee.Handicap {
			event := newEvent(api.EventLine, sentence(g, line))
			event.Line = new(sheetLine(g.Setup().Tiles, line))
			events = append(events, event)
		}
	}
	return events
}

// lineText is a line of the sheet without its player and score.
func lineText(set *board.TileSet, line referee.Line) *message.Message {
	switch {
	case line.Kind == referee.Play:
		return message.Verbatim(set.Word(line.Words[0].Tiles))
	case line.Kind == referee.Adjustment:
		return message.Verbatim(line.Reason)
	case line.Kind == referee.Withdrawn:
		return message.New("line.withdrawn", "word", set.Word(line.Words[0].Tiles))
	case line.Kind == referee.Exchange && line.Count > 0:
		return message.New("line.exchange_of", "count", line.Count)
	case line.Kind == referee.Challenge && line.Score > 0:
		return message.New("line.challenge_bonus")
	case line.Kind == referee.Recount && len(line.Rack) == 0:
		return message.New("line.recount_none")
	case line.Kind == referee.Out, line.Kind == referee.Leftover, line.Kind == referee.Recount:
		return message.New("line."+string(line.Kind), "tiles", set.Format(line.Rack))
	}
	return message.New("line." + string(line.Kind))
}

func sentence(g *referee.Game, line referee.Line) *message.Message {
	name, what := g.Setup().Players[line.Player].Name, lineText(g.Setup().Tiles, line)
	if line.Score == 0 && line.Kind != referee.Play {
		return message.New("event.line", "name", name, "what", what)
	}
	return message.New("event.scored_line", "name", name, "what", what, "points", fmt.Sprintf("%+d", line.Score))
}

// undone names what an undo of an event takes back.
func undone(g *referee.Game, e referee.Event) *message.Message {
	switch e.Kind {
	case referee.Amend, referee.Insert, referee.Remove:
		return message.New("undone.correction", "turn", e.Turn)
	case referee.Finish:
		return message.New("undone.finish")
	default:
		return message.New("undone."+string(e.Kind), "name", g.Setup().Players[e.Player].Name)
	}
}

func result(g *referee.Game) *message.Message {
	var winners, scores []string
	for i, seat := range g.Seats() {
		scores = append(scores, fmt.Sprintf("%s %d", seat.Name, seat.Score))
		if slices.Contains(g.Winners(), i) {
			winners = append(winners, seat.Name)
		}
	}
	if len(winners) > 1 {
		return message.New("event.tie", "names", message.And(winners), "scores", scores)
	}
	return message.New("event.win", "name", winners, "scores", scores)
}

func names(g *referee.Game) []string {
	var all []string
	for _, player := range g.Setup().Players {
		all = append(all, player.Name)
	}
	return all
}
