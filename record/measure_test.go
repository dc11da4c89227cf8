package record

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

var recordsFolder = flag.String("records", "", "a `folder` of two-player GCG files to measure import, export and traceback on")

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// asRemembered returns a game's board with its blanks unnamed, its sheet with no bonuses, and the turns that stood.
func asRemembered(g *referee.Game) (Evidence, []referee.Line) {
	e := Evidence{Board: *g.Board(), Words: solver().Lexicon()}
	for s, tile := range e.Board {
		e.Board[s] = tile.OnRack()
	}
	var lines []referee.Line
	for _, line := range g.Sheet() {
		line.Tiles = slices.Clone(line.Tiles)
		for i, p := range line.Tiles {
			line.Tiles[i].Tile = p.Tile.OnRack()
		}
		if line.Kind == referee.Withdrawn {
			lines[len(lines)-1] = referee.Line{Kind: referee.Pass}
		} else if isTurn(line.Kind) || isCount(line) {
			lines = append(lines, line)
		}
	}
	for _, line := range lines {
		e.Scores = append(e.Scores, line.Score)
	}
	return e, lines
}

func TestRealRecords(t *testing.T) {
	if *recordsFolder == "" {
		t.Skip("name a folder with -records")
	}
	var orders []int
	var times []time.Duration
	paths := must(filepath.Glob(filepath.Join(*recordsFolder, "*.gcg")))
	for _, path := range paths {
		g := must(textfile.Parse(path, func(data []byte) (*referee.Game, error) { return Import(data, referee.Setup{}) }))
		if _, again := readBack(t, g, ExportOptions{}); story(again) != story(g) {
			t.Errorf("%s does not read back", path)
		}
		if *g.Board() == (board.Board{}) {
			continue
		}
		e, truth := asRemembered(g)
		start := cpuTime()
		answers := must(Traceback(t.Context(), e))
		orders, times = append(orders, len(answers.Orders)), append(times, cpuTime()-start)
		if answers.CutShort != "" || !slices.ContainsFunc(answers.Orders, func(o Order) bool { return plays(o.Lines) == plays(truth) }) {
			t.Errorf("%s: the true order is not among %d (%s)", path, len(answers.Orders), answers.CutShort)
		}
	}
	slices.Sort(times)
	t.Logf("%d records, %d boards; %d with one order, at most %d; CPU median %v, most %v", len(paths), len(orders),
		count(orders, func(n int) bool { return n == 1 }), slices.Max(orders), times[len(times)/2], times[len(times)-1])
}

// BenchmarkBeginners traces ten games in which each play is any of the best everyday ones, or any at all (0).
func BenchmarkBeginners(b *testing.B) {
	for _, top := range []int{10, 0} {
		b.Run(fmt.Sprint("top", top), func(b *testing.B) {
			var found, timedOut float64
			for b.Loop() {
				for seed := range uint64(10) {
					table := newTable(seed, setupOf(referee.Home(), "A", "B"))
					table.calm, table.skill = true, &hints.Options{Top: top, Level: lexicon.Everyday}
					e, truth := asRemembered(table.play(1000))
					answers := must(Traceback(b.Context(), e))
					found += float64(count(answers.Orders, func(o Order) bool { return plays(o.Lines) == plays(truth) }))
					timedOut += float64(strings.Count(answers.CutShort, "time limit"))
				}
			}
			b.ReportMetric(found/float64(b.N), "found/10")
			b.ReportMetric(timedOut/float64(b.N), "timed-out/10")
		})
	}
}
