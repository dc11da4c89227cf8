package api

import "github.com/scrabbletron/scrabbletron/internal/message"

// Wording is the message that a text beside it was made from, for a reader with a language of its own.
type Wording struct {
	Key  string       `json:"key,omitempty"`
	Args message.Args `json:"args,omitempty"`
}

// WordingOf returns a message as payloads carry it. That of nil is the zero Wording.
func WordingOf(m *message.Message) Wording {
	if m == nil {
		return Wording{}
	}
	return Wording{m.Key, m.Args}
}

// Message returns what is to be said, or nil.
func (w Wording) Message() *message.Message {
	if w.Key == "" {
		return nil
	}
	return &message.Message{Key: w.Key, Args: w.Args}
}
