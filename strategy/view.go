package strategy

import (
	"errors"
	"fmt"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A View is what the player on turn may know. It has no place for another
// player's tiles or the order of the bag, so no advice can give them away.
type View struct {
	Board  *board.Board
	Layout *board.Layout // the standard one if nil
	Rack   board.Rack    // the whole rack
	// Scores are those of two to four players in the order of play, this player's first. Nil is two players, level.
	Scores []int
	// Held is how many tiles each of the other players holds, in the same order.
	// If it is nil, the unseen tiles are shared out evenly, up to a full rack each.
	Held []int
	// ExchangeMinimum is the fewest tiles in the bag that allow an exchange; 7 if left at 0.
	ExchangeMinimum int
}

// ErrRackUnknown is returned by [ViewOf] when some of the player's tiles have not been entered.
var ErrRackUnknown = errors.New("advice needs the whole rack")

// ViewOf returns what the player on turn knows of a game. Players who have resigned are left out.
func ViewOf(game *referee.Game) (View, error) {
	seats := game.Seats()
	if !seats[game.Turn()].RackKnown() {
		return View{}, ErrRackUnknown
	}
	return viewFrom(game.Setup(), game.Board(), seats, game.Turn()), nil
}

func viewFrom(setup referee.Setup, b *board.Board, seats []referee.Seat, turn int) View {
	v := View{
		Board: b, Layout: setup.Layout, Rack: seats[turn].Rack, Scores: []int{seats[turn].Score},
		ExchangeMinimum: max(setup.Rules.ExchangeMinimum, 1),
	}
	for i := 1; i < len(seats); i++ {
		if other := seats[(turn+i)%len(seats)]; !other.Resigned {
			v.Scores, v.Held = append(v.Scores, other.Score), append(v.Held, other.Tiles)
		}
	}
	return v
}

// Check returns an error that names the cause if a view cannot arise in a game with the engine's tiles.
func (e *Engine) Check(v View) error {
	_, _, err := e.unseen(v)
	return err
}

// unseen returns the tiles that the player cannot see, and how many of them each other player holds.
func (e *Engine) unseen(v View) (unseen board.Rack, held []int, err error) {
	if v.Board == nil {
		return nil, nil, errors.New("the position has no board")
	}
	others := 1
	if v.Scores != nil {
		others = len(v.Scores) - 1
	}
	if others < 1 || others >= maxPlayers || v.Held != nil && len(v.Held) != others {
		return nil, nil, fmt.Errorf("a position has 2 to %d players, each with a score and a rack", maxPlayers)
	}
	if len(v.Rack) == 0 || len(v.Rack) > board.RackSize {
		return nil, nil, fmt.Errorf("the rack has %d tiles, and a rack holds 1 to %d", len(v.Rack), board.RackSize)
	}
	seen := append(v.Board.Tiles().Rack(), v.Rack...)
	for _, tile := range seen {
		if !e.set.Has(tile) {
			return nil, nil, fmt.Errorf("the position has a tile that is not in the %s set", e.set.Name())
		}
	}
	unseen, extra := e.set.Unseen(new(board.Board)).Without(seen)
	if len(extra) > 0 {
		return nil, nil, fmt.Errorf("the board and the rack have more tiles than the %s set: %s too many",
			e.set.Name(), e.set.Format(extra.Sorted()))
	}
	held, bag := make([]int, others), len(unseen)
	for i := range held {
		held[i] = min(board.RackSize, (bag+others-i-1)/(others-i))
		if v.Held != nil {
			held[i] = v.Held[i]
		}
		bag -= held[i]
		if held[i] == 0 {
			return nil, nil, errors.New("another player has no tiles left, so the game is over")
		}
		if held[i] < 0 || held[i] > board.RackSize || bag < 0 {
			return nil, nil, fmt.Errorf("the other racks do not fit the %d tiles that are unseen", len(unseen))
		}
	}
	if bag > 0 && len(v.Rack) < board.RackSize {
		return nil, nil, fmt.Errorf("the rack has only %d tiles, but the bag is not empty: %d tiles are unseen",
			len(v.Rack), len(unseen))
	}
	return unseen, held, nil
}
