package hints

import (
	"fmt"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// bruteForce tries every word at every place, and leaves the rules and the score to package board.
// It returns each play's score by the play's name.
func bruteForce(words *lexicon.Lexicon, p Position, o Options) map[string]int {
	vocabulary := slices.Clone(o.Extra)
	for word := range words.Words(o.Level) {
		vocabulary = append(vocabulary, slices.Clone(word))
	}
	allowed := map[string]bool{}
	for _, word := range vocabulary {
		allowed[letters(word)] = !o.Polite || !words.Offensive(word)
	}
	directions := []board.Direction{board.Across, board.Down}
	if p.Board.Count() == 0 && mirrored(p.Layout) == *p.Layout {
		directions = directions[:1]
	}
	plays := map[string]int{}
	judge := func(play board.Play) {
		if p.Layout.Check(p.Board, play) != nil {
			return
		}
		for _, word := range p.Board.Words(play) {
			if !allowed[letters(word.Tiles)] {
				return
			}
		}
		plays[fmt.Sprint(play)] = p.Layout.Score(p.Board, words.Tiles(), play)
	}
	var held [256]int
	for _, tile := range p.Rack {
		held[tile]++
	}
	var lay func(word []board.Tile, at board.Square, onBoard bool, d board.Direction, play board.Play)
	lay = func(word []board.Tile, at board.Square, onBoard bool, d board.Direction, play board.Play) {
		next, more := at.Step(d, 1)
		switch {
		case len(word) == 0:
			judge(play)
		case !onBoard:
		case p.Board[at] != board.Empty:
			if p.Board[at].Letter() == word[0] {
				lay(word[1:], next, more, d, play)
			}
		default:
			for _, tile := range [...]board.Tile{word[0], word[0] | board.Blank} {
				if held[tile.OnRack()]--; held[tile.OnRack()] >= 0 {
					lay(word[1:], next, more, d, append(play, board.Placement{Square: at, Tile: tile}))
				}
				held[tile.OnRack()]++
			}
		}
	}
	room := make(board.Play, 0, board.Size)
	for _, d := range directions {
		for start := range board.Square(board.Squares) {
			for _, word := range vocabulary {
				if reaches(p, start, d, len(word)) {
					lay(word, start, true, d, room)
				}
			}
		}
	}
	return plays
}

// reaches only saves time: it is false where board's own check would refuse any play.
func reaches(p Position, at board.Square, d board.Direction, length int) bool {
	for i := range length {
		if s, ok := at.Step(d, i); ok && (s == p.Layout.Start || p.Board.Touches(s)) {
			return true
		}
	}
	return false
}

func letters(word []board.Tile) string {
	text := make([]byte, len(word))
	for i, tile := range word {
		text[i] = byte(tile.Letter())
	}
	return string(text)
}

func mirrored(l *board.Layout) board.Layout {
	m := board.Layout{Start: board.At(l.Start.Column(), l.Start.Row())}
	for s := range board.Square(board.Squares) {
		m.Premiums[board.At(s.Column(), s.Row())] = l.Premiums[s]
	}
	return m
}
