package web

import (
	"slices"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
)

func TestWhichSquaresAreDoubted(t *testing.T) {
	set := board.English()
	play, err := set.ParsePlay(map[string]string{"A1": "E", "H8": "Z", "I8": "A", "J8": "Z", "K8": "B"})
	if err != nil {
		t.Fatal(err)
	}
	var sight board.Sight
	for square, tile := range new(board.Board).With(play) {
		if tile == board.Empty {
			sight.Squares[square].Empty = 1
		} else {
			sight.Squares[square].Letters[tile] = 1
		}
	}
	unsure := &sight.Squares[board.At(7, 10)]
	unsure.Letters[2], unsure.Letters[3] = 0.7, 0.3
	sight.Squares[board.At(14, 14)] = board.Reading{Hidden: 1}

	tiles, doubtful := likeliest(&sight, set)
	if want := []string{"A1", "H8", "J8", "K8", "O15"}; !slices.Equal(tiles, play) || !slices.Equal(doubtful, want) {
		t.Errorf("read %v doubting %v, want %v doubting %v", tiles, doubtful, play, want)
	}
}
