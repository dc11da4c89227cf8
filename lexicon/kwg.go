package lexicon

import (
	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon/internal/kwg"
)

// readKWG spells in one set the words of a graph whose letters are numbered as another's.
func readKWG(data []byte, alphabet, set *board.TileSet) (*graph, error) {
	list, err := kwg.Parse(data, alphabet.Letters(), MaxWords)
	if err != nil {
		return nil, err
	}
	s, same := newSpeller(set, list.Len()), alphabet.Equal(set)
	var tiles []board.Tile
	for word := range list.Words() {
		tiles = tiles[:0]
		for _, letter := range word {
			tiles = append(tiles, board.Tile(letter))
		}
		// A word that the set cannot lay is never missed.
		if same {
			_ = s.addWays([][]board.Tile{tiles})
		} else {
			_ = s.add(alphabet.Word(tiles))
		}
	}
	return newGraph(s.entries), nil
}
