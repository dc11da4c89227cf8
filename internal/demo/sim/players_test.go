package sim

import (
	"reflect"
	"slices"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

func TestTheRefereeAcceptsAPretendGame(t *testing.T) {
	set := board.English()
	words, err := lexicon.Open("builtin", set, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	solver, err := hints.New(words)
	if err != nil {
		t.Fatal(err)
	}
	for n := 2; n <= 4; n++ {
		played, err := Play(t.Context(), set, solver, n, uint64(n))
		if err != nil {
			t.Fatal(err)
		}
		players := []referee.Player{{Name: "A"}, {Name: "B"}, {Name: "C"}, {Name: "D"}}[:n]
		g, err := referee.New(referee.Setup{Players: players, Rules: referee.Home(), Tiles: set, Layout: board.Standard()})
		if err != nil {
			t.Fatal(err)
		}
		g = g.WithWords(words)
		for i, turn := range played.Turns {
			e := referee.Event{Kind: referee.Play, Tiles: turn.Play, Rack: turn.Rack}
			if turn.Play == nil {
				e.Kind = referee.Pass
			}
			if g, err = g.Apply(e); err != nil {
				t.Fatalf("%d players, turn %d: %v", n, i, err)
			}
			if line := g.Sheet()[i]; line.Score != turn.Score || line.Player != turn.Player || *g.Board() != turn.Board {
				t.Fatalf("%d players, turn %d: the sheet has %+v", n, i, line)
			}
		}
		if left := slices.Concat(played.Leftover...).Sorted(); g.Phase() == referee.Playing || !slices.Equal(left, set.Unseen(g.Board())) {
			t.Errorf("%d players stopped in phase %v, holding %s", n, g.Phase(), set.Format(left))
		}
		if again, _ := Play(t.Context(), set, solver, n, uint64(n)); !reflect.DeepEqual(played, again) {
			t.Errorf("%d players: one seed gave two games", n)
		}
	}
}
