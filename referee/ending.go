package referee

import (
	"slices"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
)

// MaxLost is the most tiles that a set is believed to have lost. With more than
// that in the bag, an empty rack is a mistake and not a player going out.
const MaxLost = 10

func (s *state) goOut(player int) {
	s.phase, s.ending = Counting, message.New("referee.ending.went_out", "name", s.seats[player].Name)
	if s.open != nil {
		s.phase = LastPlay
	}
}

func (s *state) stopIfBlocked() {
	rules, players := s.setup.Rules, s.active()
	switch {
	case s.phase != Playing:
	case rules.PassRounds > 0 && s.passes >= rules.PassRounds*players:
		s.stop(message.New("referee.ending.passes", "count", s.passes))
	case rules.ScorelessRounds > 0 && s.scoreless >= rules.ScorelessRounds*players:
		s.stop(message.New("referee.ending.scoreless", "count", s.scoreless))
	}
}

func (s *state) stop(ending *message.Message) {
	if s.phase == Playing {
		s.ending = ending
	}
	s.phase, s.open = Counting, nil
}

func (s *state) finish(Event) {
	// Whoever played last may have gone out, with a tile that the set has lost still counted as theirs.
	for _, line := range slices.Backward(s.sheet) {
		if line.Kind == Play && s.phase == Playing {
			s.seats[line.Player].mustSay = true
			break
		}
	}
	s.stop(message.New("referee.ending.agreed"))
}

func (s *state) resign(e Event) {
	seat := &s.seats[e.Player]
	if s.phase > LastPlay || seat.Resigned {
		return
	}
	s.write(Line{Kind: e.Kind, Player: e.Player})
	seat.Resigned = true
	s.accept(e)
	if s.active() == 1 {
		s.phase, s.conceded, s.ending = Counting, true, message.New("referee.ending.resigned", "name", seat.Name)
		if e.Kind == Forfeit {
			s.ending = message.New("referee.ending.out_of_time", "name", seat.Name)
		}
		return
	}
	// The others play on, with the leaver's tiles back in the bag.
	s.bag += seat.Tiles
	seat.Tiles, seat.Rack = 0, nil
	s.passes, s.scoreless = 0, 0
	if s.turn == e.Player {
		s.advance()
	}
}

// leftover believes the latest word: another player who claimed one of these tiles is asked again.
func (s *state) leftover(e Event) {
	if s.phase != Counting {
		return
	}
	rest, _ := s.unseen().Without(e.Rack)
	for i := range s.seats {
		seat := &s.seats[i]
		switch left, missing := rest.Without(seat.Rack); {
		case i == e.Player:
			seat.unreported += seat.Tiles - len(e.Rack)
			seat.Rack, seat.Tiles, seat.Counted = e.Rack.Sorted(), len(e.Rack), true
		case !seat.Counted:
		case len(missing) > 0:
			seat.Rack, seat.Counted, seat.mustSay = nil, false, true
		default:
			rest = left
		}
	}
}

// recount is leftover for a result that has been announced, so the sheet shows that it was changed.
func (s *state) recount(e Event) {
	if s.phase == Counting {
		s.write(Line{Kind: Recount, Player: e.Player, Rack: e.Rack.Sorted()})
		s.leftover(e)
	}
}

func (s *state) overtime(e Event) {
	if s.phase == Playing {
		s.write(Line{Kind: Overtime, Player: e.Player, Score: -e.Points, Rack: s.seats[e.Player].Rack})
	} else {
		s.penalties = append(s.penalties, e)
	}
}

// settle ends a game whose play has stopped, if the leftover tiles are known.
// The ending is worked out and not recorded, so that it follows every correction.
func (s *state) settle(used []time.Duration) {
	s.forgetImpossible()
	if s.phase != Counting || !s.conceded && !s.countRacks() {
		return
	}
	s.phase = Over
	for _, seat := range s.seats {
		s.tieBreak = append(s.tieBreak, seat.Score)
	}
	if !s.conceded {
		s.chargeLeftovers()
	}
	for player, spent := range used[:min(len(used), len(s.seats))] {
		if points := s.setup.Rules.overtime(spent); points > 0 {
			s.penalties = append(s.penalties, Event{Player: player, Points: points})
		}
	}
	for _, e := range s.penalties {
		s.write(Line{Kind: Overtime, Player: e.Player, Score: -e.Points, Rack: s.seats[e.Player].Rack})
	}
}

// countRacks marks the racks that are known or can be deduced, and reports whether all are.
func (s *state) countRacks() bool {
	rest := s.unseen()
	var unknown []*Seat
	// What a player said at the end outranks a rack typed during play.
	for _, told := range [...]bool{true, false} {
		for i := range s.seats {
			if seat := &s.seats[i]; seat.Counted == told && (told || !seat.Resigned) {
				left, missing := rest.Without(seat.Rack)
				if seat.RackKnown() && len(missing) == 0 {
					rest = left
				} else {
					unknown = append(unknown, seat)
				}
			}
		}
	}
	if len(unknown) == 1 && !unknown[0].mustSay && s.bag == 0 && s.lost == 0 && len(rest) == unknown[0].Tiles {
		unknown[0].Rack, unknown = rest, nil
	}
	for i := range s.seats {
		s.seats[i].Counted = !slices.Contains(unknown, &s.seats[i])
	}
	return len(unknown) == 0
}

func (s *state) chargeLeftovers() {
	set := s.setup.Tiles
	var out []int
	var all board.Rack
	for i, seat := range s.seats {
		if all = append(all, seat.Rack...); !seat.Resigned && seat.Tiles == 0 {
			out = append(out, i)
		}
	}
	if len(out) == 1 && s.bag <= MaxLost {
		line := Line{Kind: Out, Player: out[0], Score: set.Sum(all), Rack: all.Sorted()}
		if s.setup.Rules.DoubleLeftover {
			line.Score *= 2
			s.write(line)
			return
		}
		s.write(line)
	}
	for i, seat := range s.seats {
		if len(seat.Rack) > 0 {
			s.write(Line{Kind: Leftover, Player: i, Score: -set.Sum(seat.Rack), Rack: seat.Rack})
		}
	}
}

func (s *state) winners() []int {
	if s.phase != Over {
		return nil
	}
	var winners, best []int
	for i, seat := range s.seats {
		rank := []int{seat.Score, 0}
		if s.setup.Rules.BreakTies {
			rank[1] = s.tieBreak[i]
		}
		switch order := slices.Compare(rank, best); {
		case seat.Resigned:
		case order > 0:
			winners, best = []int{i}, rank
		case order == 0:
			winners = append(winners, i)
		}
	}
	return winners
}
