package display

import (
	"slices"
	"strings"
)

// The OLED in large type.
const (
	largeColumns, largeRows = 12, 3
	largeRowHeight          = 21
)

// largePixels draws the nth page of the screen in large type, going round. The scoreboard has a page to itself,
// and the big text, which may be something that is being typed, is on every other.
func (s Screen) largePixels(n int) *bitmap {
	b := new(bitmap)
	fixed := wrap(s.Big, largeColumns)
	fixed = fixed[:min(len(fixed), largeRows-1)]
	rows := slices.Concat(wrap(s.Title, largeColumns), wrap(unwrap(s.Lines), largeColumns), largeKeyRows(s.Keys))
	room := largeRows - len(fixed)
	if len(s.Scores) > 0 {
		pages := (len(fixed) + len(rows) + room - 1) / room
		n = n%(pages+1) - 1
		if n < 0 {
			b.drawScores(s.Scores, (height-scoresHeight)/2)
			return b
		}
	}
	shown, pages := page(rows, room, n)
	for i, row := range slices.Concat(fixed, shown) {
		b.write(large(), 0, i*largeRowHeight, row)
	}
	b.drawScrollBar(0, height, n, pages)
	return b
}

// unwrap joins the lines that Wrap must have broken, and keeps the others apart.
func unwrap(lines []string) string {
	var text strings.Builder
	for i, line := range lines {
		word, _, _ := strings.Cut(line, " ")
		if i > 0 && length(lines[i-1])+1+length(word) > Columns {
			text.WriteString(" ")
		} else {
			text.WriteString("\n")
		}
		text.WriteString(line)
	}
	return text.String()
}

func largeKeyRows(keys []string) []string {
	var rows []string
	for _, key := range keys {
		item := strings.Replace(printable(key), " ", ":", 1)
		if last := len(rows) - 1; last >= 0 && length(rows[last])+1+length(item) <= largeColumns {
			rows[last] += " " + item
		} else if length(item) <= largeColumns {
			rows = append(rows, item)
		} else {
			rows = append(rows, wrap(strings.Replace(item, ":", ": ", 1), largeColumns)...)
		}
	}
	return rows
}
