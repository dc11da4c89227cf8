package table

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

func (t *Table) challenge(c *call) error {
	e := referee.Event{Kind: referee.Challenge, Player: c.player}
	// Tried first for the referee's refusal, which does not depend on the words.
	if _, err := t.current().Apply(e); err != nil {
		return err
	}
	play, err := challenged(t.tiles(), t.lastPlay(), c.Words)
	if err != nil {
		return err
	}
	t.pursue(c, attempt{inquiry: &adjudication{event: e, play: play}, player: c.player})
	return nil
}

// challenged returns a play with only the words that are named, or with all if none is.
func challenged(set *board.TileSet, play referee.Line, named []string) (referee.Line, error) {
	if len(named) == 0 {
		return play, nil
	}
	made := play.Words
	play.Words = nil
	for _, name := range named {
		name = strings.TrimSpace(name)
		matches := func(w board.Word) bool { return strings.EqualFold(set.Word(w.Tiles), norm.NFC.String(name)) }
		i := slices.IndexFunc(made, matches)
		if i < 0 {
			return play, api.Deny(api.CauseRules, "table.not_in_play", "word", strconv.Quote(name))
		}
		if !slices.ContainsFunc(play.Words, matches) {
			play.Words = append(play.Words, made[i])
		}
	}
	return play, nil
}

// lastPlay is for a game that has one.
func (t *Table) lastPlay() referee.Line {
	plays := t.game.Plays()
	return plays[len(plays)-1]
}

// An adjudication settles a challenge by the word list or, with none, by asking.
// It gives one verdict on all the words, and does not name the bad word.
type adjudication struct {
	event referee.Event // the challenge, or the correction that holds it
	play  referee.Line  // with only the words that are challenged
	told  string
}

const valid, invalid = "valid", "invalid"

func (a *adjudication) Verdict(g *referee.Game) (*referee.Game, *referee.Question, error) {
	stands, known := g.Valid(a.play)
	if a.told != "" {
		stands, known = a.told == valid, true
	}
	if !known {
		return nil, &referee.Question{
			Topic:   api.AskValid,
			Message: message.New("table.ask_valid", "words", present.Move(g.Setup().Tiles, a.play).Words),
			Choices: []referee.Choice{
				{Value: valid, Message: message.New("table.valid")},
				{Value: invalid, Message: message.New("table.invalid")},
			},
		}, nil
	}
	e, count := a.event, len(a.play.Words)
	if e.With != nil {
		e.With = &referee.Event{Kind: referee.Challenge, Player: e.With.Player, Invalid: !stands, Count: count}
	} else {
		e.Invalid, e.Count = !stands, count
	}
	next, err := g.Apply(e)
	return next, nil, err
}

func (a *adjudication) Answer(value string) error {
	value = strings.ToLower(value)
	if value != valid && value != invalid {
		return message.New("command.verdict")
	}
	a.told = value
	return nil
}

func (*adjudication) Allow([]string, bool) {}
