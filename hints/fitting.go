package hints

import (
	"math/bits"

	"github.com/scrabbletron/scrabbletron/board"
)

// A fitting is a slot laid out for trying words in.
type fitting struct {
	hint Hint // with the place filled in
	// A word must match letters under mask. blanks marks the blanks among them.
	letters, mask, blanks [2]uint64
	fixed                 int

	gaps   [board.RackSize]uint8    // where the new tiles go
	times  [len(packedWord{})]int32 // how many times a new tile there counts
	checks int                      // the number of gaps that are crossed
	check  [board.RackSize]struct {
		at    uint8
		hooks letterSet
	}
}

func (f *fitting) prepare(l *line, sl *slot) {
	start, length := int(sl.start), int(sl.length)
	laid := ^l.filled >> start & (1<<length - 1)
	f.hint = Hint{laid: laid, start: l.square(start), direction: l.direction}
	f.fixed, f.checks = int(sl.fixed), 0
	f.check[0].hooks, f.check[1].hooks = ^letterSet(0), ^letterSet(0)

	const ones = 0x0101010101010101
	low, high := (*packedWord)(l.tiles[start:]).halves()
	for i, half := range [2]uint64{low & firstBytes[length][0], high & firstBytes[length][1]} {
		f.blanks[i] = half & (uint64(board.Blank) * ones)
		f.letters[i] = half &^ f.blanks[i]
		f.mask[i] = ((f.letters[i] + 0x7f*ones | half) >> 7 & ones) * 0xff
	}
	for n := 0; laid != 0; laid, n = laid&(laid-1), n+1 {
		at := bits.TrailingZeros16(laid) & 15
		sq := &l.squares[(start+at)&15]
		f.gaps[n], f.times[at] = uint8(at), sq.letterTimes*sl.wordTimes+sq.crossTimes
		if sq.crossTimes != 0 {
			f.check[f.checks].at, f.check[f.checks].hooks = uint8(at), sq.hooks
			f.checks++
		}
	}
}

// sift has bit i set if the i-th of up to 64 words matches the slot's tiles and
// passes its first two cross-checks. Most fail, unpredictably, so it takes no branch on any.
func (f *fitting) sift(words []candidate) (fit uint64) {
	first, second := f.check[0], f.check[1]
	for i := len(words) - 1; i >= 0; i-- {
		word := &words[i].word
		low, high := word.halves()
		matches := bit((low&f.mask[0]^f.letters[0])|(high&f.mask[1]^f.letters[1]) == 0)
		fit = fit<<1 | matches&(first.hooks>>(word[first.at&15]&63))&(second.hooks>>(word[second.at&15]&63))
	}
	return fit
}

func (f *fitting) fitsLaterChecks(word *packedWord) bool {
	for i := 2; i < f.checks; i++ {
		if f.check[i].hooks>>(word[f.check[i].at&15]&63)&1 == 0 {
			return false
		}
	}
	return true
}
