package referee

import (
	"slices"
	"strconv"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
)

// A Kind names an [Event] or a [Line]. The fields of Event that it uses follow each name.
type Kind string

// Turns. Each belongs to whoever is on turn, so that inserting a missed one moves all that follow.
const (
	Play     Kind = "play" // Tiles; Allowed and Added
	Pass     Kind = "pass"
	Exchange Kind = "exchange" // Returned, or Count, or neither
)

// What else players do and say.
const (
	Challenge  Kind = "challenge"  // Player; Invalid; Count of words, if not all; Points, if not by the rules
	Accept     Kind = "accept"     // the last play can no longer be challenged
	SetRack    Kind = "rack"       // Player, Rack (perhaps a part); Short
	Leftover   Kind = "leftover"   // Player, Rack: what was left at the end
	Recount    Kind = "recount"    // the same, put right after the game was over
	Finish     Kind = "finish"     // play stops now
	Resign     Kind = "resign"     // Player
	Forfeit    Kind = "forfeit"    // Player, on time
	Overtime   Kind = "overtime"   // Player, Points lost: for records, as a game with clocks works it out
	Adjustment Kind = "adjustment" // Player, Points, Reason
	Hint       Kind = "hint"       // the player on turn saw one more step
	SetOptions Kind = "options"    // Player, Options; the handicap stays
	Keep       Kind = "keep"       // Tiles: what the camera sees on old squares, which the players say to ignore
	Pause      Kind = "pause"
	Resume     Kind = "resume"
	Note       Kind = "note" // Reason, the text; Count of the ending's lines that stand above it
)

// Corrections. Turn is that of a [Line].
const (
	Amend  Kind = "amend"  // Turn, With
	Insert Kind = "insert" // Turn, With: before that turn or, one past the last, at the end
	Remove Kind = "remove" // Turn
	Undo   Kind = "undo"   // the last turn, challenge, ending, recount, short rack, adjustment or correction
)

// Lines of the sheet that follow from other events.
const (
	Withdrawn Kind = "withdrawn" // the play above was challenged off
	LostTurn  Kind = "lost_turn" // to a failed challenge
	Out       Kind = "out"       // points for the others' leftover tiles
	Handicap  Kind = "handicap"
)

// An Event is one thing that happened in a game.
type Event struct {
	Kind   Kind
	Player int

	Tiles board.Play
	// Rack is, for a turn, what was known of the rack before it. Left nil, it is
	// filled in from the game, and the turn is held to it.
	Rack     board.Rack
	Returned board.Rack
	Count    int
	Short    bool // the bag is empty and this is the whole rack, because the set has lost tiles

	Allowed []string // words to let through although the list lacks them
	Added   bool     // they joined the players' own words

	Invalid bool // the challenged play comes off
	Points  int
	Reason  string
	Options Options

	Turn int
	With *Event

	Used []time.Duration // each player's clock; filled in from [Game.WithClocks]

	index int // in the game's list
}

func (k Kind) isTurn() bool { return k == Play || k == Pass || k == Exchange }

func (k Kind) isCorrection() bool { return k == Amend || k == Insert || k == Remove }

// isNumbered says which events a correction can name.
func (k Kind) isNumbered() bool { return k.isTurn() || k == Challenge || k == Adjustment }

// isUndoable counts a short rack, because it empties the bag and may end the game.
func (e *Event) isUndoable() bool {
	k := e.Kind
	changesEnding := k == Finish || k == Resign || k == Forfeit || k == Recount || k == SetRack && e.Short
	return k.isNumbered() || k.isCorrection() || changesEnding
}

// checkShape refuses an event that could not be folded at any point of a game.
func (e *Event) checkShape(setup *Setup) error {
	if _, known := steps[e.Kind]; !known && !e.Kind.isCorrection() && e.Kind != Undo {
		return refuse("referee.unknown_event", "kind", strconv.Quote(string(e.Kind)))
	}
	if e.Player < 0 || e.Player >= len(setup.Players) {
		return refuse("referee.unknown_player", "player", e.Player, "last", len(setup.Players)-1)
	}
	if slices.ContainsFunc(e.Tiles, func(p board.Placement) bool { return p.Square >= board.Squares }) {
		return refuse("board.off_board")
	}
	if e.Kind != Amend && e.Kind != Insert {
		return nil
	}
	if e.With == nil || !e.With.Kind.isNumbered() {
		return refuse("referee.correction_needs_turn")
	}
	return e.With.checkShape(setup)
}

// A Line is one line of the score sheet.
type Line struct {
	Kind   Kind
	Turn   int // what a correction calls it, from 1; 0 if none can
	Player int
	Score  int
	Total  int // the player's, with this line

	Tiles board.Play   // of a Play, or of the one Withdrawn
	Words []board.Word // the same; the main word first
	// Rack is what was known of the player's rack before a turn, and after a
	// Challenge or a withdrawal. For Out and Leftover it is the tiles that were counted.
	Rack     board.Rack
	Returned board.Rack // of an Exchange, if known
	Count    int        // of an Exchange, if known
	Allowed  []string
	Reason   string
	Hint     int // steps of hint that the player saw
	Event    int // the index in [Game.Events] of what first put the line there; -1 if no one event did
}
