package hintscmd

import (
	"github.com/scrabbletron/scrabbletron/board"
)

// A speller writes a position's plays, and allocates nothing for each: in a batch,
// their garbage would push the search's tables out of the processor's cache.
type speller struct {
	puzzle
	text           []byte
	alone, inAWord [256]string // by tile, once it has been written
}

// addWords writes the words that a play makes, its own first, with blanks in lower case.
func (l *speller) addWords(word board.Word, separator string) {
	for _, tile := range word.Tiles {
		l.addLetter(tile)
	}
	for i, tile := range word.Tiles {
		if square := word.Square(i); l.Board[square] == board.Empty {
			l.addCrossWord(square, tile, word.Direction.Cross(), separator)
		}
	}
}

func (l *speller) addCrossWord(square board.Square, tile board.Tile, d board.Direction, separator string) {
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
	l.add(separator)
	for i := -before; i <= after; i++ {
		if s, _ := square.Step(d, i); i == 0 {
			l.addLetter(tile)
		} else {
			l.addLetter(l.Board[s])
		}
	}
}

func (l *speller) addLetter(tile board.Tile) {
	if l.alone[tile] == "" {
		l.alone[tile], l.inAWord[tile] = l.set.Text(tile), l.set.Format([]board.Tile{tile})
	}
	l.add(l.inAWord[tile])
}

func (l *speller) add(pieces ...string) {
	for _, piece := range pieces {
		l.text = append(l.text, piece...)
	}
}
