package hintscmd

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
)

func (p puzzle) kept(play board.Play) string {
	kept, _ := p.Rack.Without(play.Rack())
	return p.set.Format(kept.Sorted())
}

func (p puzzle) table(found []hints.Hint, strategic bool) []byte {
	var text bytes.Buffer
	switch {
	case len(p.Rack) == 0:
		return fmt.Appendf(nil, "%sThe rack is empty: give one with --rack.\n", p.title)
	case len(found) == 0:
		return fmt.Appendf(nil, "%sRack %s has no play.\n", p.title, p.set.Format(p.Rack))
	}
	fmt.Fprintf(&text, "%sRack %s\n", p.title, p.set.Format(p.Rack))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	heading := "  #\tPlace\tDirection\tScore\t"
	if strategic {
		heading += "Keeps\t Value\t"
	}
	_, _ = fmt.Fprintln(table, heading+"Words")
	line := speller{puzzle: p}
	for i, hint := range found {
		word := hint.Word()
		row := fmt.Sprintf("%3d\t%v\t%v\t%5d\t", i+1, word.Start, word.Direction, hint.Score)
		if strategic {
			row += fmt.Sprintf("%s\t%6.1f\t", p.kept(hint.Play()), hint.Value())
		}
		line.text = append(line.text[:0], row...)
		line.addWords(word, ", ")
		_, _ = fmt.Fprintf(table, "%s\n", line.text)
	}
	_ = table.Flush()
	if p.title != "" {
		text.WriteByte('\n')
	}
	return text.Bytes()
}

// drawing shows the board with a play's tiles in brackets.
func (p puzzle) drawing(play board.Play) string {
	rows := DrawBoard(p.set, p.Layout, p.Board, play)
	return "\n" + strings.Join(rows, "\n") + "\n[ ] new tile   ' \" double, triple letter   - = double, triple word\n\n"
}

// DrawBoard returns a board with a play on it as lines of text.
func DrawBoard(set *board.TileSet, layout *board.Layout, before *board.Board, play board.Play) []string {
	after, width := before.With(play), 1
	for _, tile := range after {
		width = max(width, utf8.RuneCountInString(set.Text(tile)))
	}
	rows := []string{"  "}
	for column := range board.Size {
		rows[0] += fmt.Sprintf(" %-*c ", width, 'A'+column)
	}
	for r := range board.Size {
		row := fmt.Sprintf("%2d", r+1)
		for column := range board.Size {
			square := board.At(r, column)
			cell, form := set.Text(after[square]), " %-*s "
			if cell == "" {
				cell = string(`.'"-=`[layout.Premiums[square]])
			} else if slices.ContainsFunc(play, func(laid board.Placement) bool { return laid.Square == square }) {
				form = "[%-*s]"
			}
			row += fmt.Sprintf(form, width, cell)
		}
		rows = append(rows, row)
	}
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	return rows
}
