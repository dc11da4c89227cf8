package terminal

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/display"
)

// Quit is the key that ends the virtual table.
const Quit = "quit"

// Keys reads a terminal in raw mode. Each key is its character, or Quit, "up",
// "down", "left", "right", "tab", "enter" or "backspace".
func Keys(terminal io.Reader) iter.Seq[string] {
	named := map[rune]string{3: Quit, 4: Quit, '\t': "tab", '\r': "enter", '\n': "enter", 8: "backspace", 127: "backspace"}
	return func(yield func(string) bool) {
		in := bufio.NewReader(terminal)
		for {
			r, _, err := in.ReadRune()
			key := named[r]
			switch {
			case err != nil:
				return
			case r == 0x1B:
				key = escaped(in)
			case unicode.IsPrint(r):
				key = string(r)
			}
			if key != "" && !yield(key) {
				return
			}
		}
	}
}

// escaped reads the rest of an escape sequence, which arrives all at once.
func escaped(in *bufio.Reader) string {
	if in.Buffered() == 0 {
		return "*"
	}
	for n := 0; in.Buffered() > 0; n++ {
		if b, _ := in.ReadByte(); n > 0 && b >= '@' {
			return map[byte]string{'A': "up", 'B': "down", 'C': "right", 'D': "left"}[b]
		}
	}
	return ""
}

const (
	leftWidth = 39
	plain     = "\x1b[0m"
)

// Lines draws the table to fit 80 columns by 24 rows.
func (t *Table) Lines() []string {
	if t.helping {
		return slices.Concat([]string{"In another terminal (any key returns):", ""}, t.Help)
	}
	screen := t.Screen
	screen.QR = nil
	left, right := t.boardLines(), append(lines(screen.String()), t.rackLines()...)
	if len(t.Screen.QR) > 0 {
		left = lines(display.Screen{QR: t.Screen.QR}.String())[2:]
	}
	var out []string
	for i := range max(len(left), len(right)) {
		line := ""
		if i < len(left) {
			line = left[i]
		}
		if i < len(right) {
			line += fmt.Sprintf("\x1b[%dG%s", leftWidth+3, right[i])
		}
		out = append(out, line)
	}
	return slices.Concat(out, []string{t.remark}, t.guide())
}

func lines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

func (t *Table) guide() []string {
	guide := []string{
		"KEYPAD  0-9, capital A-D, * (or Backspace), # (or Enter). Small letters and ?",
		"        type tiles. Tab or an arrow goes to the board; ! lays a word for you.",
	}
	if t.onBoard {
		guide = []string{
			fmt.Sprintf("BOARD   Letters lay tiles %s from %s; Enter turns, Backspace lifts a tile.", t.direction, t.cursor),
			"        Arrows move; ! lays a word for you. Tab or a digit goes to the keypad.",
		}
	} else if t.Camera == nil {
		guide[1] = "        type tiles."
	}
	return append(guide, "BUTTON  Space, or ~ for a long press.     = shows MQTT commands.  Ctrl-C quits.")
}

func (t *Table) boardLines() []string {
	if t.set == nil {
		return nil
	}
	out := []string{"    A B C D E F G H I J K L M N O"}
	now := t.board.With(t.laid)
	for row := range board.Size {
		line := fmt.Sprintf("%2d ", row+1)
		for column := range board.Size {
			at := board.At(row, column)
			text, style := []string{".", "'", `"`, "-", "="}[t.layout.Premiums[at]], []string{"2", "36", "34", "35", "31"}[t.layout.Premiums[at]]
			if now[at] != board.Empty {
				text, style = t.set.Text(now[at]), "30;47"
			}
			if now[at] != t.board[at] {
				style = "30;103"
			}
			if t.onBoard && at == t.cursor {
				style = "30;102"
			}
			line += fmt.Sprintf("\x1b[%sm%2.2s%s", style, text, plain)
		}
		out = append(out, line)
	}
	return out
}

func (t *Table) rackLines() []string {
	if t.Camera == nil {
		return nil
	}
	var out []string
	for i, rack := range t.racks {
		if i == t.state.Turn {
			rack = t.inHand()
		}
		// Kept tiles come first, so those just drawn are at the end.
		name := strings.Join(display.Wrap(t.state.Players[i].Name), " ")
		out = append(out, fmt.Sprintf(" %-8.8s holds %s", name, t.set.Format(rack)))
	}
	return out
}
