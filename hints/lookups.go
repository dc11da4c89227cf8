package hints

import (
	"cmp"
	"math/bits"
	"slices"
)

// lookups remembers a search's anagrams, because many slots hold the same tiles, or none.
type lookups struct {
	table      [2 * maxSlots]uint16 // open-addressed; a lookup's number plus one
	done       []lookup
	spans      []span
	candidates []candidate
	queries    []query
}

// A lookup serves the slots with the same tiles in them and the same number to lay.
// In its masks, bit i is the i-th part of the rack with that number of tiles.
type lookup struct {
	key            key
	untried        uint64
	untriedOrFound uint64
	spans          int // where its parts' spans begin
}

// A span is some of the candidates.
type span struct{ from, to int32 }

func (l *lookups) reset() {
	l.table = [len(l.table)]uint16{}
	l.done, l.spans, l.candidates = l.done[:0], l.spans[:0], l.candidates[:0]
}

// lookupKey counts each tile to be laid as one more letter, which no set has.
func (sl *slot) lookupKey() key { return sl.key + key(sl.tiles)*letterKeys[len(letterKeys)-1] }

func (l *lookups) lookupFor(sl *slot, parts int) *lookup {
	k := sl.lookupKey()
	i := k % uint64(len(l.table))
	for ; l.table[i] != 0; i = (i + 1) % uint64(len(l.table)) {
		if known := &l.done[l.table[i]-1]; known.key == k {
			return known
		}
	}
	l.done = append(l.done, lookup{key: k, untried: 1<<parts - 1, untriedOrFound: 1<<parts - 1, spans: len(l.spans)})
	l.spans = slices.Grow(l.spans, parts)[:len(l.spans)+parts]
	l.table[i] = uint16(len(l.done))
	return &l.done[len(l.done)-1]
}

// lookUp finds the anagrams of a slot's tiles with each of some parts of the rack.
func (w *worker) lookUp(known *lookup, sl *slot, parts uint64) {
	from := len(w.candidates)
	w.lookIn(w.solver.anagrams, sl, parts)
	if w.vocabulary.unlisted != nil {
		w.lookIn(w.vocabulary.unlisted, sl, parts)
		slices.SortStableFunc(w.candidates[from:], func(a, b candidate) int { return cmp.Compare(a.use.part(), b.use.part()) })
	}
	known.untried &^= parts
	known.untriedOrFound &^= parts
	for i := len(w.candidates) - 1; i >= from; i-- {
		w.spans[known.spans+w.candidates[i].use.part()].from = int32(i)
	}
	for i := from; i < len(w.candidates); i++ {
		part := w.candidates[i].use.part()
		w.spans[known.spans+part].to = int32(i + 1)
		known.untriedOrFound |= 1 << part
	}
}

func (w *worker) lookIn(a *anagrams, sl *slot, parts uint64) {
	shelf, queries := &a.shelves[sl.length], w.queries[:0]
	for ; parts != 0; parts &= parts - 1 {
		i := bits.TrailingZeros64(parts)
		p := &w.rack.parts[sl.tiles][i]
		if q := (query{key: sl.key + p.key, use: useOf(i)}); p.blanks == 0 {
			queries = append(queries, q)
		} else {
			queries = shelf.nameBlanks(queries, q, p.blanks, w.solver.alphabet)
		}
	}
	w.candidates, w.queries = shelf.answer(w.candidates, queries), queries
}
