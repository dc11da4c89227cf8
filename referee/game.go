// Package referee keeps a game of Scrabble by its rules.
//
// A [Game] is a [Setup] and a list of events that only grows: an undo or a
// correction is one more [Event]. The board, the racks, the scores and the score
// sheet all come from folding that list, so a stored game needs nothing else. A
// Game never changes. [Game.Apply] returns a new one, or a [*Refusal] in a
// player's words, and so a caller can store a move before it lets go of the game
// without it.
//
// Words are judged when an event is applied, and only if the game was given a
// list by [Game.WithWords]. A game can therefore be restored after its list has
// changed or gone.
//
// An [Inquiry] gets from what a camera saw to a scored play. It asks a
// [Question] wherever the picture leaves a doubt.
//
// Players are numbered from 0 in their order of play. Slices that a Game returns
// are shared with it, and must not be changed.
package referee

import (
	"slices"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
)

// maxEvents bounds a game's list. A real game has about a hundred.
const maxEvents = 5000

// A Game is a game at one moment. It never changes: applying an event returns a new one.
type Game struct {
	setup  *Setup
	events []Event
	words  WordList
	used   []time.Duration
	script []Event // the events that stand, after undos and corrections
	state  *state
}

// New starts a game.
func New(setup Setup) (*Game, error) {
	if err := setup.check(); err != nil {
		return nil, err
	}
	return Restore(setup, nil)
}

// Restore rebuilds a game from its [Game.Setup] and [Game.Events].
func Restore(setup Setup, events []Event) (*Game, error) {
	if err := setup.checkShape(); err != nil {
		return nil, err
	}
	setup.Players = slices.Clone(setup.Players)
	g := &Game{setup: &setup}
	for _, e := range events {
		if err := e.checkShape(g.setup); err != nil {
			return nil, err
		}
		if e.Used != nil {
			g.used = e.Used
		}
	}
	return g.refold(slices.Clone(events))
}

func (g *Game) refold(events []Event) (*Game, error) {
	next := *g
	next.events = events
	var err error
	if next.script, err = revise(standing(events)); err != nil {
		return nil, err
	}
	if next.state, err = fold(g.setup, next.script, g.used); err != nil {
		return nil, err
	}
	return &next, nil
}

// WithWords returns the same game, with a list to judge its words by.
func (g *Game) WithWords(words WordList) *Game {
	next := *g
	next.words = words
	return &next
}

// WithClocks returns the same game, with the time that each player has used.
// Events applied to it record those times, and its ending is charged by them.
func (g *Game) WithClocks(used []time.Duration) *Game {
	next := *g
	next.used = slices.Clone(used)
	return &next
}

// Setup returns what the game began with.
func (g *Game) Setup() Setup { return *g.setup }

// Events returns everything that was applied, undos and corrections included.
func (g *Game) Events() []Event { return slices.Clip(g.events) }

// Board returns a copy of the board.
func (g *Game) Board() *board.Board { return g.state.board.With(nil) }

// Sheet returns the score sheet as it stands after undos and corrections.
func (g *Game) Sheet() []Line { return slices.Clip(g.state.sheet) }

// Plays returns the lines of the plays that are on the board, leaving out those challenged off.
func (g *Game) Plays() []Line {
	var plays []Line
	for _, line := range g.state.sheet {
		switch line.Kind {
		case Play:
			plays = append(plays, line)
		case Withdrawn:
			plays = plays[:len(plays)-1]
		default:
		}
	}
	return plays
}

// Phase returns how far the game is.
func (g *Game) Phase() Phase { return g.state.phase }

// Turn returns the player on turn.
func (g *Game) Turn() int { return g.state.turn }

// Bag returns the number of tiles in the bag.
func (g *Game) Bag() int { return g.state.bag }

// Scoreless returns the length of the current run of turns with no play standing.
func (g *Game) Scoreless() int { return g.state.scoreless }

// Seats returns each player's standing.
func (g *Game) Seats() []Seat { return slices.Clone(g.state.seats) }

// Clocks returns the time that each player has used.
func (g *Game) Clocks() []time.Duration {
	used := make([]time.Duration, len(g.setup.Players))
	copy(used, g.used)
	return used
}

// Ending says why play has stopped, as a sentence, or is empty.
func (g *Game) Ending() string { return g.state.ending.String() }

// EndingMessage is [Game.Ending] as a key and arguments, for any language. It is nil while play goes on.
func (g *Game) EndingMessage() *message.Message { return g.state.ending }

// Winners returns the winner of a game that is over, or all who tied.
func (g *Game) Winners() []int { return g.state.winners() }

// CanChallenge reports whether the last play is open to a challenge.
func (g *Game) CanChallenge() bool { return g.state.open != nil }

// CanHint reports whether the player on turn may have the next step of a hint.
func (g *Game) CanHint() bool { return g.checkHint() == nil }

// Undoable returns the event that an [Undo] would take back.
func (g *Game) Undoable() (Event, bool) {
	events := standing(g.events)
	if i := lastUndoable(events); i >= 0 {
		return events[i], true
	}
	return Event{}, false
}

// A Phase is a stage of a game.
type Phase uint8

// The phases, in order.
const (
	Playing  Phase = iota
	LastPlay       // a play went out, and awaits a Challenge or an Accept
	Counting       // play has stopped, and some Seat is not yet Counted
	Over
)

// A Seat is one player's standing.
type Seat struct {
	Player
	Score     int
	Tiles     int        // how many are on the rack
	Rack      board.Rack // those of them that are known
	Counted   bool       // at the end: Rack is what the player was left with
	Resigned  bool       // or lost on time
	HintsUsed int        // turns on which a hint was shown
	HintStep  int        // steps shown this turn

	losesTurn  bool
	mustSay    bool // the leftover tiles are not to be deduced
	unreported int  // how many fewer than expected were said to be left over
}

// TilesDue returns how many tiles the turns have left the player with. Unlike Tiles, no [Leftover] changes it.
func (s Seat) TilesDue() int { return s.Tiles + s.unreported }

// RackKnown reports whether all of the player's tiles are known.
func (s Seat) RackKnown() bool { return len(s.Rack) == s.Tiles }
