package hints

import "github.com/scrabbletron/scrabbletron/board"

// stranded is what failing to go out costs, over and above the tiles left: the next player may end the game.
const stranded = 10

// Worth returns what keeping some of the position's rack is worth, in points.
//
// While the bag holds tiles, that is how much better or worse the next turns go,
// as learned by self-play for the English tiles and estimated from the counts
// and values for others. With the bag empty it is what the tiles left on the
// racks would do to the player's lead.
func (s *Solver) Worth(position Position, kept board.Rack) float64 {
	return s.worthIn(position)(kept.Sorted())
}

func (s *Solver) worthIn(p Position) func(kept board.Rack) float64 {
	players := max(p.Players, 2)
	// Every rack is full until the bag is empty.
	if s.set.Total()-p.Board.Count() > players*board.RackSize {
		return s.leave
	}
	others, _ := s.set.Unseen(p.Board).Without(p.Rack)
	return func(kept board.Rack) float64 {
		if len(kept) > 0 {
			return -float64(2*s.set.Sum(kept) + stranded)
		}
		// Going out gains all the others' tiles, and each of them loses their own.
		return float64(s.set.Sum(others)*players) / float64(players-1)
	}
}
