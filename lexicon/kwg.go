package lexicon

import (
	"io"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon/internal/kwg"
)

func (s source) isKWG() bool { return strings.HasSuffix(strings.ToLower(s.name), ".kwg") }

// parseKWG takes the letters to be the set's own, unless the file is named for an official list and its edition.
func parseKWG(list source, set *board.TileSet) (*graph, error) {
	data, err := io.ReadAll(io.NewSectionReader(list, 0, int64(kwg.MaxSize)+1))
	if err != nil {
		return nil, err
	}
	alphabet := set
	if language := board.TileSetNameFor(list.name); language != "" && strings.ContainsAny(list.name, "0123456789") {
		if alphabet, err = board.OpenTileSet(language); err != nil {
			return nil, err
		}
	}
	return readKWG(data, alphabet, set)
}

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
		if len(s.entries) > MaxWords {
			return nil, errTooMany
		}
	}
	if len(s.entries) == 0 {
		return nil, errNoWords
	}
	return newGraphWithin(s.entries, maxCells)
}
