package referee

import (
	"errors"
	"slices"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
)

// state is a game part of the way through its script.
type state struct {
	setup *Setup
	board board.Board
	seats []Seat
	sheet []Line
	notes []Comment
	phase Phase

	turn      int
	bag       int
	lost      int // tiles that the set is known to lack
	passes    int
	scoreless int

	open      *openPlay                   // the play that can be challenged
	withdrawn board.Play                  // tiles challenged off since the last play
	kept      map[board.Square]board.Tile // what the players told the camera to ignore

	ending    *message.Message
	conceded  bool    // the game ended with no count of tiles
	penalties []Event // Overtime, which comes after that count
	tieBreak  []int

	number, event int // of the event being folded
}

// steps fold one event each. Those that only add knowledge never fail, so that a
// correction is not refused over a rack that it has made untrue.
var steps = map[Kind]func(*state, Event) error{
	Play: (*state).play, Pass: (*state).pass, Exchange: (*state).exchange,
	Challenge: (*state).challenge, Accept: always((*state).accept),
	SetRack: always((*state).setRack), Leftover: always((*state).leftover), Recount: always((*state).recount),
	Finish: always((*state).finish), Resign: always((*state).resign), Forfeit: always((*state).resign),
	Overtime: always((*state).overtime), Adjustment: always((*state).adjust),
	Hint: always((*state).hint), SetOptions: always((*state).setOptions), Keep: always((*state).keep),
	Pause: always(nil), Resume: always(nil), Note: always((*state).note),
}

func always(step func(*state, Event)) func(*state, Event) error {
	return func(s *state, e Event) error {
		if step != nil {
			step(s, e)
		}
		return nil
	}
}

// A turnError is a refusal at one turn of the script.
type turnError struct {
	*Refusal
	turn int
	name string // the player's
	kind Kind   // Play, Pass, Exchange or Challenge: no other step fails
}

func (e *turnError) Unwrap() error { return e.Refusal }

func (e *turnError) Error() string { return e.Message().String() }

// Message says which turn was refused, and why.
func (e *turnError) Message() *message.Message {
	return message.New("referee.at_turn."+string(e.kind), "turn", e.turn, "name", e.name, "why", e.Refusal)
}

// misfit refuses the correction that made this turn fail.
func (e *turnError) misfit() *Refusal {
	why := message.New("referee.misfit."+string(e.kind), "turn", e.turn, "name", e.name, "why", e.Refusal)
	return newRefusal(e.Cause, why, e.Words)
}

func fold(setup *Setup, script []Event, used []time.Duration) (*state, error) {
	s := deal(setup)
	numbered := 0
	for _, e := range script {
		s.number, s.event = 0, e.index
		if e.Kind.isNumbered() {
			numbered++
			s.number = numbered
		}
		if refusal, ok := errors.AsType[*Refusal](steps[e.Kind](s, e)); ok {
			return nil, &turnError{refusal, numbered, s.nameOf(e), e.Kind}
		}
	}
	s.number, s.event = 0, -1
	s.settle(used)
	return s, nil
}

// nameOf returns the name of the player whose event is being folded.
func (s *state) nameOf(e Event) string {
	if e.Kind.isTurn() {
		return s.seats[s.turn].Name
	}
	return s.seats[e.Player].Name
}

func deal(setup *Setup) *state {
	s := &state{setup: setup, seats: make([]Seat, len(setup.Players)), event: -1}
	for i, player := range setup.Players {
		s.seats[i].Player = player
	}
	if from := setup.From; from != nil {
		s.board, s.turn, s.scoreless = from.Board, from.Turn, from.Scoreless
		for i, score := range from.Scores {
			s.seats[i].Score = score
		}
		for i, rack := range from.Racks {
			s.seats[i].Rack, s.seats[i].Tiles = rack.Sorted(), len(rack)
		}
	}
	s.bag = setup.Tiles.Total() - s.board.Count()
	for _, seat := range s.seats {
		s.bag -= seat.Tiles
	}
	s.fillRacks()
	for i, player := range setup.Players {
		if player.Handicap != 0 {
			s.write(Line{Kind: Handicap, Player: i, Score: player.Handicap})
		}
		if s.seats[i].Tiles == 0 && s.phase == Playing {
			s.goOut(i)
		}
	}
	return s
}

// fillRacks serves the unknown racks first, a tile at a time: in an endgame a rack that was given is probably whole.
func (s *state) fillRacks() {
	for _, given := range [...]bool{false, true} {
		for range board.RackSize {
			for i := range s.seats {
				seat := &s.seats[(s.turn+i)%len(s.seats)]
				if s.bag > 0 && seat.Tiles < board.RackSize && (len(seat.Rack) > 0) == given {
					seat.Tiles++
					s.bag--
				}
			}
		}
	}
}

// write adds a line to the sheet, and its score to its player's.
func (s *state) write(line Line) {
	seat := &s.seats[line.Player]
	seat.Score += line.Score
	line.Total, line.Turn, line.Event = seat.Score, s.number, s.event
	s.sheet = append(s.sheet, line)
}

func (s *state) unseen() board.Rack { return s.setup.Tiles.Unseen(&s.board) }

func (s *state) setRack(e Event) {
	seat := &s.seats[e.Player]
	if s.phase > LastPlay {
		return
	}
	if e.Short && len(e.Rack) <= seat.Tiles {
		s.lost += s.bag + seat.Tiles - len(e.Rack)
		s.bag, seat.Tiles = 0, len(e.Rack)
		if seat.Tiles == 0 {
			s.goOut(e.Player)
		}
	}
	if seat.Rack = e.Rack.Sorted(); len(seat.Rack) > seat.Tiles {
		seat.Rack = nil
	}
}

// forgetImpossible drops from the known racks what the board has since shown to be elsewhere.
func (s *state) forgetImpossible() {
	unseen := s.unseen()
	for i := range s.seats {
		seat := &s.seats[i]
		if _, missing := unseen.Without(seat.Rack); len(missing) > 0 {
			seat.Rack, _ = seat.Rack.Without(missing)
			seat.Counted = false
		}
	}
}

func (s *state) adjust(e Event) {
	s.write(Line{Kind: Adjustment, Player: e.Player, Score: e.Points, Reason: e.Reason})
}

func (s *state) hint(e Event) {
	seat := &s.seats[e.Player]
	if seat.HintStep == 0 {
		seat.HintsUsed++
	}
	seat.HintStep++
}

func (s *state) setOptions(e Event) {
	seat := &s.seats[e.Player]
	e.Options.Handicap = seat.Handicap
	seat.Options = e.Options
}

func (s *state) keep(e Event) {
	if s.kept == nil {
		s.kept = map[board.Square]board.Tile{}
	}
	for _, p := range e.Tiles {
		s.kept[p.Square] = p.Tile
	}
}

func (s *state) active() int {
	return len(slices.DeleteFunc(slices.Clone(s.seats), func(seat Seat) bool { return seat.Resigned }))
}
