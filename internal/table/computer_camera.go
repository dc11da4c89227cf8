package table

import (
	"errors"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/advice"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// verdict is an attempt's, held to the computer's own move if it is a photo of that.
func (t *Table) verdict(a attempt, g *referee.Game) (*referee.Game, *referee.Question, error) {
	if a.sighting == nil || !t.computerOnTurn() || a.player != t.game.Turn() {
		return a.Verdict(g)
	}
	if err := t.permitNamedMove(nil); err != nil {
		return nil, nil, err
	}
	return checkLaid(*t.computerMove(), a, g)
}

// computersTilesSeen reports whether the stream shows new tiles that all belong to the computer's named play, and
// whether they are the whole of it. A person lays them, so the arm says nothing of whose they are.
func (t *Table) computersTilesSeen() (begun, complete bool) {
	move := t.computerMove()
	if move == nil {
		return false, false
	}
	seen, laid := t.seenTiles(), 0
	for s, tile := range t.game.Board() {
		now := board.Placement{Square: board.Square(s), Tile: seen[s]}
		switch {
		case now.Tile == tile.OnRack():
		case slices.ContainsFunc(move.Play, looksLike(now)):
			laid++
		default:
			return false, false
		}
	}
	return laid > 0, laid > 0 && laid == len(move.Play)
}

// checkLaid accepts only a board on which a move was laid as it was named.
func checkLaid(move advice.Move, seen inquiry, g *referee.Game) (*referee.Game, *referee.Question, error) {
	mislaid := &api.Denial{Cause: api.CausePlace, Reason: present.Mislaid(g, move)}
	next, question, err := seen.Verdict(g)
	for range board.Squares {
		answer, known := answerBy(move.Play, g.Setup().Tiles, question)
		if !known || seen.Answer(answer) != nil {
			break
		}
		next, question, err = seen.Verdict(g)
	}
	refusal, refused := errors.AsType[*referee.Refusal](err)
	wrongTiles := []referee.Cause{referee.Misplaced, referee.NotOnRack, referee.NotAWord, referee.BeyondLevel}
	switch {
	case refused && slices.Contains(wrongTiles, refusal.Cause),
		question != nil && (question.Topic == referee.AskNoTiles || question.Topic == referee.AskBlank),
		next != nil && !slices.Equal(firstNewPlay(g, next), move.Play.Sorted()):
		return nil, nil, mislaid
	}
	return next, question, err
}

// answerBy answers what the computer knows: its blank's letter, and a tile that the picture most likely shows too.
func answerBy(play board.Play, set *board.TileSet, q *referee.Question) (answer string, known bool) {
	if q == nil {
		return "", false
	}
	i := slices.IndexFunc(play, func(p board.Placement) bool { return p.Square.String() == q.Square })
	switch {
	case i < 0:
		return "", false
	case q.Topic == referee.AskBlank:
		return set.Text(play[i].Tile &^ board.Blank), play[i].Tile.IsBlank()
	}
	answer = set.Text(play[i].Tile.OnRack())
	return answer, q.Topic == referee.AskTile && len(q.Choices) > 0 && q.Choices[0].Value == answer
}

// firstNewPlay is the earlier of two after a forgotten press.
func firstNewPlay(before, next *referee.Game) board.Play {
	if plays, old := next.Plays(), len(before.Plays()); len(plays) > old {
		return plays[old].Tiles
	}
	return nil
}
