package watch

import (
	"errors"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/vision"
)

// A worded error keeps its cause for code, and has a message for the players.
type worded struct {
	error
	reason *message.Message
}

func (w worded) Unwrap() error             { return w.error }
func (w worded) Message() *message.Message { return w.reason }

// word gives a message to the errors of package vision that players meet in a game.
func word(err error) error {
	switch {
	case errors.Is(err, vision.ErrTooDark):
		return worded{err, message.New("watch.too_dark")}
	case errors.Is(err, vision.ErrCutOff):
		return worded{err, message.New("watch.cut_off")}
	case errors.Is(err, vision.ErrNoBoard):
		return worded{err, message.New("watch.no_board")}
	}
	return err
}
