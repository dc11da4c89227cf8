package watch

import (
	"image"
	"log/slog"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

var english = board.English()

func square(name string) board.Square {
	s, _ := board.ParseSquare(name)
	return s
}

// drawn returns a frame of a word from H8, drawn when it is first needed.
func drawn(word string, change func(*sim.Scene)) func() camera.Frame {
	return sync.OnceValue(func() camera.Frame {
		scene := sim.NewScene(english)
		for i, letter := range word {
			s, _ := square("H8").Step(board.Across, i)
			scene.Board[s], _ = english.ParseTile(string(letter))
		}
		if change != nil {
			change(&scene)
		}
		return scene.Frame()
	})
}

var (
	cat      = drawn("CAT", nil)
	catAgain = drawn("CAT", func(s *sim.Scene) { s.Seed++ })
	cab      = drawn("CAB", nil)
	cats     = drawn("CATS", nil)
	reaching = drawn("CAT", func(s *sim.Scene) { s.Hand = &sim.Hand{Over: square("J10")} })
	withRack = drawn("CAT", func(s *sim.Scene) { s.Rack, _ = english.ParseRack("AEINRST") })
)

// A bench is an Observer on the real reader, whose readings it counts.
type bench struct {
	Reader
	observer *Observer
	now      time.Duration
	reads    int
	glimpse  api.Glimpse
}

func newBench(t testing.TB) *bench {
	reader, err := VisionReaders(slog.New(slog.DiscardHandler))(english)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(reader.Close)
	b := &bench{Reader: reader}
	b.observer = &Observer{Patience: tablePatience, Doubts: maxFrames - 1, Reader: b}
	return b
}

func (b *bench) Read(frame camera.Frame, known *board.Board) (*Reading, error) {
	b.reads++
	return b.Reader.Read(frame, known)
}

func (b *bench) shot(frame func() camera.Frame) camera.Shot {
	b.now += frameInterval
	return camera.ShotOf(frame(), b.now)
}

func (b *bench) show(frames ...func() camera.Frame) {
	for _, frame := range frames {
		if glimpse, news := b.observer.Step(b.shot(frame), &board.Board{}); news {
			b.glimpse = glimpse
		}
	}
}

func wordIn(seen *api.Sighting) (word string) {
	for s := range seen.Sight.Squares {
		if tile, _ := seen.Sight.Squares[s].Best(); tile != board.Empty {
			word += english.Text(tile)
		}
	}
	return word
}

func TestTheBoardIsReadOnlyWhenItHasChangedAndSettled(t *testing.T) {
	b := newBench(t)
	want := func(stillness api.Stillness, reads int) {
		t.Helper()
		if b.glimpse.Stillness != stillness || b.reads != reads {
			t.Fatalf("stillness %d after %d readings, want %d after %d", b.glimpse.Stillness, b.reads, stillness, reads)
		}
	}
	b.show(cat, catAgain)
	want(api.Settled, 1)
	for range RestTime / frameInterval {
		b.show(catAgain, withRack)
	}
	want(api.Rested, 1)
	b.show(reaching)
	want(api.Moving, 1)
	b.show(cat, catAgain)
	want(api.Settled, 1)
	b.show(reaching, cats, cats)
	want(api.Settled, 2)
	if seen := b.glimpse.Sighting; wordIn(seen) != "CATS" || seen.Side != api.Bottom || seen.Pause < RestTime {
		t.Errorf("%s came from side %d after %v", wordIn(seen), seen.Side, seen.Pause)
	}
}

func TestAHandThatRestsOverTheBoardIsNotStillness(t *testing.T) {
	b := newBench(t)
	b.show(cat, catAgain)
	b.glimpse.Sighting.Confirm(&board.Board{})
	for range 2 * RestTime / frameInterval {
		b.show(reaching)
	}
	if b.glimpse.Stillness != api.Moving || b.reads > 1+maxFrames {
		t.Errorf("stillness %d after %d readings", b.glimpse.Stillness, b.reads)
	}
}

func TestAPressMissesNoChangeOfTheLastInstant(t *testing.T) {
	for _, c := range []struct {
		frame func() camera.Frame
		word  string
		reads int
	}{{catAgain, "CAT", 1}, {cats, "CATS", 2}, {cab, "CAB", 2}} {
		b := newBench(t)
		b.show(cat, cat)
		seen, err := b.observer.Now(b.shot(c.frame), &board.Board{})
		if err != nil || wordIn(seen) != c.word || b.reads != c.reads {
			t.Errorf("want %s after %d readings, got %s after %d, %v", c.word, c.reads, wordIn(seen), b.reads, err)
		}
	}
}

func TestFramesMendAGlintButNotADoubtThatTheyShare(t *testing.T) {
	var glint, plain board.Sight
	glint.Flaw, glint.Squares[0].Hidden, plain.Squares[0].Letters[1] = board.Glare, 1, 1
	crumb := board.Reading{Empty: 0.3, Blank: 0.7}
	glint.Squares[1], plain.Squares[1] = crumb, crumb
	for _, both := range []*board.Sight{combine(&glint, 1, &plain), combine(&plain, 2, &glint)} {
		if both.Flaw != board.Clear || both.Squares[0].Letters[1] < 0.99 || both.Squares[1].Blank > 0.71 {
			t.Errorf("flaw %v, the tile %v, the crumb %v", both.Flaw, both.Squares[0].Letters[1], both.Squares[1].Blank)
		}
	}
}

// BenchmarkStillBoard watches a noisy 1080p picture in which nothing happens. An hour is 10286x.
func BenchmarkStillBoard(b *testing.B) {
	var frames [3]func() camera.Frame
	for i := range frames {
		frames[i] = drawn("CATS", func(s *sim.Scene) { s.Size, s.Seed = image.Pt(1920, 1080), uint64(i) })
	}
	watcher := newBench(b)
	for range 100 {
		watcher.show(frames[:]...)
	}
	reads, before, resident := watcher.reads, cpuTime(), residentMB()
	for i := 0; b.Loop(); i++ {
		watcher.show(frames[i%len(frames)])
	}
	b.ReportMetric(100*float64(cpuTime()-before)/float64(b.N)/float64(frameInterval), "%core")
	b.ReportMetric(float64(watcher.reads-reads), "readings")
	b.ReportMetric(residentMB()-resident, "MB-grown")
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func residentMB() float64 {
	statm, _ := os.ReadFile("/proc/self/statm")
	pages, _ := strconv.Atoi(strings.Fields(string(statm))[1])
	return float64(pages*os.Getpagesize()) / 1e6
}
