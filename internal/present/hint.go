package present

import (
	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/advice"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// Hint tells as much of the best move of a game as a step gives away.
func Hint(g *referee.Game, found *advice.Result, step int) *api.Hint {
	hint := &api.Hint{Step: step}
	said, whole := message.New("hint.none"), step >= referee.HintSteps
	switch best := found.Best; {
	case best.Play != nil:
		said = hintPlay(hint, g, best)
	case best.Exchange != nil:
		said = hintExchange(hint, g.Setup().Tiles, best.Exchange)
	case len(found.Plays) > 0:
		said, whole = message.New("hint.pass"), true
	default:
		whole = false
	}
	hint.Text, hint.Wording = english(said)
	if whole && found.Reason.Kind != "" {
		hint.Why, hint.WhyWording = english(message.New("hint.why", "reason", found.Reason.Message()))
	}
	return hint
}

func hintPlay(hint *api.Hint, g *referee.Game, best advice.Move) *message.Message {
	set, word := g.Setup().Tiles, g.Board().Words(best.Play)[0]
	hint.Score = best.Score
	if hint.Step == 1 {
		return message.New("hint.score", "score", hint.Score)
	}
	hint.Square, hint.Direction = word.Start.String(), word.Direction.String()
	direction := message.New("hint.direction." + hint.Direction)
	if hint.Step == 2 {
		return message.New("hint.place", "score", hint.Score, "square", hint.Square, "direction", direction)
	}
	hint.Word, hint.Tiles = set.Word(word.Tiles), set.FormatPlay(best.Play)
	return message.New("hint.word",
		"word", hint.Word, "score", hint.Score, "square", hint.Square, "direction", direction)
}

func hintExchange(hint *api.Hint, set *board.TileSet, tiles board.Rack) *message.Message {
	hint.Swap = true
	switch hint.Step {
	case 1:
		return message.New("hint.swap")
	case 2:
		return message.New("hint.swap_count", "count", len(tiles))
	}
	hint.Exchange = Rack(set, tiles.Sorted())
	return message.New("hint.swap_tiles", "tiles", set.Format(tiles.Sorted()))
}

// Advised returns a play that could be made in a game.
func Advised(g *referee.Game, play advice.Move) *api.Move {
	return Move(g.Setup().Tiles, referee.Line{Tiles: play.Play, Words: g.Board().Words(play.Play), Score: play.Score})
}
