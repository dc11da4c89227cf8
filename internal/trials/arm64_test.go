package trials_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/sim"
	"github.com/scrabbletron/scrabbletron/internal/wire"
)

// results are all that two builds must agree on.
type results struct {
	Board   string
	Replies []wire.Move
	Sheet   []wire.Line
}

func resultsOf(t *testing.T, game sim.Game) (r results) {
	set := board.English()
	photo := filepath.Join(t.TempDir(), "board.jpg")
	check(t, os.WriteFile(photo, photoOf(game.Turns[len(game.Turns)-1].Board), 0o600))
	read := exec.Command(daemontest.Binary(t), "read", photo)
	read.Stderr = t.Output()
	r.Board = string(must(read.Output()))

	d := daemontest.Start(t)
	defer d.Stop()
	d.NewGame("Ann", "Bob")
	for _, turn := range game.Turns[:4] {
		d.Must(wire.Command{Cmd: wire.CmdRack, Tiles: wire.Tiles{Rack: set.Format(turn.Rack)}})
		d.Show(photoOf(turn.Board))
		reply := press(d, turn)
		// Emulation can be too slow for the time that a press is allowed.
		for tries := 1; tries < 10 && strings.Contains(reply.Reason, "in time"); tries++ {
			reply = press(d, turn)
		}
		if reply.Move == nil || reply.Move.Score != turn.Score {
			t.Fatalf("%v was answered with %+v, asking %+v", set.FormatPlay(turn.Play), reply, reply.Question)
		}
		r.Replies = append(r.Replies, *reply.Move)
	}
	r.Sheet = d.State().Sheet
	return r
}

// .ci/arm64.sh sets OTHER_SCRABBLETROND to a script that runs the packaged arm64 binary under qemu.
func TestAnotherBuildAgrees(t *testing.T) {
	other := os.Getenv("OTHER_SCRABBLETROND")
	if other == "" {
		t.Skip("run by .ci/run arm64")
	}
	game := pretendGames(t, 1)[0]
	ours := resultsOf(t, game)
	t.Setenv("SCRABBLETROND", other)
	if theirs := resultsOf(t, game); !reflect.DeepEqual(ours, theirs) {
		t.Errorf("here:  %+v\nthere: %+v", ours, theirs)
	}
	t.Logf("both read\n%s%+v", ours.Board, ours.Replies)
}
