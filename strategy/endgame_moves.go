package strategy

import (
	"math/bits"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
)

const (
	cachedLines = 1 << 17
	cachedMoves = 1 << 19
)

// A lineCache remembers the moves of a rack along a row or column. A play changes
// few lines, so most of a position's moves were found for an earlier one.
type lineCache struct {
	lines []cachedLine
	moves []hints.Move
}

type cachedLine struct {
	key      uint64
	from, to int32
}

func (c *lineCache) allocate() {
	c.lines, c.moves = make([]cachedLine, cachedLines), make([]hints.Move, 0, cachedMoves)
}

// appendMoves appends every play of a side. Their order depends on the position alone.
func (g *endgame) appendMoves(moves []hints.Move, side int) []hints.Move {
	c, grid, r := &g.cache, g.grids[side], &g.racks[side]
	salt := mix(r.key(), uint64(side))
	for d := range board.Direction(2) {
		for index := range board.Size {
			key := grid.LineKey(d, index)
			if key == 0 {
				continue
			}
			if c.lines == nil {
				moves = grid.AppendLine(moves, r.held(), d, index)
				continue
			}
			key ^= salt
			line := &c.lines[key>>1%cachedLines]
			if line.key == key {
				moves = append(moves, c.moves[line.from:line.to]...)
				continue
			}
			from := len(moves)
			moves = grid.AppendLine(moves, r.held(), d, index)
			if len(c.moves)+len(moves)-from > cachedMoves {
				clear(c.lines)
				c.moves = c.moves[:0]
			}
			*line = cachedLine{key, int32(len(c.moves)), int32(len(c.moves) + len(moves) - from)}
			c.moves = append(c.moves, moves[from:]...)
		}
	}
	return moves
}

// bestEnding lists a node's moves, and returns the best of those that end the game, if any does.
func (g *endgame) bestEnding(n node) (best Move, value int32, ok bool) {
	here, mine := &g.plies[n.ply], &g.racks[n.side]
	here.moves = g.appendMoves(here.moves[:0], n.side)
	theirs := g.engine.sum(g.racks[1-n.side].held())
	value = -infinity
	for i := range here.moves {
		if m := &here.moves[i]; m.Used == mine.all() && m.Score+2*theirs > value {
			best, value = Move{*m}, m.Score+2*theirs
		}
	}
	if passing := theirs - g.engine.sum(mine.held()); n.passed && passing > value {
		best, value = Move{}, passing
	}
	return best, value, value > -infinity
}

// A zone is the squares on which a tile could spoil a play or change its score, by direction and line.
type zone [2][board.Size + 1]uint16

func (z *zone) add(d board.Direction, line, at int) {
	if at >= 0 && at < board.Size {
		z[d&1][line&15] |= 1 << at
		z[d&1^1][at&15] |= 1 << line
	}
}

// zoneOf is a play's own squares, and the empty one at each end of every word that it makes or could make.
func zoneOf(grid *hints.Grid, m *hints.Move) (z zone) {
	ends := func(d board.Direction, line, at int, filled uint16) {
		z.add(d, line, at-1-bits.LeadingZeros16(^(filled<<(16-at))))
		z.add(d, line, at+1+bits.TrailingZeros16(^(filled>>(at+1))))
	}
	line := int(m.Line)
	ends(m.Direction, line, bits.TrailingZeros16(m.Squares), grid.Filled(m.Direction, line)|m.Squares)
	for rest := m.Squares; rest != 0; rest &= rest - 1 {
		at := bits.TrailingZeros16(rest)
		z.add(m.Direction, line, at)
		ends(m.Direction^1, at, line, grid.Filled(m.Direction^1, at))
	}
	return z
}

// threats are some of the opponent's plays, highest score first, each on different squares.
type threats struct {
	moves [12]*hints.Move
	zones [12]zone
	count int
}

func (t *threats) offer(m *hints.Move, room int) {
	if t.count == room && m.Score <= t.moves[room-1].Score {
		return
	}
	i := 0
	for i < t.count && (t.moves[i].Squares != m.Squares || t.moves[i].Line != m.Line) {
		i++
	}
	if i < t.count && m.Score <= t.moves[i].Score {
		return
	}
	if i == t.count {
		t.count = min(t.count+1, room)
		i = t.count - 1
	}
	for ; i > 0 && t.moves[i-1].Score < m.Score; i-- {
		t.moves[i] = t.moves[i-1]
	}
	t.moves[i] = m
}

func (t *threats) locate(grid *hints.Grid) {
	for i, m := range t.moves[:t.count] {
		t.zones[i] = zoneOf(grid, m)
	}
}

// survivor returns the score of the best threat that is sure to stand after a move.
func (t *threats) survivor(m *hints.Move) (score int32, ok bool) {
	for i := range t.zones[:t.count] {
		if t.zones[i][m.Direction&1][m.Line&15]&m.Squares == 0 {
			return t.moves[i].Score, true
		}
	}
	return 0, false
}
