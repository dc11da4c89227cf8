package lexicon

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"runtime/debug"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// A graph is a minimal acyclic automaton in one flat array. A node is two cells
// of mask, then the offset of each child in the order of their letters. Bit n of
// the mask is set if letter n may follow, and bit 0 if a word ends here.
type graph struct {
	cells []uint32
	root  uint32
	words int
}

const (
	endsWord = 1
	// deadEnd is the node that nothing follows and where no word ends.
	deadEnd = 0
)

func (g *graph) mask(node uint32) uint64 {
	return uint64(g.cells[node]) | uint64(g.cells[node+1])<<32
}

func (g *graph) child(node uint32, letter board.Tile) uint32 {
	letters, bit := g.mask(node)&^endsWord, uint64(1)<<letter
	if letters&bit == 0 {
		return deadEnd
	}
	return g.cells[node+2+uint32(bits.OnesCount64(letters&(bit-1)))]
}

func (g *graph) follow(node uint32, tiles []board.Tile) uint32 {
	for _, tile := range tiles {
		if node = g.child(node, tile.Letter()); node == deadEnd {
			break
		}
	}
	return node
}

func (g *graph) has(word []board.Tile) bool { return g.cells[g.follow(g.root, word)]&endsWord != 0 }

func (g *graph) hooks(before, after []board.Tile, among uint64) (hooks uint64) {
	node := g.follow(g.root, before)
	for rest := g.mask(node) & among &^ endsWord; rest != 0; rest &= rest - 1 {
		letter := bits.TrailingZeros64(rest)
		hooks |= uint64(g.cells[g.follow(g.child(node, board.Tile(letter)), after)]&endsWord) << letter
	}
	return hooks
}

// each yields the words below a node in order, reusing one slice.
func (g *graph) each(node uint32, word []board.Tile, yield func([]board.Tile) bool) bool {
	mask := g.mask(node)
	if mask&endsWord != 0 && !yield(word) {
		return false
	}
	children := g.cells[node+2:]
	for rest := mask &^ endsWord; rest != 0; rest, children = rest&(rest-1), children[1:] {
		if !g.each(children[0], append(word, board.Tile(bits.TrailingZeros64(rest))), yield) {
			return false
		}
	}
	return true
}

// An entry is a word padded with Empty, so that a list of them holds no pointers.
type entry [board.Size + 1]board.Tile

func compareEntries(a, b entry) int {
	half := func(e *entry, at int) uint64 {
		return binary.BigEndian.Uint64([]byte{
			byte(e[at]), byte(e[at+1]), byte(e[at+2]), byte(e[at+3]), byte(e[at+4]), byte(e[at+5]), byte(e[at+6]), byte(e[at+7]),
		})
	}
	if x, y := half(&a, 0), half(&b, 0); x != y {
		return cmp.Compare(x, y)
	}
	return cmp.Compare(half(&a, 8), half(&b, 8))
}

// maxCells bounds the memory that a file's graph takes. The longest real lists need a quarter of it.
const maxCells = 5_000_000

const manyWords = 500_000

var errIrregular = errors.New("its words have too little in common to fit in memory: is this a language's word list?")

// newGraph sorts the words in place.
func newGraph(words []entry) *graph {
	g, _ := newGraphWithin(words, math.MaxInt)
	return g
}

// newGraphWithin gives up on a graph of more cells than a limit.
func newGraphWithin(words []entry, limit int) (*graph, error) {
	slices.SortFunc(words, compareEntries)
	words = slices.Compact(words)
	b := graphBuilder{cells: []uint32{0, 0}, seen: make([]uint32, 1<<8), limit: limit}
	root := uint32(deadEnd)
	if len(words) > 0 {
		root = b.add(words, 0)
	}
	if len(b.cells) > limit {
		return nil, errIrregular
	}
	g := &graph{cells: slices.Clone(b.cells), root: root, words: len(words)}
	if g.words > manyWords {
		debug.FreeOSMemory() // or the entries, now many times the graph's size, stay beside what is built next
	}
	return g, nil
}

// A graphBuilder stores each distinct node once, which makes the graph minimal.
type graphBuilder struct {
	cells []uint32
	seen  []uint32 // an open-addressed set of nodes
	nodes int
	limit int
}

// add returns the node for sorted words that share their first depth letters.
func (b *graphBuilder) add(words []entry, depth int) uint32 {
	if len(b.cells) > b.limit {
		return deadEnd
	}
	var room [2 + board.MaxLetters]uint32
	node, mask := room[:2], uint64(0)
	for len(words) > 0 {
		letter, n := words[0][depth], 1
		for n < len(words) && words[n][depth] == letter {
			n++
		}
		mask |= 1 << letter
		if letter != board.Empty {
			node = append(node, b.add(words[:n], depth+1))
		}
		words = words[n:]
	}
	node[0], node[1] = uint32(mask), uint32(mask>>32)
	return b.intern(node)
}

func (b *graphBuilder) intern(node []uint32) uint32 {
	if 2*b.nodes > len(b.seen) {
		old := b.seen
		b.seen = make([]uint32, 2*len(old))
		for _, at := range old {
			if at != deadEnd {
				*b.place(b.node(at)) = at
			}
		}
	}
	place := b.place(node)
	if *place == deadEnd {
		*place = uint32(len(b.cells))
		b.cells = append(b.cells, node...)
		b.nodes++
	}
	return *place
}

func (b *graphBuilder) node(at uint32) []uint32 {
	return b.cells[at:][:2+bits.OnesCount32(b.cells[at]&^endsWord)+bits.OnesCount32(b.cells[at+1])]
}

// place returns where a node is, or belongs, in the set.
func (b *graphBuilder) place(node []uint32) *uint32 {
	var hash uint64
	for _, cell := range node {
		hash = (hash ^ uint64(cell)) * 0x9e3779b97f4a7c15
	}
	for i := int(hash >> 33); ; i++ {
		place := &b.seen[i&(len(b.seen)-1)]
		if *place == deadEnd || slices.Equal(b.node(*place), node) {
			return place
		}
	}
}
