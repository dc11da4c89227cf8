package referee

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
)

// openPlay is what a challenge needs to take a play back.
type openPlay struct {
	line                        Line
	tiles, bag, lost, scoreless int // before the play
}

func (s *state) checkPlaying() error {
	switch s.phase {
	case Playing:
		return nil
	case LastPlay:
		return refuse("referee.last_play_open", "ending", s.ending)
	default:
		return refuse("referee.game_over")
	}
}

// rackFor returns what a turn shows of the rack before it: the tiles it used, and the rest as recorded if they fit.
func (s *state) rackFor(e Event, used board.Rack) board.Rack {
	if e.Player != s.turn {
		e.Rack = s.rackOfMovedTurn(e, used)
	}
	_, missing := e.Rack.Without(used)
	if rack := slices.Concat(e.Rack, missing); len(rack) <= s.seats[s.turn].Tiles {
		return rack.Sorted()
	}
	return used.Sorted()
}

// rackOfMovedTurn is for a turn that a correction has given to another player. The rack
// recorded with it comes along only if the turn was held to it, and so shows it to be the mover's.
func (s *state) rackOfMovedTurn(e Event, used board.Rack) board.Rack {
	mover := s.seats[s.turn]
	if _, missing := e.Rack.Without(used); len(used) == 0 || len(missing) > 0 || len(e.Rack) != mover.Tiles {
		return mover.Rack
	}
	if mistaken := &s.seats[e.Player]; slices.Equal(mistaken.Rack, e.Rack) {
		mistaken.Rack = nil
	}
	return e.Rack
}

func (s *state) checkPlay(play board.Play) error {
	if err := s.checkPlaying(); err != nil {
		return err
	}
	if err := s.setup.Layout.Check(&s.board, play); err != nil {
		return newRefusal(Misplaced, message.Of(err), nil)
	}
	for _, p := range play {
		if !s.setup.Tiles.Has(p.Tile) {
			return refuse("referee.foreign_tile", "square", p.Square, "set", message.TileSet(s.setup.Tiles.Name()))
		}
	}
	if seat := s.seats[s.turn]; len(play) > seat.Tiles {
		return refuseFor(NotOnRack, "referee.more_than_held", "count", len(play), "name", seat.Name, "held", seat.Tiles)
	}
	if _, missing := s.unseen().Without(play.Rack()); len(missing) > 0 {
		return refuseFor(NotOnRack, "referee.one_too_many_at",
			"tile", tileName(s.setup.Tiles, missing[0]), "square", lastSquareOf(play, missing[0]),
			"count", s.setup.Tiles.Count(missing[0]))
	}
	return nil
}

func lastSquareOf(play board.Play, t board.Tile) (square board.Square) {
	for _, p := range play.Sorted() {
		if p.Tile.OnRack() == t {
			square = p.Square
		}
	}
	return square
}

func (s *state) play(e Event) error {
	if err := s.checkPlay(e.Tiles); err != nil {
		return err
	}
	mover, play := s.turn, e.Tiles.Sorted()
	seat := &s.seats[mover]
	line := Line{
		Kind: Play, Tiles: play, Words: s.board.Words(play), Rack: s.rackFor(e, play.Rack()), Allowed: e.Allowed,
		Score: s.setup.Layout.Score(&s.board, s.setup.Tiles, play),
	}
	s.writeTurn(line)
	if s.setup.Rules.Challenge != Void {
		s.open = &openPlay{s.sheet[len(s.sheet)-1], seat.Tiles, s.bag, s.lost, s.scoreless}
	}
	s.board = *s.board.With(play)
	s.passes, s.scoreless, s.withdrawn = 0, 0, nil
	for _, p := range play {
		delete(s.kept, p.Square)
	}
	seat.Rack, _ = line.Rack.Without(play.Rack())
	seat.Tiles -= len(play)
	drawn := min(s.bag, board.RackSize-seat.Tiles)
	seat.Tiles += drawn
	s.bag -= drawn
	s.advance()
	if seat.Tiles == 0 {
		s.goOut(mover)
	}
	return nil
}

func (s *state) pass(e Event) error {
	if err := s.checkPlaying(); err != nil {
		return err
	}
	seat := &s.seats[s.turn]
	seat.Rack = s.rackFor(e, nil)
	s.writeTurn(Line{Kind: Pass, Rack: seat.Rack})
	s.passes++
	s.scoreless++
	s.advance()
	return nil
}

func (s *state) exchange(e Event) error {
	if err := s.checkPlaying(); err != nil {
		return err
	}
	seat := &s.seats[s.turn]
	count := max(e.Count, len(e.Returned))
	if e.Count < 0 || count > seat.Tiles {
		return refuse("referee.exchange_range", "name", seat.Name, "count", seat.Tiles)
	}
	if s.bag == 0 {
		return refuse("referee.bag_empty")
	}
	if need := max(s.setup.Rules.ExchangeMinimum, count); s.bag < need {
		return refuse("referee.bag_too_low", "count", need, "bag", s.bag)
	}
	line := Line{Kind: Exchange, Rack: s.rackFor(e, e.Returned), Returned: e.Returned.Sorted(), Count: count}
	s.writeTurn(line)
	if seat.Rack = nil; count > 0 && len(e.Returned) == count {
		seat.Rack, _ = line.Rack.Without(e.Returned)
	}
	s.passes = 0
	s.scoreless++
	s.advance()
	return nil
}

func (s *state) writeTurn(line Line) {
	seat := &s.seats[s.turn]
	line.Player, line.Hint = s.turn, seat.HintStep
	seat.HintStep, s.open = 0, nil
	s.write(line)
}

// advance passes the turn on, over those who have resigned or must miss it.
func (s *state) advance() {
	for s.stopIfBlocked(); s.phase == Playing; s.stopIfBlocked() {
		s.turn = (s.turn + 1) % len(s.seats)
		if seat := s.seats[s.turn]; seat.losesTurn && !seat.Resigned {
			s.loseTurn()
		} else if !seat.Resigned {
			return
		}
	}
}

func (s *state) loseTurn() {
	seat := &s.seats[s.turn]
	s.write(Line{Kind: LostTurn, Player: s.turn, Rack: seat.Rack})
	seat.losesTurn, seat.HintStep = false, 0
	s.passes = 0
	s.scoreless++
}
