package hints

import (
	"context"
	"math/bits"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// A worker is one thread's share of a search.
type worker struct {
	*search
	number int
	lookups

	fitting fitting
	serial  int64 // of the next play: its slot's number, then its turn within the slot

	plays   []Hint // when every play is wanted
	leaders leaders
}

func (w *worker) reset(s *search, number int) {
	w.search, w.number, w.plays = s, number, w.plays[:0]
	w.lookups.reset()
	w.leaders.reset(s.top)
}

func (w *worker) work(ctx context.Context) {
	for heap := w.nextHeap(); heap != nil && ctx.Err() == nil; heap = w.nextHeap() {
		w.shareFloor()
		if w.top > 0 && w.hopeless(&w.slots[heap[0]]) {
			return
		}
		for _, number := range heap {
			sl := &w.slots[number]
			if w.serial = int64(number) * playsPerSlot; !w.leaders.wants(int(sl.ceiling), w.serial) {
				continue
			}
			// With many blanks, even one slot is a long wait.
			if w.rack.blanks > 2 && ctx.Err() != nil {
				return
			}
			from := len(w.plays)
			w.fill(sl)
			if w.top == 0 {
				w.yields[number] = yield{int32(w.number), int32(from), int32(len(w.plays))}
			}
		}
	}
}

// hopeless reports whether no slot in the heap of one, or in a later heap, can beat the plays in hand.
func (w *worker) hopeless(sl *slot) bool {
	return w.heapOf(sl) > 0 && !w.leaders.wants(max(int(sl.ceiling), 0)+perPoint, 0)
}

// shareFloor lets each worker prune by the best that any has found. A race can
// only lose a rise of the floor, which costs time and no play.
func (w *worker) shareFloor() {
	if len(w.workers) == 1 {
		return
	}
	if shared := w.floor.Load(); shared > w.leaders.floor {
		w.leaders.floor = shared
	} else {
		w.floor.Store(w.leaders.floor)
	}
}

// fill finds the plays in a slot.
func (w *worker) fill(sl *slot) {
	parts := w.rack.parts[sl.tiles]
	known := w.lookupFor(sl, len(parts))
	wanted := known.untriedOrFound
	if w.leaders.floor != noFloor {
		for rest := wanted; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest)
			wanted &^= bit(!w.leaders.wants(sl.ceilingFor(&parts[i]), w.serial)) << i
		}
	}
	if untried := wanted & known.untried; untried != 0 {
		w.lookUp(known, sl, untried)
	}
	if wanted &= known.untriedOrFound; wanted == 0 {
		return
	}
	w.fitting.prepare(&w.lines[sl.direction][sl.line], sl)
	for wanted != 0 {
		// Parts that were looked up together lie side by side, and are tried as one.
		words := w.spans[known.spans+bits.TrailingZeros64(wanted)]
		for wanted &= wanted - 1; wanted != 0; wanted &= wanted - 1 {
			next := w.spans[known.spans+bits.TrailingZeros64(wanted)]
			if next.from != words.to {
				break
			}
			words.to = next.to
		}
		w.try(w.candidates[words.from:words.to], sl)
	}
}

func (w *worker) try(words []candidate, sl *slot) {
	for batch := range slices.Chunk(words, 64) {
		for fit := w.fitting.sift(batch); fit != 0; fit &= fit - 1 {
			w.lay(&batch[bits.TrailingZeros64(fit)], sl)
		}
	}
}

// lay scores a word as if none of its tiles were a blank, and then places the blanks.
func (w *worker) lay(c *candidate, sl *slot) {
	f, values := &w.fitting, &w.solver.values
	if !f.fitsLaterChecks(&c.word) {
		return
	}
	f.hint.kept = int32(w.rack.parts[sl.tiles][c.use.part()].kept)
	score := f.fixed
	for _, at := range f.gaps[:sl.tiles] {
		score += int(f.times[at&15]) * values[c.word[at&15]&63]
	}
	if !w.leaders.wants(score*perPoint+int(f.hint.kept), w.serial) ||
		w.vocabulary.narrowed() && !w.vocabulary.allows(&c.word, int(sl.length)) {
		return
	}
	low, high := c.word.halves()
	if c.use.blanks() == 0 {
		w.offer(low|f.blanks[0], high|f.blanks[1], score)
	} else {
		w.layBlanks(c, c.use.blanks(), f.hint.laid, low|f.blanks[0], high|f.blanks[1], score)
	}
}

// layBlanks puts the first of some blanks on each free square that has its letter.
func (w *worker) layBlanks(c *candidate, blanks uint64, free uint16, low, high uint64, score int) {
	letter, others := byte(blanks), blanks>>8
	value := w.solver.values[letter&63]
	for places := c.word.placesOf(letter) & free; places != 0; places &= places - 1 {
		at := bits.TrailingZeros16(places) & 15
		low, high := low|blankAt[at][0], high|blankAt[at][1]
		score := score - int(w.fitting.times[at])*value
		switch byte(others) {
		case 0:
			w.offer(low, high, score)
		case letter: // twins go in order, so that they are not also tried swapped
			w.layBlanks(c, others, places&(places-1), low, high, score)
		default:
			w.layBlanks(c, others, w.fitting.hint.laid, low, high, score)
		}
	}
}

var blankAt = func() (flags [len(packedWord{})][2]uint64) {
	for at := range flags {
		flags[at][at/8] = uint64(board.Blank) << (at % 8 * 8)
	}
	return flags
}()

func (w *worker) offer(low, high uint64, score int) {
	hint := &w.fitting.hint
	if w.top == 0 {
		w.plays = append(w.plays, *hint)
		hint = &w.plays[len(w.plays)-1]
	}
	hint.Score = score
	hint.word.setHalves(low, high)
	if w.top > 0 && w.leaders.wants(hint.value(), w.serial) {
		w.leaders.add(hint, w.serial)
		w.serial++
	}
}
