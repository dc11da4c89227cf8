package hints

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/scrabbletron/scrabbletron/board"
)

const (
	maxThreads = 64
	// Slots are sorted into this many heaps, and a thread takes a heap at a time.
	heaps = 128
)

// A search is the state of one call of Find. It is pooled, so that it allocates little but its result.
type search struct {
	solver     *Solver
	vocabulary vocabulary
	runs       runTable
	top        int
	least      int32 // slots whose ceiling is no higher are left out
	rack       rack
	lines      [2][board.Size]line
	slots      []slot

	order    []uint16 // the slots' numbers, heap by heap
	heapEnds [heaps + 1]int32
	taken    atomic.Int32 // heaps
	floor    atomic.Int64 // the highest of the workers' floors
	workers  []*worker
	yields   []yield // by slot, when every play is wanted
	tally    []int32
}

func (s *search) prepare(solver *Solver, p Position, o Options) {
	s.useWords(solver, o)
	s.top = max(o.Top, 0)
	var worth func(board.Rack) float64
	if o.Strategic {
		worth = solver.worthIn(p)
	}
	s.rack.prepare(solver, p.Rack, worth)
	s.readBoard(p)
	s.listSlots(p.Layout)
	s.sortSlots()
	s.taken.Store(0)
	s.floor.Store(noFloor)
	if s.top == 0 {
		s.yields = slices.Grow(s.yields[:0], len(s.slots))[:len(s.slots)]
	}
	threads := s.threads(o.Threads)
	s.workers = slices.Grow(s.workers[:0], threads)[:threads]
	for i := range s.workers {
		if s.workers[i] == nil {
			s.workers[i] = new(worker)
		}
		s.workers[i].reset(s, i)
	}
}

func (s *search) useWords(solver *Solver, o Options) {
	s.solver, s.vocabulary, s.runs = solver, newVocabulary(solver, o), solver.anagrams.runs
	s.least = math.MinInt32
	if s.vocabulary.unlisted != nil {
		s.runs = runTable{anyLength} // the list's table knows nothing of the extra words
	}
}

// threads shares by default only the searches that take far longer than waking a thread does.
func (s *search) threads(asked int) int {
	if asked > 0 {
		return min(asked, maxThreads)
	}
	if s.rack.blanks > 2 || s.rack.blanks == 2 && s.top == 0 && s.rack.size == board.RackSize {
		return min(runtime.GOMAXPROCS(0), 4)
	}
	return 1
}

// heapOf puts the highest ceilings first. When every play is wanted their order
// is no matter, and slots that look up the same anagrams go to the same thread.
func (s *search) heapOf(sl *slot) int {
	if s.top == 0 {
		return spread(sl.lookupKey(), heaps)
	}
	return heaps - 1 - min(max(int(sl.ceiling)/perPoint, 0), heaps-1)
}

func (s *search) sortSlots() {
	s.heapEnds = [heaps + 1]int32{}
	for i := range s.slots {
		s.heapEnds[s.heapOf(&s.slots[i])+1]++
	}
	var sum int32
	for h, n := range s.heapEnds {
		s.heapEnds[h], sum = sum, sum+n
	}
	s.order = slices.Grow(s.order[:0], len(s.slots))[:len(s.slots)]
	for i := range s.slots {
		end := &s.heapEnds[s.heapOf(&s.slots[i])+1]
		s.order[*end] = uint16(i)
		*end++
	}
}

// nextHeap returns the numbers of some slots that no worker has had, or none when all are taken.
func (s *search) nextHeap() []uint16 {
	for h := s.taken.Add(1); h <= heaps; h = s.taken.Add(1) {
		if heap := s.order[s.heapEnds[h-1]:s.heapEnds[h]]; len(heap) > 0 {
			return heap
		}
	}
	return nil
}

func (s *search) run(ctx context.Context) ([]Hint, error) {
	if len(s.workers) == 1 {
		s.workers[0].work(ctx)
	} else {
		var others sync.WaitGroup
		for _, w := range s.workers[1:] {
			others.Go(func() { w.work(ctx) })
		}
		s.workers[0].work(ctx)
		others.Wait()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if s.top == 0 {
		return s.rankAll(), nil
	}
	return s.rankTop(), nil
}
