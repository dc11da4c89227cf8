package hints

import "slices"

// lookups remembers a search's anagrams, because many slots hold the same tiles, or none.
type lookups struct {
	table      [2 * maxSlots]uint16 // open-addressed; a lookup's number plus one
	done       []lookup
	spans      []span
	candidates []candidate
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

// wordsFor returns the anagrams of a slot's tiles and the i-th part of the rack.
func (w *worker) wordsFor(known *lookup, sl *slot, i int) []candidate {
	found := &w.spans[known.spans+i]
	if known.untried>>i&1 != 0 {
		known.untried &^= 1 << i
		p, from := &w.rack.parts[sl.tiles][i], len(w.candidates)
		w.candidates = w.solver.anagrams[sl.length].find(w.candidates, sl.key+p.key, p.blanks, w.solver.alphabet, 0)
		if unlisted := w.vocabulary.unlisted; unlisted != nil {
			w.candidates = unlisted[sl.length].find(w.candidates, sl.key+p.key, p.blanks, w.solver.alphabet, 0)
		}
		if *found = (span{int32(from), int32(len(w.candidates))}); from == len(w.candidates) {
			known.untriedOrFound &^= 1 << i
		}
	}
	return w.candidates[found.from:found.to]
}
