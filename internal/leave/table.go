package leave

import (
	"math"
	"math/bits"

	"github.com/scrabbletron/scrabbletron/board"
)

const (
	kinds = board.MaxLetters + 1
	// imbalance is the cost, in hundredths of a point, of a kept vowel too many for each surplus vowel to be drawn.
	imbalance = 150
)

// A Pool counts tiles by kind. The blank is kind 0.
type Pool [kinds]int32

// A Table values all the leaves of a rack at once, in hundredths of a point.
// It uses whole numbers, so that every machine gives the same result.
type Table struct {
	kinds  int
	nth    [kinds][maxCopies]int32
	pair   [kinds][kinds]int32 // on the diagonal, what a twin adds beyond the first copy
	shape  [shapes][shapes]int32
	vowel  [kinds]bool
	full   Pool
	total  int32
	vowels int32
}

// Table returns the weights in a form that is quick to use.
func (v *Values) Table() *Table {
	t := &Table{kinds: v.kinds, vowel: v.vowel, total: int32(v.set.Total())}
	weight := func(feature int) int32 { return int32(math.Round(100 * v.Weights[feature])) }
	for kind := range v.kinds {
		for n := range maxCopies {
			t.nth[kind][n] = weight(v.nth(kind, n))
		}
		for other := range kind {
			t.pair[kind][other], t.pair[other][kind] = weight(v.pair(kind, other)), weight(v.pair(kind, other))
		}
		t.pair[kind][kind] = t.nth[kind][1] - t.nth[kind][0]
		t.full[kind] = int32(v.set.Count(board.Tile(kind)))
		if t.vowel[kind] {
			t.vowels += t.full[kind]
		}
	}
	t.full[0] = int32(v.set.Count(board.Blank))
	for vowels := range shapes {
		for consonants := range shapes - vowels {
			t.shape[vowels][consonants] = weight(v.shape(vowels, consonants))
		}
	}
	t.shape[0][0] = 0
	return t
}

// Vowel reports whether a tile is a vowel, or a blank that stands for one.
func (t *Table) Vowel(tile board.Tile) bool { return t.vowel[tile.Letter()] }

// Fill values each leave of a sorted rack. Bit i of an index is the i-th tile, and of twins the last ones are kept.
func (t *Table) Fill(worths *[1 << board.RackSize]int32, rack board.Rack) {
	var vowels, consonants, distinct uint
	var copies [board.RackSize]int
	for i := len(rack) - 2; i >= 0; i-- {
		if rack[i] == rack[i+1] {
			copies[i] = min(copies[i+1]+1, maxCopies-1)
		}
	}
	worths[0] = 0
	var adds [1 << (board.RackSize - 1)]int32 // what the next tile adds to each leave of those before it
	for i, tile := range rack {
		kind := tile.Letter() & 63
		adds[0] = t.nth[kind][copies[i]]
		for j := range i {
			var pair int32
			if copies[i] == 0 && distinct>>j&1 != 0 {
				pair = t.pair[kind][rack[j].Letter()&63]
			}
			for kept := range 1 << j {
				adds[(1<<j|kept)&63] = adds[kept&63] + pair
			}
		}
		for kept := range 1 << i {
			worths[(1<<i|kept)&127] = worths[kept&127] + adds[kept&63]
		}
		if copies[i] == 0 {
			distinct |= 1 << i
		}
		if t.vowel[kind] {
			vowels |= 1 << i
		} else if kind != 0 {
			consonants |= 1 << i
		}
	}
	for kept := range uint(1) << len(rack) {
		worths[kept&127] += t.shape[bits.OnesCount(kept&vowels)&7][bits.OnesCount(kept&consonants)&7]
	}
}

// Adjust corrects filled worths for the tiles that may be drawn, of which the bag
// can give at most some. The weights hold for a pool like the whole set. A drawn
// tile brings its own worth, and how well it goes with each tile kept.
func (t *Table) Adjust(worths *[1 << board.RackSize]int32, rack board.Rack, unseen *Pool, most int) {
	const one = 1 << 10
	var size int32
	for _, n := range unseen[:t.kinds] {
		size += n
	}
	if size == 0 {
		return
	}
	// surplus is how much likelier each kind is than it would be from the whole set less this rack.
	usual, usualSize := t.full, max(t.total-int32(len(rack)), 1)
	for _, tile := range rack {
		usual[tile.Letter()&63]--
	}
	var surplus Pool
	var own, vowels int32
	perUnseen, perUsual := one*one/size, one*one/usualSize
	for kind := range t.kinds {
		surplus[kind] = (unseen[kind]*perUnseen - usual[kind]*perUsual) / one
		own += surplus[kind] * t.nth[kind][0]
		if t.vowel[kind] {
			vowels += surplus[kind]
		}
	}
	var each [1 << board.RackSize]int32 // what one drawn tile adds to a leave
	each[0] = own / 2                   // a tile that is left in the bag may still come later
	for i, tile := range rack {
		kind := tile.Letter() & 63
		var with int32
		for other, more := range surplus[:t.kinds] {
			with += more * t.pair[kind][other&63]
		}
		if t.vowel[kind] {
			with -= imbalance * vowels * (t.total - t.vowels) / t.total
		} else if kind != 0 {
			with += imbalance * vowels * t.vowels / t.total
		}
		for kept := range 1 << i {
			each[(1<<i|kept)&127] = each[kept&127] + with
		}
	}
	for kept := range uint(1) << len(rack) {
		worths[kept&127] += each[kept&127] * int32(min(len(rack)-bits.OnesCount(kept), most)) / one
	}
}

// Alone is what a tile is worth when nothing else is kept.
func (t *Table) Alone(tile board.Tile) int32 { return t.nth[tile.Letter()][0] }
