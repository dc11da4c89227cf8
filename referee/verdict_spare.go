package referee

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
)

// spareTile returns the one new tile that lies off the line of a play which the others make.
func (g *Game) spareTile(seen board.Play) (board.Placement, bool) {
	var spares board.Play
	for _, p := range seen {
		rest := without(seen, board.Play{p})
		if len(rest) > 0 && !inOneLine(seen) && g.setup.Layout.Check(&g.state.board, rest) == nil {
			spares = append(spares, p)
		}
	}
	if len(spares) > 1 && g.checksWords() {
		spares = slices.DeleteFunc(spares, func(p board.Placement) bool {
			return !g.makesWords(without(seen, board.Play{p}))
		})
	}
	if len(spares) != 1 {
		return board.Placement{}, false
	}
	return spares[0], true
}

func inOneLine(tiles board.Play) bool {
	first := tiles[0].Square
	return !slices.ContainsFunc(tiles, func(p board.Placement) bool { return p.Square.Row() != first.Row() }) ||
		!slices.ContainsFunc(tiles, func(p board.Placement) bool { return p.Square.Column() != first.Column() })
}

// offerToLeaveOut turns a refusal of misplaced tiles into a question, if one spare tile is all that is wrong.
func (q *Inquiry) offerToLeaveOut(g *Game, seen board.Play, misplaced error) error {
	spare, ok := g.spareTile(seen)
	if !ok {
		return misplaced
	}
	text := message.New("referee.ask.spare", "tile", tileName(g.setup.Tiles, spare.Tile), "square", spare.Square)
	choice := q.leaveOut(spare, message.New("referee.choice.without_it"))
	return questionError{newQuestion(AskSpare, spare.Square.String(), text, choice)}
}

func (q *Inquiry) leaveOut(spare board.Placement, label *message.Message) Choice {
	return newChoice("without", label, func() { q.told[spare.Square] = board.Empty })
}
