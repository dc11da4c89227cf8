package speech

import (
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// A script decides what to say of each update.
type script struct {
	begun   bool
	asked   string // the open question, in English
	told    string // what the players are to do for a computer, in English
	refused uint64 // the revision of the refusal that stands
}

// follow returns what is news in an update, and whether a question or a refusal that may still be sounding has gone.
func (s *script) follow(update api.Update) (sentences []*message.Message, stale bool) {
	if update.AdviceOnly {
		return nil, false
	}
	state, was := update.State, *s
	*s = script{begun: true}
	for _, event := range update.Events {
		if sentence := sentenceOf(event, state); sentence != nil {
			sentences = append(sentences, sentence)
		}
	}
	if len(sentences) > 0 && state.Phase == api.PhasePlaying && !state.Paused {
		sentences = append(sentences, message.New("speech.turn", "name", state.Players[state.Turn].Name))
	}
	if q := state.Question; q != nil {
		s.asked = q.Message().String()
		if s.asked != was.asked {
			sentences = append(sentences, q.Message())
		}
	}
	if c := state.Computer; c != nil && c.Step != api.StepThinking {
		s.told = c.Message().String()
		if s.told != was.told {
			sentences = append(sentences, c.Message())
		}
	}
	if r := state.Refusal; r != nil {
		s.refused = r.Revision
		if s.refused != was.refused {
			sentences = append(sentences, r.Message())
		}
	}
	if !was.begun {
		return nil, false // nobody is at the table when the power comes back
	}
	return sentences, was.asked != "" && s.asked == "" || was.refused != 0 && s.refused == 0
}

// sentenceOf returns nil for the lines of the ending, which name the tiles on the racks.
func sentenceOf(event api.Event, state api.State) *message.Message {
	line := event.Line
	switch {
	case line == nil:
	case line.Kind == "play":
		// In capitals, a short word would be spelt out.
		word := cases.Lower(language.Und).String(line.Words[0])
		return message.New("speech.play", "name", state.Players[line.Player].Name, "word", word, "count", line.Score)
	case line.Kind == "out", line.Kind == "leftover", line.Kind == "recount":
		return nil
	}
	return event.Message()
}
