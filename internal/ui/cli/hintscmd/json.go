package hintscmd

import (
	"fmt"
	"strconv"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
)

// appendJSON writes by hand, as a batch can hold millions of plays.
// No text here needs escaping: a tile's is only letters.
func (p puzzle) appendJSON(text []byte, found []hints.Hint, strategic bool, took time.Duration) []byte {
	line := speller{puzzle: p, text: append(text, `{"plays":[`...)}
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

func (l *speller) addPlay(word board.Word) {
	l.add(`,"square":"`, squareNames[word.Start], `","direction":"`, word.Direction.String(), `","words":["`)
	l.addWords(word, `","`)
	l.add(`"],"tiles":{`)
	laid := 0
	for i, tile := range word.Tiles {
		if square := word.Square(i); l.Board[square] == board.Empty {
			l.add(comma(laid), `"`, squareNames[square], `":"`, l.alone[tile], `"`)
			laid++
		}
	}
	l.add("}")
}

func comma(i int) string { return ","[:min(i, 1)] }

var squareNames = func() (names [board.Squares]string) {
	for square := range board.Square(board.Squares) {
		names[square] = square.String()
	}
	return names
}()
