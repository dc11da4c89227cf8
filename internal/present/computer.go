package present

import (
	"github.com/scrabbletron/scrabbletron/internal/advice"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// ComputerTurn tells the players what the computer on turn needs of them. Its move is nil until it has chosen.
func ComputerTurn(g *referee.Game, move *advice.Move) *api.ComputerTurn {
	seat, set := g.Seats()[g.Turn()], g.Setup().Tiles
	turn := &api.ComputerTurn{}
	var said *message.Message
	switch {
	case move == nil && !seat.RackKnown():
		turn.Step, said = api.StepRack, message.New("computer.rack", "name", seat.Name)
	case move == nil || g.Setup().NoBoard:
		turn.Step, said = api.StepThinking, message.New("computer.thinking", "name", seat.Name)
	case move.Play != nil:
		turn.Step, turn.Move = api.StepPlay, Advised(g, *move)
		said = message.New("computer.play", "name", seat.Name, "play", placed(g, *move))
	case move.Exchange != nil:
		tiles := move.Exchange.Sorted()
		turn.Step, turn.Exchange = api.StepExchange, Rack(set, tiles)
		said = message.New("computer.exchange", "name", seat.Name, "tiles", set.Format(tiles))
	default:
		turn.Step, said = api.StepPass, message.New("computer.pass", "name", seat.Name)
	}
	turn.Text, turn.Wording = english(said)
	return turn
}

// Mislaid says that the board does not show the move of the computer on turn.
func Mislaid(g *referee.Game, move advice.Move) *message.Message {
	if move.Play == nil {
		return ComputerTurn(g, &move).Message()
	}
	return message.New("computer.mislaid", "name", g.Seats()[g.Turn()].Name, "play", placed(g, move))
}

// placed names a play's word, where it starts, and the squares of any blanks.
func placed(g *referee.Game, move advice.Move) *message.Message {
	word := g.Board().Words(move.Play)[0]
	said := message.New("computer.word", "word", g.Setup().Tiles.Word(word.Tiles), "square", word.Start,
		"direction", message.New("hint.direction."+word.Direction.String()))
	var blanks []string
	for _, laid := range move.Play {
		if laid.Tile.IsBlank() {
			blanks = append(blanks, laid.Square.String())
		}
	}
	if len(blanks) > 0 {
		return message.New("computer.with_blanks", "play", said, "squares", message.And(blanks), "count", len(blanks))
	}
	return said
}

// UndoOfEarlier has a state say that an undo would take back the last event of an earlier game.
func UndoOfEarlier(state *api.State, earlier *referee.Game) {
	state.CanUndo, state.Undoes, state.UndoesWording = false, "", api.Wording{}
	if last, ok := earlier.Undoable(); ok {
		state.Undoes, state.UndoesWording = english(undone(earlier, last))
		state.CanUndo, state.Undoes = true, message.Capitalise(state.Undoes)
	}
}
