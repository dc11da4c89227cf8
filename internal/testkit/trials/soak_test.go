package trials_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

type vitals struct{ goroutines, files, heapKB, residentKB int }

// vitalsOf first fills the table's memory of replies, whose size would otherwise depend on the machine's speed.
// It returns the least of a few readings, since work beside the table ends a moment after a reply.
func vitalsOf(b *testing.B, d *daemontest.Daemon) vitals {
	const rememberedReplies = 8192
	for taken := 0; taken < rememberedReplies; {
		if d.Ask(api.Command{Cmd: api.CmdCancel}).Cause != api.CauseBusy {
			taken++
		}
	}
	least := vitals{1 << 30, 1 << 30, 1 << 30, 1 << 30}
	for range 5 {
		time.Sleep(100 * time.Millisecond)
		before := len(d.Log())
		check(b, syscall.Kill(d.PID(), syscall.SIGUSR1))
		var v vitals
		mqtttest.Eventually(b, "the daemon's vitals", func() bool {
			_, line, _ := strings.Cut(d.Log()[before:], "msg=vitals ")
			_, err := fmt.Sscanf(line, "goroutines=%d files=%d heap_kb=%d resident_kb=%d\n", &v.goroutines, &v.files, &v.heapKB, &v.residentKB)
			return err == nil
		})
		least = vitals{min(least.goroutines, v.goroutines), min(least.files, v.files), min(least.heapKB, v.heapKB), min(least.residentKB, v.residentKB)}
	}
	return least
}

// playOut enters every rack. Turns with a photo end by the button, and the rest by hand.
func playOut(b *testing.B, d *daemontest.Daemon, game sim.Game, photos [][]byte) {
	set := board.English()
	d.NewGame("Ann", "Bob")
	for i, turn := range game.Turns {
		d.Must(api.Command{Cmd: api.CmdRack, Tiles: api.Tiles{Rack: set.Format(turn.Rack)}})
		switch {
		case turn.Play == nil:
			d.Must(api.Command{Cmd: api.CmdPass})
		case i < len(photos):
			d.Show(photos[i])
			if reply := press(d, turn); reply.Move == nil || reply.Move.Score != turn.Score {
				b.Fatalf("turn %d was answered with %+v, asking %+v", i+1, reply, reply.Question)
			}
		default:
			d.Must(api.Command{Cmd: api.CmdPlay, Tiles: api.Tiles{Squares: set.FormatPlay(turn.Play)}})
		}
	}
	for d.State().Phase == api.PhaseCounting {
		d.Must(api.Command{Cmd: api.CmdAnswer, Value: set.Format(game.Leftover[d.State().Question.Player])})
	}
	if phase := d.State().Phase; phase != api.PhaseOver {
		b.Fatalf("the game ended in phase %s", phase)
	}
}

func fetch(b *testing.B, url string) {
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get(url)
	check(b, err)
	defer response.Body.Close()
	if _, err := io.Copy(io.Discard, response.Body); err != nil || response.StatusCode != http.StatusOK {
		b.Fatalf("%s: %s, %v", url, response.Status, err)
	}
}

// BenchmarkSoak plays whole games on one daemon, each watched by a new spectator, and fails if the
// daemon holds more at the end than after the first quarter. Run it with -benchtime 200x.
func BenchmarkSoak(b *testing.B) {
	games := pretendGames(b, 10)
	photos, empty := make([][][]byte, len(games)), photoOfTiles("")
	for i, game := range games {
		photos[i] = [][]byte{photoOf(game.Turns[0].Board), photoOf(game.Turns[1].Board)}
	}
	dashboard := mqtttest.FreeAddress(b)
	d := daemontest.Start(b, "--http", dashboard, "--photo-cap", "4")
	const warmUp = 50
	var first vitals
	for n := 0; b.Loop(); n++ {
		login := mqtttest.Login("ws://"+dashboard+"/mqtt", "", "")
		spectator := mqtttest.Watch(b, login, daemontest.Prefix+api.TopicState)
		d.Show(empty)
		playOut(b, d, games[n%len(games)], photos[n%len(games)])
		fetch(b, "http://"+dashboard+"/api/games/"+d.State().Game)
		spectator.Disconnect(0)
		if n+1 == warmUp {
			b.StopTimer()
			first = vitalsOf(b, d)
			b.StartTimer()
		}
	}
	if b.N <= warmUp {
		b.Skip("too few games to judge: use -benchtime 200x")
	}
	last := vitalsOf(b, d)
	b.Logf("after %d games: %+v; after %d: %+v", warmUp, first, b.N, last)
	const heapSlackKB, residentSlackKB = 2 << 10, 16 << 10
	if last.goroutines > first.goroutines || last.files > first.files+2 ||
		last.heapKB > first.heapKB+heapSlackKB || last.residentKB > first.residentKB+residentSlackKB {
		b.Error("the daemon grew")
	}
}

// BenchmarkStartWith10000Games runs from exec until the table is online with its last game resumed.
func BenchmarkStartWith10000Games(b *testing.B) {
	d := daemontest.Start(b)
	playOut(b, d, pretendGames(b, 1)[0], nil)
	id := d.State().Game
	d.Stop()
	archive := must(store.OpenShared(d.StateDir))
	game := must(archive.Load(id))
	for range 10_000 - 1 {
		must(archive.Add(game.Game))
	}
	check(b, archive.Close())
	for b.Loop() {
		d.Start()
		b.StopTimer()
		if d.State().Game != id {
			b.Fatal("the last game was not resumed")
		}
		d.Stop()
		b.StartTimer()
	}
}
