package referee

import (
	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
)

// A Refusal is why the referee will not do something. Its text is for players.
type Refusal struct {
	Cause Cause
	Text  string
	Words []string // for NotAWord and BeyondLevel

	message *message.Message
}

func (r *Refusal) Error() string { return r.Text }

// Message returns the refusal as a key and arguments, for any language. Text is the same in English.
func (r *Refusal) Message() *message.Message {
	if r.message == nil {
		return message.Verbatim(r.Text)
	}
	return r.message
}

// A Cause is a kind of [Refusal].
type Cause string

// The causes.
const (
	AgainstRules Cause = "rules"
	Misplaced    Cause = "place"
	NotOnRack    Cause = "rack"
	NotAWord     Cause = "word"
	BeyondLevel  Cause = "level"
	Covered      Cause = "covered"
	Glare        Cause = "glare"
	Dark         Cause = "dark"
	Blurred      Cause = "blurred"
)

// refuse and refuseFor take a key and its arguments, as [message.New] does.
func refuse(key string, pairs ...any) *Refusal { return refuseFor(AgainstRules, key, pairs...) }

func refuseFor(cause Cause, key string, pairs ...any) *Refusal {
	return newRefusal(cause, message.New(key, pairs...), nil)
}

func newRefusal(cause Cause, why *message.Message, words []string) *Refusal {
	return &Refusal{Cause: cause, Text: why.String(), Words: words, message: why}
}

// tileName is what a sentence calls a tile: its letter, or the word for a blank.
func tileName(set *board.TileSet, t board.Tile) *message.Message {
	if t.IsBlank() {
		return message.New("referee.blank")
	}
	return message.Verbatim(set.Text(t))
}
