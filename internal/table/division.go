package table

import (
	"strconv"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/follow"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A division is an inquiry into tiles that were watched as they came. It asks which way they divide into turns, if
// it has a text, and then takes that way's steps.
type division struct {
	topic  referee.Topic
	text   *message.Message
	ways   []way
	scored func(board.Play) // if set, it is told the last play of a verdict

	chosen *way
	at     inquiry // the step that had the last word
}

// A way is one answer to a division's question.
type way struct {
	value string
	label *message.Message
	undo  bool // the open play is taken back first
	steps []inquiry
}

// entered makes steps of plays. Of two found together, a rack typed in between may be the other player's.
func entered(plays []follow.Play) []inquiry {
	var steps []inquiry
	for _, play := range plays {
		steps = append(steps, offRack{referee.Entered(play.Tiles), play.Tiles})
	}
	return steps
}

func (d *division) Verdict(g *referee.Game) (*referee.Game, *referee.Question, error) {
	if d.chosen == nil && d.text != nil {
		question := &referee.Question{Topic: d.topic, Message: d.text}
		for _, w := range d.ways {
			question.Choices = append(question.Choices, referee.Choice{Value: w.value, Message: w.label})
		}
		return nil, question, nil
	} else if d.chosen == nil {
		d.chosen = &d.ways[0]
	}
	var err error
	if d.chosen.undo {
		if g, err = g.Apply(referee.Event{Kind: referee.Undo}); err != nil {
			return nil, nil, err
		}
	}
	for _, step := range d.chosen.steps {
		d.at = step
		next, question, err := step.Verdict(g)
		if next == nil {
			return nil, question, err
		}
		g = next
	}
	if last, _ := g.Undoable(); d.scored != nil && len(d.chosen.steps) > 0 {
		d.scored(last.Tiles)
	}
	return g, nil, nil
}

func (d *division) Answer(value string) error {
	if d.chosen != nil {
		return d.at.Answer(value)
	}
	var values []string
	for i, w := range d.ways {
		if strings.EqualFold(w.value, strings.TrimSpace(value)) {
			d.chosen = &d.ways[i]
			return nil
		}
		values = append(values, strconv.Quote(w.value))
	}
	return message.New("referee.bad_answer", "answers", message.Or(values))
}

func (d *division) Allow(words []string, add bool) { d.at.Allow(words, add) }

// offRack is a play that the players have confirmed, so that a rack which lacks its tiles is dropped.
type offRack struct {
	inquiry
	tiles board.Play
}

func (o offRack) Verdict(g *referee.Game) (*referee.Game, *referee.Question, error) {
	rack := g.Seats()[g.Turn()].Rack
	if _, missing := rack.Without(o.tiles.Rack()); len(rack) > 0 && len(missing) > 0 {
		var err error
		if g, err = g.Apply(referee.Event{Kind: referee.SetRack, Player: g.Turn()}); err != nil {
			return nil, nil, err
		}
	}
	return o.inquiry.Verdict(g)
}
