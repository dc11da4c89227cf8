package board

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

// Text returns a tile as it is written: "Q", "CH", "q" for a blank that stands
// for Q, "?" for an unnamed blank, and "" for Empty.
func (s *TileSet) Text(t Tile) string {
	if !s.Has(t) {
		return ""
	}
	text := s.letters[t.Letter()].Text
	if t.IsBlank() {
		return s.Lower(text)
	}
	return text
}

// Word returns tiles as they read in a sentence: capitals, with no brackets.
func (s *TileSet) Word(tiles []Tile) string {
	var word strings.Builder
	for _, t := range tiles {
		if t == Blank {
			word.WriteString(s.Text(t))
		} else {
			word.WriteString(s.Text(t.Letter()))
		}
	}
	return word.String()
}

// Format writes tiles so that [TileSet.ParseTiles] reads the same ones back.
func (s *TileSet) Format(tiles []Tile) string {
	var out strings.Builder
	for _, t := range tiles {
		if text := s.Text(t); utf8.RuneCountInString(text) > 1 {
			out.WriteString("[" + text + "]")
		} else {
			out.WriteString(text)
		}
	}
	return out.String()
}

// ParseTile reads one tile as [TileSet.Text] writes it, bracketed or not.
func (s *TileSet) ParseTile(text string) (Tile, error) {
	text = s.asOnTiles(strings.Trim(text, "[] "))
	if text == "?" {
		return Blank, nil
	}
	for t := range Tile(s.Letters()) {
		if text == s.Text((t+1)|Blank) {
			return (t + 1) | Blank, nil
		}
	}
	if t, ok := s.byText[s.Upper(text)]; ok {
		return t, nil
	}
	return Empty, message.New("board.no_such_tile",
		"set", message.TileSet(s.name), "tile", strconv.Quote(s.Upper(text)))
}

// ParseTiles reads tiles written in a row, each character a tile unless brackets
// group several. Lower case is a blank that stands for the letter.
func (s *TileSet) ParseTiles(text string) ([]Tile, error) {
	var tiles []Tile
	for text = s.asOnTiles(text); text != ""; {
		_, end := utf8.DecodeRuneInString(text)
		if text[0] == '[' {
			if end = strings.IndexByte(text, ']') + 1; end == 0 {
				return nil, message.New("board.open_bracket")
			}
		}
		tile, err := s.ParseTile(text[:end])
		if err != nil {
			return nil, err
		}
		tiles, text = append(tiles, tile), text[end:]
	}
	return tiles, nil
}

// ParseRack reads a rack as people type it: in either case, with "?", "*" or "_"
// for a blank, brackets around a tile of several letters, and any spaces or commas.
func (s *TileSet) ParseRack(text string) (Rack, error) {
	return s.ParseTiles(strings.Map(func(r rune) rune {
		switch {
		case r == '*' || r == '_':
			return '?'
		case r == ',' || unicode.IsSpace(r):
			return -1
		}
		return r
	}, s.Upper(text)))
}

// ParsePlay reads a play written as squares and their tiles, {"H8": "Q", "I8": "i"}.
func (s *TileSet) ParsePlay(tiles map[string]string) (Play, error) {
	var play Play
	for _, name := range slices.Sorted(maps.Keys(tiles)) {
		square, err := ParseSquare(name)
		if err != nil {
			return nil, err
		}
		tile, err := s.ParseTile(tiles[name])
		if err != nil {
			return nil, message.New("board.at_square", "square", square, "why", err)
		}
		play = append(play, Placement{square, tile})
	}
	return play.Sorted(), nil
}

// FormatPlay is the reverse of [TileSet.ParsePlay].
func (s *TileSet) FormatPlay(play Play) map[string]string {
	tiles := make(map[string]string, len(play))
	for _, p := range play {
		tiles[p.Square.String()] = s.Text(p.Tile)
	}
	return tiles
}

// Spellings returns every way to lay a word, given in capitals, with the set's
// letters: SING may be four tiles or S and ING. A strict set has one way, which
// takes the longest tile at each step. A word with a foreign letter has none.
func (s *TileSet) Spellings(word string) [][]Tile {
	var all [][]Tile
	var spell func(rest string, tiles []Tile)
	spell = func(rest string, tiles []Tile) {
		if rest == "" {
			all = append(all, slices.Clone(tiles))
			return
		}
		for n := min(len(rest), maxTileLetters*utf8.UTFMax); n > 0 && len(tiles) < Size; n-- {
			if t, ok := s.byText[rest[:n]]; ok && t != Blank {
				spell(rest[n:], append(tiles, t))
				if s.strict {
					return
				}
			}
		}
	}
	if word != "" {
		spell(word, make([]Tile, 0, Size))
	}
	return all
}
