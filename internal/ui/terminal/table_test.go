package terminal

import (
	"slices"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/keypadtest"
)

func TestTilesFollowTheGame(t *testing.T) {
	set := board.English()
	b := keypadtest.New(set, "Ann", "Bo")
	layout, _ := board.Standard().MarshalText()
	b.State.Layout = strings.Split(strings.TrimSpace(string(layout)), "\n")
	var pressed []string
	table := Table{Camera: sim.NewCamera(sim.NewScene(set)), Press: func(key string) { pressed = append(pressed, key) }}
	update := func() {
		if err := table.Update(b.State, b.Hands); err != nil {
			t.Fatal(err)
		}
	}
	b.Hold(0, "QI?ABCD")
	update()
	dealt := slices.Clone(table.racks)
	b.Hold(0, "") // only the table knows them now

	for key := range Keys(strings.NewReader("\t\rqix\x7fs 1A\r\x7f")) {
		table.Key(key)
	}
	laid := set.FormatPlay(table.laid)
	if len(laid) != 3 || laid["H8"]+laid["H9"]+laid["H10"] != "QIs" || strings.Join(pressed, " ") != "button 1 A # *" {
		t.Fatalf("laid %v and pressed %q", laid, pressed)
	}

	before := b.State
	b.State.Board, b.State.Turn, b.State.Sheet = laid, 1, []api.Line{{Kind: "play", Tiles: laid}}
	update()
	if rack := set.Format(table.racks[0]); len(rack) != 7 || rack[:4] != "ABCD" || strings.Contains(rack, "Q") || table.laid != nil {
		t.Errorf("after the play Ann holds %s, with %v still to score", rack, table.laid)
	}
	b.State = before
	update()
	if !slices.EqualFunc(table.racks, dealt, slices.Equal) {
		t.Errorf("after an undo the racks are %v, want %v", table.racks, dealt)
	}
	if lines := table.Lines(); len(lines) > 24 {
		t.Errorf("%d lines do not fit a terminal", len(lines))
	}
}
