package hints

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// playedPositions are the turns of some seeded games in which the highest score is always played.
var playedPositions = sync.OnceValue(func() (positions []Position) {
	solver, random := english(), rand.New(rand.NewPCG(1, 1))
	for range 40 {
		b := new(board.Board)
		bag := solver.set.Unseen(b)
		random.Shuffle(len(bag), func(i, j int) { bag[i], bag[j] = bag[j], bag[i] })
		var racks [2]board.Rack
		for turn := 0; len(bag) > 0; turn ^= 1 {
			drawn := min(board.RackSize-len(racks[turn]), len(bag))
			p := Position{Board: b, Rack: slices.Concat(racks[turn], bag[:drawn])}
			best := must(solver.Find(context.Background(), p, Options{Top: 1}))
			if len(best) == 0 {
				break
			}
			positions, bag, b = append(positions, p), bag[drawn:], b.With(best[0].Play())
			racks[turn], _ = p.Rack.Without(best[0].Play().Rack())
		}
	}
	return positions
})

func benchmark(b *testing.B, positions []Position, options Options) {
	b.ReportAllocs()
	for b.Loop() {
		for _, p := range positions {
			must(english().Find(b.Context(), p, options))
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(positions)), "µs/position")
}

func BenchmarkFind(b *testing.B) {
	for _, c := range []struct {
		name    string
		options Options
	}{
		{"all", Options{}},
		{"top20", Options{Top: 20}},
		{"best", Options{Top: 1}},
		{"strategic", Options{Top: 1, Strategic: true}},
		{"table", Options{Top: 5, Strategic: true, Polite: true, Level: lexicon.Everyday}},
	} {
		c.options.Threads = 1
		b.Run(c.name, func(b *testing.B) { benchmark(b, playedPositions(), c.options) })
	}
}

// BenchmarkTwoBlanks compares one thread, two, and the default (0).
func BenchmarkTwoBlanks(b *testing.B) {
	positions := slices.Clone(playedPositions()[:200])
	for i, p := range positions {
		letters, _ := p.Rack.Without(board.Rack{board.Blank, board.Blank})
		positions[i].Rack = slices.Concat(letters[:len(p.Rack)-2], board.Rack{board.Blank, board.Blank})
	}
	for _, top := range []int{0, 20} {
		for _, threads := range []int{1, 2, 0} {
			b.Run(fmt.Sprintf("top=%d/threads=%d", top, threads), func(b *testing.B) {
				benchmark(b, positions, Options{Top: top, Threads: threads})
			})
		}
	}
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only empties the pools
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// BenchmarkTables reports the memory of the built-in list with its levels and search tables.
func BenchmarkTables(b *testing.B) {
	before := liveHeap()
	words := must(lexicon.Open(lexicon.Builtin, board.English(), ""))
	words.Offensive(nil)
	var solver *Solver
	for b.Loop() {
		solver = must(New(words))
	}
	b.ReportMetric(liveHeap()-before, "MB-kept")
	runtime.KeepAlive(solver)
}
