package referee

import (
	"slices"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
)

// endgame has an empty bag, with 298 to 290 on the sheet. Ann goes out with H9=A for 2, and Bo is left with an X, worth 8.
func endgame(s *Setup) {
	letters := make([]board.Letter, english.Letters())
	for i := range letters {
		t := board.Tile(i + 1)
		letters[i] = board.Letter{Text: english.Text(t), Value: english.Value(t), Count: rack("AXEEEEEEEEEEEEEEE").Count(t)}
	}
	s.Tiles, _ = board.NewTileSet("small", letters)
	s.From = &Position{Scores: []int{298, 290}}
	for column := range board.Size {
		s.From.Board[board.At(7, column)] = rack("E")[0]
	}
}

var goingOut = playing("H9=A")

func TestBothKindsOfFinalAdjustment(t *testing.T) {
	m := start(t, Home(), endgame).do(goingOut)
	m.wantSheet("Ann play 2, Ann out 8, Bo leftover -8")
	m.wantScores(308, 282)
	m.refuses(passing, "the game is over")
	m.do(undoing).want(Playing, 0)
	m.wantScores(298, 290)

	m = start(t, challenging(Double), endgame).do(goingOut)
	m.want(LastPlay, 0)
	m.do(Event{Kind: Accept}).wantScores(316, 290)
}

func TestAPlayThatGoesOutCanBeChallenged(t *testing.T) {
	m := start(t, challenging(Points), endgame).do(goingOut)
	m.refuses(passing, "Ann went out: challenge the play or accept it")
	m.do(Event{Kind: Challenge, Player: 1}).wantSheet("Ann play 2, Ann challenge 5, Ann out 16")
	m.want(Over, 0)

	m.do(undoing, Event{Kind: Challenge, Player: 1, Invalid: true}).want(Playing, 1)
	m.wantScores(298, 290)
	m.wantRack(0, "A")

	start(t, challenging(Double), endgame).do(goingOut, Event{Kind: Challenge, Player: 1}).wantScores(316, 290)
}

func TestBlockedGames(t *testing.T) {
	m := start(t, Home()).do(holding(0, "AAAAAAQ"), passing, passing, passing, Event{Kind: Exchange}, passing, passing, passing)
	m.want(Playing, 1)
	m.do(passing).want(Counting, 0)
	if seats := m.Seats(); !seats[0].Counted || seats[1].Counted {
		t.Errorf("only Bo's tiles should be asked for: %+v", seats)
	}
	m.do(Event{Kind: Leftover, Player: 1, Rack: rack("EEEEEEZ")}).wantScores(-16, -16)
	m.do(Event{Kind: Leftover, Player: 1, Rack: rack("EEEEEEE")}).wantScores(-16, -7)

	off := Event{Kind: Challenge, Player: 1, Invalid: true}
	m = start(t, challenging(Double)).do(playing("H8=Q I8=Z"), off, passing, Event{Kind: Exchange, Count: 1}, passing, passing)
	m.want(Playing, 1)
	if m.do(passing).Ending() != "6 scoreless turns in a row" {
		t.Errorf("the ending is %q", m.Ending())
	}
}

func TestASetThatHasLostTiles(t *testing.T) {
	// The referee believes in two tiles each. Ann has really played her last.
	withLost := func(s *Setup) { s.From.Board[board.At(7, 0)], s.From.Board[board.At(7, 1)] = 0, 0 }
	m := start(t, Home(), endgame, withLost).do(goingOut)
	m.want(Playing, 1)
	finished := *m
	finished.do(Event{Kind: Finish}, Event{Kind: Leftover}, Event{Kind: Leftover, Player: 1, Rack: rack("X")}).wantScores(308, 282)

	m.do(Event{Kind: SetRack, Short: true}).want(Counting, 0)
	m.do(Event{Kind: Leftover, Player: 1, Rack: rack("X")}).wantScores(308, 282)

	start(t, Home()).refuses(Event{Kind: SetRack, Rack: rack("AB"), Short: true}, "Ann should hold 7 tiles, with 86 in the bag: too many would be lost")
}

func TestFinishingEarlyIsNotGoingOut(t *testing.T) {
	start(t, Home()).do(Event{Kind: Finish}, Event{Kind: Leftover}, Event{Kind: Leftover, Player: 1, Rack: rack("Q")}).wantScores(0, -10)
}

func TestTiesAreBrokenOnlyAtHome(t *testing.T) {
	level := func(s *Setup) { s.From.Scores = []int{272, 290} }
	if got := start(t, Home(), endgame, level).do(goingOut).Winners(); !slices.Equal(got, []int{1}) {
		t.Errorf("at home the winners are %v", got)
	}
	if got := start(t, challenging(Void), endgame, level).do(goingOut).Winners(); !slices.Equal(got, []int{0, 1}) {
		t.Errorf("in a tournament the winners are %v", got)
	}
}

func TestResigning(t *testing.T) {
	m := start(t, Home(), withCy).do(playing("H8=Q I8=I"), Event{Kind: Resign, Player: 1})
	m.want(Playing, 2)
	m.do(passing, passing).want(Playing, 2)
	m.do(Event{Kind: Resign}).wantScores(22, 0, 0)
	if !slices.Equal(m.Winners(), []int{2}) || m.Ending() != "Ann resigned" {
		t.Errorf("%v won, as %s", m.Winners(), m.Ending())
	}
}

func TestOvertimeIsALineOfItsOwn(t *testing.T) {
	for over, want := range map[time.Duration]string{
		999 * time.Millisecond: "", time.Second: ", Ann overtime -10", time.Minute: ", Ann overtime -10", 61 * time.Second: ", Ann overtime -20",
	} {
		m := start(t, challenging(Void), endgame)
		m.Game = m.WithClocks([]time.Duration{25*time.Minute + over, time.Minute})
		m.do(goingOut).wantSheet("Ann play 2, Ann out 16" + want)
	}
}

func TestFinishingDoesNotChargeALostTileToThePlayerWhoWentOut(t *testing.T) {
	// One E is lost. The referee believes that Ann still holds it, and it is all that Bo's rack leaves.
	m := start(t, Home(), endgame, func(s *Setup) { s.From.Board[board.At(7, 0)] = 0 })
	m.do(holding(1, "X"), goingOut, Event{Kind: Finish}).want(Counting, 0)
	m.do(Event{Kind: Leftover}).wantScores(308, 282)
}

func TestOfTwoWhoClaimATileTheEarlierIsAskedAgain(t *testing.T) {
	left := func(player int, text string) Event { return Event{Kind: Leftover, Player: player, Rack: rack(text)} }
	m := start(t, Home()).do(Event{Kind: Finish}, left(0, "Q"), left(1, "QE"))
	if seats := m.Seats(); seats[0].Counted || !seats[1].Counted {
		t.Errorf("only Ann's tiles should be asked for: %+v", seats)
	}
	m.do(left(0, "O")).wantScores(-1, -11)

	// What Ann said is not replaced unasked, even where the rest could be worked out.
	m = start(t, Home(), endgame).do(passing, passing, passing, passing, left(0, "X"), left(1, "X"))
	m.want(Counting, 0)
	m.do(left(0, "A")).wantScores(297, 282)
}

func TestAShortRackCanBeUndone(t *testing.T) {
	m := start(t, Home(), endgame).do(passing, Event{Kind: SetRack, Short: true})
	m.want(Counting, 0)
	m.do(undoing).want(Playing, 1)
	m.wantSheet("Ann pass 0")
}

func TestThoseWhoPlayOnEachPassTwice(t *testing.T) {
	m := start(t, Home(), withCy).do(passing, passing, passing, passing, Event{Kind: Resign, Player: 1})
	m.want(Playing, 2)
}
