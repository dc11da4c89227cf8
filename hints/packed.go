package hints

import (
	"encoding/binary"
	"math/bits"

	"github.com/scrabbletron/scrabbletron/board"
)

// A letterSet has bit n set for tile n.
type letterSet = uint64

// A packedWord is a word's tiles, padded with zeros, in a form that can be compared eight at a time.
type packedWord [board.Size + 1]byte

func (w *packedWord) halves() (low, high uint64) {
	return binary.LittleEndian.Uint64(w[:8]), binary.LittleEndian.Uint64(w[8:])
}

func (w *packedWord) setHalves(low, high uint64) {
	binary.LittleEndian.PutUint64(w[:8], low)
	binary.LittleEndian.PutUint64(w[8:], high)
}

// firstBytes[n] masks the first n tiles of a packedWord.
var firstBytes = func() (masks [board.Size + 1][2]uint64) {
	for n := range masks {
		masks[n] = [2]uint64{1<<(8*min(n, 8)) - 1, 1<<(8*max(n-8, 0)) - 1}
	}
	return masks
}()

func (w *packedWord) length() int {
	low, high := w.halves()
	return (bits.Len64(low)+7)/8 + (bits.Len64(high)+7)/8
}

// placesOf has bit i set if the word's i-th tile is the letter. The word holds no blanks.
func (w *packedWord) placesOf(letter byte) uint16 {
	const (
		ones   = 0x0101010101010101
		gather = 0x0102040810204080 // moves the low bit of each byte to the top byte
	)
	equal := func(half uint64) uint16 {
		differs := ((half ^ uint64(letter)*ones) + 0x7f*ones) >> 7
		return uint16((^differs & ones) * gather >> 56)
	}
	low, high := w.halves()
	return equal(low) | equal(high)<<8
}

// bit compiles to no branch.
func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

// A squeezed word has six bits for each letter.
func squeezedSize(length int) int { return (6*length + 7) / 8 }

func squeeze(to []byte, word []board.Tile) {
	var halves [2]uint64
	for i, letter := range word {
		halves[i/8] |= uint64(letter) << (i % 8 * 6)
	}
	var room packedWord
	room.setHalves(halves[0]|halves[1]<<48, halves[1]>>16)
	copy(to, room[:])
}

// unsqueeze reads from at least 14 bytes.
func (w *packedWord) unsqueeze(from []byte, length int) {
	widen := func(x uint64) uint64 {
		x = x&0x0000_0000_00ff_ffff | x<<8&0x00ff_ffff_0000_0000
		x = x&0x0000_0fff_0000_0fff | x<<4&0x0fff_0000_0fff_0000
		return x&0x003f_003f_003f_003f | x<<2&0x3f00_3f00_3f00_3f00
	}
	low, high := widen(binary.LittleEndian.Uint64(from)), widen(binary.LittleEndian.Uint64(from[6:]))
	w.setHalves(low&firstBytes[length][0], high&firstBytes[length][1])
}
