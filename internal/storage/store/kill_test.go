package store

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
)

const writerDir = "STORE_TEST_WRITER_DIR"

// playUntilKilled replays the oldest game again and again, an event to a revision, and prints each revision it commits.
func playUntilKilled(t *testing.T, dir string) {
	s := opened(t, dir)
	top, err := s.Tabletop()
	check(t, err)
	if s.Damage().File != "" {
		t.Fatalf("%+v", s.Damage())
	}
	model := finishedGame(t, s)
	for {
		top.Revision++
		events := int(top.Revision) % (len(model.Events()) + 1)
		if events == 0 {
			top.Game = saved.NewGame(nil)
		}
		top.Game.Game = beginning(t, model, events)
		check(t, s.Commit(Change{Tabletop: top}))
		fmt.Println(top.Revision)
	}
}

// killWriter returns the last revision that the writer reported before it was killed.
func killWriter(t *testing.T, dir string, after time.Duration) (reported uint64) {
	writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestKill9$")
	writer.Env = append(os.Environ(), writerDir+"="+dir)
	out, err := writer.StdoutPipe()
	check(t, err)
	check(t, writer.Start())
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if reported == 0 {
			time.AfterFunc(after, func() { _ = writer.Process.Kill() })
		}
		if reported, err = strconv.ParseUint(lines.Text(), 10, 64); err != nil {
			t.Errorf("the writer said %s", lines.Text())
		}
	}
	if err := writer.Wait(); err == nil || writer.ProcessState.Exited() {
		t.Fatalf("the writer ended by itself: %v", err)
	}
	return reported
}

func TestKill9(t *testing.T) {
	if dir := os.Getenv(writerDir); dir != "" {
		playUntilKilled(t, dir)
	}
	dir := released(t).write(t)
	s := opened(t, dir)
	model := finishedGame(t, s)
	cycle := uint64(len(model.Events()) + 1)
	check(t, s.Commit(Change{Tabletop: Tabletop{Game: saved.NewGame(beginning(t, model, 0))}}))
	before := len(contentsOf(t, s).games)
	check(t, s.Close())

	random := rand.New(rand.NewPCG(9, 13))
	var top Tabletop
	for range *trials {
		reported := killWriter(t, dir, time.Duration(random.Int64N(int64(10*time.Millisecond))))
		s := opened(t, dir)
		var err error
		top, err = s.Tabletop()
		check(t, err)
		if top.Revision < reported || top.Revision > reported+1 || s.Damage().File != "" {
			t.Fatalf("revision %d was reported, and %d is stored; %+v", reported, top.Revision, s.Damage())
		}
		wantSameGame(t, top.Game.Game, beginning(t, model, int(top.Revision%cycle)))
		check(t, s.Close())
	}
	s = opened(t, dir)
	all := contentsOf(t, s)
	if played := int(top.Revision / cycle); len(all.games) != before+played || s.Damage().File != "" {
		t.Fatalf("%d games are stored, not %d; %+v", len(all.games), before+played, s.Damage())
	}
	for _, game := range all.list[1 : len(all.list)-before+1] {
		if !game.Finished {
			t.Errorf("game %s has lost its ending", game.ID)
		}
	}
	t.Logf("%d kills in %d commits", *trials, top.Revision)
}

// BenchmarkCommit stores each event of whole games, as presses do.
func BenchmarkCommit(b *testing.B) {
	s := opened(b, released(b).write(b))
	model := finishedGame(b, s)
	var states []Game
	for n := range model.Events() {
		states = append(states, Game{Game: beginning(b, model, n)})
	}
	for i := 0; b.Loop(); i++ {
		game := states[i%len(states)]
		game.ID = strconv.Itoa(i / len(states))
		check(b, s.Commit(Change{Tabletop: Tabletop{Game: game}, Saved: max(0, len(game.Events())-1)}))
	}
}
