package present

import (
	"errors"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// Outcome is the reply to the command that led from one game to the next.
func Outcome(before, next *referee.Game) api.Reply {
	reply := api.Reply{Status: api.StatusOK}
	for _, line := range next.Sheet() {
		if line.Event < len(before.Events()) {
			continue
		}
		switch line.Kind {
		case referee.Play:
			reply.Earlier, reply.Move = reply.Move, Move(next.Setup().Tiles, line)
		case referee.Challenge, referee.Withdrawn, referee.LostTurn:
			reply.Text, reply.Wording = english(sentence(next, line))
		default:
		}
	}
	return reply
}

// Refusal is the reply for an error. One that names no cause is taken to be about the command itself.
func Refusal(err error) api.Reply {
	reply := api.Reply{Status: api.StatusRefused, Cause: api.CauseCommand}
	reply.Reason, reply.Wording = english(message.Of(err))
	if denial, ok := errors.AsType[*api.Denial](err); ok {
		reply.Cause = denial.Cause
	} else if refusal, ok := errors.AsType[*referee.Refusal](err); ok {
		reply.Cause, reply.Words = string(refusal.Cause), refusal.Words
	}
	return reply
}

// Question puts the referee's question to a player.
func Question(q *referee.Question, player int) *api.Question {
	question := &api.Question{Kind: string(q.Topic), Player: player, Square: q.Square}
	question.Text, question.Wording = english(q.Message)
	question.Text = message.Capitalise(question.Text)
	for _, c := range q.Choices {
		choice := api.Choice{Value: c.Value}
		choice.Label, choice.Wording = english(c.Message)
		choice.Label = message.Capitalise(choice.Label)
		question.Choices = append(question.Choices, choice)
	}
	return question
}

// Leftover asks for the tiles of the first player who has yet to be counted. It is nil if there is none.
func Leftover(g *referee.Game) *api.Question {
	for i, seat := range g.Seats() {
		if g.Phase() == referee.Counting && !seat.Counted {
			asked := message.New("table.ask_leftover", "name", seat.Name)
			return Question(&referee.Question{Topic: api.AskLeftover, Message: asked}, i)
		}
	}
	return nil
}

// Warning tells of something amiss.
func Warning(kind string, m *message.Message) api.Warning {
	warning := api.Warning{Kind: kind}
	warning.Text, warning.Wording = english(m)
	return warning
}
