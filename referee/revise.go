package referee

import "slices"

// standing returns the events that no Undo has taken back.
func standing(events []Event) []Event {
	kept := make([]Event, 0, len(events))
	for i, e := range events {
		e.index = i
		if e.Kind != Undo {
			kept = append(kept, e)
		} else if at := lastUndoable(kept); at >= 0 {
			undone := kept[at]
			since := slices.DeleteFunc(kept[at+1:], undone.leadsTo)
			kept = append(kept[:at], since...)
		}
	}
	return kept
}

func lastUndoable(events []Event) int {
	for i, e := range slices.Backward(events) {
		if e.isUndoable() {
			return i
		}
	}
	return -1
}

// leadsTo reports whether a later event is true only because of this one, and so
// goes with it. A rack that another player typed meanwhile is still theirs.
func (e Event) leadsTo(later Event) bool {
	if e.Kind.isCorrection() || e.Kind == Adjustment {
		return false
	}
	switch later.Kind {
	case Accept, Leftover, Overtime, Note:
		return true
	case SetRack:
		return e.Kind == Challenge || later.Player == e.Player && (e.Kind == Play || e.Kind == Exchange)
	default:
		return false
	}
}

// revise carries out the corrections, and returns the game as it should have been recorded.
func revise(events []Event) ([]Event, error) {
	script := make([]Event, 0, len(events))
	for _, e := range events {
		if !e.Kind.isCorrection() {
			script = append(script, e)
			continue
		}
		at, turns := findTurn(script, e.Turn)
		if e.Turn < 1 || e.Turn > turns+1 || e.Turn > turns && e.Kind != Insert {
			return nil, refuse("referee.unknown_turn", "turn", e.Turn)
		}
		switch e.Kind {
		case Amend:
			script[at] = e.With.replacing(script[at])
		case Insert:
			with := e.With.replacing(Event{index: e.index})
			script = slices.Insert(script, insertionPoint(script, at, with), with)
		default:
			script = slices.Delete(script, at, at+1)
		}
	}
	return script, nil
}

// findTurn returns where a numbered event is, or the script's end, and how many there are.
func findTurn(script []Event, turn int) (at, turns int) {
	at = len(script)
	for i, e := range script {
		if e.Kind.isNumbered() {
			if turns++; turns == turn {
				at = i
			}
		}
	}
	return at, turns
}

// insertionPoint puts a missed challenge straight after its play, before that play was accepted or drawn for.
func insertionPoint(script []Event, at int, e Event) int {
	for e.Kind == Challenge && at > 0 && !script[at-1].Kind.isNumbered() {
		at--
	}
	return at
}

// nobody is the Player of a turn that was never recorded with a rack.
const nobody = -1

func (e Event) replacing(old Event) Event {
	e.index = old.index
	if e.Kind.isTurn() && len(e.Rack) == 0 {
		if e.Player = nobody; old.Kind.isTurn() {
			e.Player, e.Rack = old.Player, old.Rack
		}
	}
	if e.Kind == Play {
		e.Allowed = slices.Concat(old.Allowed, e.Allowed)
	}
	return e
}
