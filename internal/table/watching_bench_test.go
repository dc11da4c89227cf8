package table

import (
	"context"
	"image"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
	"github.com/scrabbletron/scrabbletron/internal/watch"
)

// A noisyCamera streams one frame of a scene, and gives a press another with noise of its own.
type noisyCamera struct {
	start  time.Time
	frames atomic.Pointer[[2]camera.Frame]
}

func (c *noisyCamera) show(scene sim.Scene) {
	streamed := scene.Frame()
	scene.Seed++
	c.frames.Store(&[2]camera.Frame{streamed, scene.Frame()})
}

func (c *noisyCamera) Next(context.Context) (camera.Shot, error) {
	return camera.ShotOf(c.frames.Load()[0], time.Since(c.start)), nil
}

func (c *noisyCamera) Capture(context.Context) (camera.Frame, error) { return c.frames.Load()[1], nil }
func (*noisyCamera) Live() bool                                      { return true }
func (*noisyCamera) Close() error                                    { return nil }

// BenchmarkSettledPress times presses from their 1080p frame to their reply, with the real reader and store, in pretend
// games whose every play the table has seen already. Plays with a blank are entered by hand, since a press would ask.
func BenchmarkSettledPress(b *testing.B) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	lists, err := sharedLists()
	check(err)
	set, _ := lists.Tiles("")
	words, err := lists.Words(set, lists.Preferred(set))
	check(err)
	solver, err := lists.Solver(words)
	check(err)
	games, err := store.Open(b.TempDir(), store.DefaultPhotoCap)
	check(err)
	log, cam, scene := slog.New(slog.DiscardHandler), &noisyCamera{start: time.Now()}, sim.NewScene(set)
	scene.Size = image.Pt(1920, 1080)
	watcher, err := watch.New(cam, watch.VisionReaders(log), set)
	check(err)
	table, err := New(Config{Store: games, Lists: lists, Watcher: watcher, Stream: watcher, LiveScore: true, Log: log})
	check(err)
	var running sync.WaitGroup
	running.Go(func() { watcher.Run(b.Context()) })
	running.Go(func() { table.Run(b.Context()) })
	b.Cleanup(func() { running.Wait(); check(games.Close()) })
	do := func(command api.Command) time.Duration {
		start := time.Now()
		if reply := table.Do(b.Context(), byTable, command); reply.Status != api.StatusOK {
			b.Fatalf("%s: %s", command.Cmd, gist(reply))
		}
		return time.Since(start)
	}
	var times, cpu []time.Duration
	for seed := uint64(1); len(times) < b.N; seed++ {
		game, err := sim.Play(b.Context(), set, solver, 2, seed)
		check(err)
		cam.show(scene)
		do(api.Command{Cmd: api.CmdNewGame, NewGame: api.NewGame{Players: []string{"Ann", "Bo"}}})
		for _, turn := range game.Turns {
			if turn.Play == nil || len(times) == b.N {
				break
			}
			now := scene
			now.Board = turn.Board
			cam.show(now)
			mqtttest.Eventually(b, "the live score", func() bool {
				p := table.State().Preview
				return p != nil && p.Score == turn.Score
			})
			time.Sleep(400 * time.Millisecond) // for the hand to reach the button
			if slices.ContainsFunc(turn.Play, func(p board.Placement) bool { return p.Tile.IsBlank() }) {
				do(api.Command{Cmd: api.CmdPlay, Tiles: api.Tiles{Squares: set.FormatPlay(turn.Play)}})
			} else {
				before := cpuTime()
				times = append(times, do(api.Command{Cmd: api.CmdEndTurn}))
				cpu = append(cpu, cpuTime()-before)
			}
		}
	}
	slices.Sort(times)
	slices.Sort(cpu)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(cpu[len(cpu)/2].Seconds()*1e3, "cpu-ms-median")
	b.ReportMetric(times[len(times)/2].Seconds()*1e3, "ms-median")
	b.ReportMetric(times[(len(times)-1)*95/100].Seconds()*1e3, "ms-p95")
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
