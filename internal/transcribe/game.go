package transcribe

import (
	"fmt"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/follow"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// String is a photo's name, or a time such as 12:05.
func (s Source) String() string {
	if s.Name != "" {
		return s.Name
	}
	return fmt.Sprintf("%d:%02d", int(s.At.Minutes()), int(s.At.Seconds())%60)
}

// Check says why a person should look at a play, or is nil.
func (p Play) Check() *message.Message {
	switch p.Doubt {
	case follow.DoubtTile:
		return message.New("transcribe.doubt.tile")
	case follow.DoubtWord:
		return message.New("transcribe.doubt.word")
	case follow.DoubtTurns:
		return message.New("transcribe.doubt.turns")
	case follow.DoubtStray:
		return message.New("transcribe.doubt.stray")
	case follow.DoubtUnended:
		return message.New("transcribe.doubt.unended")
	default:
		return nil
	}
}

// A Record is a transcript as a game.
type Record struct {
	*referee.Game
	Events []int // for each play that the game holds, its index among the events
	Notes  []*message.Message
}

// Record makes a game of the transcript, for players in the order of their turns. Of two players, one who is seen to
// play twice running has been passed to. If the referee refuses a play, the error comes with the game up to it.
func (t *Transcript) Record(names []string) (Record, error) {
	rules := referee.Home()
	rules.Name, rules.Challenge, rules.PassRounds = "custom", referee.Single, 0
	setup := referee.Setup{Rules: rules, Tiles: t.options.Set, Layout: t.options.Layout, NoRacks: true}
	if t.options.Words != nil {
		setup.WordList = t.options.Words.Name()
	}
	for _, name := range names {
		setup.Players = append(setup.Players, referee.Player{Name: name})
	}
	game, err := referee.New(setup)
	if err != nil {
		return Record{}, err
	}
	r := Record{Game: game}
	passesShow := len(names) == 2 && t.sidesAlternate()
	for i, play := range t.Plays {
		var events []referee.Event
		if passesShow && i > 0 && play.Side != api.NoSide && play.Side == t.Plays[i-1].Side {
			events = append(events, referee.Event{Kind: referee.Pass})
		}
		events = append(events, referee.Event{Kind: referee.Play, Tiles: r.named(play, t.options)})
		index := len(r.Game.Events()) + len(events) - 1
		if play.Withdrawn {
			events = append(events, referee.Event{Kind: referee.Challenge, Invalid: true})
		}
		for _, e := range events {
			e.Player = r.Turn()
			next, err := r.Apply(e)
			if err != nil {
				return r, message.New("transcribe.refused", "where", play.Source.String(), "why", err)
			}
			r.Game = next
		}
		r.Events = append(r.Events, index)
	}
	return r, nil
}

// sidesAlternate reports whether nearly every play came from another side than the one before.
func (t *Transcript) sidesAlternate() bool {
	changes := 0
	for i := 1; i < len(t.Plays); i++ {
		if t.Plays[i].Side != t.Plays[i-1].Side {
			changes++
		}
	}
	return 3*changes > 2*len(t.Plays)
}

// named gives a play's blanks letters, which a record must have, and notes those that are guesses.
func (r *Record) named(play Play, o Options) board.Play {
	var isWord func([]board.Tile) bool
	if o.Words != nil {
		isWord = o.Words.Has
	}
	named := follow.GuessBlanks(r.Board(), play.Tiles, o.Set, isWord)
	for i, p := range named {
		if !slices.Contains(play.Tiles, p) {
			r.Notes = append(r.Notes, message.New("transcribe.blank_guessed",
				"square", named[i].Square, "letter", o.Set.Text(p.Tile.Letter())))
		}
	}
	return named
}
