package referee

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scrabbletron/scrabbletron/board"
)

// HintSteps is the number of steps in a hint: the score, the place, the word.
const HintSteps = 3

const maxReasonLength = 200

// Apply returns the game with one more event, or a [*Refusal].
func (g *Game) Apply(e Event) (*Game, error) {
	if e.Kind.isTurn() || e.Kind == Hint {
		e.Player = g.state.turn
	}
	if err := e.checkShape(g.setup); err != nil {
		return nil, err
	}
	if err := g.admit(e); err != nil {
		return nil, err
	}
	if e.Kind.isTurn() && e.Rack == nil {
		e.Rack = g.state.seats[e.Player].Rack.Sorted()
	}
	e.Used = g.used
	next, err := g.refold(append(g.Events(), e))
	if failed, ok := errors.AsType[*turnError](err); ok {
		if !e.Kind.isCorrection() {
			return nil, failed.Refusal
		}
		return nil, failed.misfit()
	} else if err != nil {
		return nil, err
	}
	if err := g.checkNewWords(next, e); err != nil {
		return nil, err
	}
	return next, nil
}

// admit makes the checks that hold when an event happens, but that a later correction need not keep true.
func (g *Game) admit(e Event) error {
	s := g.state
	if len(g.events) >= maxEvents && !slices.Contains([]Kind{Finish, Leftover, Forfeit}, e.Kind) || len(g.events) >= 2*maxEvents {
		return refuse("referee.too_many_events", "count", maxEvents)
	}
	switch e.Kind {
	case Play, Exchange:
		return s.checkAgainstRack(e)
	case SetRack:
		return s.checkRack(e)
	case Leftover, Recount:
		return s.checkLeftover(e)
	case Hint:
		return g.checkHint()
	case SetOptions:
		return e.Options.check(g.setup.Rules)
	case Note:
		return s.checkNote(e)
	case Adjustment:
		return checkAdjustment(e)
	case Amend, Insert:
		if e.With.Kind == Adjustment {
			return checkAdjustment(*e.With)
		}
	case Undo:
		if _, ok := g.Undoable(); !ok {
			return refuse("referee.nothing_to_undo")
		}
	default:
		return s.checkTimely(e)
	}
	return nil
}

func (s *state) checkTimely(e Event) error {
	seat, leaves := s.seats[e.Player], e.Kind == Resign || e.Kind == Forfeit
	switch {
	case e.Kind == Accept && s.open == nil:
		return refuse("referee.nothing_to_accept")
	case e.Kind == Challenge && s.open != nil && s.open.line.Player == e.Player:
		return refuse("referee.own_play", "name", seat.Name)
	case (leaves || e.Kind == Finish) && s.phase > LastPlay:
		return refuse("referee.game_over")
	case (leaves || e.Kind == Challenge) && seat.Resigned:
		return refuse("referee.left_game", "name", seat.Name)
	}
	return nil
}

// checkAgainstRack holds a turn to the rack only when all of it is known: tiles
// left over from the turn before say nothing of those drawn since.
func (s *state) checkAgainstRack(e Event) error {
	seat, set := s.seats[s.turn], s.setup.Tiles
	if e.Kind == Play {
		if err := s.checkPlay(e.Tiles); err != nil {
			return err
		}
	} else if err := checkSupply(set, &s.board, e.Returned); err != nil {
		return err
	}
	if e.Rack != nil || !seat.RackKnown() || s.phase != Playing {
		return nil
	}
	_, missing := seat.Rack.Without(slices.Concat(e.Tiles.Rack(), e.Returned))
	if len(missing) == 0 {
		return nil
	}
	tile, square := missing[0], lastSquareOf(e.Tiles, missing[0])
	switch {
	case tile.IsBlank() && e.Kind == Play:
		return refuseFor(NotOnRack, "referee.blank_at_not_on_rack", "square", square)
	case tile.IsBlank():
		return refuseFor(NotOnRack, "referee.blank_not_on_rack")
	case e.Kind == Play:
		return refuseFor(NotOnRack, "referee.tile_at_not_on_rack", "tile", set.Text(tile), "square", square)
	default:
		return refuseFor(NotOnRack, "referee.tile_not_on_rack", "tile", set.Text(tile))
	}
}

func (s *state) checkRack(e Event) error {
	seat := s.seats[e.Player]
	switch {
	case s.phase > LastPlay:
		return refuse("referee.game_over")
	case len(e.Rack) > seat.Tiles:
		return refuseFor(NotOnRack, "referee.rack_too_long",
			"count", len(e.Rack), "name", seat.Name, "held", seat.Tiles)
	case e.Short && s.lost+s.bag+seat.Tiles-len(e.Rack) > MaxLost:
		return refuseFor(NotOnRack, "referee.too_many_lost", "name", seat.Name, "count", seat.Tiles, "bag", s.bag)
	}
	return checkSupply(s.setup.Tiles, &s.board, e.Rack)
}

func (s *state) checkLeftover(e Event) error {
	switch {
	case s.phase < Counting || s.conceded || s.seats[e.Player].Resigned:
		return refuse("referee.not_counting", "name", s.seats[e.Player].Name)
	case len(e.Rack) > board.RackSize:
		return refuseFor(NotOnRack, "referee.rack_size", "count", board.RackSize)
	}
	return checkSupply(s.setup.Tiles, &s.board, e.Rack)
}

func (g *Game) checkHint() error {
	seat := g.state.seats[g.state.turn]
	switch rules := g.setup.Rules; {
	case rules.Tournament:
		return refuse("referee.no_hints_in_tournament")
	case rules.Challenge != Void:
		return refuse("referee.no_hints_with_challenges")
	case seat.NoHints:
		return refuse("referee.hints_off", "name", seat.Name)
	case seat.HintStep == 0 && seat.HintLimit > 0 && seat.HintsUsed >= seat.HintLimit:
		return refuse("referee.no_hints_left", "name", seat.Name)
	case seat.HintStep >= HintSteps:
		return refuse("referee.whole_hint")
	}
	return g.state.checkPlaying()
}

func checkAdjustment(e Event) error {
	switch {
	case e.Points == 0 || e.Points < -maxPoints || e.Points > maxPoints:
		return refuse("referee.adjustment_range", "count", maxPoints)
	case strings.TrimSpace(e.Reason) == "":
		return refuse("referee.adjustment_needs_reason")
	case utf8.RuneCountInString(e.Reason) > maxReasonLength || !isPlainText(e.Reason):
		return refuse("referee.reason_too_long", "count", maxReasonLength)
	}
	return nil
}

// Replacing returns the [Amend] that puts another tile on a square of the board:
// a blank with another letter, or a tile that was misread.
func (g *Game) Replacing(square board.Square, tile board.Tile) (Event, error) {
	for _, line := range slices.Backward(g.state.sheet) {
		i := slices.IndexFunc(line.Tiles, func(p board.Placement) bool { return p.Square == square })
		if i >= 0 && line.Kind == Play && g.state.board[square] != board.Empty {
			play := slices.Clone(line.Tiles)
			play[i].Tile = tile
			return Event{Kind: Amend, Turn: line.Turn, With: &Event{Kind: Play, Tiles: play}}, nil
		}
	}
	return Event{}, refuse("referee.no_turn_laid", "square", square)
}
