package analysis

import (
	"math/rand/v2"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// dealWalks is how many walks of the chain a draw is chosen from.
const dealWalks = 400

// A Dealer names the draws of the friendly deal. It is safe to share.
//
// Think of the tiles kept, a random draw and one open letter of the board, laid
// in a row in a random order. The dealer picks a draw in proportion to how much
// likelier that row is under a Markov chain of everyday words than as loose
// letters. No letter is favoured for itself, so the awkward ones are dealt along
// the way, with what suits them, and do not pile up for the end.
type Dealer struct {
	chain letterChain // nil with no word list
}

// NewDealer trains on a list's everyday words, or on all of them if it has no
// levels. With a nil list the draws are simply random.
func NewDealer(words *lexicon.Lexicon) *Dealer {
	if words == nil {
		return &Dealer{}
	}
	return &Dealer{chain: newLetterChain(words)}
}

// Draw returns the tiles to take from the bag, sorted: enough to fill the rack,
// or all that remain. It depends on nothing but its arguments, whose order does
// not matter, so one seed serves a whole game, and an undo or a restart names the same draw again.
func (d *Dealer) Draw(seed uint64, b *board.Board, kept, bag board.Rack) board.Rack {
	kept, bag = kept.Sorted(), bag.Sorted()
	random := rand.New(rand.NewPCG(seed, fingerprint(b[:], kept, bag)))
	random.Shuffle(len(bag), func(i, j int) { bag[i], bag[j] = bag[j], bag[i] })
	byChance := bag[:min(max(board.RackSize-len(kept), 0), len(bag))]
	if d.chain == nil || len(byChance) == len(bag) {
		return byChance.Sorted()
	}
	// Blanks suit any rack, so they come as often as chance brings them.
	blanks := slices.Repeat(board.Rack{board.Blank}, byChance.Count(board.Blank))
	sources := [...]source{
		fromBag:   newSource(bag, len(byChance)-len(blanks)),
		fromRack:  newSource(kept, len(kept)),
		fromBoard: newSource(openLetters(b), 1),
	}
	var chosen board.Rack
	total := 0.0
	for range dealWalks {
		drawn, weight := d.walk(random, sources)
		if total += weight; random.Float64()*total <= weight {
			chosen = drawn
		}
	}
	return append(chosen, blanks...).Sorted()
}

func fingerprint(parts ...[]board.Tile) (hash uint64) {
	for _, tiles := range parts {
		for _, tile := range tiles {
			hash = (hash + uint64(tile) + 1) * 0x9e3779b97f4a7c15
		}
		hash ^= hash >> 32
	}
	return hash
}

// openLetters returns the tiles that a word could pass through.
func openLetters(b *board.Board) (open board.Rack) {
	for square := range board.Square(board.Squares) {
		if b[square] != board.Empty && (len(b.WordAt(square, board.Across).Tiles) == 1 || len(b.WordAt(square, board.Down).Tiles) == 1) {
			open = append(open, b[square].Letter())
		}
	}
	return open
}

// Where a walk's letters come from.
const (
	fromBag = iota
	fromRack
	fromBoard
	letterSources
)

// A source is some letters, of which a walk must take a number.
type source struct {
	counts      [board.MaxLetters + 1]uint16
	total, owed int
}

func newSource(tiles board.Rack, owed int) (s source) {
	for _, tile := range tiles {
		if tile != board.Empty && !tile.IsBlank() {
			s.counts[tile]++
			s.total++
		}
	}
	s.owed = min(owed, s.total)
	return s
}

// walk lays one row, a letter at a time, and returns the letters that it took
// from the bag. The weight corrects for choosing each letter without looking ahead.
func (d *Dealer) walk(random *rand.Rand, sources [letterSources]source) (drawn board.Rack, weight float64) {
	h, weight := wordStart, 1.0
	for range sources[fromBag].owed + sources[fromRack].owed + sources[fromBoard].owed {
		from, letter, total := step(random, d.chain.after(h), &sources)
		s := &sources[from]
		s.counts[letter]--
		s.total, s.owed = s.total-1, s.owed-1
		if from == fromBag {
			drawn = append(drawn, letter)
		}
		h, weight = h.then(letter), weight*total
	}
	return drawn, weight * float64(d.chain.after(h)[board.Empty])
}

// step picks the next letter and its source, and returns the sum of the odds that it picked among.
func step(random *rand.Rand, lift []float32, sources *[letterSources]source) (from int, letter board.Tile, total float64) {
	var room [letterSources * (board.MaxLetters + 1)]float64
	running := room[:0]
	for i := range sources {
		s := &sources[i]
		share := float64(s.owed) / float64(max(s.total, 1))
		for l, times := range lift {
			total += share * float64(s.counts[l]) * float64(times)
			running = append(running, total)
		}
	}
	// The first running total to reach a point in (0, total] belongs to a letter that is there.
	i, _ := slices.BinarySearch(running, (1-random.Float64())*total)
	return i / len(lift), board.Tile(i % len(lift)), total
}
