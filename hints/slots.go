package hints

import (
	"math/bits"

	"github.com/scrabbletron/scrabbletron/board"
)

// maxSlots exceeds the number of stretches in all the lines of a board.
const maxSlots = 1 << 12

// A slot is a stretch of a line that a word could fill exactly.
//
// A play in it scores fixed, plus wordTimes the sum of the new tiles' values,
// plus what letter premiums and cross-words add to single tiles.
type slot struct {
	key       key // of the tiles already in it
	fixed     int32
	wordTimes int32
	// added is the most that premiums and cross-words can add with this rack,
	// and addedTimes how many more times they count a tile, over all squares.
	added, addedTimes int32
	ceiling           int32 // no play here has a higher value

	direction            board.Direction
	line                 uint8
	start, length, tiles uint8 // tiles is how many are laid
}

// listSlots lists slots in the order that settles ties: across before down, then by line, start and length.
func (s *search) listSlots(layout *board.Layout) {
	s.slots = s.slots[:0]
	for d := range s.lines {
		for i := range s.lines[d] {
			l := &s.lines[d][i]
			if l.anchors == 0 {
				continue
			}
			s.readSquares(l, layout)
			for starts := l.starts(s.rack.size); starts != 0; starts &= starts - 1 {
				s.listFrom(l, bits.TrailingZeros16(starts))
			}
		}
	}
}

// starts returns the squares where a word may start and still reach an anchor.
func (l *line) starts(tiles int) uint16 {
	open := ^(l.filled | l.closed)
	reach := l.anchors & open
	for range tiles - 1 {
		reach |= reach >> 1 & open
	}
	return (reach | l.filled) &^ (l.filled << 1)
}

func (s *search) listFrom(l *line, start int) {
	var (
		k                       key
		tiles                   int
		through, crossScore     int32
		letterAdded, letterMore int32 // by letter premiums, before the word's premium
		crossAdded, crossMore   int32 // by cross-words
		times                   int32 = 1
		lengths                       = anyLength // of the words that the tiles so far allow
	)
	// A word ends before an empty square, once it has two letters and covers an anchor.
	first := max(start+1, start+bits.TrailingZeros16(l.anchors>>start))
	ends := uint32(^(l.filled >> 1)) >> first << first
	for end, stop := start, start+bits.TrailingZeros16((l.closed|1<<board.Size)>>start); end < stop; end++ {
		sq := &l.squares[end&15]
		if tiles += int(^l.filled >> end & 1); tiles > s.rack.size {
			return
		}
		if sq.run != 0 {
			lengths &= s.runs.lengths(sq.run, end-start)
			if lengths>>(end-start+1) == 0 {
				return
			}
		}
		k += sq.key
		through += sq.value
		times *= sq.wordTimes
		more := max(sq.letterTimes-1, 0)
		letterMore, letterAdded = letterMore+more, letterAdded+more*sq.highest
		crossMore, crossAdded = crossMore+sq.crossTimes, crossAdded+sq.crossTimes*sq.highest
		crossScore += sq.crossScore
		if ends>>end&uint32(lengths>>(end-start+1))&1 == 0 || tiles == 1 && l.repeatsAcross(start, end) {
			continue
		}
		fixed, added := times*through+crossScore, times*letterAdded+crossAdded
		if tiles == board.RackSize {
			fixed += board.Bingo
		}
		ceiling := (fixed+added+(times-1)*int32(s.rack.bestSum[tiles&7]))*perPoint + int32(s.rack.best[tiles&7])
		if ceiling <= s.least {
			continue
		}
		// Setting the fields in place is much quicker than copying a slot that was built beside it.
		s.slots = append(s.slots, slot{})
		sl := &s.slots[len(s.slots)-1]
		sl.key, sl.fixed, sl.wordTimes, sl.ceiling = k, fixed, times, ceiling
		sl.added, sl.addedTimes = added, times*letterMore+crossMore
		sl.direction, sl.line = l.direction, uint8(l.index)
		sl.start, sl.length, sl.tiles = uint8(start), uint8(end-start+1), uint8(tiles)
	}
}

// repeatsAcross reports whether the single tile laid in a stretch down makes a word across, where it is listed.
func (l *line) repeatsAcross(start, end int) bool {
	return l.direction == board.Down && l.crossed>>start&(2<<(end-start)-1) != 0
}

// ceilingFor is the slot's ceiling for one part of the rack.
func (sl *slot) ceilingFor(p *part) int {
	added := min(int(sl.added), int(sl.addedTimes)*p.highest)
	return (int(sl.fixed)+int(sl.wordTimes)*p.sum+added)*perPoint + p.kept
}
