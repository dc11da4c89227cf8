package present

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// A Translator rewrites the texts of payloads in one language, from the messages that they carry.
// It changes nothing that it is given. The zero Translator leaves them in English.
type Translator struct{ Locale message.Locale }

func (t Translator) isEnglish() bool { return t.Locale == "" || t.Locale == message.English }

func (t Translator) rewrite(text *string, wording api.Wording) {
	if *text != "" && wording.Key != "" {
		*text = t.Locale.Text(wording.Message())
	}
}

func (t Translator) rewriteSentence(text *string, wording api.Wording) {
	t.rewrite(text, wording)
	*text = message.Capitalise(*text)
}

// Reply returns a reply in the Translator's language.
func (t Translator) Reply(reply api.Reply) api.Reply {
	if t.isEnglish() {
		return reply
	}
	t.rewrite(&reply.Reason, reply.Wording)
	t.rewrite(&reply.Text, reply.Wording)
	reply.Question = changed(reply.Question, t.question)
	return reply
}

// Update returns an update in the Translator's language.
func (t Translator) Update(update api.Update) api.Update {
	if t.isEnglish() {
		return update
	}
	s := &update.State
	t.rewriteSentence(&s.Ending, s.EndingWording)
	t.rewriteSentence(&s.Undoes, s.UndoesWording)
	s.Question, s.Refusal = changed(s.Question, t.question), changed(s.Refusal, t.refusal)
	s.Computer = changed(s.Computer, func(c *api.ComputerTurn) { t.rewrite(&c.Text, c.Wording) })
	s.Sheet = eachChanged(s.Sheet, t.line)
	s.Warnings = eachChanged(s.Warnings, func(w *api.Warning) { t.rewrite(&w.Text, w.Wording) })
	update.Hands = eachChanged(update.Hands, func(h *api.Hand) {
		h.Question, h.Refusal = changed(h.Question, t.question), changed(h.Refusal, t.refusal)
		h.Hint = changed(h.Hint, func(hint *api.Hint) {
			t.rewrite(&hint.Text, hint.Wording)
			t.rewrite(&hint.Why, hint.WhyWording)
			hint.Instead = changed(hint.Instead, func(i *api.Instead) { t.rewrite(&i.Text, i.Wording) })
		})
	})
	update.Events = eachChanged(update.Events, func(e *api.Event) {
		t.rewrite(&e.Text, e.Wording)
		e.Line = changed(e.Line, t.line)
	})
	return update
}

func (t Translator) line(line *api.Line) { t.rewrite(&line.Text, line.Wording) }

func (t Translator) refusal(r *api.Refusal) { t.rewrite(&r.Reason, r.Wording) }

func (t Translator) question(q *api.Question) {
	t.rewriteSentence(&q.Text, q.Wording)
	q.Choices = eachChanged(q.Choices, func(c *api.Choice) { t.rewriteSentence(&c.Label, c.Wording) })
}

// changed returns a changed copy of a value, or nil for nil.
func changed[T any](value *T, change func(*T)) *T {
	if value == nil {
		return nil
	}
	value = new(*value)
	change(value)
	return value
}

func eachChanged[T any](values []T, change func(*T)) []T {
	values = slices.Clone(values)
	for i := range values {
		change(&values[i])
	}
	return values
}
