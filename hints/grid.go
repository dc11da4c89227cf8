package hints

import (
	"context"
	"math"
	"math/bits"

	"github.com/scrabbletron/scrabbletron/board"
)

// A Grid is a board whose anchors and cross-checks are kept up as moves are laid
// and lifted, so that a search costs less than [Solver.Find]. It checks no move,
// and is not safe for concurrent use. Its racks are sorted, and hold tiles of the set.
type Grid struct {
	search search
	worker worker
	layout *board.Layout
	among  letterSet // the letters that cross-checks are made for
	count  int       // of the tiles on the board

	// Cross-checks are made again only when a search needs them.
	dirty [2]uint16             // the lines that have a stale square
	stale [2][board.Size]uint16 // the squares whose tile or cross-word has changed
	keys  [2][board.Size]uint64

	checks [1 << 11]check

	listing [board.RackSize]board.Tile // the rack that AppendLine last prepared, if no other search has since
}

// NewGrid returns a grid for a position's board and layout. If the position has
// a rack, it may be of any size, and later racks must hold no other kinds of tile.
// Of the options, Level, Polite and Extra apply.
func (s *Solver) NewGrid(position Position, options Options) (*Grid, error) {
	if err := s.check(Position{Board: position.Board}); err != nil {
		return nil, err
	}
	if position.Layout == nil {
		position.Layout = standardLayout()
	}
	g := &Grid{layout: position.Layout, among: s.alphabet, count: position.Board.Count()}
	if len(position.Rack) > 0 && position.Rack.Count(board.Blank) == 0 {
		g.among = 0
		for _, tile := range position.Rack {
			g.among |= 1 << tile
		}
	}
	g.search.useWords(s, options)
	g.search.workers = []*worker{&g.worker}
	g.search.readBoard(position)
	for d := range g.stale {
		g.dirty[d] = wholeLine
		for i := range g.stale[d] {
			g.stale[d][i] = wholeLine
		}
	}
	return g, nil
}

// Filled has bit i set if there is a tile on the i-th square of a row or column.
func (g *Grid) Filled(d board.Direction, line int) uint16 { return g.search.lines[d][line].filled }

// Lay puts a move's tiles on the board.
func (g *Grid) Lay(m *Move) {
	g.change(m, &m.Tiles)
	g.count += bits.OnesCount16(m.Squares)
}

// Lift takes a move's tiles off the board.
func (g *Grid) Lift(m *Move) {
	g.change(m, &[board.RackSize]board.Tile{})
	g.count -= bits.OnesCount16(m.Squares)
}

func (g *Grid) change(m *Move, tiles *[board.RackSize]board.Tile) {
	if m.Squares == 0 {
		return
	}
	along := &g.search.lines[m.Direction][m.Line]
	along.filled ^= m.Squares
	for n, rest := 0, m.Squares; rest != 0; n, rest = n+1, rest&(rest-1) {
		at := bits.TrailingZeros16(rest)
		crossing := &g.search.lines[m.Direction^1][at]
		along.tiles[at], crossing.tiles[m.Line] = byte(tiles[n]), byte(tiles[n])
		crossing.filled ^= 1 << m.Line
		g.touch(along, at)
		g.touch(crossing, int(m.Line))
	}
}

// touch marks a square as stale, and the first empty one on each side of it, whose cross-word it is part of.
func (g *Grid) touch(l *line, at int) {
	g.stale[l.direction][l.index] |= 1 << at
	g.dirty[l.direction] |= 1 << l.index
	before := at - 1 - bits.LeadingZeros16(^(l.filled << (16 - at)))
	after := at + 1 + bits.TrailingZeros16(^(l.filled >> (at + 1)))
	for _, end := range [2]int{before, after} {
		if end >= 0 && end < board.Size {
			g.stale[l.direction^1][end] |= 1 << l.index
			g.dirty[l.direction^1] |= 1 << end
		}
	}
}

func (g *Grid) refresh() {
	if g.dirty[0]|g.dirty[1] == 0 {
		return
	}
	for d := range g.dirty {
		for rest := g.dirty[d]; rest != 0; rest &= rest - 1 {
			g.refreshLine(&g.search.lines[d][bits.TrailingZeros16(rest)])
		}
		g.dirty[d] = 0
	}
	if g.count == 0 {
		g.search.anchorStart(g.layout)
	}
}

func (g *Grid) refreshLine(l *line) {
	s, stale := &g.search, g.stale[l.direction][l.index]
	l.findAnchors(&s.lines[l.direction])
	for rest := stale; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros16(rest)
		sq := &l.squares[i]
		if tile := board.Tile(l.tiles[i]); tile != board.Empty {
			*sq = square{key: letterKeys[tile.Letter()], value: s.valueOf(tile), wordTimes: 1}
			continue
		}
		premium := g.layout.Premiums[l.square(i)]
		*sq = square{wordTimes: wordTimes[premium], letterTimes: letterTimes[premium]}
		if l.crossed>>i&1 != 0 {
			g.crossCheck(sq, &s.lines[l.direction^1][i], l.index)
		}
	}
	g.stale[l.direction][l.index], g.keys[l.direction][l.index] = 0, 0
	var last run
	for rest := l.filled; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros16(rest)
		last, l.squares[i].run = last.then(board.Tile(l.tiles[i])), 0
		ends := l.tiles[i+1] == 0
		if last.length() == maxRun || last.length() > 1 && ends {
			l.squares[i].run = last
		}
		if ends {
			last = 0
		}
	}
}

// A check is a remembered cross-check. Searches meet the same cross-words again and again.
type check struct {
	low, high uint64 // the cross-word's tiles, with a gap for the square
	hooks     letterSet
	sum       int32
}

func (g *Grid) crossCheck(sq *square, crossing *line, at int) {
	before := bits.LeadingZeros16(^(crossing.filled << (16 - at)))
	mask := firstBytes[before+1+bits.TrailingZeros16(^(crossing.filled>>(at+1)))]
	low, high := (*packedWord)(crossing.tiles[at-before:]).halves()
	low, high = low&mask[0], high&mask[1]
	known := &g.checks[spread((low+high)*0x9e3779b97f4a7c15, len(g.checks))]
	if known.low != low || known.high != high {
		plain := square{wordTimes: 1}
		g.search.crossCheck(&plain, crossing, at, g.among)
		*known = check{low, high, plain.hooks, plain.crossScore}
	}
	sq.hooks, sq.crossTimes, sq.crossScore = known.hooks, sq.letterTimes*sq.wordTimes, known.sum*sq.wordTimes
}

// LineKey is a hash of all that decides which moves a row or column allows, and their scores.
// It is 0 if the line has no anchor, and so no move.
func (g *Grid) LineKey(d board.Direction, index int) uint64 {
	g.refresh()
	l := &g.search.lines[d][index]
	if g.keys[d][index] != 0 || l.anchors == 0 {
		return g.keys[d][index]
	}
	mix := func(k, x uint64) uint64 {
		high, low := bits.Mul64(k^x, 0x9e3779b97f4a7c15)
		return high ^ low
	}
	low, high := (*packedWord)(l.tiles[:]).halves()
	k := mix(mix(mix(letterKeys[int(d)*board.Size+index], low), high), uint64(l.crossed))
	for rest := l.crossed; rest != 0; rest &= rest - 1 {
		sq := &l.squares[bits.TrailingZeros16(rest)]
		k = mix(k, sq.hooks)
		if sq.hooks != 0 {
			k = mix(k, uint64(sq.crossScore))
		}
	}
	g.keys[d][index] = k | 1
	return k | 1
}

// listLine lists the slots of a line for the rack that is prepared.
func (g *Grid) listLine(l *line, highest int32) {
	s := &g.search
	l.closed = 0
	for rest := ^(l.filled | l.crossed) & wholeLine; rest != 0; rest &= rest - 1 {
		l.squares[bits.TrailingZeros16(rest)&15].highest = highest
	}
	for rest := l.crossed; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros16(rest) & 15
		sq := &l.squares[i]
		if sq.hooks&s.rack.letters == 0 {
			l.closed |= 1 << i
		} else if s.top > 0 {
			sq.highest = int32(s.rack.highestAmong(s.solver, sq.hooks))
		}
	}
	for starts := l.starts(s.rack.size); starts != 0; starts &= starts - 1 {
		s.listFrom(l, bits.TrailingZeros16(starts))
	}
}

// Lines has a bit for each of some rows, and then of some columns.
type Lines [2]uint16

// AllLines is the whole board.
func AllLines() Lines { return Lines{wholeLine, wholeLine} }

// AppendBest appends the top moves of a rack, best first, by score plus the worth of the tiles kept.
func (g *Grid) AppendBest(moves []Move, tiles board.Rack, worths *Worths, top int) []Move {
	if len(tiles) == 0 || top < 1 {
		return moves
	}
	g.rank(tiles, worths, top, AllLines(), math.MinInt32)
	for _, hint := range g.search.rankTop() {
		moves = append(moves, g.search.rack.move(&hint))
	}
	return moves
}

// Beat returns a rack's best move along some lines, if its score plus the worth
// of the tiles kept is above a value, in hundredths of a point.
func (g *Grid) Beat(value int32, tiles board.Rack, worths *Worths, lines Lines) (Move, bool) {
	if len(tiles) == 0 || lines == (Lines{}) {
		return Move{}, false
	}
	g.rank(tiles, worths, 1, lines, value)
	if len(g.worker.leaders.heap) == 0 {
		return Move{}, false
	}
	return g.search.rack.move(&g.worker.leaders.heap[0].hint), true
}

func (g *Grid) rank(tiles board.Rack, worths *Worths, top int, lines Lines, least int32) {
	g.refresh()
	s := &g.search
	s.top, s.least, s.rack.worths, s.slots = top, least, worths, s.slots[:0]
	g.listing = [board.RackSize]board.Tile{}
	s.rack.prepare(s.solver, tiles, nil)
	highest := int32(s.rack.highestAmong(s.solver, s.rack.letters))
	for d := range s.lines {
		for i := range s.lines[d] {
			if lines[d]>>i&1 != 0 && s.lines[d][i].anchors != 0 {
				g.listLine(&s.lines[d][i], highest)
			}
		}
	}
	s.sortSlots()
	s.taken.Store(0)
	g.worker.reset(s, 0)
	g.worker.leaders.floor = standing(int(least), 0)
	g.worker.work(context.Background())
}

// AppendLine appends every move that a rack has along a row or column.
func (g *Grid) AppendLine(moves []Move, tiles board.Rack, d board.Direction, index int) []Move {
	if len(tiles) == 0 {
		return moves
	}
	g.refresh()
	s, w := &g.search, &g.worker
	var listing [board.RackSize]board.Tile
	copy(listing[:], tiles)
	// Anagrams that were looked up for the rack serve again, while their table has room.
	if listing != g.listing || len(w.done) > maxSlots/2 {
		s.top, s.least, s.rack.worths, g.listing = 0, math.MinInt32, nil, listing
		s.rack.prepare(s.solver, tiles, nil)
		w.reset(s, 0)
	}
	s.slots, w.plays = s.slots[:0], w.plays[:0]
	g.listLine(&s.lines[d][index], 0)
	for i := range s.slots {
		w.fill(&s.slots[i])
	}
	for i := range w.plays {
		moves = append(moves, s.rack.move(&w.plays[i]))
	}
	return moves
}
