package strategy

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
)

// A Move is a play, an exchange or a pass, made from one particular rack. The zero Move is a pass.
type Move struct {
	packed hints.Move // an exchange has tiles and no squares
}

// Play returns the tiles to lay, in reading order, or nil for an exchange or a pass.
func (m Move) Play() board.Play { return m.packed.Play() }

// Exchange returns the tiles to put back, or nil for a play or a pass.
func (m Move) Exchange() board.Rack {
	if m.isPlay() || m.packed.Used == 0 {
		return nil
	}
	return slices.Clone(m.packed.Tiles[:m.size()])
}

// Score is what the move scores, without any leftover tiles.
func (m Move) Score() int { return int(m.packed.Score) }

func (m Move) isPlay() bool { return m.packed.Squares != 0 }

// size is the number of tiles that leave the rack.
func (m Move) size() int { return bits.OnesCount8(m.packed.Used) }

// A rack is sorted, and a value.
type rack struct {
	tiles [board.RackSize]board.Tile
	size  uint8
}

func rackOf(tiles []board.Tile) (r rack) {
	for _, tile := range tiles {
		r.add(tile.OnRack())
	}
	return r
}

func (r *rack) held() board.Rack { return r.tiles[:r.size] }

// all has a bit for each tile.
func (r *rack) all() uint8 { return 1<<r.size - 1 }

func (r *rack) add(tile board.Tile) {
	i := r.size
	for ; i > 0 && r.tiles[i-1] > tile; i-- {
		r.tiles[i] = r.tiles[i-1]
	}
	r.tiles[i] = tile
	r.size++
}

// only returns the tiles whose bits are set.
func (r *rack) only(chosen uint8) (part rack) {
	for rest := chosen & r.all(); rest != 0; rest &= rest - 1 {
		part.tiles[part.size] = r.tiles[bits.TrailingZeros8(rest)]
		part.size++
	}
	return part
}

// laterTwins has a bit for each tile that is the same as the one before it.
func (r *rack) laterTwins() (twins uint8) {
	for i := uint8(1); i < r.size; i++ {
		if r.tiles[i] == r.tiles[i-1] {
			twins |= 1 << i
		}
	}
	return twins
}

func (r *rack) key() uint64 {
	var packed uint64
	for _, tile := range r.tiles {
		packed = packed<<8 | uint64(tile)
	}
	return packed
}

func (r *rack) exchange(used uint8) Move {
	return Move{hints.Move{Tiles: r.only(used).tiles, Used: used}}
}

var errNotHeld = errors.New("the move uses a tile that is not on the rack")

// find has a bit for each of some tiles.
func (r *rack) find(tiles []board.Tile) (used uint8, err error) {
	for _, tile := range tiles {
		i := uint8(0)
		for i < r.size && (r.tiles[i] != tile.OnRack() || used>>i&1 != 0) {
			i++
		}
		if i == r.size {
			return 0, errNotHeld
		}
		used |= 1 << i
	}
	return used, nil
}

// play packs a play whose tiles lie in one line.
func (r *rack) play(play board.Play, score int) (Move, error) {
	used, err := r.find(play.Rack())
	if err != nil {
		return Move{}, err
	}
	play = play.Sorted()
	m := hints.Move{Used: used, Score: int32(score), Line: uint8(play[0].Square.Row())}
	if play[0].Square.Row() != play[len(play)-1].Square.Row() {
		m.Direction, m.Line = board.Down, uint8(play[0].Square.Column())
	}
	for i, laid := range play {
		m.Tiles[i] = laid.Tile
		m.Squares |= 1 << [2]int{laid.Square.Column(), laid.Square.Row()}[m.Direction]
	}
	return Move{m}, nil
}

// same reports whether two moves of one rack do the same. A single tile may be packed in either direction.
func (m Move) same(other Move) bool {
	if m.size() == 1 && m.isPlay() {
		return slices.Equal(m.Play(), other.Play())
	}
	return m == other
}

// mix is a hash of two numbers.
func mix(a, b uint64) uint64 {
	x := (a ^ b*0x9e3779b97f4a7c15) + 0x2545f4914f6cdd1d
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// hash is what a play adds to the hash of a board, as in Zobrist hashing.
func (m *Move) hash() (sum uint64) {
	for n, rest := 0, m.packed.Squares; rest != 0; n, rest = n+1, rest&(rest-1) {
		sum ^= tileHash(m.packed.Square(bits.TrailingZeros16(rest)), m.packed.Tiles[n])
	}
	return sum
}

func tileHash(square board.Square, tile board.Tile) uint64 { return mix(uint64(square), uint64(tile)) }
