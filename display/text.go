package display

import (
	"strconv"
	"strings"
	"unicode"
)

// String draws the screen for a terminal, in a frame, with its QR code below.
func (s Screen) String() string {
	s = s.tidy()
	var rows []string
	if s.Title != "" {
		rows = append(rows, shorten(s.Title, Columns))
	}
	for _, score := range s.Scores {
		rows = append(rows, score.text(Columns))
	}
	rows = append(rows, Wrap(s.Big)...)
	rows = append(rows, s.Lines...)
	var b strings.Builder
	rule := strings.Repeat("─", Columns+2)
	framed := func(rows []string) {
		for _, row := range rows {
			b.WriteString("│ " + spread(row, "", Columns) + " │\n")
		}
	}
	b.WriteString("┌" + rule + "┐\n")
	framed(rows)
	if len(s.Keys) > 0 {
		b.WriteString("├" + rule + "┤\n")
		framed(keyRows(s.Keys, false))
	}
	b.WriteString("└" + rule + "┘\n")
	b.WriteString(s.qrText())
	return b.String()
}

// qrText draws the QR code two modules to a character. The colours are set,
// because phones cannot all read a code that a dark theme has inverted.
func (s Screen) qrText() string {
	if len(s.QR) == 0 {
		return ""
	}
	const margin = 3
	var b strings.Builder
	for y := -margin; y < len(s.QR)+margin; y += 2 {
		b.WriteString("\x1b[30;107m")
		for x := -margin; x < len(s.QR)+margin; x++ {
			switch top, bottom := s.dark(x, y), s.dark(x, y+1); {
			case top && bottom:
				b.WriteString("█")
			case top:
				b.WriteString("▀")
			case bottom:
				b.WriteString("▄")
			default:
				b.WriteString(" ")
			}
		}
		b.WriteString("\x1b[0m\n")
	}
	return b.String()
}

func (s Score) text(width int) string {
	mark := " "
	if s.Turn {
		mark = ">"
	}
	figures := strconv.Itoa(s.Points)
	if s.Clock != "" && width == Columns {
		figures = shorten(s.Clock, 6) + spread("", figures, 5)
	}
	return spread(mark+s.Name, figures, width)
}

// spread fills width characters with left and right at the two ends, shortening
// left to make room.
func spread(left, right string, width int) string {
	right = shorten(right, width)
	room := width - length(right)
	if right != "" {
		left = shorten(left, room-1)
	} else {
		left = shorten(left, room)
	}
	return left + strings.Repeat(" ", room-length(left)) + right
}

// keyRows flows the keys into rows, as "1:Rack 2:Hint". When tight, only keys
// that are letters keep the colon.
func keyRows(keys []string, tight bool) []string {
	var rows []string
	for _, key := range keys {
		name, does, _ := strings.Cut(printable(key), " ")
		if !tight || strings.ContainsFunc(name, unicode.IsLetter) {
			name += ":"
		}
		item := shorten(name+does, Columns)
		if last := len(rows) - 1; last >= 0 && length(rows[last])+1+length(item) <= Columns {
			rows[last] += " " + item
		} else {
			rows = append(rows, item)
		}
	}
	return rows
}

// lcdRows is the height of the character display.
const lcdRows = 4

// characters lays out the nth page of the screen for the character display.
// The keys are on every page.
func (s Screen) characters(n int) (rows [lcdRows]string) {
	s = s.tidy()
	keys := keyRows(s.Keys, false)
	menu := len(s.Scores)+len(s.Big)+len(s.Lines) == 0 // which can do without its title
	if len(keys) > lcdRows || len(keys) == lcdRows && !menu {
		keys, _ = page(keyRows(s.Keys, true), lcdRows-1, n)
	}
	room := lcdRows - len(keys)

	fixed := s.scoreRows()
	fixed = fixed[:min(len(fixed), room)]
	body, _ := page(append(s.heading(room-len(fixed)), s.Lines...), room-len(fixed), n)
	copy(rows[:], append(fixed, body...))
	copy(rows[room:], keys)
	for i, row := range rows {
		rows[i] = spread(row, "", Columns)
	}
	return rows
}

// heading is the title and the big text, on one row if room is short.
func (s Screen) heading(room int) []string {
	switch {
	case s.Title == "":
		return Wrap(s.Big)
	case s.Big == "":
		return []string{s.Title}
	case room == 1 && length(s.Big) <= Columns,
		room < len(s.Lines)+2 && length(s.Title)+length(s.Big) < Columns:
		return []string{spread(s.Title, s.Big, Columns)}
	}
	return append([]string{s.Title}, Wrap(s.Big)...)
}

// scoreRows puts the scoreboard on two rows. With more than two players only
// the one on turn has a clock, in place of the name.
func (s Screen) scoreRows() []string {
	var rows []string
	for i, score := range s.Scores {
		if len(s.Scores) <= 2 {
			rows = append(rows, score.text(Columns))
			continue
		}
		if score.Turn && score.Clock != "" {
			score.Name = score.Clock
		}
		if cell := score.text(Columns / 2); i%2 == 0 {
			rows = append(rows, cell)
		} else {
			rows[i/2] += cell
		}
	}
	return rows
}
