package present

import (
	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// Hint tells as much of the best of some plays as a step gives away.
func Hint(set *board.TileSet, plays []hints.Hint, step int) *api.Hint {
	hint := &api.Hint{Step: step}
	if len(plays) == 0 {
		hint.Text, hint.Wording = english(message.New("hint.none"))
		return hint
	}
	best, word := plays[0], plays[0].Word()
	hint.Score = best.Score
	said := message.New("hint.score", "score", hint.Score)
	direction := message.New("hint.direction." + word.Direction.String())
	if step >= 2 {
		hint.Square, hint.Direction = word.Start.String(), word.Direction.String()
		said = message.New("hint.place", "score", hint.Score, "square", hint.Square, "direction", direction)
	}
	if step >= referee.HintSteps {
		hint.Word, hint.Tiles = set.Word(word.Tiles), set.FormatPlay(best.Play())
		said = message.New("hint.word",
			"word", hint.Word, "score", hint.Score, "square", hint.Square, "direction", direction)
	}
	hint.Text, hint.Wording = english(said)
	return hint
}

// Moves returns plays that could be made in a game. The result is never nil.
func Moves(g *referee.Game, plays []hints.Hint) []api.Move {
	moves := []api.Move{}
	for _, hint := range plays {
		line := referee.Line{Tiles: hint.Play(), Words: g.Board().Words(hint.Play()), Score: hint.Score}
		moves = append(moves, *Move(g.Setup().Tiles, line))
	}
	return moves
}
