package follow

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// GuessBlanks returns a play whose blanks have the commonest letters that make words, or else the commonest letter.
// The score does not depend on them. The word list may be nil.
func GuessBlanks(b *board.Board, play board.Play, set *board.TileSet, isWord func([]board.Tile) bool) board.Play {
	letters := make([]board.Tile, set.Letters())
	for i := range letters {
		letters[i] = board.Tile(i + 1)
	}
	slices.SortStableFunc(letters, func(a, b board.Tile) int { return set.Count(b) - set.Count(a) })
	play = slices.Clone(play)
	var fill func() bool
	fill = func() bool {
		i := slices.IndexFunc(play, func(p board.Placement) bool { return p.Tile == board.Blank })
		if i < 0 {
			return isWord == nil ||
				!slices.ContainsFunc(b.Words(play), func(w board.Word) bool { return !isWord(w.Tiles) })
		}
		for _, letter := range letters {
			play[i].Tile = board.Blank | letter
			if fill() {
				return true
			}
		}
		play[i].Tile = board.Blank
		return false
	}
	const mostBlanks = 2 // more are misread tiles, and would take too long
	if play.Rack().Count(board.Blank) > mostBlanks || !fill() {
		isWord = nil
		fill()
	}
	return play
}
