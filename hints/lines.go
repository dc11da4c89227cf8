package hints

import (
	"math/bits"

	"github.com/scrabbletron/scrabbletron/board"
)

const wholeLine = 1<<board.Size - 1

// A line is a row or a column. In its masks, bit i is the i-th square.
type line struct {
	direction board.Direction
	index     int
	tiles     [2 * len(packedWord{})]byte // padded, so that a packedWord can be read from any square
	filled    uint16
	crossed   uint16 // empty squares where a tile makes a cross-word
	closed    uint16 // crossed squares that no tile of the rack fits
	anchors   uint16 // a play must cover one
	squares   [board.Size + 1]square
}

// A square is what a slot needs to know about one place in its line.
type square struct {
	hooks letterSet // the letters that fit; set only on a crossed square
	key   key       // of the tile that lies here
	value int32     // of the tile that lies here
	run   run       // that ends here, if it is worth looking up

	wordTimes   int32
	letterTimes int32
	crossTimes  int32 // how many times a new tile counts in the cross-word
	crossScore  int32 // what the cross-word's other tiles earn
	highest     int32 // the highest value on the rack that fits
}

func (l *line) square(i int) board.Square {
	if l.direction == board.Across {
		return board.At(l.index, i)
	}
	return board.At(i, l.index)
}

// readBoard fills in the rows and columns, cross-checks included.
func (s *search) readBoard(p Position) {
	for d := range s.lines {
		for i := range s.lines[d] {
			l := &s.lines[d][i]
			l.direction, l.index, l.filled, l.tiles = board.Direction(d), i, 0, [len(l.tiles)]byte{}
		}
	}
	rows, columns := &s.lines[board.Across], &s.lines[board.Down]
	for at, tile := range p.Board {
		if tile != board.Empty {
			r, c := at/board.Size, at%board.Size
			rows[r].tiles[c], columns[c].tiles[r] = byte(tile), byte(tile)
			rows[r].filled |= 1 << c
			columns[c].filled |= 1 << r
		}
	}
	opening := *p.Board == board.Board{}
	for d := range s.lines {
		for i := range s.lines[d] {
			s.lines[d][i].findAnchors(&s.lines[d])
		}
	}
	if opening {
		s.anchorStart(p.Layout)
	}
}

// anchorStart makes the start square the anchor of an empty board.
func (s *search) anchorStart(layout *board.Layout) {
	start := layout.Start
	if start >= board.Squares {
		return
	}
	s.lines[board.Across][start.Row()].anchors = 1 << start.Column()
	if !symmetric(layout) {
		s.lines[board.Down][start.Column()].anchors = 1 << start.Row()
	}
}

// symmetric reports whether every opening down has a twin across.
func symmetric(layout *board.Layout) bool {
	for r := range board.Size {
		for c := range r {
			if layout.Premiums[board.At(r, c)] != layout.Premiums[board.At(c, r)] {
				return false
			}
		}
	}
	return layout.Start.Row() == layout.Start.Column()
}

func (l *line) findAnchors(parallel *[board.Size]line) {
	var beside uint16
	if l.index > 0 {
		beside = parallel[l.index-1].filled
	}
	if l.index < board.Size-1 {
		beside |= parallel[l.index+1].filled
	}
	l.crossed = beside &^ l.filled
	l.anchors = (beside | l.filled<<1 | l.filled>>1) &^ l.filled & wholeLine
}

// readSquares works out the premiums and cross-checks along a line.
func (s *search) readSquares(l *line, layout *board.Layout) {
	l.closed = 0
	highest := int32(s.rack.highestAmong(s.solver, s.rack.letters))
	var last run
	for i := range board.Size {
		sq := &l.squares[i]
		if tile := board.Tile(l.tiles[i]); tile != board.Empty {
			*sq = square{key: letterKeys[tile.Letter()], value: s.valueOf(tile), wordTimes: 1}
			if last = last.then(tile); last.length() == maxRun || last.length() > 1 && l.tiles[i+1] == 0 {
				sq.run = last
			}
			continue
		}
		last = 0
		premium := layout.Premiums[l.square(i)]
		*sq = square{wordTimes: wordTimes[premium], letterTimes: letterTimes[premium], highest: highest}
		if l.crossed>>i&1 != 0 {
			s.crossCheck(sq, &s.lines[l.direction.Cross()][i], l.index, s.rack.letters)
			sq.highest = int32(s.rack.highestAmong(s.solver, sq.hooks))
			if sq.hooks == 0 {
				l.closed |= 1 << i
			}
		}
	}
}

var letterTimes, wordTimes = func() (letter, word [256]int32) {
	for premium := range board.TripleWord + 1 {
		letter[premium], word[premium] = int32(premium.Letter()), int32(premium.Word())
	}
	return letter, word
}()

func (s *search) valueOf(tile board.Tile) int32 {
	if tile.IsBlank() {
		return 0
	}
	return int32(s.solver.values[tile&63])
}

// crossCheck looks along the line that crosses a square, in which it is the at-th.
func (s *search) crossCheck(sq *square, crossing *line, at int, among letterSet) {
	before := bits.LeadingZeros16(^(crossing.filled << (16 - at)))
	after := bits.TrailingZeros16(^(crossing.filled >> (at + 1)))
	var room [board.Size]board.Tile
	run := room[:before+1+after]
	var sum int32
	for i := range run {
		run[i] = board.Tile(crossing.tiles[at-before+i])
		sum += s.valueOf(run[i])
	}
	sq.hooks = s.vocabulary.hooks(run, before, among)
	sq.crossTimes, sq.crossScore = sq.letterTimes*sq.wordTimes, sum*sq.wordTimes
}
