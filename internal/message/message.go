// Package message holds what the product says to players as data: a key and named arguments. The catalogues, one JSON
// file for each language, put a message into words at the edge. The pages read the same files.
//
// An entry of a catalogue is a template such as "it is {{.name}}'s turn". One that depends on a number is an object of
// CLDR plural forms, chosen by the argument named "count". Templates hold nothing but such arguments, since the pages
// fill them in too.
package message

import (
	"fmt"
	"unicode"
	"unicode/utf8"
)

// A Message is one thing to say. It is not changed once made, and it is an error whose text is English.
// A nil Message says nothing.
type Message struct {
	Key  string `json:"key"`
	Args Args   `json:"args,omitempty"`

	cause error
}

// Args are a message's arguments by name: strings, numbers, messages, and lists of those.
// A list is written with commas between its items.
type Args map[string]any

// New makes a message from its key and pairs of a name and a value. A value that is an error becomes its message, and
// is what the result wraps. Any other with a String method becomes that string.
func New(key string, pairs ...any) *Message {
	m := &Message{Key: key}
	if len(pairs) > 0 {
		m.Args = make(Args, len(pairs)/2)
	}
	for i := 0; i+1 < len(pairs); i += 2 {
		name := pairs[i].(string)
		switch value := pairs[i+1].(type) {
		case error:
			m.Args[name] = Of(value)
			m.cause = value
		case fmt.Stringer:
			m.Args[name] = value.String()
		default:
			m.Args[name] = value
		}
	}
	return m
}

// Verbatim is text that no catalogue translates, such as a name or what a player typed.
func Verbatim(text string) *Message { return New("common.verbatim", "text", text) }

// TileSet is the name of a tile set. That of a set from a user's file stays as it is.
func TileSet(name string) *Message {
	if m := New("keypad.value.language." + name); m.String() != m.Key {
		return m
	}
	return Verbatim(name)
}

// Of returns what an error says: its message if it is one or has a Message method, and otherwise its text verbatim.
func Of(err error) *Message {
	switch err := err.(type) { //nolint:errorlint // a wrapped message would lack what its wrapper adds
	case nil:
		return nil
	case *Message:
		return err
	case interface{ Message() *Message }:
		if m := err.Message(); m != nil {
			return m
		}
	}
	return Verbatim(err.Error())
}

// And joins strings or messages as "A", "A and B" or "A, B and C".
func And[T any](items []T) *Message {
	if last := len(items) - 1; last > 0 {
		return New("common.and", "first", items[:last], "last", items[last])
	}
	return New("common.verbatim", "text", items)
}

// Or joins strings or messages as "A", "A or B" or "A, B or C".
func Or[T any](items []T) *Message {
	if last := len(items) - 1; last > 0 {
		return New("common.or", "first", items[:last], "last", items[last])
	}
	return New("common.verbatim", "text", items)
}

// Error returns the message in English.
func (m *Message) Error() string { return English.Text(m) }

// String returns the message in English.
func (m *Message) String() string { return English.Text(m) }

// Unwrap returns the error that was given to [New], if any.
func (m *Message) Unwrap() error {
	if m == nil {
		return nil
	}
	return m.cause
}

// Capitalise returns text with its first letter in title case, for a message that begins a line.
func Capitalise(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToTitle(first)) + text[size:]
}
