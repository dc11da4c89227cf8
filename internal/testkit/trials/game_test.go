// Package trials_test puts the real daemon through faults of the machine and through long use.
package trials_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

var endTurn = api.Command{Cmd: api.CmdEndTurn}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pretendGames(t testing.TB, n int) (games []sim.Game) {
	set := board.English()
	solver := must(hints.New(must(lexicon.Open(lexicon.Builtin, set, ""))))
	for seed := range n {
		games = append(games, must(sim.Play(t.Context(), set, solver, 2, uint64(seed))))
	}
	return games
}

func photoOf(laid board.Board) []byte {
	scene := sim.NewScene(board.English())
	scene.Board = laid
	return scene.Frame().Data
}

func photoOfTiles(tiles string) []byte {
	play := must(board.English().ParsePlay(daemontest.Play(tiles).Tiles.Squares))
	return photoOf(*new(board.Board).With(play))
}

// press ends a turn by the camera, and answers for its blanks.
func press(d *daemontest.Daemon, turn sim.Turn) api.Reply {
	reply := d.Ask(endTurn)
	for reply.Question != nil && reply.Question.Kind == api.AskBlank {
		letter := board.English().FormatPlay(turn.Play)[reply.Question.Square]
		reply = d.Ask(api.Command{Cmd: api.CmdAnswer, Value: letter})
	}
	return reply
}

// survivesPowerCut holds what the players were last told to what is on the disk.
func survivesPowerCut(t *testing.T, d *daemontest.Daemon) {
	t.Helper()
	told := d.State()
	d.Kill()
	if stored := d.Start().State(); !reflect.DeepEqual(stored.Sheet, told.Sheet) || stored.Game != told.Game {
		t.Errorf("announced %s\nbut stored %s", must(json.Marshal(told.Sheet)), must(json.Marshal(stored.Sheet)))
	}
}
