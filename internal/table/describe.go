package table

import (
	"fmt"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

var phases = map[referee.Phase]string{
	referee.Playing: api.PhasePlaying, referee.LastPlay: api.PhaseLastPlay, referee.Counting: api.PhaseCounting, referee.Over: api.PhaseOver,
}

// Describe returns what a spectator may know of a game. Its Sheet matches the referee's line for line.
func Describe(g store.Game) api.State {
	setup := g.Setup()
	set := setup.Tiles
	state := idle(set, setup.Layout)
	state.Phase, state.Game, state.Rules, state.WordList = phases[g.Phase()], g.ID, rulesOf(setup.Rules), setup.WordList
	state.NoRacks, state.Friendly = setup.NoRacks, setup.Friendly
	state.Turn, state.Bag, state.Winners, state.Ending = g.Turn(), g.Bag(), g.Winners(), capital(g.Ending())
	state.Board, state.CanChallenge = set.FormatPlay(g.Board().Tiles()), g.CanChallenge()
	if last, ok := g.Undoable(); ok {
		state.CanUndo = true
		if last.Kind != referee.Play && last.Kind != referee.Pass && last.Kind != referee.Exchange {
			state.Undoes = capital(undoneText(g.Game, last))
		}
	}
	for _, tile := range set.Unseen(g.Board()) {
		state.Unseen[set.Text(tile)]++
	}
	for i, seat := range g.Seats() {
		player := api.Player{
			Name: seat.Name, Score: seat.Score, Tiles: seat.Tiles, Options: optionsOf(seat.Options), HintsUsed: seat.HintsUsed, Resigned: seat.Resigned,
		}
		if setup.Friendly {
			player.Rack, player.Draw = texts(set, seat.Rack), texts(set, lastDraw(g.Game, i))
		}
		state.Players = append(state.Players, player)
	}
	for _, line := range g.Sheet() {
		state.Sheet = append(state.Sheet, lineOf(set, line))
	}
	if plays := g.Plays(); len(plays) > 0 {
		state.Last = moveOf(set, plays[len(plays)-1])
	}
	if setup.Rules.Clock > 0 {
		state.Clock = clockState(setup.Rules, g.Clocks())
	}
	return state
}

// idle is a table with no game. Its lists are empty and not null, to spare every reader a check.
func idle(set *board.TileSet, layout *board.Layout) api.State {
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

func rulesOf(r referee.Rules) api.Rules {
	return api.Rules{
		Name: r.Name, Challenge: string(r.Challenge), ChallengePoints: r.ChallengePoints, PerWord: r.PerWord, FromChallenger: r.FromChallenger,
		ExchangeMinimum: r.ExchangeMinimum, PassRounds: r.PassRounds, ScorelessRounds: r.ScorelessRounds,
		DoubleLeftover: r.DoubleLeftover, BreakTies: r.BreakTies, Tournament: r.Tournament,
		Clock: int(r.Clock / time.Second), OvertimePoints: r.OvertimePoints, OvertimeLimit: int(r.OvertimeLimit / time.Second),
	}
}

func optionsOf(o referee.Options) api.Options {
	level := func(l lexicon.Level) string {
		if l == lexicon.All {
			return ""
		}
		return l.String()
	}
	return api.Options{NoHints: o.NoHints, HintLimit: o.HintLimit, HintLevel: level(o.HintLevel), PlayLevel: level(o.PlayLevel), Handicap: o.Handicap}
}

func clockState(rules referee.Rules, used []time.Duration) *api.Clock {
	clock := &api.Clock{}
	for _, spent := range used {
		clock.LeftMs = append(clock.LeftMs, (rules.Clock - spent).Milliseconds())
	}
	return clock
}

func lineOf(set *board.TileSet, line referee.Line) api.Line {
	described := api.Line{
		Kind: string(line.Kind), Turn: line.Turn, Player: line.Player, Score: line.Score, Total: line.Total,
		Text: lineText(set, line), Allowed: line.Allowed, Hint: line.Hint,
	}
	if len(line.Words) > 0 {
		move := moveOf(set, line)
		described.Tiles, described.Words, described.Place = move.Tiles, move.Words, move.Place
	}
	return described
}

func moveOf(set *board.TileSet, play referee.Line) *api.Move {
	return &api.Move{Tiles: set.FormatPlay(play.Tiles), Score: play.Score, Words: wordsOf(set, play.Words), Place: play.Words[0].Place()}
}

func wordsOf(set *board.TileSet, words []board.Word) []string {
	all := make([]string, len(words))
	for i, word := range words {
		all[i] = set.Word(word.Tiles)
	}
	return all
}

func texts(set *board.TileSet, rack board.Rack) []string {
	all := make([]string, len(rack))
	for i, tile := range rack {
		all[i] = set.Text(tile)
	}
	return all
}

func names(g *referee.Game) []string {
	var all []string
	for _, player := range g.Setup().Players {
		all = append(all, player.Name)
	}
	return all
}

func questionOf(q *referee.Question, player int) *api.Question {
	question := &api.Question{Kind: string(q.Topic), Text: q.Text, Player: player, Square: q.Square}
	for _, choice := range q.Choices {
		question.Choices = append(question.Choices, api.Choice{Value: choice.Value, Label: choice.Label})
	}
	return question
}

func leftoverQuestion(g *referee.Game) *api.Question {
	for i, seat := range g.Seats() {
		if g.Phase() == referee.Counting && !seat.Counted {
			return &api.Question{Kind: api.AskLeftover, Player: i, Text: fmt.Sprintf("Which tiles does %s have left?", seat.Name)}
		}
	}
	return nil
}
