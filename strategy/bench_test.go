package strategy

import (
	"runtime"
	"syscall"
	"testing"
	"time"
)

// cpuTime is steadier than the clock on a busy machine.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkSimulatedTurn counts the two static turns of each rollout. The deal and the candidate are in their cost.
func BenchmarkSimulatedTurn(b *testing.B) {
	var questions []*question
	for seed := range uint64(40) {
		p := playedUntil(2, seed, func(p *Position) bool { return p.inBag() < 35+int(seed) })
		questions = append(questions, must(english().ask(p.View(), Options{Threads: 1})))
	}
	turns, began := 0, cpuTime()
	for b.Loop() {
		for _, q := range questions {
			all, _ := q.candidates()
			q.simulate(b.Context(), all, 4*batch, func(int) {})
			for _, c := range all {
				turns += 2 * len(c.samples)
			}
		}
	}
	b.ReportMetric(float64((cpuTime()-began).Microseconds())/float64(turns), "cpu-µs/turn")
}

func BenchmarkEndgame(b *testing.B) {
	var views []View
	for seed := range uint64(30) {
		views = append(views, playedUntil(2, seed, func(p *Position) bool { return p.inBag() == 0 }).View())
	}
	nodes, proved, began := 0, 0, cpuTime()
	for b.Loop() {
		for _, v := range views {
			g := must(english().ask(v, Options{Iterations: 500})).endgame(b.Context())
			if g.solve(0, false, func() {}) {
				proved++
			}
			nodes += g.nodes
		}
	}
	b.ReportMetric(float64((cpuTime()-began).Microseconds())/float64(nodes), "cpu-µs/node")
	b.ReportMetric(float64(proved)/float64(b.N), "proved")
	b.ReportMetric(float64(nodes)/float64(b.N), "nodes")
}

// BenchmarkMemory reports all that one long think allocates, which is more than it ever holds.
func BenchmarkMemory(b *testing.B) {
	for name, bag := range map[string]int{"midgame": 50, "draws": 2, "endgame": 0} {
		var p *Position
		for seed := uint64(0); p == nil; seed++ {
			p = playedUntil(2, seed, func(p *Position) bool { return p.inBag() == bag })
		}
		b.Run(name, func(b *testing.B) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for b.Loop() {
				must(english().Advise(b.Context(), p.View(), Options{Threads: 4, Iterations: 4096}))
			}
			runtime.ReadMemStats(&after)
			b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/1e6/float64(b.N), "MB")
		})
	}
}
