package hints

import (
	"math"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// A part is a choice of tiles to lay.
type part struct {
	key     key // of the tiles that are not blanks
	blanks  int
	sum     int // of the tiles' values
	highest int
	kept    int   // what the other tiles are worth
	keeps   uint8 // which they are: bit i is the i-th tile of the sorted rack
}

// A rack is the player's tiles, as every part that could be laid.
type rack struct {
	worths  *Worths // if not nil, it values the tiles kept
	size    int
	blanks  int
	letters letterSet // that its tiles can be
	tiles   [board.RackSize]board.Tile
	keeping [board.RackSize]board.Tile
	parts   [board.RackSize + 1][]part // by their number of tiles
	// For each number of tiles, the most that a part is worth on plain squares
	// with the tiles kept, and the highest sum of values.
	best, bestSum [board.RackSize + 1]int
}

func (r *rack) prepare(s *Solver, tiles board.Rack, worth func(kept board.Rack) float64) {
	r.size, r.blanks, r.letters = len(tiles), 0, 0
	for i, tile := range tiles {
		if r.tiles[i] = tile.OnRack(); tile.IsBlank() {
			r.blanks++
			r.letters = s.alphabet
		} else {
			r.letters |= 1 << tile
		}
	}
	slices.Sort(r.tiles[:r.size])
	for n := range r.parts {
		r.parts[n], r.best[n], r.bestSum[n] = r.parts[n][:0], math.MinInt32, 0
	}
	r.choose(s, 0, 0, part{}, worth)
}

// choose decides for each tile from the i-th on whether it is laid or kept. Once
// a tile is kept so are its twins, which makes each part arise once.
func (r *rack) choose(s *Solver, i, kept int, p part, worth func(board.Rack) float64) {
	if i == r.size {
		if r.worths != nil {
			p.kept = int(r.worths[p.keeps&127])
		} else if worth != nil {
			p.kept = hundredths(worth(r.keeping[:kept]))
		}
		n := r.size - kept
		r.parts[n] = append(r.parts[n], p)
		r.best[n], r.bestSum[n] = max(r.best[n], p.sum*perPoint+p.kept), max(r.bestSum[n], p.sum)
		return
	}
	tile := r.tiles[i]
	if kept == 0 || r.keeping[kept-1] != tile {
		r.choose(s, i+1, kept, p.with(tile, s.values[tile.Letter()]), worth)
	}
	r.keeping[kept] = tile
	p.keeps |= 1 << i
	r.choose(s, i+1, kept+1, p, worth)
}

func (p part) with(tile board.Tile, value int) part {
	if tile == board.Blank {
		p.blanks++
		return p
	}
	p.key += letterKeys[tile]
	p.sum += value
	p.highest = max(p.highest, value)
	return p
}

// highestAmong returns the highest value of a tile that is one of some letters.
func (r *rack) highestAmong(s *Solver, letters letterSet) (highest int) {
	for _, tile := range r.tiles[:r.size-r.blanks] {
		highest = max(highest, s.values[tile&63]*int(letters>>(tile&63)&1))
	}
	return highest
}

func hundredths(points float64) int {
	const limit = 1e6 // keeps a value inside 32 bits
	return int(math.Round(max(-limit, min(limit, points)) * perPoint))
}
