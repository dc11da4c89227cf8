package board

import "slices"

// A Tile is a letter of a [TileSet], counted from 1. A blank that stands for a
// letter is that letter with the [Blank] bit set.
type Tile uint8

const (
	// Empty is no tile.
	Empty Tile = 0
	// Blank alone is a blank on a rack, or one on the board that has not been named.
	Blank Tile = 0x80
	// MaxLetters is the most letters that a tile set can have, so that any choice of them fits a 64-bit mask.
	MaxLetters = 63
)

// IsBlank reports whether the tile is a blank, named or not.
func (t Tile) IsBlank() bool { return t&Blank != 0 }

// Letter returns the letter that the tile shows or stands for, and Empty for an unnamed blank.
func (t Tile) Letter() Tile { return t &^ Blank }

// OnRack returns the tile as it is when picked up: a blank loses its letter.
func (t Tile) OnRack() Tile {
	if t.IsBlank() {
		return Blank
	}
	return t
}

// A Rack is some tiles off the board: a player's, a part of them, or all that are unseen.
type Rack []Tile

// Count returns how many of a tile the rack holds. Any blank counts as a blank.
func (r Rack) Count(tile Tile) int {
	n := 0
	for _, t := range r {
		if t.OnRack() == tile.OnRack() {
			n++
		}
	}
	return n
}

// Without returns what is left when tiles are taken from the rack, and those of
// the tiles that it did not hold. The rack itself is unchanged.
func (r Rack) Without(tiles []Tile) (left, missing Rack) {
	left = slices.Clone(r)
	for _, tile := range tiles {
		if i := slices.Index(left, tile.OnRack()); i >= 0 {
			left = slices.Delete(left, i, i+1)
		} else {
			missing = append(missing, tile.OnRack())
		}
	}
	return left, missing
}

// Sorted returns a copy in the set's order, blanks last.
func (r Rack) Sorted() Rack { return slices.Sorted(slices.Values(r)) }
