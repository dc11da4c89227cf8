package lexicon

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/scrabbletron/scrabbletron/board"
)

var errLength = errors.New("is not 2 to 15 tiles long")

// Letters that Unicode does not take apart, as sets without them write them.
var plainLetters = map[rune]string{'ß': "SS", 'ẞ': "SS", 'Œ': "OE", 'Æ': "AE", 'Ø': "O", 'Ł': "L", 'Đ': "D"}

// Spanish federations write these tiles as 1, 2 and 3.
var spanishCompounds = []string{"CH", "LL", "RR"}

// A speller gathers words as the tiles that lay them.
type speller struct {
	set     *board.TileSet
	entries []entry

	alphabet   string   // the text of every tile
	compounds  []string // the tiles of several letters
	latin      [256]*spelling
	others     map[rune]*spelling
	text       []byte
	errForeign error
}

// A spelling is what a character of a word list becomes.
type spelling struct {
	text  string
	tiles []board.Tile // nil if single tiles cannot lay the text
}

func newSpeller(set *board.TileSet, room int) *speller {
	s := &speller{
		set: set, entries: make([]entry, 0, room), others: map[rune]*spelling{},
		errForeign: fmt.Errorf("cannot be spelt with the %s tiles", set.Name()),
	}
	for t := range board.Tile(set.Letters()) {
		text := set.Text(t + 1)
		if s.alphabet += text; utf8.RuneCountInString(text) > 1 {
			s.compounds = append(s.compounds, text)
		}
	}
	return s
}

// spellAll makes a graph of those lines of a text that the set can spell.
func spellAll(set *board.TileSet, text string) *graph {
	s := newSpeller(set, strings.Count(text, "\n"))
	for line := range strings.Lines(text) {
		_ = s.add(strings.TrimSpace(line))
	}
	return newGraph(s.entries)
}

// add takes a word in composed form. Its error continues a sentence that begins with the word.
func (s *speller) add(word string) error {
	var room [2 * board.Size]board.Tile
	tiles, simple := room[:0], true
	s.text = s.text[:0]
	for _, r := range word {
		spelt := s.spelling(r)
		s.text, tiles = append(s.text, spelt.text...), append(tiles, spelt.tiles...)
		simple = simple && spelt.tiles != nil
	}
	if len(tiles) > len(room) {
		return errLength
	}
	ways := [][]board.Tile{tiles}
	if len(s.compounds) > 0 && slices.ContainsFunc(s.compounds, s.holds) {
		if ways = s.set.Spellings(string(s.text)); len(ways) == 0 && len(tiles) > board.Size {
			return errLength
		}
	} else if !simple {
		ways = nil
	}
	return s.addWays(ways)
}

func (s *speller) holds(compound string) bool { return bytes.Contains(s.text, []byte(compound)) }

func (s *speller) addWays(ways [][]board.Tile) error {
	if len(ways) == 0 {
		return s.errForeign
	}
	err := errLength
	for _, tiles := range ways {
		if len(tiles) >= 2 && len(tiles) <= board.Size {
			var e entry
			copy(e[:], tiles)
			s.entries, err = append(s.entries, e), nil
		}
	}
	return err
}

func (s *speller) spelling(r rune) *spelling {
	if r < rune(len(s.latin)) {
		if s.latin[r] == nil {
			s.latin[r] = s.learn(r)
		}
		return s.latin[r]
	}
	if s.others[r] == nil {
		s.others[r] = s.learn(r)
	}
	return s.others[r]
}

func (s *speller) learn(r rune) *spelling {
	upper := unicode.ToUpper(r)
	if strings.ContainsRune(s.alphabet, 'İ') {
		upper = unicode.TurkishCase.ToUpper(r)
	}
	spelt := &spelling{text: s.fold(upper)}
	if r >= '1' && r <= '3' && slices.Equal(s.compounds, spanishCompounds) {
		spelt.text = spanishCompounds[r-'1']
	}
	if ways := s.set.Spellings(spelt.text); len(ways) > 0 {
		spelt.tiles = ways[0]
	}
	return spelt
}

// fold drops a capital's accents, unless the set has a tile that bears them.
func (s *speller) fold(upper rune) string {
	if strings.ContainsRune(s.alphabet, upper) || !unicode.IsLetter(upper) {
		return string(upper)
	}
	if plain, ok := plainLetters[upper]; ok {
		return plain
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFKD.String(string(upper)))
}
