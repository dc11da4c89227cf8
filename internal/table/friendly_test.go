package table

import (
	"slices"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

// friendlyGame returns a game with its first racks dealt.
func friendlyGame(t *testing.T, a *dealer, words *lexicon.Lexicon) *referee.Game {
	t.Helper()
	g, err := referee.New(referee.Setup{
		Players: []referee.Player{{Name: "Ann"}, {Name: "Ben"}, {Name: "Cy"}},
		Rules:   referee.Home(), Tiles: words.Tiles(), Layout: board.Standard(), Friendly: true,
	})
	if err == nil {
		g, err = a.firstDeal(g, words)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestFriendlyDealNamesEveryDrawOfAGame(t *testing.T) {
	words, err := lexicon.Open(lexicon.Builtin, board.English(), "")
	if err != nil {
		t.Fatal(err)
	}
	solver, err := hints.New(words)
	if err != nil {
		t.Fatal(err)
	}
	var first, restarted dealer
	for g := friendlyGame(t, &first, words); g.Phase() == referee.Playing; {
		turn := referee.Event{Kind: referee.Pass, Player: g.Turn()}
		position := hints.Position{Board: g.Board(), Rack: g.Seats()[g.Turn()].Rack}
		if best, _ := solver.Find(t.Context(), position, hints.Options{Top: 1}); len(best) > 0 {
			turn.Kind, turn.Tiles = referee.Play, best[0].Play()
		}
		played, err := g.Apply(turn)
		if err != nil {
			t.Fatal(err)
		}
		if g, err = first.fillRacks(played, words); err != nil {
			t.Fatal(err)
		}
		again, err := restarted.fillRacks(played, words)
		if err != nil {
			t.Fatal(err)
		}
		for player, seat := range g.Seats() {
			if g.Phase() == referee.Playing && !seat.RackKnown() || !slices.Equal(seat.Rack, again.Seats()[player].Rack) {
				t.Fatalf("player %d holds %v, and after a restart %v", player, seat.Rack, again.Seats()[player].Rack)
			}
		}
	}
}

func TestExchangedTilesAreNotDealtStraightBack(t *testing.T) {
	words, err := lexicon.FromWords("few", []string{"table", "chair"}, board.English())
	if err != nil {
		t.Fatal(err)
	}
	g := friendlyGame(t, new(dealer), words)
	before := faceUp(g, 0)
	g, err = g.Apply(referee.Event{Kind: referee.Exchange, Count: 3, Returned: g.Seats()[0].Rack[:3]})
	if err != nil {
		t.Fatal(err)
	}
	if after := faceUp(g, 0); !slices.Equal(after, before) {
		t.Errorf("the draw is from %v, and the bag held %v", after, before)
	}
}
