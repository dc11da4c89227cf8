package referee

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
)

// An old tile was read or entered once already, so it takes more to doubt it than a new one.
const (
	gone        = 0.95  // its square looks this empty
	vacated     = 0.05  // or this bare, and its like is newly beside it;
	contradicts = 0.99  // or it looks this much like another tile,
	unlike      = 0.002 // and no more than this like itself
	manyAmiss   = 8     // with so many amiss it is another board, or a spilt one
)

// checkOldTiles asks about tiles of earlier turns that are not as the game has them.
func (q *Inquiry) checkOldTiles(g *Game, sight *board.Sight) error {
	amiss := g.state.amiss(sight, q.told)
	if len(amiss) >= manyAmiss {
		return refuseFor(Misplaced, "referee.tiles_moved", "count", len(amiss), "square", amiss[0].Square)
	}
	if len(amiss) == 0 {
		return nil
	}
	if amiss[0].Tile == board.Empty {
		return q.askMissing(g, sight, amiss[0].Square)
	}
	return q.askChanged(g, sight, amiss[0])
}

// amiss returns what is clearly seen on the old squares that do not hold their tiles.
func (s *state) amiss(sight *board.Sight, settled map[board.Square]board.Tile) board.Play {
	var amiss board.Play
	for square := range board.Square(board.Squares) {
		old, r := s.board[square], &sight.Squares[square]
		seen, p := r.Best()
		kept, wasKept := s.kept[square]
		_, isSettled := settled[square]
		switch {
		case old == board.Empty || r.Of(old) > 0.5 || isSettled || wasKept && kept == seen:
		case seen == board.Empty && p >= gone, p >= contradicts && r.Of(old) <= unlike:
			amiss = append(amiss, board.Placement{Square: square, Tile: seen})
		case r.Empty+r.Blank >= vacated && !old.IsBlank():
			if _, ok := slippedTo(&s.board, sight, square); ok {
				amiss = append(amiss, board.Placement{Square: square})
			}
		}
	}
	return amiss
}

func (q *Inquiry) keep(seen ...board.Placement) {
	q.repairs = append(q.repairs, Event{Kind: Keep, Tiles: seen})
}

func (q *Inquiry) askMissing(g *Game, sight *board.Sight, square board.Square) error {
	old := &g.state.board
	name := tileName(g.setup.Tiles, old[square])
	if to, ok := slippedTo(old, sight, square); ok {
		text := message.New("referee.ask.slipped", "tile", name, "square", square, "to", to)
		putBack := func() { q.told[square], q.told[to] = old[square], board.Empty }
		return questionError{newQuestion(AskMissing, square.String(), text,
			newChoice("ignore", message.New("referee.choice.put_back"), putBack),
			newChoice("both", message.New("referee.choice.both"), func() { q.told[square] = old[square] }),
		)}
	}
	text := message.New("referee.ask.missing", "tile", name, "square", square)
	ignore := func() { q.keep(board.Placement{Square: square}) }
	return questionError{newQuestion(AskMissing, square.String(), text,
		newChoice("ignore", message.New("referee.choice.as_if_there"), ignore),
	)}
}

// slippedTo returns a square beside an old tile's on which its like has appeared.
func slippedTo(old *board.Board, sight *board.Sight, square board.Square) (board.Square, bool) {
	for _, p := range newTiles(old, sight) {
		beside := max(abs(p.Square.Row()-square.Row()), abs(p.Square.Column()-square.Column())) == 1
		if beside && p.Tile == old[square].OnRack() {
			return p.Square, true
		}
	}
	return 0, false
}

func abs(n int) int { return max(n, -n) }

func (q *Inquiry) askChanged(g *Game, sight *board.Sight, first board.Placement) error {
	set, old := g.setup.Tiles, &g.state.board
	was, now := tileName(set, old[first.Square]), tileName(set, first.Tile)
	if other, ok := swappedWith(old, sight, first); ok {
		text := message.New("referee.ask.swapped",
			"tile", was, "square", first.Square, "other_tile", now, "other_square", other.Square)
		return questionError{newQuestion(AskChanged, first.Square.String(), text,
			newChoice("keep", message.New("referee.choice.put_back"), func() { q.keep(first, other) }),
		)}
	}
	text := message.New("referee.ask.changed", "square", first.Square, "was", was, "now", now)
	rescore := func() { q.repairs = append(q.repairs, Event{Kind: Amend, Tiles: board.Play{first}}) }
	return questionError{newQuestion(AskChanged, first.Square.String(), text,
		newChoice("rescore", message.New("referee.choice.rescore", "tile", now), rescore),
		newChoice("keep", message.New("referee.choice.keep", "tile", was), func() { q.keep(first) }),
	)}
}

// swappedWith returns the old square that has traded tiles with one that is amiss.
// It need not be read as surely: that the two match is evidence enough.
func swappedWith(old *board.Board, sight *board.Sight, amiss board.Placement) (board.Placement, bool) {
	for square := range board.Square(board.Squares) {
		if seen, _ := sight.Squares[square].Best(); old[square].OnRack() == amiss.Tile && seen == old[amiss.Square].OnRack() {
			return board.Placement{Square: square, Tile: seen}, true
		}
	}
	return board.Placement{}, false
}

// checkWithdrawn keeps a play that was challenged off, and left lying, from being scored for the next player.
func (q *Inquiry) checkWithdrawn(g *Game, seen board.Play) error {
	withdrawn := g.state.withdrawn
	i := slices.IndexFunc(withdrawn, func(p board.Placement) bool {
		return slices.Contains(seen, board.Placement{Square: p.Square, Tile: p.Tile.OnRack()})
	})
	if i < 0 || q.relaid {
		return nil
	}
	p := withdrawn[i]
	text := message.New("referee.ask.withdrawn", "tile", tileName(g.setup.Tiles, p.Tile), "square", p.Square)
	return questionError{newQuestion(AskWithdrawn, p.Square.String(), text,
		newChoice("new", message.New("referee.choice.newly_played"), func() { q.relaid = true }),
	)}
}
