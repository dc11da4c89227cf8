package store_test

import (
	"encoding/json"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/referee"
)

// shortGame has the first player open with two tiles. The second then passes, and may be given points.
func shortGame(t *testing.T, first, second, opening string, gift int, friendly, finished bool) *referee.Game {
	t.Helper()
	set := board.English()
	play, _ := set.ParsePlay(map[string]string{"H8": opening[:1], "I8": opening[1:]})
	events := []referee.Event{{Kind: referee.Play, Tiles: play}, {Kind: referee.Pass}}
	if gift > 0 {
		events = append(events, referee.Event{Kind: referee.Adjustment, Player: 1, Points: gift, Reason: "a gift"})
	}
	if finished {
		events = append(events, referee.Event{Kind: referee.Finish}, referee.Event{Kind: referee.Leftover}, referee.Event{Kind: referee.Leftover, Player: 1})
	}
	g, err := referee.New(referee.Setup{
		Players: []referee.Player{{Name: first}, {Name: second}}, Rules: referee.Home(), Tiles: set, Layout: board.Standard(), Friendly: friendly,
	})
	for i := 0; err == nil && i < len(events); i++ {
		g, err = g.Apply(events[i])
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestCareers(t *testing.T) {
	s, err := store.Open(t.TempDir(), 0)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var ids []string
	for _, g := range []*referee.Game{
		shortGame(t, "ann", "Ben", "QI", 0, false, true),  // 22 to 0
		shortGame(t, "Ann", "Ben", "AT", 4, false, true),  // 4 all
		shortGame(t, "Ann", "Cy", "Qi", 30, false, true),  // 20 to 30
		shortGame(t, "Ann", "Di", "ZQ", 0, true, true),    // friendly
		shortGame(t, "Ben", "Ann", "ZQ", 0, false, false), // unfinished
	} {
		id, err := s.Add(g)
		if err != nil {
			t.Fatal(err)
		}
		ids = append(ids, id)
	}
	played := shortGame(t, "Di", "Ed", "AT", 0, false, true)
	computers := played.Setup()
	computers.Players = []referee.Player{{Name: "Di", Computer: 1}, {Name: "Ed", Computer: 5}}
	for _, uncounted := range []struct {
		setup  referee.Setup
		events []referee.Event
	}{{computers, played.Events()}, {played.Setup(), played.Events()[2:]}} {
		g, err := referee.Restore(uncounted.setup, uncounted.events)
		if err != nil || g.Phase() != referee.Over {
			t.Fatal("the game is not over:", err)
		}
		if _, err := s.Add(g); err != nil {
			t.Fatal(err)
		}
	}
	careers, err := s.Careers()
	got, _ := json.Marshal(careers)
	want, _ := json.Marshal([]store.Career{
		{Name: "Ann", Games: 3, Wins: 1, Draws: 1, Losses: 1, AverageGame: 46.0 / 3, AveragePlay: 46.0 / 3, BestGame: 22,
			BestWords: []store.BestWord{{Word: "QI", Score: 22, Game: ids[0]}, {Word: "AT", Score: 4, Game: ids[1]}}},
		{Name: "Ben", Games: 2, Draws: 1, Losses: 1, AverageGame: 2, BestGame: 4, BestWords: []store.BestWord{}},
		{Name: "Cy", Games: 1, Wins: 1, AverageGame: 30, BestGame: 30, BestWords: []store.BestWord{}},
	})
	if err != nil || string(got) != string(want) {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}
