package record

import (
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/referee"
)

func (p *replay) stop() error {
	switch p.game.Phase() {
	case referee.Playing:
		return p.apply(referee.Event{Kind: referee.Finish})
	case referee.LastPlay:
		return p.apply(referee.Event{Kind: referee.Accept})
	default:
		return nil
	}
}

func (p *replay) end() error {
	_, wentOut := p.find(referee.Out)
	_, subtracted := p.find(referee.Leftover)
	counted := wentOut || subtracted
	for i, player := range p.players {
		p.tellRack(p.seatOf(i), player.rack)
	}
	// Other programs call a game incomplete when only its last racks are. Ours means that it awaits a challenge or the count.
	waiting := p.incomplete && strings.HasPrefix(p.description, descriptionPrefix)
	if !counted && (waiting || p.game.Phase() == referee.Playing) {
		return nil
	}
	if err := p.stop(); err != nil {
		return err
	}
	// A record that stops at the play that went out leaves the count to the referee, or the wrong player could win.
	if _, finished := p.find(referee.Finish); !counted && !finished {
		return nil
	}
	for seat, rack := range p.leftovers(counted) {
		// Refused only for a player who has resigned, or when all but one have.
		_ = p.apply(referee.Event{Kind: referee.Leftover, Player: seat, Rack: rack})
	}
	return nil
}

// leftovers returns each seat's last tiles. A record that is finished with no count is given none, so that its scores stand.
func (p *replay) leftovers(counted bool) []board.Rack {
	racks, seats := make([]board.Rack, len(p.players)), p.game.Seats()
	if !counted {
		return racks
	}
	out, wentOut := p.find(referee.Out)
	unclaimed, told := out.tiles, make([]bool, len(racks))
	for _, m := range p.moves {
		if seat := p.seatOf(m.player); m.kind == referee.Leftover {
			racks[seat], told[seat] = m.tiles, true
			unclaimed, _ = unclaimed.Without(m.tiles)
		}
	}
	for seat := range racks {
		switch {
		case told[seat] || seats[seat].Resigned || wentOut && seat == p.seatOf(out.player):
		case wentOut:
			// Each of the others keeps a tile, or they too would seem to have gone out.
			others := count(seats[seat+1:], func(s referee.Seat) bool { return !s.Resigned && s.Tiles > 0 })
			n := max(0, min(len(unclaimed)-others, board.RackSize))
			racks[seat], unclaimed = unclaimed[:n], unclaimed[n:]
		default:
			racks[seat] = seats[seat].Rack
		}
		if len(p.possible(racks[seat])) < len(racks[seat]) && seats[seat].Counted {
			racks[seat] = seats[seat].Rack
		}
		racks[seat] = p.possible(racks[seat])
		racks[seat] = racks[seat][:min(len(racks[seat]), board.RackSize)]
	}
	return racks
}

func (p *replay) keepScores(setup referee.Setup) error {
	if !slices.ContainsFunc(p.moves, func(m move) bool {
		return m.kind == referee.Out || m.kind == referee.Leftover || m.kind == referee.Finish
	}) {
		return nil
	}
	own, _ := p.setup() // has been read before
	for i, player := range p.players {
		seat := p.seatOf(i)
		extra := setup.Players[seat].Handicap - own.Players[seat].Handicap
		if points := player.total + extra - p.game.Seats()[seat].Score; points != 0 {
			if err := p.apply(referee.Event{Kind: referee.Adjustment, Player: seat, Points: points, Reason: "as the record has it"}); err != nil {
				return err
			}
		}
	}
	return nil
}
