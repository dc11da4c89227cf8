package referee

import (
	"cmp"

	"github.com/scrabbletron/scrabbletron/board"
)

func (s *state) challenge(e Event) error {
	if s.setup.Rules.Challenge == Void {
		return refuse("referee.no_challenges")
	}
	open := s.open
	if open == nil {
		return refuse("referee.nothing_to_challenge")
	}
	s.open = nil
	if e.Player == open.line.Player {
		// A correction has moved the turns on by one.
		e.Player = s.turn
	}
	if e.Invalid {
		s.withdraw(open)
		return nil
	}
	s.failChallenge(e, open.line)
	if s.phase == LastPlay {
		s.phase = Counting
	}
	return nil
}

func (s *state) withdraw(open *openPlay) {
	line := open.line
	seat := &s.seats[line.Player]
	for _, p := range line.Tiles {
		s.board[p.Square] = board.Empty
	}
	seat.Rack, seat.Tiles = line.Rack, open.tiles
	s.bag, s.lost, s.scoreless = open.bag, open.lost, open.scoreless+1
	s.phase, s.ending, s.withdrawn = Playing, nil, line.Tiles
	s.write(Line{Kind: Withdrawn, Player: line.Player, Score: -line.Score, Tiles: line.Tiles, Words: line.Words, Rack: line.Rack})
	s.stopIfBlocked()
}

func (s *state) failChallenge(e Event, play Line) {
	rules, points := s.setup.Rules, e.Points
	if points == 0 && rules.Challenge == Points {
		points = rules.ChallengePoints
		if rules.PerWord {
			points *= min(cmp.Or(max(e.Count, 0), len(play.Words)), len(play.Words))
		}
	}
	costsTurn := points == 0 && rules.Challenge == Double && s.phase == Playing
	switch {
	case costsTurn && e.Player == s.turn:
		s.loseTurn()
		s.advance()
	case points != 0 && !rules.FromChallenger:
		s.write(Line{Kind: Challenge, Player: play.Player, Score: points, Rack: s.seats[play.Player].Rack})
	default:
		s.seats[e.Player].losesTurn = costsTurn
		s.write(Line{Kind: Challenge, Player: e.Player, Score: -points, Rack: s.seats[e.Player].Rack})
	}
}

func (s *state) accept(Event) {
	s.open = nil
	if s.phase == LastPlay {
		s.phase = Counting
	}
}
