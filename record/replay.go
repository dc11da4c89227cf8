package record

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/referee"
)

// Game plays a record through the referee; see [Import] for given. The game has
// the record's own scores. Where the referee would count an ending otherwise, an
// adjustment on the sheet makes up the difference. Only if the record stops at
// the play that went out does the referee add the leftover tiles.
func (r *Record) Game(given referee.Setup) (*referee.Game, error) { return r.game(given, "line") }

func (r *Record) game(given referee.Setup, unit string) (*referee.Game, error) {
	p := &replay{Record: r, first: r.firstMover(), unit: unit}
	setup, err := p.setup()
	if err == nil {
		err = override(&setup, given)
	}
	if err != nil {
		return nil, err
	}
	if p.run(setup) == nil {
		return p.game, nil
	}
	// The record may have been played under easier rules than it seemed, or than are asked for now.
	setup.Rules.ExchangeMinimum, setup.Rules.PassRounds, setup.Rules.ScorelessRounds = 1, 0, 0
	if err := p.run(setup); err != nil {
		return nil, err
	}
	return p.game, nil
}

// A replay is a record on its way through the referee, whose first player is the one who moved first.
type replay struct {
	*Record
	first int
	unit  string // what a move's line number counts
	game  *referee.Game
}

func (r *Record) firstMover() int {
	// Our own records list the players in their order, and the first may have resigned before moving.
	if i := slices.IndexFunc(r.moves, func(m move) bool { return isTurn(m.kind) || m.kind == referee.Resign || m.kind == referee.Forfeit }); i >= 0 && !r.moves[i].noted {
		return r.moves[i].player
	}
	return 0
}

func isTurn(kind referee.Kind) bool {
	return kind == referee.Play || kind == referee.Pass || kind == referee.Exchange || kind == referee.LostTurn
}

func (p *replay) seatOf(player int) int { return (player - p.first + len(p.players)) % len(p.players) }

func (p *replay) setup() (referee.Setup, error) {
	setup := referee.Setup{Tiles: p.set, Layout: p.layout, WordList: p.wordList}
	names := make([]string, len(p.players))
	for i, player := range p.players {
		names[p.seatOf(i)] = cmp.Or(player.name, player.nick)
	}
	setup.Players = namePlayers(names)
	for _, m := range p.moves {
		if m.kind == referee.Handicap {
			setup.Players[p.seatOf(m.player)].Handicap = m.score
		}
	}
	ours, err := readDescription(p.description, &setup)
	if !ours {
		setup.Rules = p.likelyRules()
	}
	return setup, err
}

// likelyRules are those of the tournaments where GCG is written, less the clock, which a record does not hold.
func (r *Record) likelyRules() referee.Rules {
	rules := presetOrHome("north-american")
	if _, ok := r.find(referee.Challenge); ok {
		rules = presetOrHome("international")
	}
	if out, ok := r.find(referee.Out); ok {
		_, subtracted := r.find(referee.Leftover)
		rules.DoubleLeftover = !subtracted && out.score == 2*r.set.Sum(out.tiles)
	}
	rules.Clock, rules.OvertimeLimit = 0, 0
	return rules
}

func (p *replay) run(setup referee.Setup) (err error) {
	if p.game, err = referee.New(setup); err != nil {
		return err
	}
	if err := p.annotate(0); err != nil {
		return err
	}
	for i, m := range p.moves {
		if m.kind == referee.Play && setup.Rules.Challenge == referee.Void && p.isWithdrawn(i) {
			m.kind, m.play = referee.Pass, nil
		}
		if err := cmp.Or(p.move(m), p.annotate(i+1)); err != nil {
			return fmt.Errorf("%s %d: %w", p.unit, m.line, err)
		}
	}
	if err := p.end(); err != nil {
		return err
	}
	return p.keepScores(setup)
}

func (p *replay) isWithdrawn(play int) bool {
	later := p.moves[play+1:]
	i := slices.IndexFunc(later, func(m move) bool { return m.kind == referee.Play || m.kind == referee.Withdrawn })
	return i >= 0 && later[i].kind == referee.Withdrawn
}

func (p *replay) apply(e referee.Event) error {
	next, err := p.game.Apply(e)
	if err == nil {
		p.game = next
	}
	return err
}

func (p *replay) move(m move) error {
	seat := p.seatOf(m.player)
	switch m.kind {
	case referee.Play, referee.Pass, referee.Exchange:
		return p.turn(m)
	case referee.LostTurn:
		return p.lostTurn(m)
	case referee.Withdrawn:
		if p.game.Setup().Rules.Challenge == referee.Void {
			return nil
		}
		return p.apply(referee.Event{Kind: referee.Challenge, Player: p.challenger(seat), Invalid: true})
	case referee.Challenge:
		return p.failedChallenge(m)
	case referee.Overtime:
		return p.apply(referee.Event{Kind: m.kind, Player: seat, Points: -m.score})
	case referee.Adjustment, referee.Resign, referee.Forfeit:
		return p.apply(referee.Event{Kind: m.kind, Player: seat, Points: m.score, Reason: m.reason})
	case referee.Out, referee.Leftover, referee.Finish:
		// A failed challenge of the last play may be written after the count.
		if p.game.Phase() == referee.LastPlay && slices.ContainsFunc(p.moves, func(c move) bool { return c.kind == referee.Challenge && c.line > m.line }) {
			return nil
		}
		return p.stop()
	default:
		return nil // a handicap is in the setup, and a balance repeats what notes have said
	}
}

func (p *replay) turn(m move) error {
	// Some programs write nothing for a turn that was lost.
	for range len(p.players) {
		if p.game.Turn() == p.seatOf(m.player) {
			break
		}
		if err := p.apply(referee.Event{Kind: referee.Pass}); err != nil {
			return err
		}
	}
	if p.game.Turn() != p.seatOf(m.player) {
		return fmt.Errorf("%s has left the game", p.players[m.player].nick)
	}
	// Some programs accept a play that went out by passing.
	if m.kind == referee.Pass && p.game.Bag() == 0 && slices.ContainsFunc(p.game.Seats(), isOut) {
		return nil
	}
	// The rack is never nil, so that the turn is not held to what earlier racks said.
	e := referee.Event{Kind: m.kind, Tiles: m.play, Rack: append(board.Rack{}, p.possible(m.rack)...), Count: min(m.count, board.RackSize)}
	if len(p.possible(m.tiles)) == e.Count {
		e.Returned = p.possible(m.tiles)
	}
	return p.apply(e)
}

func isOut(seat referee.Seat) bool { return seat.Tiles == 0 && !seat.Resigned }

// possible leaves out the tiles of a rack that the set cannot hold beside the board.
func (p *replay) possible(rack board.Rack) board.Rack {
	_, missing := p.set.Unseen(p.game.Board()).Without(rack)
	rack, _ = rack.Without(missing)
	return rack
}

// challenger is the next player after one, as a record does not say who challenged.
func (p *replay) challenger(of int) int {
	seats := p.game.Seats()
	next := (of + 1) % len(seats)
	for seats[next].Resigned && next != of {
		next = (next + 1) % len(seats)
	}
	return next
}

func (p *replay) lostTurn(m move) error {
	seat, sheet := p.seatOf(m.player), p.game.Sheet()
	written := func(line referee.Line) bool { return line.Kind == referee.LostTurn && line.Player == seat }
	noted := func(old move) bool {
		return old.kind == referee.LostTurn && old.player == m.player && old.line <= m.line
	}
	// The referee has already taken the turn of one who challenged out of turn.
	if count(sheet, written) >= count(p.moves, noted) {
		return nil
	}
	if p.game.Setup().Rules.Challenge == referee.Double && p.game.CanChallenge() {
		p.tellRack(seat, m.rack)
		return p.apply(referee.Event{Kind: referee.Challenge, Player: seat})
	}
	m.kind = referee.Pass
	return p.turn(m)
}

func count[T any](all []T, is func(T) bool) int {
	n := 0
	for _, one := range all {
		if is(one) {
			n++
		}
	}
	return n
}

// tellRack passes over a rack that cannot be right, as racks are not judged.
func (p *replay) tellRack(seat int, rack board.Rack) {
	if len(rack) > 0 {
		_ = p.apply(referee.Event{Kind: referee.SetRack, Player: seat, Rack: rack})
	}
}

// failedChallenge falls back on an adjustment where the rules would give the points to somebody else, or give none.
func (p *replay) failedChallenge(m move) error {
	seat, before := p.seatOf(m.player), p.game
	p.tellRack(seat, m.rack)
	e := referee.Event{Kind: referee.Challenge, Player: seat, Points: -m.score}
	if m.score > 0 || m.score == 0 && !m.noted {
		e.Player, e.Points = p.challenger(seat), m.score
	}
	if p.apply(e) == nil {
		sheet := p.game.Sheet()[len(before.Sheet()):]
		if len(sheet) > 0 && sheet[0].Kind == referee.Challenge && sheet[0].Score == m.score && (m.score == 0 || sheet[0].Player == seat) {
			return nil
		}
	}
	if p.game = before; m.score == 0 {
		return nil
	}
	return p.apply(referee.Event{Kind: referee.Adjustment, Player: seat, Points: m.score, Reason: "challenge"})
}
