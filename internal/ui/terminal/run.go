package terminal

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
)

// Is reports whether a stream is a terminal.
func Is(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// A Session runs a Table in a terminal. Show and Update are safe to call from any goroutine, and never block.
type Session struct {
	table   *Table
	changes chan func() error
}

// NewSession returns a Session that draws nothing until Run.
func NewSession(table *Table) *Session {
	const backlog = 1024 // far more than a burst of updates
	return &Session{table, make(chan func() error, backlog)}
}

// Show takes the display's screen.
func (s *Session) Show(screen display.Screen) {
	s.later(func() error {
		s.table.Screen = screen
		return nil
	})
}

// Update follows the game.
func (s *Session) Update(update api.Update) {
	s.later(func() error { return s.table.Update(update.State, update.Hands) })
}

func (s *Session) later(change func() error) {
	select {
	case s.changes <- change:
	default:
	}
}

// Run draws the table and takes keys until the players quit or the context ends.
func (s *Session) Run(ctx context.Context, std cli.Streams) error {
	draw, restore, err := takeTerminal(s.table, std)
	if err != nil {
		return err
	}
	defer restore()

	keys := make(chan string)
	go func() {
		for key := range Keys(std.In) {
			select {
			case keys <- key:
			case <-ctx.Done():
				return
			}
		}
	}()
	for err == nil {
		select {
		case <-ctx.Done():
			return nil
		case key := <-keys:
			if key == Quit {
				return nil
			}
			s.table.Key(key)
		case change := <-s.changes:
			err = change()
		}
		draw()
	}
	return err
}

// takeTerminal switches to a screen of the table's own. Without a terminal, each
// new screen of the display is simply printed.
func takeTerminal(table *Table, std cli.Streams) (draw, restore func(), err error) {
	shown := ""
	show := func(text string) {
		if text != shown {
			shown = text
			_, _ = io.WriteString(std.Out, text)
		}
	}
	if !Is(std.In) || !Is(std.Out) {
		_, _ = fmt.Fprintln(std.Err,
			"This is not a terminal, so only the display is shown. The table runs until it is interrupted.")
		shown = display.Screen{}.String()
		return func() { show(table.Screen.String()) }, func() {}, nil
	}
	fd := int(std.In.(*os.File).Fd())
	cooked, err := term.MakeRaw(fd)
	if err != nil {
		return nil, nil, fmt.Errorf("taking over the terminal: %w", err)
	}
	show("\x1b[?1049h\x1b[?25l")
	draw = func() { show("\x1b[H\x1b[K" + strings.Join(table.Lines(), "\x1b[K\r\n\x1b[K") + "\x1b[J") }
	restore = func() {
		show("\x1b[?25h\x1b[?1049l")
		_ = term.Restore(fd, cooked)
	}
	return draw, restore, nil
}
