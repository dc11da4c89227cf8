package hints

import (
	"math/bits"

	"github.com/scrabbletron/scrabbletron/board"
)

const (
	maxRun      = 4
	maxRunCells = 1 << 19
	anyLength   = ^uint16(0)
)

// A run is up to maxRun letters in a row, a byte each, with the last one lowest.
type run uint32

func (r run) then(tile board.Tile) run { return r<<8 | run(tile.Letter()) }

func (r run) length() int { return (bits.Len32(uint32(r)) + 7) / 8 }

// A runTable tells, for two or more letters at a place in a word, which lengths
// that word may have. It rules out most slots that pass through a word on the
// board before any anagram is looked up. Runs that share a cell only allow too much.
type runTable []uint16

func (t runTable) cell(r run, end int) *uint16 {
	return &t[spread((uint64(r)<<4|uint64(end))*0x9e3779b97f4a7c15, len(t))]
}

// lengths has bit n set if a word of n tiles may have the run's last letter as its end-th.
func (t runTable) lengths(r run, end int) uint16 { return *t.cell(r, end) }

func (t runTable) add(word []board.Tile) {
	var last run
	for end, tile := range word {
		last = last.then(tile)
		for n := 2; n <= min(end+1, maxRun); n++ {
			*t.cell(last&(^run(0)>>(8*(maxRun-n))), end) |= 1 << len(word)
		}
	}
}
