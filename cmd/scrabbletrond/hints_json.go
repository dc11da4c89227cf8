package main

import (
	"fmt"
	"strconv"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
)

// A jsonLine writes a position's plays by hand, and allocates nothing for each: a
// batch can hold millions, and their garbage would push the search's tables out of
// the processor's cache. No text here needs escaping, as a tile's is only letters.
type jsonLine struct {
	puzzle
	text           []byte
	alone, inAWord [256]string // by tile
}

func (p puzzle) appendJSON(text []byte, found []hints.Hint, strategic bool, took time.Duration) []byte {
	line := jsonLine{puzzle: p, text: append(text, `{"plays":[`...)}
	for i, hint := range found {
		line.add(comma(i), `{"score":`)
		line.text = strconv.AppendInt(line.text, int64(hint.Score), 10)
		line.addPlay(hint.Word())
		if strategic {
			line.add(`,"kept":"`, p.kept(hint.Play()), `","value":`, strconv.FormatFloat(hint.Value(), 'f', -1, 64))
		}
		line.add("}")
	}
	return fmt.Appendf(line.text, "],\"micros\":%d}\n", took.Round(time.Microsecond).Microseconds())
}

func (l *jsonLine) addPlay(word board.Word) {
	l.add(`,"square":"`, squareNames[word.Start], `","direction":"`, word.Direction.String(), `","words":["`)
	for _, tile := range word.Tiles {
		l.addLetter(tile)
	}
	laid := make(board.Play, 0, board.RackSize)
	for i, tile := range word.Tiles {
		if square := word.Square(i); l.Board[square] == board.Empty {
			laid = append(laid, board.Placement{Square: square, Tile: tile})
			l.addCrossWord(square, tile, word.Direction.Cross())
		}
	}
	l.add(`"],"tiles":{`)
	for i, p := range laid {
		l.add(comma(i), `"`, squareNames[p.Square], `":"`, l.alone[p.Tile], `"`)
	}
	l.add("}")
}

func (l *jsonLine) addCrossWord(square board.Square, tile board.Tile, d board.Direction) {
	run := func(step int) (tiles int) {
		for s, ok := square.Step(d, step); ok && l.Board[s] != board.Empty; s, ok = s.Step(d, step) {
			tiles++
		}
		return tiles
	}
	before, after := run(-1), run(1)
	if before+after == 0 {
		return
	}
	l.add(`","`)
	for i := -before; i <= after; i++ {
		if s, _ := square.Step(d, i); i == 0 {
			l.addLetter(tile)
		} else {
			l.addLetter(l.Board[s])
		}
	}
}

func (l *jsonLine) addLetter(tile board.Tile) {
	if l.alone[tile] == "" {
		l.alone[tile], l.inAWord[tile] = l.set.Text(tile), l.set.Format([]board.Tile{tile})
	}
	l.add(l.inAWord[tile])
}

func (l *jsonLine) add(pieces ...string) {
	for _, piece := range pieces {
		l.text = append(l.text, piece...)
	}
}

func comma(i int) string { return ","[:min(i, 1)] }

var squareNames = func() (names [board.Squares]string) {
	for square := range board.Square(board.Squares) {
		names[square] = square.String()
	}
	return names
}()
