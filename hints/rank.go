package hints

import (
	"cmp"
	"math"
	"slices"
)

const (
	playsPerSlot = 1 << 32 / maxSlots
	noFloor      = math.MinInt64
)

// standing orders plays: by value, then by which a full search would find first.
func standing(value int, serial int64) int64 { return int64(value)<<32 - serial }

type leader struct {
	standing int64
	hint     Hint
}

// leaders keeps the best plays so far, in a heap with the worst of them on top.
type leaders struct {
	heap  []leader
	room  int
	floor int64 // a play must stand above it
}

func (l *leaders) reset(room int) { l.heap, l.room, l.floor = l.heap[:0], room, noFloor }

func (l *leaders) wants(value int, serial int64) bool { return standing(value, serial) > l.floor }

func (l *leaders) add(hint *Hint, serial int64) {
	entrant := leader{standing(hint.value(), serial), *hint}
	if len(l.heap) == l.room {
		l.sink(0, entrant)
	} else if l.heap = append(l.heap, entrant); len(l.heap) == l.room {
		for i := l.room/2 - 1; i >= 0; i-- {
			l.sink(i, l.heap[i])
		}
	} else {
		return
	}
	l.floor = max(l.floor, l.heap[0].standing)
}

func (l *leaders) sink(i int, entrant leader) {
	for child := 2*i + 1; child < len(l.heap); i, child = child, 2*child+1 {
		if child+1 < len(l.heap) && l.heap[child+1].standing < l.heap[child].standing {
			child++
		}
		if entrant.standing < l.heap[child].standing {
			break
		}
		l.heap[i] = l.heap[child]
	}
	l.heap[i] = entrant
}

func (s *search) rankTop() []Hint {
	best := s.workers[0].leaders.heap
	for _, w := range s.workers[1:] {
		best = append(best, w.leaders.heap...)
	}
	slices.SortFunc(best, func(a, b leader) int { return cmp.Compare(b.standing, a.standing) })
	hints := make([]Hint, min(len(best), s.top))
	for i := range hints {
		hints[i] = best[i].hint
	}
	return hints
}

// A yield is where one slot's plays are.
type yield struct{ worker, from, to int32 }

// rankAll sorts by counting, since the values are few and the plays many.
func (s *search) rankAll() []Hint {
	const maxTally = 1 << 16
	total, low, high, whole := 0, math.MaxInt, math.MinInt, true
	for _, w := range s.workers {
		total += len(w.plays)
		for i := range w.plays {
			h := &w.plays[i]
			low, high, whole = min(low, h.Score), max(high, h.Score), whole && h.kept == 0
		}
	}
	if total == 0 {
		return nil
	}
	if !whole || high-low >= maxTally {
		return s.rankByComparing(total)
	}
	s.tally = slices.Grow(s.tally[:0], high-low+1)[:high-low+1]
	next := s.tally
	clear(next)
	for _, w := range s.workers {
		for i := range w.plays {
			next[high-w.plays[i].Score]++
		}
	}
	var sum int32
	for i, n := range next {
		next[i], sum = sum, sum+n
	}
	hints := make([]Hint, total)
	for _, y := range s.yields {
		plays := s.workers[y.worker].plays[y.from:y.to]
		for i := range plays {
			at := &next[high-plays[i].Score]
			hints[*at] = plays[i]
			*at++
		}
	}
	return hints
}

func (s *search) rankByComparing(total int) []Hint {
	found, standings := make([]*Hint, 0, total), make([]int64, 0, total)
	for _, y := range s.yields {
		plays := s.workers[y.worker].plays[y.from:y.to]
		for i := range plays {
			standings = append(standings, -standing(plays[i].value(), int64(len(found))))
			found = append(found, &plays[i])
		}
	}
	slices.Sort(standings)
	hints := make([]Hint, total)
	for i, negated := range standings {
		hints[i] = *found[uint32(negated)]
	}
	return hints
}
