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
	if len(found.Plays) > 0 {
		said = hintPlay(hint, g, found.Plays[0])
	}
	switch best := found.Best; {
	case best.Exchange != nil:
		hint.Instead = hintExchange(g.Setup().Tiles, best.Exchange.Sorted(), step)
	case best.Play == nil && len(found.Plays) > 0:
		hint.Instead, whole = &api.Instead{Kind: api.CmdPass}, true
		hint.Instead.Text, hint.Instead.Wording = english(message.New("hint.pass"))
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

func hintExchange(set *board.TileSet, tiles board.Rack, step int) *api.Instead {
	instead, said := &api.Instead{Kind: api.CmdExchange}, message.New("hint.swap")
	switch step {
	case 2:
		said = message.New("hint.swap_count", "count", len(tiles))
	case referee.HintSteps:
		instead.Exchange, said = Rack(set, tiles), message.New("hint.swap_tiles", "tiles", set.Format(tiles))
	}
	instead.Text, instead.Wording = english(said)
	return instead
}

// Advised returns a play that could be made in a game.
func Advised(g *referee.Game, play advice.Move) *api.Move {
	return Move(g.Setup().Tiles, referee.Line{Tiles: play.Play, Words: g.Board().Words(play.Play), Score: play.Score})
}
