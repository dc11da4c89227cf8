package board

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxTileLetters = 4
	maxTileValue   = 99
	maxTiles       = 2 * Squares
)

// A Letter is one kind of tile in a set.
type Letter struct {
	Text  string // one letter or several; "?" for the blank
	Count int
	Value int
}

// A TileSet is the tiles in the box. It does not change, and is safe to share.
type TileSet struct {
	name    string
	letters []Letter // by Tile; the blank is at 0
	byText  map[string]Tile
	strict  bool
	turkish bool // I and İ are two letters, whose small forms are ı and i
}

// NewTileSet makes a set of the given letters, numbered in their order.
func NewTileSet(name string, letters []Letter) (*TileSet, error) {
	set := emptySet(name)
	for _, letter := range letters {
		if err := set.add(letter); err != nil {
			return nil, err
		}
	}
	if set.Letters() == 0 {
		return nil, errNoLetters
	}
	return set, nil
}

var errNoLetters = errors.New("the tile set has no letters")

func emptySet(name string) *TileSet {
	return &TileSet{name: name, letters: []Letter{{Text: "?"}}, byText: map[string]Tile{}}
}

func (s *TileSet) add(letter Letter) error {
	s.turkish = s.turkish || strings.ContainsAny(letter.Text, "İı")
	letter.Text = s.Upper(letter.Text)
	_, twice := s.byText[letter.Text]
	switch {
	case twice:
		return fmt.Errorf("%s is listed twice", letter.Text)
	case letter.Count < 0 || letter.Count > maxTiles-s.Total():
		return fmt.Errorf("%d cannot be the count of %s: a set has up to %d tiles", letter.Count, letter.Text, maxTiles)
	case letter.Value < 0 || letter.Value > maxTileValue:
		return fmt.Errorf("%d cannot be the value of %s: values run from 0 to %d", letter.Value, letter.Text, maxTileValue)
	case letter.Text == "?" && letter.Value != 0:
		return errors.New("a blank is worth 0: the columns are letter, count, value")
	case letter.Text == "?":
		s.letters[0], s.byText["?"] = letter, Blank
		return nil
	case !isTileText(letter.Text):
		return fmt.Errorf("%q cannot be a tile: a tile has 1 to %d letters of an alphabet with capitals", letter.Text, maxTileLetters)
	case s.Letters() == MaxLetters:
		return fmt.Errorf("a set has at most %d different letters", MaxLetters)
	}
	s.byText[letter.Text] = Tile(len(s.letters))
	s.letters = append(s.letters, letter)
	return nil
}

// isTileText wants letters with two cases, because lower case is how a blank is written.
func isTileText(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first) && strings.ToLower(text) != text && utf8.RuneCountInString(text) <= maxTileLetters &&
		!strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '·' })
}

// Name is a built-in name such as "english", or the name of the set's file.
func (s *TileSet) Name() string { return s.name }

// Letters returns the number of different letters. They are the tiles 1 to Letters().
func (s *TileSet) Letters() int { return len(s.letters) - 1 }

// Has reports whether a tile belongs to the set.
func (s *TileSet) Has(t Tile) bool { return t != Empty && int(t.Letter()) < len(s.letters) }

// Count returns how many of a tile are in the box. Any blank counts as a blank.
func (s *TileSet) Count(t Tile) int { return s.letter(t).Count }

// Value returns a tile's points.
func (s *TileSet) Value(t Tile) int { return s.letter(t).Value }

func (s *TileSet) letter(t Tile) Letter {
	if !s.Has(t) {
		return Letter{}
	}
	return s.letters[t.OnRack().Letter()]
}

// Sum returns the points on some tiles.
func (s *TileSet) Sum(tiles []Tile) int {
	sum := 0
	for _, t := range tiles {
		sum += s.Value(t)
	}
	return sum
}

// Total returns the number of tiles in the box.
func (s *TileSet) Total() int {
	total := 0
	for _, letter := range s.letters {
		total += letter.Count
	}
	return total
}

// Unseen returns the tiles that are not on a board, in the set's order, blanks last.
func (s *TileSet) Unseen(b *Board) Rack {
	var laid [256]int
	for _, t := range b {
		laid[t.OnRack()]++
	}
	unseen := make(Rack, 0, s.Total())
	add := func(t Tile) {
		for range s.Count(t) - laid[t] {
			unseen = append(unseen, t)
		}
	}
	for t := range Tile(s.Letters()) {
		add(t + 1)
	}
	add(Blank)
	return unseen
}

// Equal reports whether two sets number, count and value their tiles alike, whatever their names.
func (s *TileSet) Equal(other *TileSet) bool {
	return s.strict == other.strict && slices.Equal(s.letters, other.letters)
}
