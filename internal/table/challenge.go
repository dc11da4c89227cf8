package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

func (t *Table) challenge(c *call) error {
	e := referee.Event{Kind: referee.Challenge, Player: c.player}
	// Tried first for the referee's refusal, which does not depend on the words.
	if _, err := t.current().Apply(e); err != nil {
		return err
	}
	plays := t.game.Plays()
	t.dropPress(errMovedOn)
	return t.pursue(c, &attempt{inquiry: &adjudication{event: e, play: plays[len(plays)-1]}, player: c.player})
}

// An adjudication settles a challenge by the word list or, with none, by asking.
// It gives one verdict on the whole play, and does not name the bad word.
type adjudication struct {
	event referee.Event // the challenge, or the correction that holds it
	play  referee.Line
	told  string
}

const valid, invalid = "valid", "invalid"

func (a *adjudication) Verdict(g *referee.Game) (*referee.Game, *referee.Question, error) {
	stands, known := g.Valid(a.play)
	if a.told != "" {
		stands, known = a.told == valid, true
	}
	if !known {
		words := wordsOf(g.Setup().Tiles, a.play.Words)
		return nil, &referee.Question{
			Topic:   api.AskValid,
			Text:    fmt.Sprintf("Look up %s. Is the play valid?", strings.Join(words, ", ")),
			Choices: []referee.Choice{{Value: valid, Label: "Valid"}, {Value: invalid, Label: "Not valid"}},
		}, nil
	}
	e := a.event
	if e.With != nil {
		e.With = &referee.Event{Kind: referee.Challenge, Player: e.With.Player, Invalid: !stands}
	} else {
		e.Invalid = !stands
	}
	next, err := g.Apply(e)
	return next, nil, err
}

func (a *adjudication) Answer(value string) error {
	if value = strings.ToLower(value); !slices.Contains([]string{valid, invalid}, value) {
		return deny(api.CauseCommand, "the answer must be %q or %q", valid, invalid)
	}
	a.told = value
	return nil
}

func (*adjudication) Allow([]string, bool) {}

func (t *Table) checkOpponent(c *call) error {
	plays := t.game.Plays()
	switch {
	case !t.game.CanChallenge():
		return deny(api.CauseRules, "there is no play open to a challenge")
	case plays[len(plays)-1].Player == c.player:
		return deny(api.CauseDenied, "that is for an opponent to say")
	}
	return nil
}

func (t *Table) hold(c *call) error {
	if err := t.checkOpponent(c); err != nil {
		return err
	}
	t.held = true
	t.announce()
	t.ok(c)
	return nil
}

func (t *Table) accept(c *call) error {
	err := t.checkOpponent(c)
	if err == nil {
		t.apply(c, referee.Event{Kind: referee.Accept, Player: c.player})
	}
	return err
}
