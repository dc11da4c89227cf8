// Package hints finds every play that a rack can make, and ranks them by score
// or by score plus the worth of the tiles kept.
//
// A play is a distinct set of squares, letters and blanks: a single tile counts
// once, and each use of a blank is a play of its own. On an empty board only
// plays across are listed, unless the layout differs when rows and columns swap.
//
// The search works from anchors and cross-checks. It lists each slot, a stretch
// of a row or column that covers an anchor and could hold a word, with a ceiling
// on what it can earn. Then, best slot first, it looks up the anagrams of the
// slot's tiles with each part of the rack, until no slot can beat the plays in
// hand. The pruning is exact, and ties fall the same way every time: the top N
// are the first N of all plays, on any number of threads.
package hints

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/leave"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// ErrNoWords is returned by [New] for a nil lexicon, under which any tiles make a word.
var ErrNoWords = errors.New("hints need a word list")

// A Position is what the player on turn may know. It has no place for another
// player's rack or the order of the bag, so no hint can give them away.
type Position struct {
	// Board may hold words that are not in the list. No play touches an unnamed blank.
	Board *board.Board
	// Layout is the standard one if nil.
	Layout *board.Layout
	// Rack holds up to seven tiles, whatever the set's counts.
	Rack board.Rack
	// Players is 2 if left at 0. It tells when the bag is empty.
	Players int
}

// Options choose the plays and their order. The zero value lists every play, highest score first.
type Options struct {
	// Top is the most plays wanted; 0 is all of them.
	Top int
	// Strategic ranks by score plus [Solver.Worth] of the tiles kept.
	Strategic bool
	// Level applies to every word that a play makes.
	Level lexicon.Level
	// Polite leaves out plays that make an offensive word.
	Polite bool
	// Extra words count as part of the list, at every level.
	Extra [][]board.Tile
	// Threads is how many goroutines share the search. At 0, a search is shared
	// only if it is long enough to gain by it.
	Threads int
}

// A Solver finds plays from one word list. It is safe for concurrent use.
type Solver struct {
	words    *lexicon.Lexicon
	set      *board.TileSet
	values   [board.MaxLetters + 1]int
	alphabet letterSet
	pairs    *pairHooks
	anagrams *anagrams
	leave    func(kept board.Rack) float64
	searches *sync.Pool
}

var standardLayout = sync.OnceValue(board.Standard)

// New builds the search tables for a word list. For the built-in list that takes
// a fifth of a second on a PC, and 13 MB, so keep the Solver.
func New(words *lexicon.Lexicon) (*Solver, error) {
	if words == nil {
		return nil, ErrNoWords
	}
	set := words.Tiles()
	s := &Solver{
		words:    words,
		set:      set,
		pairs:    newPairHooks(words),
		anagrams: newAnagrams(words.Words(lexicon.All)),
		leave:    leave.For(set).Worth,
		searches: &sync.Pool{New: func() any { return new(search) }},
	}
	for tile := board.Tile(1); int(tile) <= set.Letters(); tile++ {
		s.values[tile] = set.Value(tile)
		s.alphabet |= 1 << tile
	}
	return s, nil
}

// Lexicon returns the list that the solver was made from.
func (s *Solver) Lexicon() *lexicon.Lexicon { return s.words }

// WithLeaves returns a solver that shares these tables, and takes the worth of
// kept tiles from a function while the bag holds any. The tiles come sorted, in
// a slice that is reused.
func (s *Solver) WithLeaves(worth func(kept board.Rack) float64) *Solver {
	other := *s
	other.leave = worth
	return &other
}

// Find returns the plays that the options ask for, best first. It fails if the
// position is malformed, and with the context's error once that is done.
func (s *Solver) Find(ctx context.Context, position Position, options Options) ([]Hint, error) {
	if err := errors.Join(ctx.Err(), s.check(position)); err != nil {
		return nil, err
	}
	if position.Layout == nil {
		position.Layout = standardLayout()
	}
	search := s.searches.Get().(*search)
	defer s.searches.Put(search)
	search.prepare(s, position, options)
	return search.run(ctx)
}

func (s *Solver) check(p Position) error {
	if p.Board == nil {
		return errors.New("the position has no board")
	}
	if len(p.Rack) > board.RackSize {
		return fmt.Errorf("the rack has %d tiles, and a rack holds %d", len(p.Rack), board.RackSize)
	}
	for _, tile := range p.Rack {
		if !s.set.Has(tile) {
			return fmt.Errorf("the rack holds a tile that is not in the %s set", s.set.Name())
		}
	}
	letters := s.set.Letters()
	for square, tile := range p.Board {
		if int(tile.Letter()) > letters {
			return fmt.Errorf("the tile at %v is not in the %s set", board.Square(square), s.set.Name())
		}
	}
	return nil
}
