package hints

import (
	"math"
	"math/bits"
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
	choices [1 << board.RackSize]part  // working space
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
	r.choose(s, worth)
}

// choose lists the parts, by deciding for each tile whether it is laid or kept.
// Once a tile is kept so are its later twins, which makes each part arise once.
func (r *rack) choose(s *Solver, worth func(board.Rack) float64) {
	all, count := &r.choices, 1
	all[0] = part{keeps: 1<<r.size - 1}
	// Going from the last tile to the first, and then reading backwards, puts the parts that lay early tiles first.
	for i := r.size - 1; i >= 0; i-- {
		tile := r.tiles[i]
		key, value, blanks := letterKeys[tile], s.values[tile.Letter()&63], 0
		if tile == board.Blank {
			key, blanks = 0, 1
		}
		for j := range count {
			from, to := &all[j&127], &all[count&127]
			to.key, to.blanks, to.keeps = from.key+key, from.blanks+blanks, from.keeps&^(1<<i)
			to.sum, to.highest = from.sum+value, max(from.highest, value)
			count++
		}
	}
	var twins uint8
	for i := 1; i < r.size; i++ {
		twins |= uint8(bit(r.tiles[i] == r.tiles[i-1])) << i
	}
	for j := count - 1; j >= 0; j-- {
		p := &all[j&127]
		if p.keeps<<1&twins&^p.keeps != 0 {
			continue
		}
		kept := 0
		if r.worths != nil {
			kept = int(r.worths[p.keeps&127])
		} else if worth != nil {
			kept = hundredths(worth(r.keep(p.keeps)))
		}
		n := (r.size - bits.OnesCount8(p.keeps)) & 7
		r.parts[n] = append(r.parts[n], *p)
		r.parts[n][len(r.parts[n])-1].kept = kept
		r.best[n], r.bestSum[n] = max(r.best[n], p.sum*perPoint+kept), max(r.bestSum[n], p.sum)
	}
}

// keep returns some of the tiles, in a slice that is reused.
func (r *rack) keep(chosen uint8) board.Rack {
	kept := r.keeping[:0]
	for ; chosen != 0; chosen &= chosen - 1 {
		kept = append(kept, r.tiles[bits.TrailingZeros8(chosen)])
	}
	return kept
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
